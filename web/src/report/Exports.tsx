import { Download } from "lucide-react";
import type { ReactNode } from "react";

import type { Report } from "../api/types";
import { download } from "../lib/download";
import { useAction } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useWords, type Words } from "../words";

type Format = keyof Words["share"]["formats"];

export function DownloadButton({
  url,
  name,
  label,
}: {
  url: string;
  name: string;
  label: string;
}): ReactNode {
  const action = useAction();
  return (
    <div className="export">
      <button
        type="button"
        className="button"
        aria-busy={action.busy}
        onClick={() => action.run(() => download(url, name))}
      >
        <Download />
        {label}
      </button>
      <Failure error={action.error} />
    </div>
  );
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
  return <DownloadButton url={`${base}/export/${format}`} name={`assize.${format}`} label={label} />;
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
