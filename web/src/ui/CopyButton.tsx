import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import { copy } from "../lib/clipboard";
import { useWords } from "../words";

export function CopyButton({
  text,
  label,
  primary,
}: {
  text: string;
  label: string;
  primary?: boolean;
}): ReactNode {
  const { shell } = useWords();
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(undefined), 4000);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <span className="row">
      <button
        type="button"
        className={primary ? "button primary" : "button"}
        onClick={() => void copy(text).then(setCopied)}
      >
        {copied ? <Check /> : <Copy />}
        {label}
      </button>
      <span role="status" className="small muted">
        {copied === undefined ? "" : copied ? shell.copied : shell.notCopied}
      </span>
    </span>
  );
}
