// The app's own words. Each catalogue has an English and an Italian half of one type, so neither can lack an entry.
import { createContext, type ReactNode, use, useLayoutEffect, useMemo } from "react";

import { useKept } from "../lib/storage";
import { cases } from "./cases";
import { court } from "./court";
import { evidence } from "./evidence";
import { intake } from "./intake";
import { kit } from "./kit";
import { share } from "./share";
import { shell } from "./shell";
import { submission } from "./submission";
import { verdict } from "./verdict";

export type Language = "en" | "it";

function wordsIn(language: Language) {
  return {
    /** For dates and numbers: the browser's own variety of the language, if it has one. */
    locale: navigator.languages.find((tag) => new RegExp(`^${language}-[A-Z]{2}$`).test(tag)) ?? language,
    cases: cases[language],
    court: court[language],
    evidence: evidence[language],
    intake: intake[language],
    kit: kit[language],
    share: share[language],
    shell: shell[language],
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

interface Wording {
  words: Words;
  choice: [Language, (language: Language) => void];
}

const Context = createContext<Wording | null>(null);

export function WordsProvider({ children }: { children: ReactNode }): ReactNode {
  const [chosen, choose] = useKept<string>("localStorage", "language", "");
  const language = preferred([chosen, ...navigator.languages]);
  const value = useMemo<Wording>(
    () => ({ words: wordsIn(language), choice: [language, choose] }),
    [language, choose],
  );
  useLayoutEffect(() => {
    document.documentElement.lang = language;
  }, [language]);
  return <Context value={value}>{children}</Context>;
}

function useWording(): Wording {
  const wording = use(Context);
  if (!wording) throw new Error("There is no WordsProvider above this component.");
  return wording;
}

export function useWords(): Words {
  return useWording().words;
}

export function useLanguage(): Wording["choice"] {
  return useWording().choice;
}
