// Small parts that the pages of stakes share.
import { Clock, Coins } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { percent } from "../lib/format";
import { useNow } from "../lib/hooks";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import type { StakedVerdict } from "./api";
import { useFigures } from "./figures";
import "./stakes.css";

export function PlayMoney(): ReactNode {
  return (
    <span className="tag with-icon play-money">
      <Coins />
      {useWords().stakes.playMoney}
    </span>
  );
}

/** A claim, never without the verdict that is at stake. With `href`, it is a row's link. */
export function Subject({ subject, href }: { subject: StakedVerdict; href?: string }): ReactNode {
  const { stakes } = useWords();
  const text = subject.text ?? stakes.withdrawn;
  return (
    <div className="staked">
      <p className="staked-claim" dir="auto">
        {href ? <Link href={href}>{text}</Link> : text}
      </p>
      <p className="row small muted">
        {stakes.verdictAtStake}
        <VerdictLabel outcome={subject.verdict} />
        {!!subject.confidence &&
          subject.verdict !== "unverifiable" &&
          stakes.confidence(percent(subject.confidence))}
        {subject.corrected && <span className="tag">{stakes.corrected}</span>}
      </p>
    </div>
  );
}

export function ReportLink({ subject, label }: { subject: StakedVerdict; label?: string }): ReactNode {
  const { stakes } = useWords();
  if (subject.withdrawn) return null;
  return (
    <Link href={`/r/${subject.report_id}`} className={label ? "button primary" : "button"}>
      {label ?? stakes.toReport}
    </Link>
  );
}

/** The time left, by the server's clock. */
export function Deadline({ at, says }: { at: string; says: (left: string) => string }): ReactNode {
  const { stakes } = useWords();
  const { span, moment } = useFigures();
  const seconds = Math.ceil((Date.parse(at) - useNow(1000)) / 1000);
  return (
    <span className="small muted">
      <Clock /> {seconds > 0 ? says(span(seconds)) : stakes.timeIsUp} (<time dateTime={at}>{moment(at)}</time>
      )
    </span>
  );
}

interface Half {
  name: string;
  weight: number;
  detail: string;
}

/** The verdict's side against the other, in words and as a bar. */
export function Contest({ sides }: { sides: [Half, Half] }): ReactNode {
  const total = sides[0].weight + sides[1].weight;
  const first = total > 0 ? Math.round((100 * sides[0].weight) / total) : undefined;
  return (
    <div className="contest">
      {sides.map(({ name, detail }, index) => (
        <p key={index}>
          <strong className="block">
            {name} {first !== undefined && `${index === 0 ? first : 100 - first}%`}
          </strong>
          <span className="small muted">{detail}</span>
        </p>
      ))}
      <div className="contest-bar" aria-hidden="true">
        {sides.map(({ weight }, index) => (
          <span key={index} style={{ flexGrow: weight / (total || 1) }} />
        ))}
      </div>
    </div>
  );
}

/** Named figures: large in tiles, or small in rows. */
export function Sums({ sums, rows }: { sums: [string, ReactNode][]; rows?: boolean }): ReactNode {
  return (
    <dl className={rows ? "sum-rows" : "sum-tiles"}>
      {sums.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
