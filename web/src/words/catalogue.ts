// The app's own words. Each catalogue has an English and an Italian half of one type, so neither can lack an entry.
import { account } from "./account";
import { appeals } from "./appeals";
import { books } from "./books";
import { cases } from "./cases";
import { classes } from "./classes";
import { court } from "./court";
import { evidence } from "./evidence";
import { game } from "./game";
import { intake } from "./intake";
import { kit } from "./kit";
import { sets } from "./sets";
import { share } from "./share";
import { shell } from "./shell";
import { solana } from "./solana";
import { stakes } from "./stakes";
import { submission } from "./submission";
import { verdict } from "./verdict";

export type Language = "en" | "it";

// eslint-disable-next-line @typescript-eslint/explicit-module-boundary-types -- `Words` is taken from it
export function wordsIn(language: Language, tags: readonly string[]) {
  return {
    /** For dates and numbers: the browser's own variety of the language, if it has one. */
    locale: tags.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language,
    account: account[language],
    appeals: appeals[language],
    cases: cases[language],
    classes: classes[language],
    court: court[language],
    evidence: evidence[language],
    game: game[language],
    intake: intake[language],
    kit: kit[language],
    sets: sets[language],
    share: share[language],
    shell: shell[language],
    solana: solana[language],
    stakes: { ...stakes[language], ...books[language] },
    submission: submission[language],
    verdict: verdict[language],
  };
}

export type Words = ReturnType<typeof wordsIn>;

/** The first of these tags that names a language of the app. */
export function preferred(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.toLowerCase().split("-")[0]);
  return codes.find((code) => code === "en" || code === "it") ?? "en";
}
