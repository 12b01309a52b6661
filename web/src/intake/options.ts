// How the person wants their cases heard, and starting a case that way.
import { useLocation } from "wouter";

import { ensurePlayer } from "../account/me";
import { api } from "../api";
import { useInstall } from "../api/hooks";
import type { CaseRequest, Depth, Personality, Reading, Settings } from "../api/types";
import { rememberStarted } from "../case/recents";
import { recall, useKept } from "../lib/storage";
import { type Language, useLanguage } from "../words";
import { KIT_CHARS, prefillKit } from "./kitDraft";

type Way = "tell" | "trial" | "teach";

export interface Options {
  way: Way;
  depth: Depth | "auto";
  /** With `app`, the court speaks the language of the app. */
  language: Language | "app";
  prosecution: Personality;
  defence: Personality;
  libraryOnly: boolean;
}

const DEFAULTS: Options = {
  way: "tell",
  depth: "auto",
  language: "app",
  prosecution: "assertive",
  defence: "assertive",
  libraryOnly: false,
};

/** With more claims than get a full trial, the person chooses. */
export const FULL_TRIALS = 3;

export function useOptions(): [Options, (change: Partial<Options>) => void] {
  const [kept, setKept] = useKept("sessionStorage", "options", DEFAULTS);
  const options = { ...DEFAULTS, ...kept };
  return [options, (change) => setKept({ ...options, ...change })];
}

export function needsChoosing({ kind, claims }: Reading): boolean {
  return kind === "rows" || (kind === "claims" && (claims.length === 0 || claims.length > FULL_TRIALS));
}

type Matter = Pick<CaseRequest, "input" | "input_kind" | "reading" | "claims">;

export interface Earlier {
  id: string;
  settings: Settings;
}

interface Clerk {
  language: (options: Options) => Language;
  /** Opens a case with the options last chosen, and goes to it. */
  open: (matter: Matter, change?: Partial<Options>) => Promise<void>;
  /** Opens a case that is heard as an earlier one was, whatever has been chosen since. */
  reopen: (earlier: Earlier, matter: Matter) => Promise<void>;
  /** Goes to the kit's form with this text in it, or with its chief claim if it is too long. */
  teach: (text: string, from?: Reading) => void;
}

export function useClerk(): Clerk {
  const [, navigate] = useLocation();
  const [appLanguage] = useLanguage();
  const install = useInstall();
  const language = (options: Options): Language =>
    options.language === "app" ? appLanguage : options.language;
  async function start(request: CaseRequest): Promise<void> {
    // A trial goes ahead without its points where no guest can be made.
    if (request.interactive) await ensurePlayer().catch(() => undefined);
    const { id } = await api.start({ ...request, first_guess: request.interactive });
    rememberStarted(id);
    navigate(request.interactive ? `/case/${id}/trial` : `/case/${id}`);
  }
  return {
    language,
    async open(matter, change) {
      const options = { ...DEFAULTS, ...recall("sessionStorage", "options", DEFAULTS), ...change };
      const interactive = options.way === "trial";
      await start({
        ...matter,
        // Left to itself, the court gives a simple claim a quick check, which has no debate to watch.
        depth: options.depth === "auto" ? (interactive ? "standard" : undefined) : options.depth,
        language: language(options),
        prosecution: options.prosecution,
        defence: options.defence,
        library_only: options.libraryOnly && install?.library !== false,
        interactive,
      });
    },
    async reopen({ id, settings: { depth, language, prosecution, defence, interactive } }, matter) {
      const { library_only } = await api.case(id);
      await start({
        ...matter,
        depth: depth ?? "auto",
        language,
        prosecution,
        defence,
        interactive,
        library_only,
      });
    },
    teach(text, from) {
      const [chief] = [...(from?.claims ?? [])].sort((a, b) => b.checkworthiness - a.checkworthiness);
      prefillKit(
        Array.from(text).length > KIT_CHARS && chief ? chief.text : text,
        from?.provenance?.medium === "image",
      );
      navigate("/kit");
    },
  };
}
