// Small parts that the views of SOL share.
import type { ReactNode } from "react";

import { useAction } from "../../lib/hooks";
import { Failure } from "../../ui/Failure";
import { Notice } from "../../ui/Notice";
import { OutLink } from "../../ui/OutLink";
import { useWords } from "../../words";
import { useFigures } from "../figures";
import { LAMPORTS_IN_A_SOL, type Offer, type Payout, type Transfer } from "./api";
import { useWallets, type Wallet, WalletError } from "./wallets";
import "./solana.css";

export function useLamports(): (lamports: number) => string {
  const { money } = useFigures();
  return (lamports) => money(lamports / LAMPORTS_IN_A_SOL, "sol");
}

interface ButtonsProps {
  label: (wallet: string) => string;
  work: (wallet: Wallet) => Promise<unknown>;
  primary?: boolean;
}

/** A button for each wallet in this browser. */
export function WalletButtons({ label, work, primary }: ButtonsProps): ReactNode {
  const { solana } = useWords();
  const wallets = useWallets();
  const { run, busy, error } = useAction();
  if (wallets.length === 0) return <p className="small muted">{solana.noWallet}</p>;
  return (
    <>
      <div className="row">
        {wallets.map((wallet, index) => (
          <button
            key={index}
            type="button"
            className={primary ? "button primary" : "button"}
            aria-busy={busy}
            onClick={() => run(() => work(wallet))}
          >
            <img className="wallet-icon" src={wallet.icon} alt="" />
            {label(wallet.name)}
          </button>
        ))}
      </div>
      {error instanceof WalletError ? (
        <Notice tone="caution" role="alert" title={solana.walletFaults[error.kind]}>
          <span className="sol-text">{error.message}</span>
        </Notice>
      ) : (
        <Failure error={error} />
      )}
    </>
  );
}

/** Who holds the money, and whether it is real. */
export function Custody({ offer }: { offer: Offer }): ReactNode {
  const { solana } = useWords();
  const isReal = offer.cluster === "mainnet";
  return (
    <Notice tone={isReal ? "caution" : "note"} title={isReal ? solana.real : solana.worthless(offer.cluster)}>
      {solana.custody}
    </Notice>
  );
}

function Receipt({ signature, cluster }: { signature: string; cluster: Offer["cluster"] }): ReactNode {
  const short = `${signature.slice(0, 8)}…`;
  if (cluster === "localnet") return <span>{short}</span>;
  const query = cluster === "mainnet" ? "" : `?cluster=${cluster}`;
  return <OutLink href={`https://explorer.solana.com/tx/${signature}${query}`}>{short}</OutLink>;
}

interface DealingsProps {
  offer: Offer;
  transfers: Transfer[];
  payouts?: Payout[];
}

/** Transfers and payouts in one list, newest first. */
export function Dealings({ offer, transfers, payouts = [] }: DealingsProps): ReactNode {
  const { solana } = useWords();
  const { moment } = useFigures();
  const sol = useLamports();
  const lines = [
    ...transfers.map(({ signature, lamports, booked_at: at, outcome, reason }) => {
      const [title, detail] = [solana.outcomes[outcome], reason && solana.reasons[reason]];
      return { key: signature, signature, lamports, at, title, detail };
    }),
    ...payouts.map(({ id, signature, lamports, created_at: at, returns, status, problem }) => {
      const title = `${returns ? solana.return : solana.payout}: ${solana.statuses[status]}`;
      return { key: id, signature, lamports, at, title, detail: problem };
    }),
  ].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  if (lines.length === 0) return <p className="small muted">{solana.noDealings}</p>;
  return (
    <ul className="sol-dealings">
      {lines.map(({ key, signature, lamports, at, title, detail }) => (
        <li key={key}>
          <p className="row spread">
            <span>{title}</span>
            <strong>{sol(lamports)}</strong>
          </p>
          {detail && <p className="small sol-text">{detail}</p>}
          <p className="row small muted">
            <time dateTime={at}>{moment(at)}</time>
            {signature && <Receipt signature={signature} cluster={offer.cluster} />}
          </p>
        </li>
      ))}
    </ul>
  );
}
