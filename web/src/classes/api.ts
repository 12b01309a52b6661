// The routes of classes, and the hooks that keep a class and its trial up to date.
import useSWR, { type SWRResponse } from "swr";

import type { components } from "../../generated/api";
import { useMe } from "../account/me";
import { body, client } from "../api/client";
import type { CaseEvent, Prediction } from "../api/types";
import { type Language, useLanguage } from "../words";

type Schemas = components["schemas"];

export type Class = Schemas["ClassView"];
export type Register = Schemas["ClassRegister"];
export type Pupil = Schemas["ClassPupil"];
export type PacedTrial = Schemas["ClassTrial"];
export type Tally = Schemas["ClassTally"];
export type Results = Schemas["ClassResults"];
export type ReturnCode = Schemas["ReturnCode"];
export type TrialRequest = Schemas["ClassTrialRequest"];
type TrialNow = Schemas["ClassTrialNow"];

const at = <Path>(path: Path) => ({ params: { path } });
const worded = (id: string, language: Language) => ({ params: { path: { id }, query: { language } } });

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const classApi = {
  list: () => body(client.GET("/api/v1/classes")),
  make: (name: string) => body(client.POST("/api/v1/classes", { body: { name } })),
  get: (id: string, language: Language) => body(client.GET("/api/v1/classes/{id}", worded(id, language))),
  change: (id: string, change: Schemas["ClassChange"]) =>
    client.PATCH("/api/v1/classes/{id}", { ...at({ id }), body: change }),
  dissolve: (id: string) => client.DELETE("/api/v1/classes/{id}", at({ id })),
  renew: (id: string) => client.POST("/api/v1/classes/{id}/code", at({ id })),
  assign: (id: string, set: string) => client.PUT("/api/v1/classes/{id}/sets/{set}", at({ id, set })),
  unassign: (id: string, set: string) => client.DELETE("/api/v1/classes/{id}/sets/{set}", at({ id, set })),
  results: (id: string, language: Language) =>
    body(client.GET("/api/v1/classes/{id}/results", worded(id, language))),
  set: (id: string, language: Language) => body(client.GET("/api/v1/sets/{id}", worded(id, language))),

  join: (code: string, name: string) => body(client.POST("/api/v1/classes/join", { body: { code, name } })),
  rejoin: (code: string) => body(client.POST("/api/v1/classes/rejoin", { body: { code } })),
  rename: (id: string, pupil: string, name: string) =>
    client.PATCH("/api/v1/classes/{id}/pupils/{pupil}", { ...at({ id, pupil }), body: { name } }),
  remove: (id: string, pupil: string) =>
    client.DELETE("/api/v1/classes/{id}/pupils/{pupil}", at({ id, pupil })),
  returnCode: (id: string, pupil: string) =>
    body(client.POST("/api/v1/classes/{id}/pupils/{pupil}/return-code", at({ id, pupil }))),

  start: (id: string, request: TrialRequest, language: Language) =>
    body(client.POST("/api/v1/classes/{id}/trials", { ...worded(id, language), body: request })),
  trial: (id: string) => body(client.GET("/api/v1/classes/{id}/trials/current", at({ id }))),
  advance: (id: string, trial: string, step: number) =>
    body(client.PATCH("/api/v1/classes/{id}/trials/{trial}", { ...at({ id, trial }), body: { step } })),
  end: (id: string, trial: string) => client.DELETE("/api/v1/classes/{id}/trials/{trial}", at({ id, trial })),
  events: (id: string, trial: string) =>
    body(client.GET("/api/v1/classes/{id}/trials/{trial}/events", at({ id, trial }))),
  guess: (id: string, trial: string, call: Prediction) =>
    body(
      client.POST("/api/v1/classes/{id}/trials/{trial}/first-guess", { ...at({ id, trial }), body: call }),
    ),
  predict: (id: string, trial: string, call: Prediction) =>
    body(client.POST("/api/v1/classes/{id}/trials/{trial}/prediction", { ...at({ id, trial }), body: call })),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */

export function classHome(id: string): string {
  return `/api/v1/classes/${encodeURIComponent(id)}`;
}

/**
 * Asks again at a steady pace, after a failure too, and at once when a phone wakes. A classroom's network may have no
 * internet, which a browser can take for being offline.
 */
export function useLive<T>(
  key: unknown[] | null,
  ask: () => Promise<T>,
  everyMs: number,
): SWRResponse<T, unknown> {
  return useSWR<T, unknown>(key, ask, {
    refreshInterval: everyMs,
    dedupingInterval: everyMs / 2,
    refreshWhenOffline: true,
    revalidateOnFocus: true,
    focusThrottleInterval: everyMs,
    onErrorRetry: (_error, _key, _config, again) => void setTimeout(() => void again(), everyMs),
  });
}

/** The classes that the reader teaches or has joined, newest first. */
export function useClasses(): SWRResponse<Schemas["ClassList"], unknown> {
  const { person } = useMe();
  const mayHaveOne = person && person.kind !== "guest";
  return useSWR(mayHaveOne ? ["classes", person.id] : null, classApi.list, { dedupingInterval: 0 });
}

/** The newest class of a pupil who has no account. */
export function useOwnClass(): Schemas["ClassSummary"] | undefined {
  const { data } = useClasses();
  return useMe().person?.kind === "pupil" ? data?.classes[0] : undefined;
}

export function useClass(id: string): SWRResponse<Class, unknown> {
  const [language] = useLanguage();
  return useLive(["class", id, language], () => classApi.get(id, language), 4000);
}

export function useTrial(id: string): SWRResponse<TrialNow, unknown> {
  return useLive(["class trial", id], () => classApi.trial(id), 1200);
}

/** What the class has heard. The last step stays in sight until the next has come. */
export function useHeard(id: string, { id: trial, step }: PacedTrial): SWRResponse<CaseEvent[], unknown> {
  return useSWR<CaseEvent[], unknown>(
    step > 0 ? ["class events", trial, step] : null,
    () => classApi.events(id, trial),
    {
      keepPreviousData: true,
      errorRetryInterval: 500,
    },
  );
}

/** What every view of a class is given. */
export interface Lesson {
  group: Class;
  trial: PacedTrial | null;
  /** Takes the server's newest word on the trial. */
  setTrial: (now: TrialNow) => Promise<unknown>;
  reload: () => Promise<unknown>;
}
