// The routes of markets, challenges and the ledger, and their types.
import { useRef } from "react";
import useSWR, { type SWRResponse } from "swr";

import type { components } from "../../generated/api";
import { body, client } from "../api/client";

type Schemas = components["schemas"];

export type Bet = Schemas["Bet"];
export type Bridging = Schemas["Bridging"];
export type Challenge = Schemas["Challenge"];
export type ChallengeRequest = Schemas["ChallengeRequest"];
export type Currency = Challenge["currency"];
export type LedgerEntry = Schemas["LedgerEntry"];
export type Market = Schemas["Market"];
export type Permit = Schemas["StakePermit"];
export type Position = Bet["position"];
export type Rules = Schemas["StakeRules"];
export type StakedVerdict = Schemas["StakedVerdict"];
export type Topic = Schemas["Topic"];
export type VerdictStakes = Schemas["VerdictStakes"];
export type VoteSide = Schemas["ChallengeVote"]["side"];
export type VoteWeight = Schemas["VoteWeight"];

export const PAGE_SIZE = 20;

const at = (id: string) => ({ params: { path: { id } } });
const from = <T extends object>(offset: number, query?: T) => ({
  params: { query: { offset, limit: PAGE_SIZE, ...query } },
});
const once = (key: string) => ({ headers: { "idempotency-key": key } });
const expert = (person: string, topic: Topic) => ({ params: { path: { person, topic } } });

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const stakesApi = {
  rules: () => body(client.GET("/api/v1/stakes/rules")),
  onVerdict: (id: string, claim: string) =>
    body(client.GET("/api/v1/reports/{id}/claims/{claim}/stakes", { params: { path: { id, claim } } })),

  markets: (offset: number, status?: Market["status"]) =>
    body(client.GET("/api/v1/markets", from(offset, { status }))),
  market: (id: string) => body(client.GET("/api/v1/markets/{id}", at(id))),
  bet: (id: string, bet: { position: Position; amount: number }, key: string) =>
    body(client.POST("/api/v1/markets/{id}/bets", { ...at(id), ...once(key), body: bet })),
  resolve: (id: string, outcome: Position | "refund") =>
    body(client.POST("/api/v1/markets/{id}/resolution", { ...at(id), body: { outcome } })),

  challenges: (offset: number, status?: Challenge["status"]) =>
    body(client.GET("/api/v1/challenges", from(offset, { status }))),
  challenge: (id: string) => body(client.GET("/api/v1/challenges/{id}", at(id))),
  open: (request: ChallengeRequest, key: string) =>
    body(client.POST("/api/v1/challenges", { ...once(key), body: request })),
  vote: (id: string, vote: { side: VoteSide; reason?: string }, key: string) =>
    body(client.POST("/api/v1/challenges/{id}/votes", { ...at(id), ...once(key), body: vote })),

  treasury: (currency: Currency) => body(client.GET("/api/v1/treasury", { params: { query: { currency } } })),
  treasuryHistory: (offset: number, currency: Currency) =>
    body(client.GET("/api/v1/treasury/history", from(offset, { currency }))),

  balance: () => body(client.GET("/api/v1/me/balance")),
  ledger: (offset: number) => body(client.GET("/api/v1/me/ledger", from(offset))),
  myBets: (offset: number) => body(client.GET("/api/v1/me/bets", from(offset))),
  myChallenges: (offset: number) => body(client.GET("/api/v1/me/challenges", from(offset))),
  myVotes: (offset: number) => body(client.GET("/api/v1/me/voted", from(offset))),
  reputation: () => body(client.GET("/api/v1/me/reputation")),

  bestChallengers: () => body(client.GET("/api/v1/leaderboard/challengers")),
  bestVoters: () => body(client.GET("/api/v1/leaderboard/voters")),
  experts: () => body(client.GET("/api/v1/experts")),
  people: (search: string) => body(client.GET("/api/v1/admin/people", { params: { query: { search } } })),
  verify: (person: string, topic: Topic) =>
    client.PUT("/api/v1/experts/{person}/{topic}", expert(person, topic)),
  unverify: (person: string, topic: Topic) =>
    client.DELETE("/api/v1/experts/{person}/{topic}", expert(person, topic)),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */

/** This install's numbers. Undefined until they have come. */
export function useRules(): Rules | undefined {
  return useSWR("stake-rules", stakesApi.rules, { revalidateIfStale: false }).data;
}

const LIVE = { refreshInterval: 5000, dedupingInterval: 0, revalidateOnFocus: true };
const AT_REST = { ...LIVE, refreshInterval: 60_000 };

/** Data that others change: asked for again every few seconds while the page is seen, and seldom if `isLive` is false. */
export function useFresh<T>(key: unknown[], load: () => Promise<T>, isLive = true): SWRResponse<T, unknown> {
  return useSWR(key, load, isLive ? LIVE : AT_REST);
}

/**
 * Sends a request under an idempotency key. A second try of the same request has the same key, so an answer that
 * was lost cannot make anybody pay twice.
 */
export function useOnce(): <T>(request: object, send: (key: string) => Promise<T>) => Promise<T> {
  const last = useRef<{ text: string; key: string }>(undefined);
  return async (request, send) => {
    const text = JSON.stringify(request);
    if (last.current?.text !== text)
      last.current = { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    const answer = await send(last.current.key);
    last.current = undefined;
    return answer;
  };
}
