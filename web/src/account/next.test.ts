import { expect, test } from "vitest";

import { safeNext } from "./next";

test("signing in leads on to a page of this site, and to no other", () => {
  for (const path of ["/", "/play?week=2", "/r/abc/replay"]) expect(safeNext(path)).toBe(path);
  const others = ["//a.example", "/\\a.example", "/\t/a.example", "https://a.example", "/sign-in", "", null];
  for (const other of others) expect(safeNext(other)).toBe("/account");
});
