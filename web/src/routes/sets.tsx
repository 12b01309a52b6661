import { lazy } from "react";
import { Route } from "wouter";

const HubPage = lazy(async () => ({ default: (await import("../sets/HubPage")).HubPage }));
const SetPage = lazy(async () => ({ default: (await import("../pages/SetPage")).SetPage }));
const PlayPage = lazy(async () => ({ default: (await import("../sets/PlayPage")).PlayPage }));
const Curating = lazy(async () => ({ default: (await import("../sets/CuratePage")).Curating }));

export const setRoutes = (
  <>
    <Route path="/play" component={HubPage} />
    <Route path="/sets/:id">{({ id }) => <SetPage key={id} id={id} />}</Route>
    <Route path="/sets/:id/cases/:which">
      {({ id, which }) => <PlayPage key={`${id} ${which}`} id={id} which={which} />}
    </Route>
    <Route path="/curate/:id?">{({ id }) => <Curating id={id} />}</Route>
  </>
);
