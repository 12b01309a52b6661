// The teacher picks the next trial in front of the class, so nothing here shows a verdict.
import { type ReactNode, useState } from "react";
import useSWR from "swr";

import { api } from "../api";
import { ApiError } from "../api/client";
import { recents, remember } from "../case/recents";
import { useAction } from "../lib/hooks";
import { useKept } from "../lib/storage";
import { useAssignableSets } from "../sets/api";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { classApi, type Lesson, type TrialRequest, useLive } from "./api";

const RECENT_CASES = 6;

type Offer = { text: string; request: TrialRequest };
type Start = { start: (request: TrialRequest) => void };

function Offers({ offers, error, start }: Start & { offers?: Offer[]; error: unknown }): ReactNode {
  const { classes, shell } = useWords();
  if (!offers) return error ? <Failure error={error} /> : <progress aria-label={shell.loading} />;
  if (offers.length === 0) return <p className="muted">{classes.choose.nothing}</p>;
  return (
    <ul className="class-offers">
      {offers.map(({ text, request }) => (
        <li key={`${request.case_id} ${request.claim_id}`}>
          <button type="button" className="button" dir="auto" onClick={() => start(request)}>
            {text}
          </button>
        </li>
      ))}
    </ul>
  );
}

function FromSet({ start }: Start): ReactNode {
  const { sets } = useWords().classes;
  const [language] = useLanguage();
  const offered = useAssignableSets();
  const [chosen, choose] = useKept<string>("sessionStorage", "class.set", "");
  const set = (offered.data?.find(({ id }) => id === chosen) ?? offered.data?.[0])?.id;
  const cases = useSWR<Offer[], unknown>(set ? ["class offers", set, language] : null, async () => {
    const { cases } = await classApi.set(set ?? "", language);
    return cases.map(({ id, claim }) => ({ text: claim, request: { set_id: set, case_id: id } }));
  });
  return (
    <>
      <label className="field">
        <span className="label">{sets.set}</span>
        <select value={set ?? ""} onChange={(event) => choose(event.target.value)}>
          {offered.data?.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <Offers offers={cases.data} error={cases.error ?? offered.error} start={start} />
    </>
  );
}

/** The decided claims of the teacher's newest cases, and the cases that the court is still hearing. */
async function ownClaims(): Promise<{ offers: Offer[]; waiting: string[]; fault?: ApiError }> {
  const newest = (await api.lookup(recents().slice(0, RECENT_CASES))).slice(0, RECENT_CASES);
  const cases = await Promise.all(newest.map(({ id }) => api.case(id)));
  const offers = cases.flatMap(({ id, report }) =>
    (report?.claims ?? [])
      .filter((claim) => claim.verdict)
      .map((claim) => ({ text: claim.text, request: { case_id: id, claim_id: claim.id } })),
  );
  const [last] = cases;
  const reason = last?.report?.claims.find((claim) => claim.status === "failed")?.reason;
  const fault = last?.error
    ? new ApiError(last.error.error_code, last.error.error_message)
    : reason
      ? new ApiError("PROCESSING_ERROR", reason)
      : undefined;
  return {
    offers,
    fault,
    waiting: cases.filter(({ status }) => status === "running").map(({ title }) => title),
  };
}

function FromOwn({ start }: Start): ReactNode {
  const { choose } = useWords().classes;
  const [language] = useLanguage();
  const [claim, setClaim] = useState("");
  const action = useAction();
  const { data, error, mutate } = useLive(["class own claims"], ownClaims, 2500);
  async function tryIt(): Promise<void> {
    remember((await api.start({ claims: [claim], depth: "standard", language })).id);
    setClaim("");
    await mutate();
  }
  return (
    <>
      <form
        className="class-form"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(tryIt);
        }}
      >
        <label className="field">
          <span className="label">{choose.claim}</span>
          <input required dir="auto" value={claim} onChange={(event) => setClaim(event.target.value)} />
        </label>
        <button className="button primary" aria-busy={action.busy}>
          {choose.tryIt}
        </button>
      </form>
      <Failure error={action.error ?? data?.fault} />
      <div role="status">
        {data?.waiting.map((title, at) => (
          <p key={at} className="working">
            {choose.hearing} <bdi>{title}</bdi>
          </p>
        ))}
      </div>
      {!(data?.waiting.length && data.offers.length === 0) && (
        <Offers offers={data?.offers} error={error} start={start} />
      )}
    </>
  );
}

export function Chooser({ group, setTrial }: Lesson): ReactNode {
  const { choose } = useWords().classes;
  const [language] = useLanguage();
  const [from, setFrom] = useKept<"set" | "own">("sessionStorage", "class.from", "set");
  const action = useAction();
  const start = (request: TrialRequest): void =>
    action.run(() => classApi.start(group.id, request, language).then(setTrial));
  return (
    <section className="card stack" aria-busy={action.busy}>
      <h2>{choose.title}</h2>
      <Choice quiet legend={choose.title} value={from} onChange={setFrom} options={optionsOf(choose.from)} />
      <Failure error={action.error} />
      {from === "own" ? <FromOwn start={start} /> : <FromSet start={start} />}
    </section>
  );
}
