import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Published } from "../api/types";
import { day, percent } from "../lib/format";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { Change, Sources } from "./parts";

export function latestRevision({ revisions }: Published): number {
  return revisions.at(-1)?.revision ?? 1;
}

/** Says, above an earlier revision, that it is one. */
export function EarlierRevision({ published }: { published: Published }): ReactNode {
  const words = useWords().appeals.revisions;
  return (
    <Notice tone="caution" title={words.earlier(published.revision, latestRevision(published))}>
      <Link href={published.path}>{words.toLatest}</Link>
    </Notice>
  );
}

/** Every revision of a report, the newest first, with what it changed. */
export function Revisions({ published }: { published: Published }): ReactNode {
  const { appeals, stakes, locale } = useWords();
  const { revisions, report, path } = published;
  const words = appeals.revisions;
  if (revisions.length === 0) return null;
  const name = (revision: number): ReactNode =>
    revision === published.revision ? (
      <strong key="name" aria-current="page">
        {words.number(revision)}
      </strong>
    ) : (
      <Link key="name" href={revision === latestRevision(published) ? path : `${path}?revision=${revision}`}>
        {words.number(revision)}
      </Link>
    );
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      <ul className="docket">
        {[...revisions].reverse().map(({ before, after, ...note }) => (
          <li key={note.revision}>
            <Facts
              facts={[
                name(note.revision),
                day(note.at, locale),
                before.verdict !== after.verdict
                  ? appeals.causes[note.cause]
                  : note.outcome
                    ? appeals.states[note.outcome].name
                    : words.confirmed,
              ]}
            />
            {report.claims.length > 1 && (
              <p dir="auto">{report.claims.find((claim) => claim.id === note.claim_id)?.text}</p>
            )}
            <p className="row">
              <Change before={before.verdict} after={after.verdict} />
              {before.confidence !== after.confidence && after.confidence !== null && (
                <span className="small muted">
                  {stakes.confidence(percent(after.confidence))}{" "}
                  {before.confidence !== null && words.was(percent(before.confidence))}
                </span>
              )}
            </p>
            {note.reasons && (
              <blockquote className="reviewer-words" dir="auto">
                {note.reasons}
              </blockquote>
            )}
            <Sources links={note.links} />
          </li>
        ))}
        <li>
          <Facts facts={[name(1), day(published.published_at, locale), words.first]} />
        </li>
      </ul>
    </section>
  );
}
