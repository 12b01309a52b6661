// The kit being worked through lasts as long as the tab, so that a reload or a followed link loses no tick.
import type { Kit, KitRequest } from "../api/types";
import { keep, useKept } from "../lib/storage";

export const KIT_CHARS = 5000;

export interface Draft {
  text: string;
  platform: KitRequest["platform"];
  confidence: number;
  /** Whether the text was read from an image. */
  image: boolean;
  kit?: Kit;
  /** The places of the tests that are done. */
  done: number[];
}

export const BLANK: Draft = { text: "", platform: "Other", confidence: 50, image: false, done: [] };

export function prefillKit(text: string, image: boolean): void {
  keep("sessionStorage", "kit", { ...BLANK, text, image });
}

export function useDraft(): [Draft, (draft: Draft) => void] {
  return useKept("sessionStorage", "kit", BLANK);
}
