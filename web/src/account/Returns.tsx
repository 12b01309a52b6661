// The pages at which somebody arrives with a secret in the address: from the provider, or by an admin's link.
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";

import { ApiError } from "../api/client";
import { useTitle } from "../lib/hooks";
import { recall } from "../lib/storage";
import { Failure } from "../ui/Failure";
import { Interlude } from "../ui/States";
import { useWords } from "../words";
import { accounts } from "./api";
import { ActionForm, PasswordField } from "./fields";
import { arrive } from "./me";
import { safeNext } from "./next";

async function finish(query: URLSearchParams): Promise<void> {
  const [code, state] = [query.get("code"), query.get("state")];
  // The provider's own words are not shown, since anybody can write them into a link.
  if (!code || !state) throw new ApiError("UNAUTHORIZED");
  await accounts.finishOidc(code, state);
  await arrive();
}

export function CallbackPage(): ReactNode {
  const { account, shell } = useWords();
  const [, navigate] = useLocation();
  const [error, setError] = useState<unknown>();
  // A code works once.
  const isSent = useRef(false);
  useTitle(account.entry.signIn);
  useEffect(() => {
    if (isSent.current) return;
    isSent.current = true;
    finish(new URLSearchParams(location.search)).then(
      () => navigate(safeNext(recall("sessionStorage", "next", "")), { replace: true }),
      setError,
    );
  }, [navigate]);
  if (!error) return <Interlude busy title={shell.loading} />;
  return (
    <Interlude title={account.entry.notSignedIn}>
      <Failure error={error} refusals={{ UNAUTHORIZED: account.entry.unconfirmed }} />
      <Link href="/sign-in" className="button primary">
        {shell.retry}
      </Link>
    </Interlude>
  );
}

export function ResetPage(): ReactNode {
  const { reset: words, password: own } = useWords().account;
  const [, navigate] = useLocation();
  const [password, setPassword] = useState("");
  useTitle(words.title);
  async function set(): Promise<void> {
    await accounts.reset(location.hash.slice(1), password);
    await arrive();
    navigate("/account", { replace: true });
  }
  return (
    <div className="page entry stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <div className="card">
        <ActionForm primary submit={words.set} refusals={{ UNAUTHORIZED: words.spent }} work={set}>
          <PasswordField isNew label={own.next} value={password} onChange={setPassword} />
        </ActionForm>
      </div>
    </div>
  );
}
