import { lazy } from "react";
import { Route } from "wouter";

const DashboardPage = lazy(() => import("../game/DashboardPage"));
const LeaderboardPage = lazy(() => import("../game/LeaderboardPage"));

export const gameRoutes = (
  <>
    <Route path="/dashboard">{() => <DashboardPage />}</Route>
    <Route path="/leaderboard">{() => <LeaderboardPage />}</Route>
  </>
);
