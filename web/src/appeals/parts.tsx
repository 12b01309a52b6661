// Small pieces that the pages of appeals share.
import "./appeals.css";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Verdict } from "../api/types";
import { OutLink } from "../ui/OutLink";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";

/** A verdict, after the one that it replaced if it did. */
export function Change({ before, after }: { before?: Verdict | null; after: Verdict }): ReactNode {
  const { appeals } = useWords();
  return (
    <span className="change">
      {before && before !== after && (
        <>
          <s>
            <VerdictLabel outcome={before} />
          </s>
          <ArrowRight />
          <span className="offstage">{appeals.became}</span>
        </>
      )}
      <VerdictLabel outcome={after} />
    </span>
  );
}

/** A published claim that leads to its report, or the word that the report was withdrawn. */
export function ClaimLink({ report, text }: { report: string | null; text: string | null }): ReactNode {
  const { appeals } = useWords();
  if (!report || !text) return <p className="muted">{appeals.withdrawn}</p>;
  return (
    <Link href={`/r/${report}`} className="prose" dir="auto">
      {text}
    </Link>
  );
}

export function Sources({ links }: { links: string[] }): ReactNode {
  const { appeals } = useWords();
  if (links.length === 0) return null;
  return (
    <p className="row small">
      <span className="muted">{appeals.sources}</span>
      {links.map((link) => (
        <OutLink key={link} href={link} />
      ))}
    </p>
  );
}

interface TurnerProps {
  onNewer?: () => void;
  onOlder?: () => void;
}

/** The buttons under a page of a list. */
export function Turner({ onNewer, onOlder }: TurnerProps): ReactNode {
  const { appeals } = useWords();
  if (!onNewer && !onOlder) return null;
  return (
    <div className="row spread">
      <button type="button" className="button" disabled={!onNewer} onClick={onNewer}>
        {appeals.newer}
      </button>
      <button type="button" className="button" disabled={!onOlder} onClick={onOlder}>
        {appeals.older}
      </button>
    </div>
  );
}

interface FieldProps {
  label: string;
  hint: string;
  rows: number;
  value: string;
  onChange: (value: string) => void;
}

export function TextArea({ label, hint, rows, value, onChange }: FieldProps): ReactNode {
  return (
    <label className="field">
      <span className="label">{label}</span>
      <textarea rows={rows} dir="auto" value={value} onChange={(event) => onChange(event.target.value)} />
      <span className="small muted">{hint}</span>
    </label>
  );
}
