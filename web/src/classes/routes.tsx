import { lazy } from "react";
import { Route } from "wouter";

const ClassesPage = lazy(() => import("./ClassesPage"));
const ClassPage = lazy(() => import("./ClassPage"));
const JoinPage = lazy(() => import("./JoinPage"));

export const classRoutes = (
  <>
    <Route path="/classes" component={ClassesPage} />
    <Route path="/classes/:id/:view?">{({ id, view }) => <ClassPage id={id} view={view} />}</Route>
    <Route path="/join/:code?">{({ code }) => <JoinPage code={code} />}</Route>
  </>
);
