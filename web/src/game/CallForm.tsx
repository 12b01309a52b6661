import { Check, Lock, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { Prediction } from "../api/types";
import type { Action } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { useWords } from "../words";

interface Props {
  labels: { title: string; lock: string; abstain: string };
  action: Action;
  onCall: (call: Prediction) => Promise<unknown>;
  onSkip?: () => Promise<unknown>;
}

/** True or false, and how sure: a first guess or a prediction. */
export function CallForm({ labels, action, onCall, onSkip }: Props): ReactNode {
  const { call } = useWords().court;
  const [verdict, setVerdict] = useState<Prediction["verdict"]>();
  const [confidence, setConfidence] = useState<Prediction["confidence"]>("medium");
  return (
    <form
      className="stack call"
      onSubmit={(event) => {
        event.preventDefault();
        if (verdict) action.run(() => onCall({ verdict, confidence }));
      }}
    >
      <Choice
        quiet
        look="cards"
        legend={labels.title}
        value={verdict}
        onChange={setVerdict}
        options={[
          { value: "fake", label: call.guesses.fake, icon: <X /> },
          { value: "real", label: call.guesses.real, icon: <Check /> },
        ]}
      />
      <Choice
        legend={call.howSure}
        value={confidence}
        onChange={setConfidence}
        options={optionsOf(call.sureness)}
      />
      <div className="row">
        <button className="button primary" disabled={!verdict} aria-busy={action.busy}>
          <Lock />
          {labels.lock}
        </button>
        {onSkip && (
          <button type="button" className="button" onClick={() => action.run(onSkip)}>
            {labels.abstain}
          </button>
        )}
      </div>
    </form>
  );
}
