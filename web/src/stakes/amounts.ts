// Amounts as people type them, and what they would win. The server decides every payment: these are previews.

export const DECIMALS = { play: 2, sol: 9 };

export type AmountFault = "missing" | "unreadable" | "decimals" | "low" | "high" | "balance";

export interface Limits {
  decimals: number;
  least: number;
  most: number;
  balance?: number | null;
}

/** Takes a point or a comma as the decimal mark. So `1,000` has too many decimals for play money, and is no guess. */
export function readAmount(text: string, { decimals, least, most, balance }: Limits): number | AmountFault {
  const plain = text.normalize("NFKC").trim();
  if (!plain) return "missing";
  if (/^[-−]\s*\d/.test(plain)) return "low";
  const [, whole = "", fraction = ""] = /^\+?(\d*)(?:[.,](\d*))?$/.exec(plain) ?? [];
  if (!whole && !fraction) return "unreadable";
  if (fraction.length > decimals) return "decimals";
  const amount = Number(`0${whole}.${fraction}0`);
  if (amount < least) return "low";
  if (amount > most) return "high";
  return balance != null && amount > balance ? "balance" : amount;
}

/** What a winning bet would pay if nobody bet after it: itself, and its share of the other pool. */
export function betReturn(amount: number, ownPool: number, otherPool: number): number {
  const cents = (credits: number): bigint => BigInt(Math.round(credits * 100));
  const share = (cents(amount) * cents(otherPool)) / (cents(ownPool) + cents(amount));
  return Number(cents(amount) + share) / 100;
}

/** The fee, and what a won challenge pays once it is taken off. */
export function challengeReturn(
  stake: number,
  multiplier: number,
  feePercent: number,
  decimals: number,
): { fee: number; payout: number } {
  const unit = 10 ** decimals;
  const part = (factor: number): number =>
    Number((BigInt(Math.round(stake * unit)) * BigInt(Math.round(factor * 10_000))) / 10_000n);
  const fee = part(feePercent / 100);
  return { fee: fee / unit, payout: (part(multiplier) - fee) / unit };
}
