// The server keeps no uploaded file, so the page holds the last image for as long as it stays open.
import type { ReactNode } from "react";

import { useWords } from "../words";

let held: { reading: string; url: string } | undefined;

export function holdOriginal(reading: string, file: File): void {
  if (held) URL.revokeObjectURL(held.url);
  held = /^image\/(png|jpeg|webp|gif|bmp)$/.test(file.type)
    ? { reading, url: URL.createObjectURL(file) }
    : undefined;
}

/** The image from which a text was read, to correct the text against. */
export function Original({ reading }: { reading: string }): ReactNode {
  const { intake } = useWords();
  return (
    held?.reading === reading && <img className="original" src={held.url} alt={intake.review.original} />
  );
}
