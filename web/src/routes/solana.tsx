import { lazy } from "react";
import { Route } from "wouter";

const StakePage = lazy(() => import("../stakes/solana/StakePage"));

export const solanaRoutes = <Route path="/stake/:id">{({ id }) => <StakePage id={id} />}</Route>;
