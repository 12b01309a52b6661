import type { ReactNode } from "react";

import { useWords } from "../words";

/** The message in which a claim came, if it says more than the claim. */
export function Message({ trial }: { trial: { message: string | null; language: string } }): ReactNode {
  const { sets } = useWords();
  if (!trial.message) return null;
  return (
    <figure className="stack">
      <figcaption className="label">{sets.message}</figcaption>
      <p className="bubble" lang={trial.language} dir="auto">
        {trial.message}
      </p>
    </figure>
  );
}
