import { Globe, Share2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { api } from "../api";
import { useInstall } from "../api/hooks";
import type { Case } from "../api/types";
import { keepToken } from "../case/recents";
import { Confirm } from "../ui/Confirm";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";

export interface KeptProps {
  kept: Case;
  /** Fetches the case again. */
  onChange: () => Promise<unknown>;
}

/** The link to share. The server gives none where it knows only a loopback address. */
export function ShareLink({ url }: { url: string | null | undefined }): ReactNode {
  const { share } = useWords();
  if (!url) return <Notice>{share.loopback}</Notice>;
  return (
    <>
      <code className="secret">{url}</code>
      <div className="row">
        <CopyButton primary text={url} label={share.copyLink} />
        {"share" in navigator && (
          // Closing the phone's share sheet rejects the promise, and is no failure.
          <button
            type="button"
            className="button"
            onClick={() => void navigator.share({ url }).catch(() => undefined)}
          >
            <Share2 />
            {share.send}
          </button>
        )}
      </div>
    </>
  );
}

export function Publishing({ kept: { id, publication }, onChange }: KeptProps): ReactNode {
  const { share } = useWords();
  const install = useInstall();

  async function publish(): Promise<void> {
    const published = await api.publish(id);
    keepToken(published.id, published.token);
    await onChange();
  }

  async function withdraw(report: string): Promise<void> {
    await api.unpublish(id);
    keepToken(report, undefined);
    await onChange();
  }

  if (!publication && install?.publishing === false) return null;
  return (
    <div className="stack">
      <h3 className="label" aria-live="polite">
        {publication ? share.isPublished : share.isPrivate}
      </h3>
      {publication ? (
        <>
          <ShareLink url={publication.url} />
          <div className="row">
            <Link href={publication.path} className="button">
              <Globe />
              {share.openPublished}
            </Link>
            <Confirm label={share.withdraw} work={() => withdraw(publication.id)}>
              <p>{share.withdrawWarning}</p>
            </Confirm>
          </div>
          <p className="small muted">{share.tokenHint}</p>
          <div className="row">
            <code className="secret">{publication.token}</code>
            <CopyButton text={publication.token} label={share.copyToken} />
          </div>
        </>
      ) : (
        <div>
          <Confirm label={share.publish} icon={<Globe />} work={publish}>
            <p>{share.publishWarning}</p>
          </Confirm>
        </div>
      )}
    </div>
  );
}
