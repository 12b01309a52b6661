import type { ReactNode } from "react";

import type { Alert, Warning } from "../api/types";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";

/** Warnings of a scam or of dangerous health advice. They stand above any verdict. */
export function Alerts({ alerts = [] }: { alerts?: Alert[] }): ReactNode {
  const titles: Record<string, string | undefined> = useWords().submission.alerts;
  return alerts.map((alert) => (
    <Notice key={alert.kind} tone="danger" title={titles[alert.kind]}>
      {alert.message}
    </Notice>
  ));
}

export function Warnings({ warnings }: { warnings: Warning[] }): ReactNode {
  const messages = [...new Set(warnings.map((warning) => warning.message))];
  if (messages.length === 0) return null;
  return (
    <Notice tone="caution">
      {messages.map((message) => (
        <p key={message}>{message}</p>
      ))}
    </Notice>
  );
}
