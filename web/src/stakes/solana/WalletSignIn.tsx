import type { ReactNode } from "react";

import { arrive } from "../../account/me";
import { useWords } from "../../words";
import { solApi, useSol } from "./api";
import { WalletButtons } from "./parts";
import { prove } from "./wallets";

/** Signing in with a wallet, where SOL is on. */
export function WalletSignIn(): ReactNode {
  const { solana } = useWords();
  if (!useSol()) return null;
  return (
    <section className="card stack">
      <h2 className="label">{solana.orWallet}</h2>
      <p className="small muted">{solana.signInHint}</p>
      <WalletButtons
        label={solana.signIn}
        work={async (wallet) => {
          await solApi.signIn(await prove(wallet, "sign_in"));
          await arrive();
        }}
      />
    </section>
  );
}
