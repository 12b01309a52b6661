import { expect, test } from "vitest";

import { preferred } from "./catalogue";

test.each([
  [["it-CH", "en"], "it"],
  [["de", "IT", "en-US"], "it"],
  [["en-GB", "it"], "en"],
  [["", "fr"], "en"],
  [[], "en"],
])("a browser that asks for %j gets %s", (tags, language) => {
  expect(preferred(tags)).toBe(language);
});
