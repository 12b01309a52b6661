import type { components } from "../../generated/api";
import { body, client } from "../api/client";

type Schemas = components["schemas"];

export type Me = Schemas["Me"];
export type Person = Schemas["Person"];
export type Role = Schemas["Role"];
export type SignIn = Schemas["SignInView"];
export type OwnReport = Schemas["OwnReport"];
export type ManagedPerson = Schemas["ManagedPerson"];
export type ModerationItem = Schemas["ModerationItem"];
export type Complaint = Schemas["ComplaintRequest"];

const at = (id: string) => ({ params: { path: { id } } });

/* eslint-disable @typescript-eslint/explicit-module-boundary-types -- the generated schema gives these types */
export const accounts = {
  me: () => body(client.GET("/api/v1/me")),
  becomeGuest: () => body(client.POST("/api/v1/guests")),
  signUp: (name: string, password: string) => client.POST("/api/v1/accounts", { body: { name, password } }),
  signIn: (name: string, password: string) => client.POST("/api/v1/session", { body: { name, password } }),
  reset: (code: string, password: string) =>
    client.POST("/api/v1/password-reset", { body: { code, password } }),
  beginOidc: () => body(client.POST("/api/v1/oidc/authorization")),
  finishOidc: (code: string, state: string) => client.POST("/api/v1/oidc/session", { body: { code, state } }),

  rename: (name: string) => client.PATCH("/api/v1/me", { body: { name } }),
  changePassword: (current: string, password: string) =>
    client.POST("/api/v1/me/password", { body: { current_password: current, password } }),
  sessions: () => body(client.GET("/api/v1/me/sessions")),
  endSession: (id: string) => client.DELETE("/api/v1/me/sessions/{id}", at(id)),
  endOtherSessions: () => client.DELETE("/api/v1/me/sessions"),
  tokens: () => body(client.GET("/api/v1/me/tokens")),
  addToken: (name: string) => body(client.POST("/api/v1/me/tokens", { body: { name } })),
  revokeToken: (id: string) => client.DELETE("/api/v1/me/tokens/{id}", at(id)),
  claim: (ids: string[]) => client.POST("/api/v1/me/cases", { body: { ids } }),
  reports: () => body(client.GET("/api/v1/me/reports")),
  erase: (password?: string) => client.POST("/api/v1/me/deletion", { body: { confirm: true, password } }),

  complain: (complaint: Complaint) => client.POST("/api/v1/complaints", { body: complaint }),
  queue: () => body(client.GET("/api/v1/admin/moderation")),
  moderate: ({ kind, subject }: ModerationItem, hidden: boolean) =>
    client.POST("/api/v1/admin/moderation", { body: { kind, subject, is_hidden: hidden } }),
  people: (search: string) => body(client.GET("/api/v1/admin/people", { params: { query: { search } } })),
  invite: (name: string) => body(client.POST("/api/v1/admin/people", { body: { name } })),
  change: (id: string, change: Schemas["PersonChange"]) =>
    client.PATCH("/api/v1/admin/people/{id}", { ...at(id), body: change }),
  resetPerson: (id: string) => body(client.POST("/api/v1/admin/people/{id}/reset", at(id))),
};
/* eslint-enable @typescript-eslint/explicit-module-boundary-types */
