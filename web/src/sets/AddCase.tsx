// Adding a case to a draft: a claim is tried, or taken from an earlier case, and then given its answer.
import { Gavel, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";

import { api } from "../api";
import { ApiError } from "../api/client";
import type { Case, ClaimReport } from "../api/types";
import { recents, remember } from "../case/recents";
import { Destination } from "../intake/Box";
import { useAction } from "../lib/hooks";
import { Choice } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Notice } from "../ui/Notice";
import { outcomeOf, VerdictLabel } from "../ui/VerdictLabel";
import { useLanguage, useWords } from "../words";
import { type Draft, type Guess, sets } from "./api";

const LISTED = 200;

interface AnswerProps {
  label: string;
  initial?: { answer: Guess | null; explanation: string | null };
  onSave: (answer: Guess, explanation: string) => Promise<unknown>;
}

/** The curator's own answer. It starts empty, so that the jury's verdict is not passed on unread. */
export function AnswerForm({ label, initial, onSave }: AnswerProps): ReactNode {
  const { sets: words, court } = useWords();
  const [answer, setAnswer] = useState(initial?.answer ?? undefined);
  const [explanation, setExplanation] = useState(initial?.explanation ?? "");
  const action = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (answer) action.run(() => onSave(answer, explanation));
      }}
    >
      <Choice
        legend={words.curate.answer}
        value={answer}
        onChange={setAnswer}
        options={(["fake", "real"] as const).map((value) => ({ value, label: court.call.guesses[value] }))}
      />
      <label className="field">
        <span className="label">{words.curate.why}</span>
        <textarea
          rows={2}
          dir="auto"
          value={explanation}
          onChange={(event) => setExplanation(event.target.value)}
        />
      </label>
      <div className="row">
        <button className="button primary" disabled={!answer} aria-busy={action.busy}>
          {!initial && <Plus />}
          {label}
        </button>
      </div>
      <Failure error={action.error} />
    </form>
  );
}

function Trial({ onStarted }: { onStarted: (id: string) => void }): ReactNode {
  const { curate } = useWords().sets;
  const [language] = useLanguage();
  const [claim, setClaim] = useState("");
  const [source, setSource] = useState("");
  const action = useAction();
  const { data: earlier = [] } = useSWR("curator's cases", () => api.lookup(recents().slice(0, LISTED)), {
    dedupingInterval: 0,
  });
  const finished = earlier.filter(({ verdicts }) => verdicts.length > 0);
  async function start(): Promise<void> {
    const evidence = source.trim() ? [{ text: source }] : undefined;
    const { id } = await api.start({ claims: [claim], depth: "standard", language, evidence });
    remember(id);
    onStarted(id);
  }
  return (
    <>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(start);
        }}
      >
        <label className="field">
          <span className="label">{curate.claim}</span>
          <textarea
            required
            rows={2}
            dir="auto"
            value={claim}
            onChange={(event) => setClaim(event.target.value)}
          />
        </label>
        <details className="disclosure">
          <summary>{curate.ownSource}</summary>
          <label className="field">
            <span className="small muted">{curate.ownSourceHint}</span>
            <textarea
              rows={4}
              dir="auto"
              value={source}
              onChange={(event) => setSource(event.target.value)}
            />
          </label>
        </details>
        <p className="small muted">
          <Destination libraryOnly={false} />
        </p>
        <div className="row">
          <button className="button" aria-busy={action.busy}>
            <Gavel />
            {curate.try}
          </button>
        </div>
        <Failure error={action.error} />
      </form>
      {finished.length > 0 && (
        <details className="disclosure">
          <summary>{curate.fromCases}</summary>
          <ul className="set-picks">
            {finished.map(({ id, title }) => (
              <li key={id}>
                <button type="button" className="link" dir="auto" onClick={() => onStarted(id)}>
                  {title}
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

const pollUntilEnded = (heard?: Case): number => (heard?.report || heard?.error ? 0 : 700);

export function AddCase({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (draft: Draft) => unknown;
}): ReactNode {
  const { sets: words, share } = useWords();
  const { curate } = words;
  const [id, setId] = useState<string>();
  const { data: heard, error } = useSWR<Case, unknown>(
    id ? ["to curate", id] : null,
    () => api.case(id ?? ""),
    {
      refreshInterval: pollUntilEnded,
      dedupingInterval: 0,
    },
  );
  const isNew = ({ text, verdict }: ClaimReport): boolean =>
    !!verdict && draft.cases.every(({ claim }) => claim !== text);
  const claims = heard?.report?.claims.filter(isNew);
  const failure = error ?? (heard?.error && new ApiError(heard.error.error_code, heard.error.error_message));

  async function add(from: string, claim: ClaimReport, answer: Guess, explanation: string): Promise<void> {
    await onChange(
      await sets.add(draft.summary.id, { case_id: from, claim_id: claim.id, answer, explanation }),
    );
    if (claims?.length === 1) setId(undefined);
  }

  return (
    <section className="card stack" aria-label={curate.addCase}>
      <h2>{curate.addCase}</h2>
      {id ? (
        <>
          <Failure error={failure} />
          {!claims && !failure && <progress aria-label={words.statuses.preparing} />}
          {claims?.length === 0 && <Notice>{curate.nothingToAdd}</Notice>}
          {claims?.map((claim) => (
            <div key={claim.id} className="stack">
              <blockquote className="prose charge" lang={claim.language} dir="auto">
                {claim.text}
              </blockquote>
              <p className="row small">
                {curate.juryFound} <VerdictLabel outcome={outcomeOf(claim)} />
                <a href={`/case/${id}/replay`} target="_blank" rel="noreferrer">
                  {share.replay}
                </a>
              </p>
              <AnswerForm label={curate.add} onSave={(answer, why) => add(id, claim, answer, why)} />
            </div>
          ))}
          <div>
            <button type="button" className="link quiet" onClick={() => setId(undefined)}>
              {curate.another}
            </button>
          </div>
        </>
      ) : (
        <Trial onStarted={setId} />
      )}
    </section>
  );
}
