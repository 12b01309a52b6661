import { type ReactNode, Suspense } from "react";
import { SWRConfig } from "swr";
import { Route, Switch } from "wouter";

import { accountRoutes } from "./account/routes";
import { isGone } from "./api/client";
import { appealRoutes } from "./appeals/routes";
import { CasePage } from "./case/CasePage";
import { CasesPage } from "./case/CasesPage";
import { classRoutes } from "./classes/routes";
import { gameRoutes } from "./game/routes";
import { HomePage } from "./intake/HomePage";
import { ReviewPage } from "./intake/ReviewPage";
import { KitPage } from "./kit/KitPage";
import { PublishedPage } from "./report/PublishedPage";
import { setRoutes } from "./sets/routes";
import { Shell } from "./shell/Shell";
import { solanaRoutes } from "./solana/routes";
import { stakesRoutes } from "./stakes/routes";
import { Missing, Pending } from "./ui/States";
import { useWords, WordsProvider } from "./words";

const FETCHING = { revalidateOnFocus: false, shouldRetryOnError: (error: unknown) => !isGone(error) };

function Routes(): ReactNode {
  const { shell } = useWords();
  return (
    <Switch>
      {accountRoutes}
      {setRoutes}
      {appealRoutes}
      {classRoutes}
      {gameRoutes}
      {solanaRoutes}
      {stakesRoutes}
      <Route path="/" component={HomePage} />
      <Route path="/review/:id">{({ id }) => <ReviewPage id={id} />}</Route>
      <Route path="/case/:id/:view?">{({ id, view }) => <CasePage id={id} view={view} />}</Route>
      <Route path="/cases" component={CasesPage} />
      <Route path="/kit" component={KitPage} />
      <Route path="/r/:id/:view?">
        {({ id, view }) => <PublishedPage id={id} replay={view === "replay"} />}
      </Route>
      <Route>
        <Missing {...shell.noPage} />
      </Route>
    </Switch>
  );
}

export function App(): ReactNode {
  return (
    <SWRConfig value={FETCHING}>
      <WordsProvider>
        <Shell>
          <Suspense fallback={<Pending error={undefined} retry={() => undefined} />}>
            <Routes />
          </Suspense>
        </Shell>
      </WordsProvider>
    </SWRConfig>
  );
}
