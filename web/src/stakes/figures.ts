import { useWords } from "../words";
import { DECIMALS } from "./amounts";
import type { Currency } from "./api";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

export interface Figures {
  number: (value: number) => string;
  /** With a plus before a gain. */
  signed: (value: number, currency?: Currency) => string;
  /** With its unit. */
  money: (amount: number, currency?: Currency) => string;
  /** A length of time, in the largest unit of which it has at least three. */
  span: (seconds: number) => string;
  moment: (when: string) => string;
}

/** Numbers and times in the reader's language. */
export function useFigures(): Figures {
  const { stakes, locale } = useWords();
  const show = (value: number, currency: Currency = "play", isSigned = false): string =>
    value.toLocaleString(locale, {
      minimumFractionDigits: currency === "play" && !Number.isInteger(value) ? 2 : 0,
      maximumFractionDigits: DECIMALS[currency],
      signDisplay: isSigned ? "exceptZero" : "auto",
    });
  return {
    number: (value) => value.toLocaleString(locale, { maximumFractionDigits: 2 }),
    signed: (value, currency) => show(value, currency, true),
    money: (amount, currency) =>
      currency === "sol" ? `${show(amount, currency)}\u00a0SOL` : stakes.credits(show(amount), amount === 1),
    span: (seconds) => {
      const [unit, length] = UNITS.find(([, length]) => seconds >= 3 * length) ?? UNITS[3];
      return Math.round(seconds / length).toLocaleString(locale, {
        style: "unit",
        unit,
        unitDisplay: "long",
      });
    },
    moment: (when) => new Date(when).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  };
}
