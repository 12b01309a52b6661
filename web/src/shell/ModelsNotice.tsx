import type { ReactNode } from "react";

import { useInstall } from "../api/hooks";
import { size } from "../lib/format";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";

/** The first download of the models, or why the court has none. */
export function ModelsNotice(): ReactNode {
  const { shell, locale } = useWords();
  const models = useInstall()?.models;
  if (!models || models.state === "ready") return null;
  const [done, total] = [models.done_bytes ?? 0, models.total_bytes ?? 0];
  return (
    <div className="banner">
      {models.state === "downloading" ? (
        <Notice title={shell.models.downloading}>
          {shell.models.once}
          <span className="download">
            <progress
              aria-label={shell.models.downloading}
              value={total ? done : undefined}
              max={total || undefined}
            />
            {total > 0 && <span>{shell.models.of(size(done, locale), size(total, locale))}</span>}
          </span>
        </Notice>
      ) : (
        <Notice tone="danger" title={models.state === "missing" ? shell.models.missing : shell.models.failed}>
          {shell.models.remedy} <code className="unbroken">assize models fetch</code>
          {models.error && <p className="small muted">{models.error}</p>}
        </Notice>
      )}
    </div>
  );
}
