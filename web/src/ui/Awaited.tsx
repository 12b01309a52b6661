import type { ReactNode } from "react";

import { useWords } from "../words";
import { Failure } from "./Failure";

/** Stands in for a part of a page whose data has not come. */
export function Awaited({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  const { shell } = useWords();
  if (!error) return <p className="muted">{shell.loading}</p>;
  return (
    <div className="stack">
      <Failure error={error} />
      <div>
        <button type="button" className="button" onClick={() => void retry()}>
          {shell.retry}
        </button>
      </div>
    </div>
  );
}
