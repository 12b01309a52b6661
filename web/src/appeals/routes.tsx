import { lazy } from "react";
import { Route } from "wouter";

const RecordPage = lazy(async () => ({ default: (await import("./RecordPage")).RecordPage }));
const QueuePage = lazy(async () => ({ default: (await import("./QueuePage")).QueuePage }));
const LogPage = lazy(async () => ({ default: (await import("./LogPage")).LogPage }));

export const appealRoutes = (
  <>
    <Route path="/record" component={RecordPage} />
    <Route path="/reviews" component={QueuePage} />
    <Route path="/reviews/log" component={LogPage} />
  </>
);
