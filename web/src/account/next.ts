/** The page to go on to after signing in. Anybody can write the link, so it never leads to another site. */
export function safeNext(given: string | null | undefined): string {
  return given && /^\/(?![/\\])[^\s\p{Cc}]*$/u.test(given) && !given.startsWith("/sign-")
    ? given
    : "/account";
}

/** A link to one of the ways in, which then leads to `next`. */
export function wayIn(page: "sign-in" | "sign-up", next: string): string {
  return safeNext(next) === "/account" ? `/${page}` : `/${page}?next=${encodeURIComponent(next)}`;
}
