import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link, useSearch } from "wouter";

import { usePublishedByMe } from "../account/me";
import { ReportButton } from "../account/ReportButton";
import { api, home } from "../api";
import { isGone } from "../api/client";
import { useInstall } from "../api/hooks";
import { SILENCE } from "../api/stream";
import { EarlierRevision, latestRevision, Revisions } from "../appeals/Revisions";
import { fold } from "../case/fold";
import { keepToken, tokenOf } from "../case/recents";
import { useTitle } from "../lib/hooks";
import { Exports } from "../report/Exports";
import { Findings } from "../report/Findings";
import { ShareLink } from "../report/Publishing";
import { Confirm } from "../ui/Confirm";
import { Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { ClaimDisputes } from "./ClaimDisputes";
import { Courtroom } from "./Courtroom";

async function load(id: string, revision?: number) {
  const published = await api.report(id, revision);
  // Asked for by number, so that a correction made in between cannot mix two revisions.
  const events = await api.replay(id, published.revision);
  return { published, stream: { ...SILENCE, events }, state: fold(events) };
}

function Withdrawal({ id, onWithdrawn }: { id: string; onWithdrawn: () => void }): ReactNode {
  const { share } = useWords();
  const operator = useInstall()?.operator;
  const isOwn = usePublishedByMe(id);
  const [token, setToken] = useState(() => tokenOf(id));
  async function withdraw(): Promise<void> {
    await api.withdraw(id, token.trim());
    keepToken(id, undefined);
    onWithdrawn();
  }
  return (
    <Confirm label={share.withdraw} className="link quiet" work={withdraw}>
      <p>{share.withdrawWarning}</p>
      {!operator && !isOwn && (
        <label className="field">
          <span className="label">{share.token}</span>
          <input
            autoComplete="off"
            spellCheck={false}
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </label>
      )}
    </Confirm>
  );
}

/** A published report, for anyone who has its link. */
export function PublishedPage({ id, replay }: { id: string; replay: boolean }): ReactNode {
  const { share, shell } = useWords();
  const revision = Number(new URLSearchParams(useSearch()).get("revision")) || undefined;
  const { data, error, mutate } = useSWR<Awaited<ReturnType<typeof load>>, unknown>(
    ["report", id, revision],
    () => load(id, revision),
    // A tab that was left open must not go on showing a verdict that has fallen.
    { revalidateOnFocus: true, dedupingInterval: 0 },
  );
  const [withdrawn, setWithdrawn] = useState(false);
  useTitle(share.publishedReport);
  if (withdrawn) return <Missing {...share.gone} />;
  if (!data || isGone(error)) return <Pending error={error} retry={mutate} gone={share.gone} />;
  const { published, stream, state } = data;
  const isLatest = published.revision === latestRevision(published);
  const hasCourt = isLatest && !state.question && state.trials.length > 0;
  if (replay && hasCourt)
    return (
      <Courtroom
        replay
        stream={stream}
        latest={state}
        reportPath={published.path}
        uncalibrated={!published.report.method.calibrated}
      />
    );
  return (
    <Findings
      state={state}
      report={published.report}
      submission={published.submission ?? ""}
      note={published.editor_note}
      base={home("reports", id)}
      status={!isLatest && <EarlierRevision published={published} />}
      under={(claim) =>
        isLatest && claim.verdict && <ClaimDisputes published={published} claim={claim} onChange={mutate} />
      }
      history={<Revisions published={published} />}
      actions={
        hasCourt && (
          <Link href={`${published.path}/replay`} className="button primary">
            <Play />
            {share.replay}
          </Link>
        )
      }
    >
      {isLatest && (
        <section className="card stack ruled">
          <h2>{share.passOn}</h2>
          <div className="stack">
            <ShareLink url={published.url} />
          </div>
          <Exports base={home("reports", id)} report={published.report} />
          <div className="row spread">
            <Link href="/" className="button">
              {shell.checkAClaim}
            </Link>
            <ReportButton kind="report" subject={id} />
            <Withdrawal id={id} onWithdrawn={() => setWithdrawn(true)} />
          </div>
        </section>
      )}
    </Findings>
  );
}
