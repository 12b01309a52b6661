// The last step of a challenge whose stake is in SOL: its transfer, followed until it is final.
import type { ReactNode } from "react";
import useSWR from "swr";
import { Link, Redirect } from "wouter";

import { Require } from "../../account/Require";
import { useKept } from "../../lib/storage";
import { CopyButton } from "../../ui/CopyButton";
import { Notice } from "../../ui/Notice";
import { Pending } from "../../ui/States";
import { useWords } from "../../words";
import { Frame } from "../Frame";
import { type Offer, solApi, type Stake, useSol } from "./api";
import { Custody, Dealings, useLamports, WalletButtons } from "./parts";
import { pay } from "./wallets";

function ByHand({ stake }: { stake: Stake }): ReactNode {
  const { byHand: words } = useWords().solana;
  const sol = useLamports();
  return (
    <details className="disclosure">
      <summary>{words.title}</summary>
      <div className="stack">
        <p className="small sol-text">{words.text(sol(stake.lamports), stake.wallet)}</p>
        <code className="secret sol-text">{stake.treasury}</code>
        <CopyButton text={stake.treasury} label={words.copyAddress} />
        <code className="secret sol-text">{stake.memo}</code>
        <CopyButton text={stake.memo} label={words.copyMemo} />
      </div>
    </details>
  );
}

function Paying({ offer, stake }: { offer: Offer; stake: Stake }): ReactNode {
  const { solana } = useWords();
  const sol = useLamports();
  const [isSent, setSent] = useKept("sessionStorage", `sent.${stake.id}`, false);
  const buttons = (
    <WalletButtons
      primary={!isSent}
      label={(wallet) => solana.send(sol(stake.lamports), wallet)}
      work={(wallet) => pay(wallet, stake, offer.cluster).then(() => setSent(true))}
    />
  );
  return (
    <div className="card stack">
      <div role="status">
        {isSent ? (
          <Notice title={solana.sent}>{solana.sentHint}</Notice>
        ) : (
          <p>{solana.ready(sol(offer.return_fee_lamports))}</p>
        )}
      </div>
      {isSent ? (
        <details className="disclosure">
          <summary>{solana.notArrived}</summary>
          <div className="stack">
            <p className="small">{solana.notArrivedHint}</p>
            {buttons}
          </div>
        </details>
      ) : (
        buttons
      )}
      <ByHand stake={stake} />
    </div>
  );
}

function OwnStake({ id }: { id: string }): ReactNode {
  const { solana } = useWords();
  const offer = useSol();
  const {
    data: stake,
    error,
    mutate,
  } = useSWR<Stake, unknown>(["sol stake", id], () => solApi.stake(id), { refreshInterval: 2000 });
  if (!stake || !offer) return <Pending error={error} retry={mutate} gone={solana.gone} />;
  if (stake.challenge_id) return <Redirect to={`/challenges/${stake.challenge_id}`} replace />;
  return (
    <Frame title={solana.title} isReal>
      <Custody offer={offer} />
      {stake.status === "waiting" ? (
        <Paying offer={offer} stake={stake} />
      ) : (
        <Notice tone="caution" role="alert" title={solana.refused}>
          {stake.refusal}
        </Notice>
      )}
      {stake.transfers.length > 0 && (
        <section className="card stack">
          <h2>{solana.dealings}</h2>
          <Dealings offer={offer} transfers={stake.transfers} />
          <Link href="/account">{solana.toWallet}</Link>
        </section>
      )}
    </Frame>
  );
}

export default function StakePage({ id }: { id: string }): ReactNode {
  return (
    <Require role="member">
      <OwnStake id={id} />
    </Require>
  );
}
