import { afterEach, expect, test, vi } from "vitest";

import { day, fromNow, percent } from "./format";

afterEach(() => {
  vi.unstubAllEnvs();
});

test("a source's day does not slip west of Greenwich", () => {
  vi.stubEnv("TZ", "America/Los_Angeles");
  expect(day("2024-05-01", "en-GB")).toBe("1 May 2024");
  expect(day("2024-05-01T02:00:00Z", "it")).toBe("30 apr 2024");
});

test("a chance is never shown as a certainty", () => {
  expect([0.5, 0.994, 0.999].map(percent)).toEqual(["50%", "99%", "99%"]);
});

test("an expiry is told in a unit that suits it, and never in the past", () => {
  const minutes = [-5, 45, 24 * 60, 7 * 24 * 60];
  expect(minutes.map((each) => fromNow(each * 60_000, "en"))).toEqual([
    "in 1 minute",
    "in 45 minutes",
    "in 24 hours",
    "in 7 days",
  ]);
});
