import { lazy } from "react";
import { Route } from "wouter";

const StakesPages = lazy(() => import("../stakes/StakesPages"));

export const stakesRoutes = (
  <Route path={/^\/(?:markets|challenges|bets|reputation|rankings|treasury|experts)(?:\/|$)/}>
    {() => <StakesPages />}
  </Route>
);
