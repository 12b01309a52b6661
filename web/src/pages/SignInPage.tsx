import { LogIn } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, Redirect, useSearchParams } from "wouter";

import { accounts } from "../account/api";
import { ActionButton, ActionForm, NameField, PasswordField } from "../account/fields";
import { arrive, useMe } from "../account/me";
import { safeNext, wayIn } from "../account/next";
import { useTitle } from "../lib/hooks";
import { keep } from "../lib/storage";
import { WalletSignIn } from "../stakes/solana/WalletSignIn";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { useWords } from "../words";

/** Signing in, or with `isNew` signing up. */
export function SignInPage({ isNew }: { isNew?: boolean }): ReactNode {
  const { entry: words } = useWords().account;
  const { me, error, reload } = useMe();
  const next = safeNext(useSearchParams()[0].get("next"));
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const title = isNew ? words.signUp : words.signIn;
  useTitle(title);
  if (!me) return <Pending error={error} retry={reload} />;
  if (me.person?.kind === "member") return <Redirect to={next} replace />;

  async function goToProvider(): Promise<void> {
    keep("sessionStorage", "next", next);
    location.assign((await accounts.beginOidc()).url);
  }

  return (
    <div className="page entry stack loose">
      <header>
        <h1>{title}</h1>
        <p className="muted">{isNew ? words.signUpLede : words.signInLede}</p>
      </header>
      {me.person?.kind === "guest" && <Notice>{isNew ? words.guestKeeps : words.guestBrings}</Notice>}
      {me.person?.kind === "pupil" && <Notice tone="caution">{words.pupilLeaves}</Notice>}
      <div className="card stack loose">
        {isNew && !me.sign_up ? (
          <p>{words.closed}</p>
        ) : (
          <ActionForm
            primary
            submit={title}
            refusals={isNew ? { CONFLICT: words.taken } : { UNAUTHORIZED: words.wrong }}
            work={() => (isNew ? accounts.signUp : accounts.signIn)(name, password).then(arrive)}
          >
            <NameField
              isOwn
              label={words.name}
              hint={isNew ? words.nameHint : undefined}
              value={name}
              onChange={setName}
            />
            <PasswordField isNew={isNew} label={words.password} value={password} onChange={setPassword} />
          </ActionForm>
        )}
        {me.provider && (
          <ActionButton work={goToProvider}>
            <LogIn />
            {words.withProvider(me.provider)}
          </ActionButton>
        )}
      </div>
      <WalletSignIn />
      <div className="stack centred">
        {(isNew || me.sign_up) && (
          <p>
            {isNew ? words.haveOne : words.haveNone}{" "}
            <Link href={wayIn(isNew ? "sign-in" : "sign-up", next)}>
              {isNew ? words.signIn : words.signUp}
            </Link>
          </p>
        )}
        <p className="small muted">{isNew ? words.noEmail : words.forgotten}</p>
      </div>
    </div>
  );
}
