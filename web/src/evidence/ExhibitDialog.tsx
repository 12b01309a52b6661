import type { ReactNode } from "react";
import useSWR from "swr";

import { api } from "../api";
import type { Exhibit } from "../api/types";
import { day } from "../lib/format";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { OutLink } from "../ui/OutLink";
import { useWords } from "../words";
import { cautionsOf, sourceName, Stance } from "./source";

interface Props {
  exhibit: Exhibit;
  exhibits: Exhibit[];
  sealed?: boolean;
  sideless?: boolean;
  caseId?: string;
  onClose: () => void;
}

/** An exhibit with its quotation marked in the source's text, and all that is known of the source. */
export function ExhibitDialog({ exhibit, exhibits, sealed, sideless, caseId, onClose }: Props): ReactNode {
  const { evidence, locale } = useWords();
  const { id, source, sum } = exhibit;
  const { data: around, isLoading } = useSWR(caseId ? ["exhibit", caseId, id] : null, () =>
    api.exhibit(caseId ?? "", id),
  );
  const kin = exhibits.filter((other) => other.origin === exhibit.origin && other.id !== id);
  const rows: [string, ReactNode][] = [
    [evidence.source, sourceName(source)],
    [
      evidence.publisher,
      [source.publisher, evidence.kinds[source.kind], source.slant && evidence.slant(source.slant)]
        .filter(Boolean)
        .join(" · "),
    ],
    [evidence.address, source.url && <OutLink href={source.url} />],
    [evidence.trust, `${evidence.tier(source.tier)}: ${evidence.tiers[source.tier - 1] ?? ""}`],
    [evidence.date, source.date ? day(source.date, locale) : evidence.undated],
    [evidence.foundBy, evidence.finders[exhibit.found_by]],
    [evidence.sameOrigin, kin.map((other) => other.id).join(", ")],
    [
      evidence.figures,
      sum && evidence.sum(sum.claimed, sum.converted ? `${sum.found} = ${sum.converted}` : sum.found),
    ],
    [
      evidence.rating,
      source.review && evidence.rated(source.publisher, source.review.claim, source.review.rating),
    ],
    [evidence.reading, sealed ? evidence.sealed : !sideless && <Stance exhibit={exhibit} />],
  ];
  return (
    <Dialog title={evidence.exhibit(id)} className="paper" onClose={onClose}>
      <blockquote className="in-context prose" lang={source.language} dir="auto" aria-busy={isLoading}>
        {around ? around.before : exhibit.lead_in && `${exhibit.lead_in} `}
        <mark>{exhibit.quote}</mark>
        {around?.after}
      </blockquote>
      {!around && !isLoading && (
        <p className="small muted">{caseId ? evidence.noContext : evidence.quotationsOnly}</p>
      )}
      {cautionsOf(source, evidence).map(({ full }) => (
        <Notice key={full} tone="caution">
          {full}
        </Notice>
      ))}
      <dl className="particulars">
        {rows.map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
