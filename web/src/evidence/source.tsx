import { Minus, ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";

import type { Exhibit } from "../api/types";
import { webAddress } from "../lib/text";
import { useWords, type Words } from "../words";

type Source = Exhibit["source"];

export function sourceName(source: Source): string {
  return source.title || source.publisher || webAddress(source.url)?.host || source.id;
}

/** Every reason to be careful with a source, the gravest first. */
export function cautionsOf(
  source: Source,
  { cautions }: Words["evidence"],
): { brief: string; full: string }[] {
  const keys = [
    source.kind === "satire" || source.kind === "fabrication" ? source.kind : undefined,
    ...source.cautions,
    source.supplied ? ("supplied" as const) : undefined,
    source.channel === "starter_notes" ? source.channel : undefined,
  ];
  return keys.flatMap((key) => (key && cautions[key]) ?? []);
}

const ICONS = { supports: ThumbsUp, refutes: ThumbsDown, neutral: Minus };

export function Stance({ exhibit: { stance } }: { exhibit: Exhibit }): ReactNode {
  const { evidence } = useWords();
  const Icon = ICONS[stance];
  return (
    <span className="stance" data-stance={stance}>
      <Icon />
      {evidence.stances[stance]}
    </span>
  );
}
