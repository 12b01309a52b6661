// The routes of wallets and of stakes in SOL, and their types.
import useSWR, { type SWRResponse } from "swr";

import type { components } from "../../../generated/api";
import { body, client } from "../../api/client";

type Schemas = components["schemas"];

export type Offer = Schemas["SolOffer"];
export type Payout = Schemas["SolPayout"];
export type Proof = Schemas["WalletProof"];
export type Purpose = Schemas["WalletPurpose"];
export type Stake = Schemas["SolStake"];
export type Transfer = Schemas["SolTransfer"];

export const LAMPORTS_IN_A_SOL = 1e9;

const at = (id: string) => ({ params: { path: { id } } });

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const solApi = {
  offer: () => body(client.GET("/api/v1/solana")),
  nonce: (address: string, purpose: Purpose) =>
    body(client.POST("/api/v1/solana/nonces", { body: { address, purpose } })),
  signIn: (proof: Proof) => client.POST("/api/v1/solana/session", { body: proof }),
  wallet: () => body(client.GET("/api/v1/solana/wallet")),
  connect: (proof: Proof) => body(client.PUT("/api/v1/solana/wallet", { body: proof })),
  disconnect: () => client.DELETE("/api/v1/solana/wallet"),
  order: (challenge: Schemas["ChallengeRequest"]) =>
    body(client.POST("/api/v1/solana/stakes", { body: challenge })),
  stake: (id: string) => body(client.GET("/api/v1/solana/stakes/{id}", at(id))),
  draft: (id: string) => body(client.POST("/api/v1/solana/stakes/{id}/transaction", at(id))),
  books: () => body(client.GET("/api/v1/solana/books")),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */

/** Where SOL is staked. Undefined where it is off, and until the server has said. */
export function useSol(): Offer | undefined {
  const offer = useSWR("sol", solApi.offer, { revalidateIfStale: false }).data;
  return offer?.enabled ? offer : undefined;
}

/** The signed-in member's wallet. It keeps asking, since transfers become final by themselves. */
export function useOwnWallet(): SWRResponse<Schemas["SolWalletPage"], unknown> {
  return useSWR("sol wallet", solApi.wallet, { refreshInterval: 3000 });
}
