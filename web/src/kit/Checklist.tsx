import { Gavel } from "lucide-react";
import type { ReactNode } from "react";

import type { Kit } from "../api/types";
import { Alerts, Warnings } from "../case/Notices";
import { Submission } from "../case/Submission";
import { BLANK, type Draft } from "../intake/kitDraft";
import { useClerk } from "../intake/options";
import { useAction, useArrival } from "../lib/hooks";
import { Reply } from "../report/Debrief";
import { Failure } from "../ui/Failure";
import { Facts, Lines } from "../ui/Lines";
import { OutLink } from "../ui/OutLink";
import { useWords } from "../words";

interface Props {
  draft: Draft;
  kit: Kit;
  setDraft: (draft: Draft) => void;
}

function Tests({ draft, kit, setDraft }: Props): ReactNode {
  const { kit: words } = useWords();
  const { done } = draft;
  const tests = kit.tests_to_run;
  const minutes = tests.reduce((sum, test, at) => sum + (done.includes(at) ? 0 : test.time_minutes), 0);
  const toggle = (at: number): void =>
    setDraft({ ...draft, done: done.includes(at) ? done.filter((other) => other !== at) : [...done, at] });
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{words.tests}</h2>
        <span className="muted" role="status">
          {done.length === tests.length ? words.allDone : words.progress(done.length, tests.length, minutes)}
        </span>
      </div>
      <progress aria-label={words.tests} value={done.length} max={tests.length} />
      <ol className="tests">
        {tests.map((test, at) => (
          <li key={at} data-done={done.includes(at)}>
            <label className="tick">
              <input type="checkbox" checked={done.includes(at)} onChange={() => toggle(at)} />
              <strong>{test.test}</strong>
              <span className="tag">{test.time_minutes} min</span>
            </label>
            <p className="muted">{test.how}</p>
            <p className="row small">
              {test.links.map(({ label, url }) => (
                <OutLink key={url} href={url}>
                  {label}
                </OutLink>
              ))}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** A kit as steps to work through. It gives no verdict. */
export function Checklist(props: Props): ReactNode {
  const { draft, kit, setDraft } = props;
  const { kit: words, intake, verdict } = useWords();
  const heading = useArrival<HTMLHeadingElement>();
  const clerk = useClerk();
  const action = useAction();
  const flags = kit.red_flags.map((flag) => ({ ...flag, text: flag.flag, why: flag.why_it_matters }));
  return (
    <div className="page narrow stack loose">
      <header>
        <h1 ref={heading} tabIndex={-1}>
          {words.yours}
        </h1>
        <p className="prose" dir="auto">
          {kit.claim_summary}
        </p>
        <Facts
          facts={[
            words.types[kit.claim_type],
            words.forms[kit.claim_form],
            words.risks[kit.risk_level],
            words.noVerdict,
          ]}
        />
      </header>
      <Alerts alerts={kit.alerts} />
      <Warnings warnings={kit.warnings} />
      <Submission text={draft.text} claims={[]} flags={flags} />
      <Tests {...props} />
      <section className="card stack">
        <h2>{words.digging}</h2>
        <Lines title={words.missing} lines={kit.missing_details} />
        <Lines title={words.questions} lines={kit.questions_to_ask} />
        <Lines
          title={words.settle}
          lines={kit.evidence_to_settle.map(({ evidence_type: needed, best_sources: sources }) => (
            <>
              {needed} <span className="muted block">{sources.join(" · ")}</span>
            </>
          ))}
        />
      </section>
      <section className="card stack">
        <h2>{words.weighing}</h2>
        <dl className="gauges">
          {(
            [
              [words.yourBelief, draft.confidence],
              [words.asWorded, kit.confidence_score],
            ] as const
          ).map(([name, value]) => (
            <div key={name}>
              <dt className="small muted">{name}</dt>
              <dd>
                {value}
                <span className="bar">
                  <span style={{ width: `${value}%` }} />
                </span>
              </dd>
            </div>
          ))}
        </dl>
        <p>{kit.confidence_comparison}</p>
        <Lines title={words.why} lines={kit.confidence_reasoning} />
        <Lines title={words.change} lines={kit.what_would_change_my_mind} />
        <Lines title={words.order} lines={kit.next_actions.map(({ action }) => action)} />
        {kit.written_by && <p className="small muted">{verdict.debrief.writtenBy(kit.written_by)}</p>}
      </section>
      <Reply debrief={{ reply: kit.share_safe_summary }} />
      <div className="row">
        <button
          type="button"
          className="button"
          aria-busy={action.busy}
          onClick={() => action.run(() => clerk.open({ input: draft.text }, { way: "trial" }))}
        >
          <Gavel />
          {intake.ways.trial.label}
        </button>
        <button
          type="button"
          className="button"
          onClick={() => {
            setDraft(BLANK);
            scrollTo(0, 0);
          }}
        >
          {words.another}
        </button>
      </div>
      <Failure error={action.error} />
    </div>
  );
}
