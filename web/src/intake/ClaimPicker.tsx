import { ArrowRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useInstall } from "../api/hooks";
import type { Claim, Reading } from "../api/types";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { FULL_TRIALS } from "./options";

interface Row {
  text: string;
  ticked: boolean;
  nature: Claim["nature"];
  added?: boolean;
}

/** How many of a long text's claims are ticked to begin with. */
const USUAL = 10;

function suggested({ kind, claims }: Reading, most: number): Row[] {
  const facts = claims.filter((claim) => claim.nature === "fact");
  const ranked = kind === "rows" ? claims : facts.sort((a, b) => b.checkworthiness - a.checkworthiness);
  const ticked = new Set(ranked.slice(0, most));
  return claims.map((claim) => ({ text: claim.text, nature: claim.nature, ticked: ticked.has(claim) }));
}

interface Props {
  reading: Reading;
  /** Whether the person will follow each claim, so that few should be suggested. */
  few: boolean;
  busy: boolean;
  onDone: (claims: string[]) => void;
  children: ReactNode;
}

export function ClaimPicker({ reading, few, busy, onDone, children }: Props): ReactNode {
  const { picker } = useWords().intake;
  const limit = useInstall()?.limits.claims ?? 100;
  const [rows, setRows] = useState(() =>
    suggested(reading, Math.min(limit, few ? FULL_TRIALS : reading.kind === "rows" ? limit : USUAL)),
  );
  const chosen = rows.filter((row) => row.ticked && row.text.trim()).map((row) => row.text.trim());
  const edit = (at: number, change: Partial<Row>): void =>
    setRows(rows.map((row, index) => (index === at ? { ...row, ...change } : row)));
  const tickAll = (ticked: boolean): void => setRows(rows.map((row) => ({ ...row, ticked })));
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        onDone(chosen);
      }}
    >
      <div className="row spread">
        <strong role="status">
          {rows.length > 0 ? picker.count(chosen.length, rows.length) : picker.none}
        </strong>
        {rows.length > 0 && (
          <span className="row">
            <button type="button" className="link" onClick={() => tickAll(true)}>
              {picker.all}
            </button>
            <button type="button" className="link" onClick={() => tickAll(false)}>
              {picker.clear}
            </button>
          </span>
        )}
      </div>
      <ol className="picker">
        {rows.map((row, at) => (
          <li key={at} data-ticked={row.ticked}>
            <input
              type="checkbox"
              aria-label={picker.tick(at + 1)}
              checked={row.ticked}
              onChange={(event) => edit(at, { ticked: event.target.checked })}
            />
            <textarea
              rows={2}
              dir="auto"
              // eslint-disable-next-line jsx-a11y/no-autofocus -- the person has just asked for this field
              autoFocus={row.added}
              aria-label={picker.wording(at + 1)}
              value={row.text}
              onChange={(event) => edit(at, { text: event.target.value, ticked: true })}
            />
            {row.nature !== "fact" && <span className="tag">{picker.natures[row.nature]}</span>}
          </li>
        ))}
      </ol>
      <div>
        <button
          type="button"
          className="button"
          onClick={() => setRows([...rows, { text: "", ticked: true, nature: "fact", added: true }])}
        >
          <Plus />
          {picker.add}
        </button>
      </div>
      {Math.max(chosen.length, reading.kind === "rows" ? rows.length : 0) > limit && (
        <Notice tone="caution">{picker.limit(limit)}</Notice>
      )}
      {children}
      <button
        className="button primary large"
        aria-busy={busy}
        disabled={chosen.length === 0 || chosen.length > limit}
      >
        {picker.go(chosen.length)}
        <ArrowRight />
      </button>
    </form>
  );
}
