// One function for each route that the app calls.
import { body, client } from "./client";
import type { CaseChange, CaseRequest, InterventionRequest, KitRequest, PredictionRequest } from "./types";

const at = (id: string) => ({ params: { path: { id } } });

function form(file: File, language: string, column: string): FormData {
  const data = new FormData();
  data.set("language", language);
  if (column) data.set("column", column);
  data.set("file", file);
  return data;
}

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const api = {
  install: () => body(client.GET("/api/v1/install")),
  signOut: () => client.DELETE("/api/v1/session"),

  read: (input: string, language: string, kind: "auto" | "text" = "auto") =>
    body(client.POST("/api/v1/readings", { body: { input, language, input_kind: kind } })),
  upload: (file: File, language: string, column = "") =>
    body(client.POST("/api/v1/uploads", { body: form(file, language, column) as never })),
  reading: (id: string) => body(client.GET("/api/v1/readings/{id}", at(id))),
  forgetReading: (id: string) => client.DELETE("/api/v1/readings/{id}", at(id)),

  start: (request: CaseRequest) => body(client.POST("/api/v1/cases", { body: request })),
  case: (id: string) => body(client.GET("/api/v1/cases/{id}", at(id))),
  change: (id: string, change: CaseChange) =>
    body(client.PATCH("/api/v1/cases/{id}", { ...at(id), body: change })),
  forget: (id: string) => client.DELETE("/api/v1/cases/{id}", at(id)),
  lookup: (ids: string[]) => body(client.POST("/api/v1/cases/lookup", { body: { ids } })),
  exhibit: (id: string, exhibit: string) =>
    body(client.GET("/api/v1/cases/{id}/exhibits/{exhibit}", { params: { path: { id, exhibit } } })),

  intervene: (id: string, turn: InterventionRequest) =>
    client.POST("/api/v1/cases/{id}/interventions", { ...at(id), body: turn }),
  predict: (id: string, call: PredictionRequest) =>
    client.POST("/api/v1/cases/{id}/prediction", { ...at(id), body: call }),
  abstain: (id: string) => client.DELETE("/api/v1/cases/{id}/prediction", at(id)),
  extend: (id: string) => client.POST("/api/v1/cases/{id}/extension", at(id)),

  publish: (id: string) => body(client.POST("/api/v1/cases/{id}/publication", at(id))),
  unpublish: (id: string) => client.DELETE("/api/v1/cases/{id}/publication", at(id)),
  report: (id: string, revision?: number) =>
    body(client.GET("/api/v1/reports/{id}", { params: { path: { id }, query: { revision } } })),
  replay: (id: string, revision?: number) =>
    body(client.GET("/api/v1/reports/{id}/events", { params: { path: { id }, query: { revision } } })),
  withdraw: (id: string, token: string) =>
    client.DELETE("/api/v1/reports/{id}", {
      ...at(id),
      headers: token ? { authorization: `Bearer ${encodeURIComponent(token)}` } : {},
    }),

  kit: (request: KitRequest) => body(client.POST("/api/v1/kit", { body: request })),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */

/** The address under which a case's or a published report's routes lie. */
export function home(kind: "cases" | "reports", id: string): string {
  return `/api/v1/${kind}/${encodeURIComponent(id)}`;
}
