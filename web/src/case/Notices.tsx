import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Alert, Warning } from "../api/types";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";

/** What exports say in a warning, and the page in its list of revisions. */
const TOLD_BY_REVISIONS = ["APPEAL_HEARD", "CORRECTION_GROUNDS", "VERDICT_REVIEWED"];

/** Warnings of a scam or of dangerous health advice. They stand above any verdict. */
export function Alerts({ alerts = [] }: { alerts?: Alert[] }): ReactNode {
  const titles: Record<string, string | undefined> = useWords().submission.alerts;
  return alerts.map((alert) => (
    <Notice key={alert.kind} tone="danger" title={titles[alert.kind]}>
      {alert.message}
    </Notice>
  ));
}

/** That a verdict replaces another, or was replaced. These stand above any verdict too. */
export function Corrections({ warnings = [] }: { warnings?: Warning[] }): ReactNode {
  const titles: Record<string, string | undefined> = useWords().appeals.marks;
  return warnings
    .filter(({ code }) => titles[code])
    .map(({ code, message }) => (
      <Notice key={message} tone="danger" title={titles[code]}>
        {message}
      </Notice>
    ));
}

/** The warning of a correction to a close claim names that report's path. */
function withReportLinks(message: string): ReactNode[] {
  return message.split(/\((\/r\/[\w-]{24})\)/).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <span key={at}>
        (<Link href={part}>{part}</Link>)
      </span>
    ),
  );
}

export function Warnings({ warnings }: { warnings: Warning[] }): ReactNode {
  const { marks } = useWords().appeals;
  const messages = [
    ...new Set(
      warnings
        .filter(({ code }) => !(code in marks || TOLD_BY_REVISIONS.includes(code)))
        .map(({ message }) => message),
    ),
  ];
  if (messages.length === 0) return null;
  return (
    <Notice tone="caution">
      {messages.map((message) => (
        <p key={message}>{withReportLinks(message)}</p>
      ))}
    </Notice>
  );
}
