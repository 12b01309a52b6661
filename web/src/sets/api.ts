// The routes of the challenge hub. Practice sets come in the app's language.
import useSWR, { type SWRResponse } from "swr";

import type { components } from "../../generated/api";
import { useMe } from "../account/me";
import { body, client } from "../api/client";
import type { Prediction } from "../api/types";
import { useLanguage } from "../words";

type Schemas = components["schemas"];
export type Hub = Schemas["SetHub"];
export type SetSummary = Schemas["SetSummary"];
export type SetView = Schemas["SetView"];
export type SetCase = Schemas["SetCaseSummary"];
export type SetPlay = Schemas["SetPlay"];
export type RecordedTrial = Schemas["RecordedTrial"];
export type Reveal = Schemas["SetReveal"];
export type Draft = Schemas["SetDraft"];
export type DraftCase = Schemas["SetDraftCase"];
export type Challenge = Schemas["FriendChallenge"];
export type ChallengeRequest = Schemas["FriendChallengeRequest"];
export type Guess = Prediction["verdict"];

const at = (id: string) => ({ params: { path: { id } } });
const on = (id: string, which: string) => ({ params: { path: { id, case: which } } });
const told = <Path>({ params }: { params: { path: Path } }, language: string) => ({
  params: { ...params, query: { language } },
});

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const sets = {
  hub: (language: string) => body(client.GET("/api/v1/sets", { params: { query: { language } } })),
  view: (id: string, language: string) => body(client.GET("/api/v1/sets/{id}", told(at(id), language))),
  play: (id: string, which: string, language: string) =>
    body(client.GET("/api/v1/sets/{id}/cases/{case}", told(on(id, which), language))),
  call: (id: string, which: string, language: string, kind: "first-guess" | "prediction", call: Prediction) =>
    body(
      client.POST(`/api/v1/sets/{id}/cases/{case}/${kind}`, { ...told(on(id, which), language), body: call }),
    ),

  challenge: (request: ChallengeRequest, language: string) =>
    body(client.POST("/api/v1/friend-challenges", { params: { query: { language } }, body: request })),
  join: (id: string, language: string) =>
    body(client.POST("/api/v1/sets/{id}/players", told(at(id), language))),

  begin: (set: Schemas["NewSet"]) => body(client.POST("/api/v1/sets", { body: set })),
  draft: (id: string) => body(client.GET("/api/v1/sets/{id}/draft", at(id))),
  change: (id: string, change: Schemas["SetChange"]) =>
    body(client.PATCH("/api/v1/sets/{id}", { ...at(id), body: change })),
  delete: (id: string) => client.DELETE("/api/v1/sets/{id}", at(id)),
  add: (id: string, added: Schemas["NewSetCase"]) =>
    body(client.POST("/api/v1/sets/{id}/cases", { ...at(id), body: added })),
  correct: (id: string, which: string, change: Schemas["SetCaseChange"]) =>
    body(client.PATCH("/api/v1/sets/{id}/cases/{case}", { ...on(id, which), body: change })),
  remove: (id: string, which: string) => body(client.DELETE("/api/v1/sets/{id}/cases/{case}", on(id, which))),
  publish: (id: string, startsNow: boolean) =>
    body(client.POST("/api/v1/sets/{id}/publication", { ...at(id), body: { starts_now: startsNow } })),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */

/** How often a page asks what friends have done. */
export const FRIENDS_MS = 3000;

export function useHub(): SWRResponse<Hub, unknown> {
  const [language] = useLanguage();
  return useSWR(["sets", language, useMe().person?.id], () => sets.hub(language), { dedupingInterval: 0 });
}

/** The sets that a teacher can give a class. */
export function useAssignableSets(): { data?: SetSummary[]; error: unknown } {
  const { data: hub, error } = useHub();
  const all = hub && [hub.weekly ?? [], hub.earlier, hub.themed, hub.own].flat();
  return {
    data: all && [...new Map(all.map((set) => [set.id, set])).values()].filter((set) => set.is_open),
    error,
  };
}
