// The browser's wallets, which announce themselves by the Wallet Standard. No key ever reaches the app.
import type {
  SolanaSignAndSendTransactionFeature,
  SolanaSignMessageFeature,
} from "@solana/wallet-standard-features";
import { getWallets } from "@wallet-standard/app";
import type { WalletAccount, WalletWithFeatures } from "@wallet-standard/base";
import type { StandardConnectFeature } from "@wallet-standard/features";
import { useSyncExternalStore } from "react";

import { type Offer, type Proof, type Purpose, solApi, type Stake } from "./api";

export type Wallet = WalletWithFeatures<
  StandardConnectFeature & SolanaSignMessageFeature & SolanaSignAndSendTransactionFeature
>;

const NEEDS = ["standard:connect", "solana:signMessage", "solana:signAndSendTransaction"];

/** The wallet or its owner said no, or it offers another account than the one that is needed. */
export class WalletError extends Error {
  constructor(
    readonly kind: "declined" | "otherAccount",
    message = "",
  ) {
    super(message);
  }
}

function onChange(listener: () => void): () => void {
  const stops = (["register", "unregister"] as const).map((event) => getWallets().on(event, listener));
  return () => stops.forEach((stop) => stop());
}

export function useWallets(): Wallet[] {
  const all = useSyncExternalStore(onChange, () => getWallets().get());
  return all.filter((wallet): wallet is Wallet => NEEDS.every((need) => need in wallet.features));
}

async function ask<T>(request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    throw new WalletError("declined", (error as Partial<Error> | undefined)?.message);
  }
}

async function accountOf(wallet: Wallet, address?: string): Promise<WalletAccount> {
  const { accounts } = await ask(() => wallet.features["standard:connect"].connect());
  const account = accounts.find((each) =>
    address ? each.address === address : each.chains.some((chain) => chain.startsWith("solana:")),
  );
  if (!account) throw address ? new WalletError("otherAccount", address) : new WalletError("declined");
  return account;
}

/** Has the wallet sign a fresh message from the server. */
export async function prove(wallet: Wallet, purpose: Purpose): Promise<Proof> {
  const account = await accountOf(wallet);
  const { nonce, message } = await solApi.nonce(account.address, purpose);
  const input = { account, message: new TextEncoder().encode(message) };
  const [signed] = await ask(() => wallet.features["solana:signMessage"].signMessage(input));
  return { nonce, signature: btoa(String.fromCharCode(...(signed?.signature ?? []))) };
}

/** Has the wallet send a stake. The transfer is drafted last, since it is good for only a minute. */
export async function pay(wallet: Wallet, stake: Stake, cluster: Offer["cluster"]): Promise<void> {
  const account = await accountOf(wallet, stake.wallet);
  const draft = await solApi.draft(stake.id);
  const transaction = Uint8Array.from(atob(draft.transaction), (letter) => letter.charCodeAt(0));
  const input = { account, transaction, chain: `solana:${cluster}` } as const;
  await ask(() => wallet.features["solana:signAndSendTransaction"].signAndSendTransaction(input));
}
