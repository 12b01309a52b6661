import { lazy } from "react";
import { Route } from "wouter";

const SignInPage = lazy(async () => ({ default: (await import("./SignInPage")).SignInPage }));
const CallbackPage = lazy(async () => ({ default: (await import("./Returns")).CallbackPage }));
const ResetPage = lazy(async () => ({ default: (await import("./Returns")).ResetPage }));
const AccountPage = lazy(async () => ({ default: (await import("./AccountPage")).AccountPage }));
const AdminPage = lazy(async () => ({ default: (await import("./AdminPage")).AdminPage }));

export const accountRoutes = (
  <>
    <Route path="/sign-in">{() => <SignInPage />}</Route>
    <Route path="/sign-up">{() => <SignInPage isNew />}</Route>
    <Route path="/sign-in/callback" component={CallbackPage} />
    <Route path="/reset" component={ResetPage} />
    <Route path="/account" component={AccountPage} />
    <Route path="/admin" component={AdminPage} />
  </>
);
