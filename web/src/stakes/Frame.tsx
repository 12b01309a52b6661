import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { useTitle } from "../lib/hooks";
import { useWords } from "../words";
import { PlayMoney } from "./parts";

const PLACES = ["markets", "challenges", "bets", "reputation", "rankings", "treasury", "experts"] as const;

interface Props {
  title: string;
  intro?: string;
  /** Whether the page is about SOL, which must never be called play money. */
  isReal?: boolean;
  children: ReactNode;
}

/** What every page of stakes has: the way to the others, a title, and the word that this is play money. */
export function Frame({ title, intro, isReal, children }: Props): ReactNode {
  const { stakes } = useWords();
  const [path] = useLocation();
  useTitle(title);
  return (
    <div className="page narrow stack loose">
      <nav className="stakes-nav" aria-label={stakes.nav}>
        {PLACES.map((place) => (
          <Link
            key={place}
            href={`/${place}`}
            aria-current={path.split("/")[1] === place ? "page" : undefined}
          >
            {stakes.places[place]}
          </Link>
        ))}
      </nav>
      <header className="stack">
        <div className="row spread">
          <h1>{title}</h1>
          {!isReal && <PlayMoney />}
        </div>
        {intro && <p className="muted">{intro}</p>}
      </header>
      {children}
      {!isReal && <p className="small muted">{stakes.worthless}</p>}
    </div>
  );
}
