/** A day, given as `2024-05-01` or as a moment. A bare day is the same in every time zone. */
export function day(when: string, locale: string): string {
  const date = new Date(when);
  if (Number.isNaN(date.getTime())) return when;
  return date.toLocaleDateString(locale, {
    dateStyle: "medium",
    timeZone: when.includes("T") ? undefined : "UTC",
  });
}

/** Such as "in 23 hours". */
export function fromNow(ms: number, locale: string): string {
  const format = new Intl.RelativeTimeFormat(locale);
  const minutes = Math.max(1, Math.round(ms / 60_000));
  if (minutes < 90) return format.format(minutes, "minute");
  if (minutes < 48 * 60) return format.format(Math.round(minutes / 60), "hour");
  return format.format(Math.round(minutes / (24 * 60)), "day");
}

/** A chance as a percentage. It never rounds up to certainty. */
export function percent(chance: number): string {
  return `${Math.min(99, Math.round(chance * 100))}%`;
}

export function size(bytes: number, locale: string): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return `${(bytes / 1e6).toLocaleString(locale, { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`;
}
