import type { ReactNode } from "react";

import type { Provenance } from "../api/types";
import { day } from "../lib/format";
import { Facts, Lines } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { OutLink } from "../ui/OutLink";
import { useWords, type Words } from "../words";

type Image = NonNullable<Provenance["image"]>;

function credentialsOf({ credentials }: Image, { origin }: Words["submission"]): string[] {
  if (credentials?.status !== "valid") return credentials ? [origin.credentials[credentials.status]] : [];
  return [
    origin.signed(credentials.signer ?? "?"),
    credentials.declares_ai ? origin.declaresAi : "",
    credentials.signer_verified ? "" : origin.signerUnchecked,
  ];
}

function ImageFacts({ image }: { image: Image }): ReactNode {
  const { submission, evidence } = useWords();
  const { origin } = submission;
  const { exif } = image;
  const declared = [exif?.camera, exif?.taken, exif?.software, exif?.artist].filter(Boolean).join(", ");
  const pages = (image.web_matches ?? []).slice(0, 5);
  const notes = [
    declared && origin.exif(declared),
    credentialsOf(image, submission).join(" ").trim(),
    ...image.library_matches.slice(0, 5).map((copy) => origin.inLibrary(copy.id)),
    ...(image.fact_checks ?? []).slice(0, 5).map(({ publisher, claim, rating, url }) => (
      <OutLink key={url} href={url}>
        {evidence.rated(publisher, claim, rating)}
      </OutLink>
    )),
  ];
  return (
    <>
      <Lines title={origin.image} lines={notes.filter(Boolean)} />
      <Lines
        title={origin.alsoOn}
        lines={pages.map(({ url, title }) => (
          <OutLink key={url} href={url}>
            {title || undefined}
          </OutLink>
        ))}
      />
      <Lines
        title={origin.searchByHand}
        lines={image.search_links.map((url) => (
          <OutLink key={url} href={url} />
        ))}
      />
    </>
  );
}

/** Where a link or a file comes from. There is nothing to say of a bare text. */
export function ProvenanceCard({ known }: { known?: Provenance | null }): ReactNode {
  const { submission, evidence, locale } = useWords();
  const { origin } = submission;
  if (!known || !(known.title || known.url || known.image)) return null;
  const { site, post } = known;
  return (
    <section className="card stack">
      <h2>{origin.title}</h2>
      <div>
        {known.title && <strong dir="auto">{known.title}</strong>}
        <Facts
          facts={[
            !known.image && known.medium && origin.media[known.medium],
            known.publisher,
            known.author,
            post?.handle && `@${post.handle}`,
            known.date && day(known.date, locale),
            known.url && <OutLink href={known.url} />,
          ]}
        />
        {site && !post && (
          <Facts
            facts={[
              evidence.tier(site.tier),
              evidence.kinds[site.kind],
              site.slant && evidence.slant(site.slant),
              site.registered && origin.registered(day(site.registered, locale)),
            ]}
          />
        )}
      </div>
      {site?.imitates && <Notice tone="caution">{origin.imitates(site.imitates)}</Notice>}
      {known.image && <ImageFacts image={known.image} />}
    </section>
  );
}
