import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";

import { webAddress } from "../lib/text";
import { useWords } from "../words";

/** A link to another site, named by its host unless it has children. Anything but a web address stays text. */
export function OutLink({
  href,
  children,
}: {
  href: string | null | undefined;
  children?: ReactNode;
}): ReactNode {
  const { shell } = useWords();
  const url = webAddress(href);
  if (!url) return <span>{children ?? href}</span>;
  return (
    <a href={url.href} target="_blank" rel="noopener noreferrer nofollow" className="out-link">
      {children ?? url.host}
      <ExternalLink />
      <span className="offstage"> {shell.newTab}</span>
    </a>
  );
}
