// The routes of appeals, the record and reviews.
import type { components } from "../../generated/api";
import { body, client } from "../api/client";

type Schemas = components["schemas"];

type AppealRequest = Schemas["AppealRequest"];
export type Decision = Schemas["ReviewDecision"];
export type DecisionLog = Schemas["ReviewDecisionLog"];
export type DecisionRequest = Schemas["ReviewDecisionRequest"];
export type InstallRecord = Schemas["InstallRecord"];
export type RecordEntry = Schemas["RecordEntry"];
export type RecordPart = "corrections" | "appeals" | "verdicts";
export type ReportAppeals = Schemas["ReportAppeals"];
export type Retrial = Schemas["Retrial"];
export type RetrialSummary = Schemas["RetrialSummary"];
export type Reviewer = Schemas["ReviewerTopics"];
export type ReviewItem = Schemas["ReviewItem"];
export type ReviewQueue = Schemas["ReviewQueue"];
export type Topic = Schemas["Topic"];

/** How often to ask about a second trial that has not ended. */
export const POLL_MS = 1500;

const at = (id: string) => ({ params: { path: { id } } });

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const appealsApi = {
  against: (report: string) => body(client.GET("/api/v1/reports/{id}/appeals", at(report))),
  make: (report: string, request: AppealRequest) =>
    body(client.POST("/api/v1/reports/{id}/appeals", { ...at(report), body: request })),
  retrial: (id: string) => body(client.GET("/api/v1/retrials/{id}", at(id))),
  record: (part: RecordPart, offset: number) =>
    body(client.GET("/api/v1/record", { params: { query: { part, offset } } })),

  queue: () => body(client.GET("/api/v1/reviews")),
  decide: (id: string, request: DecisionRequest) =>
    body(client.POST("/api/v1/reviews/{id}/decision", { ...at(id), body: request })),
  log: (before?: number) => body(client.GET("/api/v1/decisions", { params: { query: { before } } })),
  reviewers: () => body(client.GET("/api/v1/reviewers")),
  setTopics: (id: string, topics: Topic[]) =>
    body(client.PUT("/api/v1/reviewers/{id}/topics", { ...at(id), body: { topics } })),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */
