import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { useMe } from "../account/me";
import { wayIn } from "../account/next";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { type Permit, useRules } from "./api";
import { useFigures } from "./figures";

/** Why somebody may not act, and the way to get there if there is one. Nothing if they may. */
export function Refusal({ permit, act }: { permit: Permit; act: "bet" | "challenge" | "vote" }): ReactNode {
  const { refusals, ways } = useWords().stakes;
  const { number, span } = useFigures();
  const rules = useRules();
  const { me } = useMe();
  const [path] = useLocation();
  if (!permit.refusal) return null;
  const { code, message } = permit.refusal;
  const texts: Record<string, string | undefined> = {
    ...refusals.plain,
    sign_in: refusals.signIn[act],
    ...(rules && {
      reputation:
        act === "vote"
          ? refusals.voterReputation(number(rules.voter_reputation_above))
          : refusals.challengerReputation(number(rules.challenger_reputation)),
      account_age: refusals.age(span(rules.min_age_seconds)),
      history: refusals.history(rules.min_history),
      too_many_open: refusals.tooManyOpen(rules.max_open_challenges),
      window_closed: refusals.window(span(rules.window_seconds)),
    }),
  };
  const signUp: [string, string][] = me?.sign_up ? [[wayIn("sign-up", path), ways.signUp]] : [];
  const links: Record<string, [string, string][] | undefined> = {
    sign_in: [[wayIn("sign-in", path), ways.signIn], ...signUp],
    reputation: [["/play", ways.earn]],
    history: [["/play", ways.earn]],
    too_many_open: [["/bets", ways.mine]],
    balance: [["/bets", ways.mine]],
    treasury: [["/treasury", ways.treasury]],
    treasury_budget: [["/treasury", ways.treasury]],
  };
  return (
    <Notice>
      <p>{texts[code] ?? message}</p>
      {links[code] && (
        <p className="row">
          {links[code].map(([href, name]) => (
            <Link key={href} href={href}>
              {name}
            </Link>
          ))}
        </p>
      )}
    </Notice>
  );
}
