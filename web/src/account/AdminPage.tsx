import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import useSWR, { mutate } from "swr";
import { Link } from "wouter";

import { day } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { Awaited } from "../ui/Awaited";
import { useWords } from "../words";
import { accounts, type ModerationItem } from "./api";
import { ActionButton } from "./fields";
import { useMe } from "./me";
import { BanButton, People } from "./People";
import { Require } from "./Require";

const QUEUE = "moderation";

/** A decision shows in the queue and in the list of people. */
const reload = (): Promise<unknown> =>
  mutate((key) => key === QUEUE || (Array.isArray(key) && key[0] === "people"));

function Item({ item }: { item: ModerationItem }): ReactNode {
  const { account, locale } = useWords();
  const { admin: words, complaint } = account;
  const { kind, subject, title, author, is_hidden: isHidden } = item;
  const self = useMe().person?.id;
  const decide = (hidden: boolean) => () => accounts.moderate(item, hidden).then(reload);
  return (
    <li className="stack">
      <div>
        <p className="label">{words.kinds[kind]}</p>
        <p className="prose" dir="auto">
          {kind === "report" && !isHidden ? <Link href={`/r/${subject}`}>{title}</Link> : title}
        </p>
        {kind === "report" && author && (
          <p className="small muted">{words.by(author.person.name ?? account.kinds[author.person.kind])}</p>
        )}
        {item.editor_note && (
          <p className="small" dir="auto">
            {item.editor_note}
          </p>
        )}
      </div>
      {item.complaints.length > 0 && (
        <ul className="complaints small">
          {item.complaints.map(({ reason, note, created_at: when }, at) => (
            <li key={at}>
              <strong>{complaint.reasons[reason]}</strong> <span className="muted">{day(when, locale)}</span>
              {note && <p dir="auto">{note}</p>}
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <ActionButton className={isHidden ? "button" : "button primary"} work={decide(!isHidden)}>
          {isHidden ? <Eye /> : <EyeOff />}
          {isHidden ? words.show : words.hide}
        </ActionButton>
        {!isHidden && <ActionButton work={decide(false)}>{words.dismiss}</ActionButton>}
        {author && author.person.kind !== "deleted" && author.person.id !== self && (
          <BanButton managed={author} onChange={reload} />
        )}
      </div>
    </li>
  );
}

function Desk(): ReactNode {
  const { admin: words } = useWords().account;
  const { data, error } = useSWR<ModerationItem[], unknown>(QUEUE, accounts.queue, {
    revalidateOnFocus: true,
  });
  useTitle(words.title);
  const items = (isHidden: boolean): ReactNode[] =>
    (data ?? [])
      .filter((item) => item.is_hidden === isHidden)
      .map((item) => <Item key={item.subject} item={item} />);
  const [open, hidden] = [items(false), items(true)];
  return (
    <div className="page narrow stack loose">
      <h1>{words.title}</h1>
      <section className="card stack">
        <h2>{words.complaints}</h2>
        {!data && <Awaited error={error} retry={reload} />}
        {data &&
          (open.length > 0 ? <ul className="roll">{open}</ul> : <p className="muted">{words.quiet}</p>)}
      </section>
      {hidden.length > 0 && (
        <section className="card stack">
          <h2>{words.hiddenThings}</h2>
          <ul className="roll">{hidden}</ul>
        </section>
      )}
      <People />
    </div>
  );
}

export function AdminPage(): ReactNode {
  return (
    <Require role="admin">
      <Desk />
    </Require>
  );
}
