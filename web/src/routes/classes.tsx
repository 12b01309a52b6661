import { lazy } from "react";
import { Route } from "wouter";

const ClassesPage = lazy(() => import("../classes/ClassesPage"));
const ClassPage = lazy(() => import("../classes/ClassPage"));
const JoinPage = lazy(() => import("../classes/JoinPage"));

export const classRoutes = (
  <>
    <Route path="/classes" component={ClassesPage} />
    <Route path="/classes/:id/:view?">{({ id, view }) => <ClassPage id={id} view={view} />}</Route>
    <Route path="/join/:code?">{({ code }) => <JoinPage code={code} />}</Route>
  </>
);
