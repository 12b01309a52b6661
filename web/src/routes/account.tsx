import { lazy } from "react";
import { Route } from "wouter";

const SignInPage = lazy(async () => ({ default: (await import("../pages/SignInPage")).SignInPage }));
const CallbackPage = lazy(async () => ({ default: (await import("../account/Returns")).CallbackPage }));
const ResetPage = lazy(async () => ({ default: (await import("../account/Returns")).ResetPage }));
const AccountPage = lazy(async () => ({ default: (await import("../pages/AccountPage")).AccountPage }));
const AdminPage = lazy(async () => ({ default: (await import("../account/AdminPage")).AdminPage }));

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
