import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";

import { api } from "../api";
import type { Reading } from "../api/types";
import { Alerts, Warnings } from "../case/Notices";
import { ProvenanceCard } from "../case/ProvenanceCard";
import { Submission } from "../case/Submission";
import { useAction, useTitle } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { ClaimPicker } from "./ClaimPicker";
import { needsChoosing, useClerk, useOptions } from "./options";
import { OptionsPanel, Ways } from "./OptionsPanel";
import { Original } from "./Original";

/** Between reading and trying: the person corrects what was read from an image, or chooses the claims. */
export function ReviewPage({ id }: { id: string }): ReactNode {
  const { intake } = useWords();
  const { data, error, mutate } = useSWR<Reading, unknown>(["reading", id], () => api.reading(id));
  useTitle(intake.review.title);
  return data ? <Review first={data} /> : <Pending error={error} retry={mutate} gone={intake.review.gone} />;
}

function Review({ first }: { first: Reading }): ReactNode {
  const { intake } = useWords();
  const clerk = useClerk();
  const action = useAction();
  const [options, change] = useOptions();
  const [text, setText] = useState(first.text);
  const isImage = first.provenance?.medium === "image";
  /** The reading whose claims are on offer. An image's waits until its text has been confirmed. */
  const [offer, setOffer] = useState(!isImage && needsChoosing(first) ? first : undefined);
  const matter = { reading: first.id, input: text === first.text ? undefined : text };

  async function confirm(): Promise<void> {
    if (options.way === "teach") return clerk.teach(text, first);
    let reading = first;
    if (text !== first.text) {
      reading = await api.read(text, clerk.language(options), "text");
      await api.forgetReading(reading.id);
    }
    if (needsChoosing(reading)) setOffer(reading);
    else await clerk.open(matter);
  }

  async function hear(claims: string[]): Promise<void> {
    if (options.way === "teach") clerk.teach(claims.join("\n"));
    else await clerk.open({ ...matter, claims });
  }

  const settings = (
    <>
      <Ways options={options} change={change} />
      {options.way !== "teach" && <OptionsPanel options={options} change={change} />}
      <Failure error={action.error} />
    </>
  );
  const step = offer ? intake.review.choose : isImage ? intake.review.correct : intake.review.shared;
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{step.title}</h1>
        <p className="muted">{step.text}</p>
      </header>
      <Alerts alerts={(offer ?? first).alerts} />
      <Warnings warnings={first.warnings} />
      {offer ? (
        <>
          <ClaimPicker
            reading={offer}
            few={options.way !== "tell"}
            busy={action.busy}
            onDone={(claims) => action.run(() => hear(claims))}
          >
            {settings}
          </ClaimPicker>
          {offer.kind !== "rows" && (
            <Submission
              text={offer.text}
              language={offer.language}
              claims={offer.claims}
              flags={offer.flags}
            />
          )}
        </>
      ) : (
        <form
          className="card stack"
          onSubmit={(event) => {
            event.preventDefault();
            action.run(confirm);
          }}
        >
          <Original reading={first.id} />
          <label className="field">
            <span className="label">{intake.review.text}</span>
            <textarea
              className="prose"
              required
              rows={6}
              dir="auto"
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </label>
          {settings}
          <button className="button primary large" aria-busy={action.busy}>
            {intake.ways[options.way].go}
            <ArrowRight />
          </button>
        </form>
      )}
      <ProvenanceCard known={first.provenance} />
    </div>
  );
}
