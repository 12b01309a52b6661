import { createContext, type ReactNode, use, useLayoutEffect, useMemo } from "react";

import { useKept } from "../lib/storage";
import { type Language, preferred, type Words, wordsIn } from "./catalogue";

export type { Language, Words };

interface Wording {
  words: Words;
  choice: [Language, (language: Language) => void];
}

const Context = createContext<Wording | null>(null);

export function WordsProvider({ children }: { children: ReactNode }): ReactNode {
  const [chosen, choose] = useKept<string>("localStorage", "language", "");
  const language = preferred([chosen, ...navigator.languages]);
  const value = useMemo<Wording>(
    () => ({ words: wordsIn(language, navigator.languages), choice: [language, choose] }),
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
