import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { useTitle } from "../lib/hooks";
import { Interlude, Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { hasRole, type Role, useMe } from "./me";
import { wayIn } from "./next";

/** Stands in for a page that takes an account. */
export function SignInFirst(): ReactNode {
  const { entry, needs } = useWords().account;
  const [path] = useLocation();
  const { me } = useMe();
  useTitle(needs.account.title);
  return (
    <Interlude title={needs.account.title}>
      <p className="muted">{needs.account.text}</p>
      <div className="row">
        <Link href={wayIn("sign-in", path)} className="button primary">
          {entry.signIn}
        </Link>
        {me?.sign_up && (
          <Link href={wayIn("sign-up", path)} className="button">
            {entry.signUp}
          </Link>
        )}
      </div>
    </Interlude>
  );
}

/** Shows its children to those who have the role, and tells the others what they lack. */
export function Require({ role, children }: { role: Role; children: ReactNode }): ReactNode {
  const { needs, roles } = useWords().account;
  const { person, error, reload } = useMe();
  if (person === undefined) return <Pending error={error} retry={reload} />;
  if (hasRole(person, role)) return children;
  if (person?.is_banned) return <Missing {...needs.banned} />;
  if (person?.kind !== "member") return <SignInFirst />;
  return <Missing title={needs.role.title} text={needs.role.text(roles[role])} />;
}
