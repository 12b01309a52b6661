// A guest's only key to a case is its id, so the browser keeps the ids. It keeps none of their text.
import { keep, keysAfter, recall } from "../lib/storage";

export function recents(): string[] {
  return recall<unknown[]>("localStorage", "cases", []).filter((id) => typeof id === "string");
}

export function remember(id: string): void {
  if (!recents().includes(id)) keep("localStorage", "cases", [id, ...recents()]);
}

/** The cases that were started here, and not merely opened. They join the account of whoever signs in next. */
export function started(): string[] {
  const ids = recall<unknown[]>("localStorage", "started", []);
  return recents().filter((id) => ids.includes(id));
}

export function rememberStarted(id: string): void {
  keep("localStorage", "started", [id, ...started()]);
  remember(id);
}

export function forgetStarted(): void {
  keep("localStorage", "started", undefined);
}

export function drop(ids: string[]): void {
  keep(
    "localStorage",
    "cases",
    recents().filter((id) => !ids.includes(id)),
  );
}

/** The token that withdraws a report, if it was published from this browser. It outlasts the case. */
export function tokenOf(report: string): string {
  return recall("localStorage", `token.${report}`, "");
}

/** The reports that were published from this browser. */
export function publications(): string[] {
  return keysAfter("localStorage", "token.");
}

export function keepToken(report: string, token: string | undefined): void {
  keep("localStorage", `token.${report}`, token);
}
