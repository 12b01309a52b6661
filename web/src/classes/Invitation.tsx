import type { ReactNode } from "react";

import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { classHome, type Register } from "./api";

/** How pupils get in: a QR code, or an address and a code. */
export function Invitation({ id, register }: { id: string; register: Register }): ReactNode {
  const { invite } = useWords().classes;
  const { code, join_url: link, is_open } = register;
  if (!is_open) return <Notice>{invite.closed}</Notice>;
  return (
    <div className="class-invitation">
      {link && <img src={`${classHome(id)}/qr?${code}`} alt={invite.qr} width={200} height={200} />}
      <div className="stack">
        {link && (
          <p>
            {invite.scan} <strong className="block class-address">{new URL("/join", link).href}</strong>
          </p>
        )}
        <p>
          <span className="label block">{invite.code}</span>
          <strong className="class-code">{code}</strong>
        </p>
        {!link && <Notice tone="caution">{invite.unreachable}</Notice>}
      </div>
    </div>
  );
}
