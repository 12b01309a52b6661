import { ArrowLeft, Globe, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link, useLocation } from "wouter";

import { useAction, useTitle } from "../lib/hooks";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { AddCase, AnswerForm } from "./AddCase";
import { type Draft, type DraftCase, sets } from "./api";
import { outcomeOfGuess } from "./Marks";
import { pathOf } from "./next";

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => unknown;
}

function Wording({ draft: { summary }, onChange }: Props): ReactNode {
  const { curate } = useWords().sets;
  const [title, setTitle] = useState(summary.title);
  const [description, setDescription] = useState(summary.description);
  const action = useAction();
  return (
    <details className="disclosure card">
      <summary>{curate.reword}</summary>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(() => sets.change(summary.id, { title, description }).then(onChange));
        }}
      >
        <label className="field">
          <span className="label">{curate.name}</span>
          <input required dir="auto" value={title} onChange={(event) => setTitle(event.target.value)} />
        </label>
        <label className="field">
          <span className="label">{curate.description}</span>
          <textarea
            rows={2}
            dir="auto"
            value={description}
            onChange={(event) => setDescription(event.target.value)}
          />
        </label>
        <div className="row">
          <button className="button" aria-busy={action.busy}>
            {curate.save}
          </button>
        </div>
        <Failure error={action.error} />
      </form>
    </details>
  );
}

function CaseRow({ draft: { summary }, onChange, which }: Props & { which: DraftCase }): ReactNode {
  const { sets: words, verdict: names } = useWords();
  const { curate } = words;
  const [isEditing, setEditing] = useState(false);
  const outcome = which.answer && outcomeOfGuess(which.answer);
  return (
    <li className="card set-case">
      <p className="row">
        {outcome && <VerdictLabel outcome={outcome} />}
        {which.verdict && which.verdict !== outcome && (
          <span className="small muted">
            {curate.juryFound} {names.outcomes[which.verdict]}
          </span>
        )}
      </p>
      <p className="prose" lang={which.language} dir="auto">
        {which.claim}
      </p>
      {which.explanation && (
        <p className="small muted" dir="auto">
          {which.explanation}
        </p>
      )}
      <div className="row">
        <button type="button" className="link" onClick={() => setEditing(true)}>
          {curate.correct}
        </button>
        {summary.status === "draft" && (
          <Confirm
            label={curate.remove}
            className="link quiet"
            work={() => sets.remove(summary.id, which.id).then(onChange)}
          >
            <p dir="auto">{which.claim}</p>
          </Confirm>
        )}
      </div>
      {isEditing && (
        <Dialog title={curate.correct} onClose={() => setEditing(false)}>
          <p className="prose" dir="auto">
            {which.claim}
          </p>
          {summary.is_open && <p className="small muted">{curate.correctionFollows}</p>}
          <AnswerForm
            label={curate.save}
            initial={which}
            onSave={async (answer, explanation) => {
              await onChange(await sets.correct(summary.id, which.id, { answer, explanation }));
              setEditing(false);
            }}
          />
        </Dialog>
      )}
    </li>
  );
}

function Publishing({ draft: { summary }, onChange }: Props): ReactNode {
  const { curate } = useWords().sets;
  const publish = (startsNow: boolean) => () => sets.publish(summary.id, startsNow).then(onChange);
  if (summary.is_open)
    return (
      <Link href={pathOf(summary.id)} className="button primary">
        {curate.open}
      </Link>
    );
  return (
    <>
      {summary.status === "draft" && (
        <Confirm label={curate.publish} icon={<Globe />} className="button primary" work={publish(false)}>
          <p>
            {curate.publishWarning} {summary.kind === "weekly" && curate.queueWarning}
          </p>
        </Confirm>
      )}
      {summary.kind === "weekly" && (
        <Confirm label={curate.startNow} work={publish(true)}>
          <p>
            {curate.publishWarning} {curate.startNowWarning}
          </p>
        </Confirm>
      )}
    </>
  );
}

export function DraftPage({ id }: { id: string }): ReactNode {
  const words = useWords().sets;
  const { curate } = words;
  const [, navigate] = useLocation();
  const { data: draft, error, mutate } = useSWR<Draft, unknown>(["draft", id], () => sets.draft(id));
  useTitle(curate.title);
  if (!draft) return <Pending error={error} retry={mutate} gone={words.gone} />;
  const { summary, cases } = draft;
  const props = { draft, onChange: (changed: Draft) => mutate(changed, { revalidate: false }) };
  const real = cases.filter(({ answer }) => answer === "real").length;
  const rules: Partial<Record<string, string>> = curate.kinds;
  return (
    <div className="page narrow stack loose">
      <header className="stack">
        <Link href="/curate" className="small with-icon">
          <ArrowLeft />
          {curate.title}
        </Link>
        <p className="label">
          {words.kinds[summary.kind]} · {words.statuses[summary.status]}
        </p>
        <h1 dir="auto">{summary.title}</h1>
        {summary.description && <p dir="auto">{summary.description}</p>}
        <p className="muted" aria-live="polite">
          <strong>{curate.tally(real, cases.length - real)}</strong> {rules[summary.kind]}
        </p>
      </header>
      {cases.length > 0 && (
        <div className="row">
          <Publishing {...props} />
        </div>
      )}
      {summary.status === "draft" && <AddCase {...props} />}
      {cases.length > 0 && (
        <ul className="stack">
          {cases.map((which) => (
            <CaseRow key={which.id} {...props} which={which} />
          ))}
        </ul>
      )}
      <Wording {...props} />
      <div>
        <Confirm
          label={words.delete}
          icon={<Trash2 />}
          className="link quiet"
          work={() => sets.delete(id).then(() => navigate("/curate"))}
        >
          <p>{words.deleteWarning}</p>
        </Confirm>
      </div>
    </div>
  );
}
