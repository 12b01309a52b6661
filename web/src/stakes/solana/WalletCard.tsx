import type { ReactNode } from "react";

import { day } from "../../lib/format";
import { Confirm } from "../../ui/Confirm";
import { useWords } from "../../words";
import { Loaded } from "../lists";
import { type Offer, solApi, useOwnWallet, useSol } from "./api";
import { Custody, Dealings, WalletButtons } from "./parts";
import { prove } from "./wallets";

/** Connects a wallet to the signed-in account. */
function Connecting(): ReactNode {
  const { solana } = useWords();
  const { mutate } = useOwnWallet();
  return (
    <>
      <p className="small muted">{solana.connectHint}</p>
      <WalletButtons
        label={solana.connect}
        work={async (wallet) => mutate(await solApi.connect(await prove(wallet, "connect")))}
      />
    </>
  );
}

function OwnWallet({ offer }: { offer: Offer }): ReactNode {
  const { solana, locale } = useWords();
  const own = useOwnWallet();
  return (
    <section className="card stack">
      <h2>{solana.wallet}</h2>
      <Custody offer={offer} />
      <Loaded from={own}>
        {({ wallet }) =>
          wallet ? (
            <>
              <code className="secret sol-text">{wallet.address}</code>
              <p className="small muted">
                {wallet.since ? solana.since(day(wallet.since, locale)) : solana.undated}
              </p>
              <h3 className="label">{solana.dealings}</h3>
              <Dealings offer={offer} transfers={wallet.transfers} payouts={wallet.payouts} />
              <div>
                <Confirm label={solana.disconnect} work={() => solApi.disconnect().then(() => own.mutate())}>
                  <p>{solana.disconnectWarning}</p>
                </Confirm>
              </div>
            </>
          ) : (
            <Connecting />
          )
        }
      </Loaded>
    </section>
  );
}

/** A member's wallet, with what it sent and was paid, where SOL is on. */
export function WalletCard(): ReactNode {
  const offer = useSol();
  return offer && <OwnWallet offer={offer} />;
}

/** What a challenger must know and have before staking SOL. */
export function BeforeStaking({ offer }: { offer: Offer }): ReactNode {
  const own = useOwnWallet();
  return (
    <>
      <Custody offer={offer} />
      <Loaded from={own}>{({ wallet }) => !wallet && <Connecting />}</Loaded>
    </>
  );
}
