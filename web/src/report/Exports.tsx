import { Download } from "lucide-react";
import type { ReactNode } from "react";

import { send } from "../api/client";
import type { Report } from "../api/types";
import { useAction } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useWords, type Words } from "../words";

type Format = keyof Words["share"]["formats"];

/** Fetched first, so that a refusal is shown as a message and not saved as a file. */
async function download(url: string, format: Format): Promise<void> {
  const response = await send(url);
  const named = /filename="([^"]+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: named ?? `assize.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ExportButton({
  base,
  format,
  label,
}: {
  base: string;
  format: Format;
  label: string;
}): ReactNode {
  const action = useAction();
  return (
    <div className="export">
      <button
        type="button"
        className="button"
        aria-busy={action.busy}
        onClick={() => action.run(() => download(`${base}/export/${format}`, format))}
      >
        <Download />
        {label}
      </button>
      <Failure error={action.error} />
    </div>
  );
}

export function Exports({ base, report, own }: { base: string; report: Report; own?: boolean }): ReactNode {
  const { share } = useWords();
  const offered: Record<Format, boolean | undefined> = {
    png: true,
    pdf: true,
    html: true,
    md: true,
    csv: report.claims.length > 0,
    claimreview: report.claims.some((claim) => claim.verdict),
    case: own,
  };
  return (
    <div className="stack">
      <h3 className="label">{share.download}</h3>
      <div className="row">
        {(Object.keys(offered) as Format[]).map(
          (format) =>
            offered[format] && (
              <ExportButton key={format} base={base} format={format} label={share.formats[format]} />
            ),
        )}
      </div>
      {own && <p className="small muted">{share.caseFile}</p>}
    </div>
  );
}
