import { expect, test } from "vitest";

import { citations, cut, linksIn, webAddress, wordsOf } from "./text";

test.each([
  "javascript:alert(1)",
  " JaVaScRiPt:alert(1)",
  "java\nscript:alert(1)",
  "data:text/html,<script>alert(1)</script>",
  "file:///notes.txt",
  "//example.org",
  "",
  null,
])("%j is no web address", (text) => {
  expect(webAddress(text)).toBeUndefined();
});

test("a web address shows the host that it really leads to", () => {
  expect(webAddress("https://example.org@example.net/a")?.host).toBe("example.net");
  expect(webAddress("https://ex\u0430mple.org")?.host).toMatch(/^xn--/);
});

test("spans count code points, so an emoji does not shift a mark", () => {
  const pieces = cut("🚨🚨 Bats are blind!", [{ span: [3, 17] }]);
  expect(pieces.map(({ text, under }) => [text, under.length])).toEqual([
    ["🚨🚨 ", 0],
    ["Bats are blind", 1],
    ["!", 0],
  ]);
});

test("overlapping marks each end once", () => {
  const [claim, flag] = [{ span: [0, 8] }, { span: [4, 12] }];
  expect(cut("All bats fly", [claim, flag])).toEqual([
    { text: "All ", under: [claim], ending: [] },
    { text: "bats", under: [claim, flag], ending: [claim] },
    { text: " fly", under: [flag], ending: [flag] },
  ]);
});

test("a span that is empty or out of range loses no text", () => {
  const pieces = cut("Bats", [{ span: [2, 2] }, { span: [9, 12] }, { span: [1, 99] }]);
  expect(pieces.map(({ text }) => text)).toEqual(["B", "ats"]);
});

test("citations are found alone and in groups, and other brackets stay text", () => {
  expect(citations("See [E1, E12] [sic] and [E3].")).toEqual([
    "See ",
    { id: "E1", stop: "" },
    { id: "E12", stop: "" },
    " [sic] and ",
    { id: "E3", stop: "." },
  ]);
});

test("the words of a text join to give it back", () => {
  const text = " No.\n\nNot  at all [E1]. ";
  expect(wordsOf(text)).toHaveLength(5);
  expect(wordsOf(text).join("")).toBe(text);
});

test("links are parted by white space, commas and semicolons, and keep a comma of their own", () => {
  const typed = " https://a.example/1,2, https://b.example;https://c.example\r\nhttps://b.example\n";
  expect(linksIn(typed)).toEqual(["https://a.example/1,2", "https://b.example", "https://c.example"]);
});
