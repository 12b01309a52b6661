import { lazy } from "react";
import { Route } from "wouter";

const StakePage = lazy(() => import("./StakePage"));

export const solanaRoutes = <Route path="/stake/:id">{({ id }) => <StakePage id={id} />}</Route>;
