import { Download, LogOut, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { mutate } from "swr";
import { Link } from "wouter";

import { accounts, type Me, type Person } from "../account/api";
import { Sessions, Tokens } from "../account/Devices";
import { ActionButton, ActionForm, NameField, PasswordField } from "../account/fields";
import { deleteStarted, hasRole, refreshMe, signOut, useMe } from "../account/me";
import { SignInFirst } from "../account/Require";
import { download } from "../lib/download";
import { day } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { WalletCard } from "../stakes/solana/WalletCard";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { useWords } from "../words";

function Renaming({ current }: { current: string }): ReactNode {
  const { entry, name: words } = useWords().account;
  const { reload } = useMe();
  const [name, setName] = useState(current);
  return (
    <details className="disclosure">
      <summary>{words.change}</summary>
      <ActionForm
        submit={words.save}
        done={words.saved}
        refusals={{ CONFLICT: entry.taken }}
        work={() => accounts.rename(name).then(reload)}
      >
        <NameField isOwn label={entry.name} hint={entry.nameHint} value={name} onChange={setName} />
      </ActionForm>
    </details>
  );
}

function PasswordChange(): ReactNode {
  const { password: words } = useWords().account;
  const [current, setCurrent] = useState("");
  const [next, setNext] = useState("");
  async function change(): Promise<void> {
    await accounts.changePassword(current, next);
    setCurrent("");
    setNext("");
    await Promise.all([mutate("sessions"), mutate("tokens")]);
  }
  return (
    <details className="disclosure">
      <summary>{words.change}</summary>
      <ActionForm submit={words.save} done={words.saved} refusals={{ FORBIDDEN: words.wrong }} work={change}>
        <p className="small muted">{words.effect}</p>
        <PasswordField label={words.current} value={current} onChange={setCurrent} />
        <PasswordField isNew label={words.next} value={next} onChange={setNext} />
      </ActionForm>
    </details>
  );
}

function OwnData({ me }: { me: Me }): ReactNode {
  const { data: words, password: own } = useWords().account;
  const [isAsking, setAsking] = useState(false);
  const [password, setPassword] = useState("");
  const isGuest = me.person?.kind === "guest";
  async function erase(): Promise<void> {
    if (isGuest) await deleteStarted();
    await accounts.erase(me.has_password ? password : undefined);
    await refreshMe();
    location.assign("/");
  }
  return (
    <section className="card stack">
      <header>
        <h2>{words.title}</h2>
        <p className="small muted">{isGuest ? words.ledeOfGuest : words.lede}</p>
      </header>
      <div className="row spread">
        <ActionButton work={() => download("/api/v1/me/export", "assize-my-data.json")}>
          <Download />
          {words.download}
        </ActionButton>
        <button type="button" className="link quiet" onClick={() => setAsking(true)}>
          <Trash2 />
          {words.erase}
        </button>
      </div>
      {isAsking && (
        <Dialog title={words.erase} onClose={() => setAsking(false)}>
          <ActionForm primary submit={words.eraseNow} refusals={{ FORBIDDEN: own.wrong }} work={erase}>
            <p>{words.eraseWarning}</p>
            <p className="small muted">{words.whatStays}</p>
            {me.has_password && <PasswordField label={own.current} value={password} onChange={setPassword} />}
          </ActionForm>
        </Dialog>
      )}
    </section>
  );
}

function Heading({ person }: { person: Person }): ReactNode {
  const { account: words, shell, locale } = useWords();
  const roles = person.roles.map((role) => words.roles[role]);
  return (
    <header className="row spread">
      <div>
        <h1 dir="auto">{person.name ?? words.kinds[person.kind]}</h1>
        <p className="row small muted">
          {words.since(day(person.since, locale))}
          {roles.map((role) => (
            <span key={role} className="tag">
              {role}
            </span>
          ))}
          {!person.is_banned && <Link href="/dashboard">{shell.nav.dashboard}</Link>}
        </p>
      </div>
      {person.kind === "member" ? (
        <ActionButton work={signOut}>
          <LogOut />
          {words.signOut}
        </ActionButton>
      ) : (
        <Confirm label={words.signOut} icon={<LogOut />} work={signOut}>
          <p>{person.kind === "guest" ? words.guestLeaves : words.pupilLeaves}</p>
        </Confirm>
      )}
    </header>
  );
}

export function AccountPage(): ReactNode {
  const { account: words } = useWords();
  const { me, error, reload } = useMe();
  useTitle(words.title);
  if (!me) return <Pending error={error} retry={reload} />;
  const { person } = me;
  if (!person) return <SignInFirst />;
  return (
    <div className="page narrow stack loose">
      <Heading person={person} />
      {person.is_banned && (
        <Notice tone="danger" title={`${words.needs.banned.title}.`}>
          {words.needs.banned.text}
          {me.ban_reason && <p dir="auto">{me.ban_reason}</p>}
        </Notice>
      )}
      {me.hidden_name && <Notice tone="caution">{words.name.hidden(me.hidden_name)}</Notice>}
      {person.kind === "guest" && (
        <section className="card stack">
          <h2>{words.guest.title}</h2>
          <p>{words.guest.text}</p>
          <div className="row">
            <Link href="/sign-up" className="button primary">
              {words.entry.signUp}
            </Link>
            <Link href="/sign-in" className="button">
              {words.entry.signIn}
            </Link>
          </div>
        </section>
      )}
      {hasRole(person, "member") && (
        <>
          <section className="card stack ruled">
            <h2>{words.title}</h2>
            <Renaming current={me.hidden_name ?? person.name ?? ""} />
            {me.has_password && <PasswordChange />}
          </section>
          <WalletCard />
          <Sessions />
          <Tokens />
        </>
      )}
      <OwnData me={me} />
    </div>
  );
}
