import type { ReactNode } from "react";

import { ApiError } from "../api/client";
import { useWords } from "../words";
import { Notice } from "./Notice";

/** Failures whose account is technical, and which the reader cannot mend. */
const FOR_THE_OPERATOR = /^(MODEL|CONFIG|STORAGE|IO|INTERNAL)_ERROR$/;

/** What a form says of the failures that it expects, by their codes. */
export type Refusals = Record<string, string | undefined>;

/** What went wrong: its kind in the reader's language, then the server's own account. Nothing if nothing did. */
export function Failure({ error, refusals }: { error: unknown; refusals?: Refusals }): ReactNode {
  const { shell } = useWords();
  if (!error) return null;
  const known = error instanceof ApiError ? error : undefined;
  const expected = refusals?.[known?.code ?? ""];
  if (expected) return <Notice tone="danger" role="alert" title={expected} />;
  const titles: Record<string, string | undefined> = shell.errors;
  return (
    <Notice tone="danger" role="alert" title={titles[known?.code ?? ""] ?? shell.errors.INTERNAL_ERROR}>
      {known?.retryAfter ? (
        shell.retryAfter(known.retryAfter)
      ) : known?.message && FOR_THE_OPERATOR.test(known.code) ? (
        <details className="disclosure">
          <summary>{shell.details}</summary>
          {known.message}
        </details>
      ) : (
        known?.message
      )}
    </Notice>
  );
}
