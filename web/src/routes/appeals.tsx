import { lazy } from "react";
import { Route } from "wouter";

const RecordPage = lazy(async () => ({ default: (await import("../appeals/RecordPage")).RecordPage }));
const QueuePage = lazy(async () => ({ default: (await import("../appeals/QueuePage")).QueuePage }));
const LogPage = lazy(async () => ({ default: (await import("../appeals/LogPage")).LogPage }));

export const appealRoutes = (
  <>
    <Route path="/record" component={RecordPage} />
    <Route path="/reviews" component={QueuePage} />
    <Route path="/reviews/log" component={LogPage} />
  </>
);
