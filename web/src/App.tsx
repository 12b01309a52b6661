import { type ReactNode, Suspense } from "react";
import { SWRConfig } from "swr";
import { Route, Switch } from "wouter";

import { isGone } from "./api/client";
import { HomePage } from "./intake/HomePage";
import { ReviewPage } from "./intake/ReviewPage";
import { KitPage } from "./kit/KitPage";
import { CasePage } from "./pages/CasePage";
import { CasesPage } from "./pages/CasesPage";
import { PublishedPage } from "./pages/PublishedPage";
import { accountRoutes } from "./routes/account";
import { appealRoutes } from "./routes/appeals";
import { classRoutes } from "./routes/classes";
import { gameRoutes } from "./routes/game";
import { setRoutes } from "./routes/sets";
import { solanaRoutes } from "./routes/solana";
import { stakesRoutes } from "./routes/stakes";
import { Shell } from "./shell/Shell";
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
