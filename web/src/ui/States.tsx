// Whole-page states: waiting, empty, gone and failed.
import type { ReactNode } from "react";
import { Link } from "wouter";

import { isGone } from "../api/client";
import { useTitle } from "../lib/hooks";
import { useWords } from "../words";
import { Failure } from "./Failure";
import { Scales } from "./Scales";

export function Interlude({
  title,
  busy,
  children,
}: {
  title: string;
  busy?: boolean;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="page interlude">
      <Scales swaying={busy} />
      <h1 aria-live="polite">{title}</h1>
      {children}
    </div>
  );
}

export function Missing({ title, text }: { title: string; text: string }): ReactNode {
  const { shell } = useWords();
  useTitle(title);
  return (
    <Interlude title={title}>
      <p className="muted">{text}</p>
      <Link href="/" className="button primary">
        {shell.checkAClaim}
      </Link>
    </Interlude>
  );
}

interface Props {
  error: unknown;
  retry: () => unknown;
  /** What to say if the thing does not exist. */
  gone?: { title: string; text: string };
}

/** Stands in for a page whose data has not come. */
export function Pending({ error, retry, gone }: Props): ReactNode {
  const { shell } = useWords();
  if (!error) return <Interlude busy title={shell.loading} />;
  if (gone && isGone(error)) return <Missing {...gone} />;
  return (
    <Interlude title={shell.couldNotLoad}>
      <Failure error={error} />
      <button type="button" className="button primary" onClick={() => void retry()}>
        {shell.retry}
      </button>
    </Interlude>
  );
}
