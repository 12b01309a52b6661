import type { ReactNode } from "react";
import { Link } from "wouter";

import { useWords } from "../words";
import type { Currency, LedgerEntry } from "./api";
import { useFigures } from "./figures";
import { Table } from "./lists";

/** A name, as a link if it is about a market or a challenge, such as `challenge:ID`. */
export function About({ subject, children }: { subject: string; children: string }): ReactNode {
  const [, kind, id] = /^(market|challenge):([\w-]+)/.exec(subject) ?? [];
  return id ? <Link href={`/${kind}s/${id}`}>{children}</Link> : children;
}

export function Ledger({ entries, currency }: { entries: LedgerEntry[]; currency: Currency }): ReactNode {
  const words = useWords().stakes.ledger;
  const { signed, money, moment } = useFigures();
  return (
    <Table
      caption={words.title}
      columns={[words.what, words.when, words.amount, words.balance]}
      rows={entries.map(({ reason, subject, at, amount, balance }) => [
        <About key="what" subject={subject}>
          {words.reasons[reason] ?? reason}
        </About>,
        moment(at),
        signed(amount, currency),
        money(balance, currency),
      ])}
    />
  );
}
