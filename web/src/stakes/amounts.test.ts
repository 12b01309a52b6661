import { expect, test } from "vitest";

import { betReturn, challengeReturn, readAmount } from "./amounts";

test.each([
  ["12", 12],
  [" 12.5\u00a0", 12.5],
  ["12,50", 12.5],
  ["１２", 12],
  ["+7.", 7],
  ["", "missing"],
  ["ten", "unreadable"],
  ["1e2", "unreadable"],
  ["1 000", "unreadable"],
  ["1.000,00", "unreadable"],
  [",", "unreadable"],
  ["1,000", "decimals"],
  ["1.000", "decimals"],
  ["-5", "low"],
  [".5", "low"],
  ["9".repeat(400), "high"],
  ["80.01", "balance"],
])("%j is read as %s", (text, read) => {
  expect(readAmount(text, { decimals: 2, least: 1, most: 100, balance: 80 })).toBe(read);
});

test("a bet wins its share of the other pool, rounded down", () => {
  expect(betReturn(100, 0, 0)).toBe(100);
  expect(betReturn(100, 0, 50)).toBe(150);
  expect(betReturn(10, 20, 20)).toBe(16.66);
});

test("the fee is a share of the stake, and comes out of the payout", () => {
  expect(challengeReturn(10, 2, 2, 2)).toEqual({ fee: 0.2, payout: 19.8 });
  expect(challengeReturn(1.15, 1.25, 2, 2)).toEqual({ fee: 0.02, payout: 1.41 });
});
