import type { ReactNode } from "react";
import { Route, Switch } from "wouter";

import { Require } from "../account/Require";
import { useInstall } from "../api/hooks";
import { Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { BetsPage } from "./BetsPage";
import { ChallengePage } from "./ChallengePage";
import { ExpertsPage } from "./ExpertsPage";
import { ChallengesPage, MarketsPage } from "./Listings";
import { MarketPage } from "./MarketPage";
import { RankingsPage } from "./RankingsPage";
import { ReputationPage } from "./ReputationPage";
import { TreasuryPage } from "./TreasuryPage";

/** Every page of markets and challenges. A classroom has none. */
export default function StakesPages(): ReactNode {
  const { shell } = useWords();
  const install = useInstall();
  if (!install) return <Pending error={undefined} retry={() => location.reload()} />;
  if (install.classroom) return <Missing {...shell.noPage} />;
  return (
    <Switch>
      <Route path="/markets" component={MarketsPage} />
      <Route path="/markets/:id">{({ id }) => <MarketPage id={id} />}</Route>
      <Route path="/challenges" component={ChallengesPage} />
      <Route path="/challenges/:id">{({ id }) => <ChallengePage id={id} />}</Route>
      <Route path="/bets">
        <Require role="member">
          <BetsPage />
        </Require>
      </Route>
      <Route path="/reputation">
        <Require role="member">
          <ReputationPage />
        </Require>
      </Route>
      <Route path="/rankings" component={RankingsPage} />
      <Route path="/treasury" component={TreasuryPage} />
      <Route path="/experts" component={ExpertsPage} />
      <Route>
        <Missing {...shell.noPage} />
      </Route>
    </Switch>
  );
}
