import { afterEach, expect, test, vi } from "vitest";

import { keep, recall } from "./storage";

afterEach(() => {
  vi.unstubAllGlobals();
});

test.each(["{not json", '"a string"', "{}", "null"])("a stored %s gives way to the default", (stored) => {
  vi.stubGlobal("window", { localStorage: { getItem: () => stored } });
  expect(recall("localStorage", "cases", ["default"])).toEqual(["default"]);
});

test("storage that is forbidden stops nothing", () => {
  vi.stubGlobal("window", {
    get localStorage() {
      throw new Error("forbidden");
    },
  });
  keep("localStorage", "theme", "light");
  expect(recall("localStorage", "theme", "dark")).toBe("dark");
});
