import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { api, home } from "../api";
import { useInstall } from "../api/hooks";
import { SILENCE } from "../api/stream";
import { fold } from "../case/fold";
import { keepToken, tokenOf } from "../case/recents";
import { Courtroom } from "../court/Courtroom";
import { useTitle } from "../lib/hooks";
import { Confirm } from "../ui/Confirm";
import { Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { Exports } from "./Exports";
import { Findings } from "./Findings";
import { ShareLink } from "./Publishing";

async function load(id: string) {
  const [published, events] = await Promise.all([api.report(id), api.replay(id)]);
  return { published, stream: { ...SILENCE, events }, state: fold(events) };
}

function Withdrawal({ id, onWithdrawn }: { id: string; onWithdrawn: () => void }): ReactNode {
  const { share } = useWords();
  const operator = useInstall()?.operator;
  const [token, setToken] = useState(() => tokenOf(id));
  async function withdraw(): Promise<void> {
    await api.withdraw(id, token.trim());
    keepToken(id, undefined);
    onWithdrawn();
  }
  return (
    <Confirm label={share.withdraw} className="link quiet" work={withdraw}>
      <p>{share.withdrawWarning}</p>
      {!operator && (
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
  const { data, error, mutate } = useSWR<Awaited<ReturnType<typeof load>>, unknown>(["report", id], () =>
    load(id),
  );
  const [withdrawn, setWithdrawn] = useState(false);
  useTitle(share.publishedReport);
  if (withdrawn) return <Missing {...share.gone} />;
  if (!data || error) return <Pending error={error} retry={mutate} gone={share.gone} />;
  const { published, stream, state } = data;
  const hasCourt = !state.question && state.trials.length > 0;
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
      actions={
        hasCourt && (
          <Link href={`${published.path}/replay`} className="button primary">
            <Play />
            {share.replay}
          </Link>
        )
      }
    >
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
          <Withdrawal id={id} onWithdrawn={() => setWithdrawn(true)} />
        </div>
      </section>
    </Findings>
  );
}
