import { Flag as FlagIcon } from "lucide-react";
import { Fragment, type ReactNode, useMemo } from "react";

import type { ClaimReport, Flag } from "../api/types";
import { cut } from "../lib/text";
import { outcomeOf, VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";

interface Props {
  text: string;
  language?: string;
  claims: { id: string; text: string; span: number[] }[];
  flags?: Flag[];
  /** Each of these has its verdict set beside its words. */
  reports?: ClaimReport[];
  /** Whether to keep the list of red flags folded. */
  brief?: boolean;
}

type Mark = { span: number[]; claim?: string; flag?: number; underlined?: boolean };

/** A missing source is in no word, and underlining its whole sentence would hide the other flags. */
function isInTheWords(flag: Flag): boolean {
  return flag.technique !== "missing_source";
}

/** A text with its claims highlighted and its red flags underlined and numbered. */
function MarkedText({ text, language, claims, flags, reports = [] }: Props): ReactNode {
  const { submission } = useWords();
  const pieces = useMemo(() => {
    const marks: Mark[] = claims.map(({ id, span }) => ({ span, claim: id }));
    return cut(
      text,
      marks.concat(
        (flags ?? []).map((flag, at) => ({ span: flag.span, flag: at + 1, underlined: isInTheWords(flag) })),
      ),
    );
  }, [text, claims, flags]);
  return (
    // A long text scrolls, by keyboard too.
    <blockquote
      className="marked prose"
      lang={language}
      dir="auto"
      tabIndex={text.length > 300 ? 0 : undefined}
    >
      {pieces.map(({ text, under, ending }, at) => {
        const words = under.some((mark) => mark.underlined) ? <u>{text}</u> : text;
        const decided = reports.filter((report) => ending.some((mark) => mark.claim === report.id));
        return (
          <Fragment key={at}>
            {under.some((mark) => mark.claim) ? <mark>{words}</mark> : words}
            {ending.map(
              ({ flag }) =>
                flag && (
                  <sup key={flag} className="flag-number">
                    <span className="offstage">{submission.redFlag} </span>
                    {flag}
                  </sup>
                ),
            )}
            {decided.map((report) => (
              <VerdictLabel key={report.id} outcome={outcomeOf(report)} />
            ))}
          </Fragment>
        );
      })}
    </blockquote>
  );
}

export function Submission(props: Props): ReactNode {
  const { submission } = useWords();
  const { text, claims } = props;
  // Each number stands where its words end, so they count up in the order of reading.
  const flags = useMemo(
    () => (props.flags ?? []).toSorted((a, b) => (a.span[1] ?? 0) - (b.span[1] ?? 0)),
    [props.flags],
  );
  const names: Record<string, string | undefined> = submission.techniques;
  // Bare claims are already on the page.
  if (!text || (!flags.some(isInTheWords) && text.trim() === claims.map((claim) => claim.text).join("\n")))
    return null;
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{submission.title}</h2>
        <p className="row small marked-key" aria-hidden="true">
          {claims.length > 0 && <mark>{submission.claim}</mark>}
          {flags.some(isInTheWords) && <u>{submission.redFlag}</u>}
        </p>
      </div>
      <MarkedText {...props} flags={flags} />
      {flags.length > 0 && (
        <details className="disclosure" open={!props.brief && flags.length <= 8}>
          <summary>
            <FlagIcon />
            {submission.flags(flags.length)}
          </summary>
          <ol className="flags">
            {flags.map((flag, at) => (
              <li key={at}>
                <span className="flag-number">{at + 1}</span>
                <p>
                  <strong>{names[flag.technique] ?? flag.text}.</strong> {flag.why}{" "}
                  {flag.weak && <span className="tag">{submission.hint}</span>}
                </p>
              </li>
            ))}
          </ol>
          <p className="small muted">{submission.notEvidence}</p>
        </details>
      )}
    </section>
  );
}
