import { type ReactNode, useState } from "react";

import type { Verdict } from "../api/types";
import { useAction } from "../lib/hooks";
import { linksIn } from "../lib/text";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { VERDICTS } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { appealsApi, type Decision, type DecisionRequest, type ReviewItem } from "./api";
import { TextArea } from "./parts";

interface Props {
  item: ReviewItem;
  onDecided: (decision: Decision) => unknown;
}

export function DecisionForm({ item, onDecided }: Props): ReactNode {
  const { appeals, verdict: names } = useWords();
  const words = appeals.decision;
  const { dispute } = item;
  const [outcome, setOutcome] = useState<DecisionRequest["outcome"]>();
  const [verdict, setVerdict] = useState<Verdict>();
  const [reasons, setReasons] = useState("");
  const [links, setLinks] = useState("");
  const [manipulators, setManipulators] = useState<string[]>([]);
  const [ban, setBan] = useState(false);
  const action = useAction();
  const isOwnVerdict = outcome === "correct" && !dispute;
  const others = VERDICTS.filter((other) => other !== item.verdict);
  const tick = (id: string, label: string): ReactNode => (
    <label key={id} className="tick">
      <input
        type="checkbox"
        checked={manipulators.includes(id)}
        onChange={({ target }) =>
          setManipulators(
            target.checked ? [...manipulators, id] : manipulators.filter((other) => other !== id),
          )
        }
      />
      <bdi>{label}</bdi>
    </label>
  );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!outcome) return;
        const correction = isOwnVerdict ? { verdict, links: linksIn(links) } : {};
        const request = {
          outcome,
          reasons,
          manipulators,
          ban: ban && manipulators.length > 0,
          ...correction,
        };
        action.run(() => appealsApi.decide(item.id, request).then(onDecided));
      }}
    >
      <Choice
        legend={words.outcome}
        value={outcome}
        onChange={setOutcome}
        options={dispute ? optionsOf(words.ofDispute) : optionsOf(words.ofVerdict)}
      />
      {isOwnVerdict && (
        <>
          <Choice
            legend={words.verdict}
            value={verdict}
            onChange={setVerdict}
            options={others.map((value) => ({ value, label: names.outcomes[value] }))}
          />
          <TextArea label={words.links} hint={words.linksHint} rows={2} value={links} onChange={setLinks} />
        </>
      )}
      {outcome && (
        <>
          {dispute?.blocs.map((bloc, at) => (
            <fieldset key={at}>
              <legend className="label">{words.bloc(at + 1)}</legend>
              <p className="small muted">{words.signs(bloc.shared_votes, bloc.unusual_votes)}</p>
              <div className="row">
                {bloc.members.map(({ id, name }) => tick(id, name ?? appeals.log.nameless))}
              </div>
            </fieldset>
          ))}
          {dispute?.challenger.name && tick(dispute.challenger.id, words.challenger(dispute.challenger.name))}
          {manipulators.length > 0 && (
            <label className="tick">
              <input type="checkbox" checked={ban} onChange={({ target }) => setBan(target.checked)} />
              {words.ban}
            </label>
          )}
          <TextArea
            label={words.reasons}
            hint={words.reasonsHint}
            rows={3}
            value={reasons}
            onChange={setReasons}
          />
          <Failure error={action.error} />
          <div>
            <button className="button primary" aria-busy={action.busy} disabled={isOwnVerdict && !verdict}>
              {words.sign}
            </button>
          </div>
        </>
      )}
    </form>
  );
}
