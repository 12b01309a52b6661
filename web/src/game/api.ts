// The game's routes, and its types under the names that the app uses.
import type { components } from "../../generated/api";
import { body, client } from "../api/client";
import type { PredictionRequest } from "../api/types";

type Schemas = components["schemas"];

export type Award = Schemas["Award"];
export type Badge = Schemas["Badge"];
export type BadgeProgress = Schemas["BadgeProgress"];
type BoardOrder = Schemas["BoardOrder"];
type BoardPeriod = Schemas["BoardPeriod"];
export type Dashboard = Schemas["Dashboard"];
export type Hits = Schemas["Hits"];
type Impact = Schemas["Impact"];
export type Leaderboard = Schemas["Leaderboard"];
export type LeaderboardEntry = Schemas["LeaderboardEntry"];
export type Topic = Schemas["Topic"];
export type WeakSpot = Schemas["WeakSpot"];

export const gameApi = {
  /** With no guess, the court goes on without one. */
  guessFirst(id: string, guess?: PredictionRequest): Promise<unknown> {
    const [route, params] = ["/api/v1/cases/{id}/first-guess", { path: { id } }] as const;
    return guess ? client.POST(route, { params, body: guess }) : client.DELETE(route, { params });
  },
  leaderboard: (period: BoardPeriod, order: BoardOrder, offset: number): Promise<Leaderboard> =>
    body(client.GET("/api/v1/leaderboard", { params: { query: { period, order, offset } } })),
  dashboard: (): Promise<Dashboard> => body(client.GET("/api/v1/me/dashboard")),
  impact: (): Promise<Impact> => body(client.GET("/api/v1/impact")),
};
