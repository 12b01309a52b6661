// An admin's list of people: roles, bans and links that set a password.
import { Ban, KeyRound } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import useSWR from "swr";

import { useInstall } from "../api/hooks";
import { day } from "../lib/format";
import { useAction } from "../lib/hooks";
import { Awaited } from "../ui/Awaited";
import { Confirm } from "../ui/Confirm";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { accounts, type ManagedPerson, type Role } from "./api";
import { ActionButton, ActionForm, NameField } from "./fields";
import { useMe } from "./me";

const GRANTED: Role[] = ["teacher", "reviewer", "admin"];
/** The most that the server lists. */
const MOST_LISTED = 100;

interface Props {
  managed: ManagedPerson;
  onChange: () => Promise<unknown>;
}

export function BanButton({ managed: { person }, onChange }: Props): ReactNode {
  const { admin: words } = useWords().account;
  const [reason, setReason] = useState("");
  if (person.is_banned)
    return (
      <ActionButton
        className="link"
        work={() => accounts.change(person.id, { is_banned: false }).then(onChange)}
      >
        {words.unban}
      </ActionButton>
    );
  return (
    <Confirm
      label={words.ban}
      icon={<Ban />}
      className="link quiet"
      work={() => accounts.change(person.id, { is_banned: true, ban_reason: reason }).then(onChange)}
    >
      <p>{words.banWarning}</p>
      <label className="field">
        <span className="label">{words.banReason}</span>
        <input
          maxLength={300}
          dir="auto"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </label>
    </Confirm>
  );
}

function Handover({ path, onClose }: { path: string; onClose: () => void }): ReactNode {
  const { account, share } = useWords();
  const url = `${useInstall()?.public_url ?? location.origin}${path}`;
  return (
    <Dialog title={account.admin.linkTitle} onClose={onClose}>
      <p>{account.admin.linkText}</p>
      <code className="secret">{url}</code>
      <CopyButton primary text={url} label={share.copyLink} />
    </Dialog>
  );
}

function Row({ managed, onChange, onLink }: Props & { onLink: (path: string) => void }): ReactNode {
  const { account, locale } = useWords();
  const { person, hidden_name: hidden, ban_reason: reason } = managed;
  const isSelf = useMe().person?.id === person.id;
  const name = hidden ?? person.name ?? account.kinds[person.kind];
  const action = useAction();
  function toggle(role: Role, isHeld: boolean): void {
    const roles = GRANTED.filter((each) => (each === role ? isHeld : person.roles.includes(each)));
    action.run(() => accounts.change(person.id, { roles }).then(onChange));
  }
  return (
    <li className="person-row">
      <div>
        <p className="row">
          <strong dir="auto">{name}</strong>
          {hidden && <span className="tag">{account.admin.hidden}</span>}
          {person.is_banned && <span className="tag">{account.admin.banned}</span>}
        </p>
        <p className="small muted" dir="auto">
          {reason ?? account.since(day(person.since, locale))}
        </p>
      </div>
      {person.kind === "member" && (
        <fieldset className="row small">
          <legend className="offstage">{account.admin.rolesOf(name)}</legend>
          {GRANTED.map((role) => (
            <label key={role} className="tick">
              <input
                type="checkbox"
                checked={person.roles.includes(role)}
                disabled={isSelf && role === "admin"}
                onChange={(event) => toggle(role, event.target.checked)}
              />
              {account.roles[role]}
            </label>
          ))}
        </fieldset>
      )}
      {!isSelf && (
        <div className="row">
          {person.kind === "member" && (
            <Confirm
              label={account.admin.reset}
              icon={<KeyRound />}
              className="link quiet"
              work={() => accounts.resetPerson(person.id).then(({ path }) => onLink(path))}
            >
              <p>{account.admin.resetWarning(name)}</p>
            </Confirm>
          )}
          <BanButton managed={managed} onChange={onChange} />
        </div>
      )}
      <Failure error={action.error} />
    </li>
  );
}

export function People(): ReactNode {
  const { admin: words, entry } = useWords().account;
  const [search, setSearch] = useState("");
  const [name, setName] = useState("");
  const [link, setLink] = useState<string>();
  const sought = useDeferredValue(search.trim());
  const { data, error, mutate } = useSWR<ManagedPerson[], unknown>(
    ["people", sought],
    () => accounts.people(sought),
    { keepPreviousData: true },
  );
  async function invite(): Promise<void> {
    setLink((await accounts.invite(name)).path);
    setName("");
    await mutate();
  }
  return (
    <section className="card stack">
      <h2>{words.people}</h2>
      <label className="field">
        <span className="label">{words.search}</span>
        <input autoComplete="off" value={search} onChange={(event) => setSearch(event.target.value)} />
      </label>
      {(!data || error !== undefined) && <Awaited error={error} retry={mutate} />}
      {data?.length === 0 && <p className="muted">{words.nobody}</p>}
      <ul className="roll">
        {data?.map((managed) => (
          <Row key={managed.person.id} managed={managed} onChange={() => mutate()} onLink={setLink} />
        ))}
      </ul>
      {data?.length === MOST_LISTED && <p className="small muted">{words.more}</p>}
      <details className="disclosure">
        <summary>{words.invite}</summary>
        <ActionForm submit={words.inviteNow} refusals={{ CONFLICT: entry.taken }} work={invite}>
          <NameField label={entry.name} value={name} onChange={setName} />
        </ActionForm>
      </details>
      {link && <Handover path={link} onClose={() => setLink(undefined)} />}
    </section>
  );
}
