import { Play } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { Link, Redirect } from "wouter";

import { home } from "../api";
import { ApiError } from "../api/client";
import { useClosedCase, useStream } from "../api/hooks";
import type { Stream } from "../api/stream";
import { type CaseState, fold } from "../case/fold";
import { LinkNotice, Progress } from "../case/Progress";
import { remember } from "../case/recents";
import { useClerk } from "../intake/options";
import { useAction, useTitle } from "../lib/hooks";
import { Debrief, Reply } from "../report/Debrief";
import { EarlierCase } from "../report/earlier";
import { Exports } from "../report/Exports";
import { Findings } from "../report/Findings";
import { DeleteCase, Keeping } from "../report/Keeping";
import { ChallengeButton } from "../sets/Friends";
import { Failure } from "../ui/Failure";
import { Interlude, Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { Courtroom } from "./Courtroom";

/** A case for its owner: its findings, or with the view `trial` or `replay`, its courtroom. */
export function CasePage({ id, view }: { id: string; view?: string }): ReactNode {
  const { cases } = useWords();
  const stream = useStream(id);
  const state = useMemo(() => fold(stream.events), [stream.events]);
  const exists = stream.events.length > 0;
  useEffect(() => {
    if (exists) remember(id);
  }, [exists, id]);
  if (stream.link === "gone") return <Missing {...cases.gone} />;
  return (
    <EarlierCase value={state.opening && { id, settings: state.opening.settings }}>
      <LinkNotice link={stream.link} />
      <Hearing id={id} view={view} stream={stream} state={state} />
    </EarlierCase>
  );
}

function Hearing({
  id,
  view,
  stream,
  state,
}: {
  id: string;
  view?: string;
  stream: Stream;
  state: CaseState;
}): ReactNode {
  const words = useWords();
  const { cases, shell, share, court } = words;
  const { data: kept, error, mutate } = useClosedCase(id, state.closed);
  const report = kept?.report ?? undefined;
  useTitle(view ? court.title : state.closed ? cases.report : cases.inProgress);

  const failure = state.error && (
    <Failure error={new ApiError(state.error.error_code, state.error.error_message)} />
  );
  if (failure && state.reports.length === 0)
    return (
      <Mistrial id={id} state={state}>
        {failure}
      </Mistrial>
    );
  if (!state.opening) {
    const waiting = stream.place > 0;
    return (
      <Interlude
        busy
        title={
          waiting
            ? cases.queue.title(stream.place)
            : stream.events.length > 0
              ? court.business.reading
              : shell.loading
        }
      >
        {waiting && <p className="muted">{cases.queue.text}</p>}
        {stream.events.length > 0 && <DeleteCase id={id} />}
      </Interlude>
    );
  }
  if (error && !kept) return <Pending error={error} retry={mutate} gone={cases.gone} />;

  const keeping = kept && report && (
    <Keeping kept={kept} onChange={mutate}>
      <Exports base={home("cases", id)} report={report} own />
    </Keeping>
  );
  const hasCourt = !state.question && (state.trials.length > 0 || !state.closed);
  if (view && hasCourt) {
    const replay = view === "replay";
    return (
      <Courtroom
        stream={stream}
        latest={state}
        caseId={id}
        replay={replay}
        reportPath={`/case/${id}`}
        uncalibrated={report?.method.calibrated === false}
      >
        {failure}
        {!replay && report && (
          <>
            {report.claims.some((claim) => claim.prediction && claim.verdict) && (
              <div className="row">
                <ChallengeButton on={{ case_id: id }} />
              </div>
            )}
            <Reply debrief={report.debrief} />
            <Debrief own debrief={report.debrief} weakSpots={kept?.weak_spots} />
            {keeping}
          </>
        )}
      </Courtroom>
    );
  }
  if (hasCourt && state.opening.settings.interactive && !state.closed)
    return <Redirect replace to={`/case/${id}/trial`} />;
  return (
    <Findings
      state={state}
      report={report}
      submission={state.opening.submission.text}
      note={kept?.editor_note}
      weakSpots={kept?.weak_spots}
      caseId={id}
      base={home("cases", id)}
      status={failure ?? (!state.closed && <Progress state={state} place={stream.place} />)}
      actions={
        state.closed &&
        hasCourt && (
          <Link href={`/case/${id}/replay`} className="button">
            <Play />
            {share.replay}
          </Link>
        )
      }
    >
      {keeping ?? (
        <div>
          <DeleteCase id={id} />
        </div>
      )}
    </Findings>
  );
}

/** A case that failed before any verdict. Its text can be tried again without being typed again. */
function Mistrial({ id, state, children }: { id: string; state: CaseState; children: ReactNode }): ReactNode {
  const { cases, shell } = useWords();
  const clerk = useClerk();
  const action = useAction();
  const { opening, claims } = state;
  // Claims that the person chose or reworded would not be found in the text again.
  const chosen =
    opening?.settings.all_claims && claims.length > 0 ? claims.map(({ text }) => text) : undefined;
  return (
    <Interlude title={cases.failed.title}>
      <p className="muted">{cases.failed.text}</p>
      {action.error ? <Failure error={action.error} /> : children}
      {opening ? (
        <button
          type="button"
          className="button primary"
          aria-busy={action.busy}
          onClick={() =>
            action.run(() =>
              clerk.reopen(
                { id, settings: opening.settings },
                { input: opening.submission.text, input_kind: "text", claims: chosen },
              ),
            )
          }
        >
          {shell.retry}
        </button>
      ) : (
        <Link href="/" className="button primary">
          {shell.checkAClaim}
        </Link>
      )}
      <DeleteCase id={id} />
    </Interlude>
  );
}
