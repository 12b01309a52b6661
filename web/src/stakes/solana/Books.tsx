import type { ReactNode } from "react";
import useSWR from "swr";

import { hasRole, useMe } from "../../account/me";
import { Notice } from "../../ui/Notice";
import { useWords } from "../../words";
import { Loaded } from "../lists";
import { Sums } from "../parts";
import { type Offer, solApi, useSol } from "./api";
import { Custody, Dealings, useLamports } from "./parts";

function Books({ offer }: { offer: Offer }): ReactNode {
  const { books: words } = useWords().solana;
  const books = useSWR("sol books", solApi.books, { refreshInterval: 5000 });
  const sol = useLamports();
  return (
    <Loaded from={books}>
      {(data) => (
        <>
          {data.problem && (
            <Notice tone="danger" title={words.stopped}>
              <span className="sol-text">{data.problem}</span>
            </Notice>
          )}
          {data.fee_reserve_lamports < 0 && (
            <Notice tone="danger">{words.short(sol(-data.fee_reserve_lamports))}</Notice>
          )}
          <Sums
            rows
            sums={[
              [words.ledger, sol(data.ledger_lamports)],
              [words.reserve, sol(data.fee_reserve_lamports)],
              [words.unpaid, sol(data.unpaid_lamports)],
            ]}
          />
          <p className="small muted">{words.funding}</p>
          <Dealings offer={offer} transfers={data.transfers} payouts={data.unpaid} />
        </>
      )}
    </Loaded>
  );
}

/** The treasury's address, and for admins its books. */
export function OnTheChain(): ReactNode {
  const { books } = useWords().solana;
  const offer = useSol();
  const { person } = useMe();
  if (!offer) return null;
  return (
    <section className="card stack">
      <h2>{books.title}</h2>
      <Custody offer={offer} />
      <code className="secret sol-text">{offer.treasury}</code>
      {hasRole(person, "admin") && <Books offer={offer} />}
    </section>
  );
}
