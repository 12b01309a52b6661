import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import type { Exhibit } from "../api/types";
import { day } from "../lib/format";
import { Facts } from "../ui/Lines";
import { useWords } from "../words";
import { useExhibits } from "./Exhibits";
import { cautionsOf, sourceName, Stance } from "./source";

/** A quotation as a slip of paper. All of it opens the exhibit. */
export function ExhibitCard({ exhibit }: { exhibit: Exhibit }): ReactNode {
  const { evidence, locale } = useWords();
  const { open, sealed, sideless } = useExhibits();
  const { id, quote, source } = exhibit;
  const cautions = cautionsOf(source, evidence);
  return (
    <div className="exhibit paper">
      <div className="row spread">
        <button
          type="button"
          className="exhibit-id"
          aria-label={evidence.open(id)}
          onClick={() => open(exhibit)}
        >
          {evidence.exhibit(id)}
        </button>
        {!sealed && !sideless && <Stance exhibit={exhibit} />}
      </div>
      {exhibit.lead_in && (
        <p className="exhibit-lead" lang={source.language} dir="auto">
          {exhibit.lead_in}
        </p>
      )}
      <blockquote lang={source.language} dir="auto">
        {quote}
      </blockquote>
      <Facts
        facts={[
          sourceName(source),
          evidence.tier(source.tier),
          source.date ? day(source.date, locale) : evidence.undated,
        ]}
      />
      {cautions[0] && (
        <p className="exhibit-caution">
          <TriangleAlert /> {cautions[0].brief}
        </p>
      )}
    </div>
  );
}
