// The ways into an account that can be revoked: browsers and API tokens.
import { type ReactNode, useState } from "react";
import useSWR from "swr";

import { day } from "../lib/format";
import { Awaited } from "../ui/Awaited";
import { Confirm } from "../ui/Confirm";
import { CopyButton } from "../ui/CopyButton";
import { useWords } from "../words";
import { accounts, type SignIn } from "./api";
import { ActionButton, ActionForm, NameField } from "./fields";

function Row({ signIn, children }: { signIn: SignIn; children: ReactNode }): ReactNode {
  const { account, locale } = useWords();
  return (
    <li className="row spread">
      <div>
        <strong dir="auto">{signIn.name || account.sessions.unknown}</strong>
        <p className="small muted">
          {account.sessions.dates(day(signIn.created_at, locale), day(signIn.used_at, locale))}
        </p>
      </div>
      {children}
    </li>
  );
}

export function Sessions(): ReactNode {
  const { sessions: words, signOut } = useWords().account;
  const { data, error, mutate } = useSWR<SignIn[], unknown>("sessions", accounts.sessions);
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      {data ? (
        <ul className="roll">
          {data.map((each) => (
            <Row key={each.id} signIn={each}>
              {each.is_current ? (
                <span className="tag">{words.current}</span>
              ) : (
                <ActionButton className="link" work={() => accounts.endSession(each.id).then(() => mutate())}>
                  {signOut}
                </ActionButton>
              )}
            </Row>
          ))}
        </ul>
      ) : (
        <Awaited error={error} retry={mutate} />
      )}
      {data && data.length > 1 && (
        <div className="row">
          <ActionButton work={() => accounts.endOtherSessions().then(() => mutate())}>
            {words.endOthers}
          </ActionButton>
        </div>
      )}
    </section>
  );
}

export function Tokens(): ReactNode {
  const { tokens: words } = useWords().account;
  const { data, error, mutate } = useSWR<SignIn[], unknown>("tokens", accounts.tokens);
  const [name, setName] = useState("");
  const [made, setMade] = useState<{ id: string; token: string }>();
  async function add(): Promise<void> {
    setMade(await accounts.addToken(name));
    setName("");
    await mutate();
  }
  return (
    <section className="card stack">
      <header>
        <h2>{words.title}</h2>
        <p className="small muted">{words.lede}</p>
      </header>
      {!data && <Awaited error={error} retry={mutate} />}
      {data && data.length > 0 && (
        <ul className="roll">
          {data.map((each) => (
            <Row key={each.id} signIn={each}>
              <Confirm
                label={words.revoke}
                className="link"
                work={() => accounts.revokeToken(each.id).then(() => mutate())}
              >
                <p>{words.revokeWarning(each.name)}</p>
              </Confirm>
            </Row>
          ))}
        </ul>
      )}
      {made && data?.some(({ id }) => id === made.id) && (
        <>
          <p role="status">{words.once}</p>
          <div className="row">
            <code className="secret">{made.token}</code>
            <CopyButton primary text={made.token} label={words.copy} />
          </div>
        </>
      )}
      <ActionForm submit={words.add} refusals={{ CONFLICT: words.tooMany }} work={add}>
        <NameField label={words.name} maxLength={60} value={name} onChange={setName} />
      </ActionForm>
    </section>
  );
}
