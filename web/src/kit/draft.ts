// The kit being worked through lasts as long as the tab, so that a reload or a followed link loses no tick.
import type { Kit, KitRequest } from "../api/types";
import { keep, useKept } from "../lib/storage";

export const KIT_CHARS = 5000;

export interface Draft {
  text: string;
  platform: KitRequest["platform"];
  confidence: number;
  kit?: Kit;
  /** The places of the tests that are done. */
  done: number[];
}

export const BLANK: Draft = { text: "", platform: "Other", confidence: 50, done: [] };

export function prefillKit(text: string): void {
  keep("sessionStorage", "kit", { ...BLANK, text });
}

export function useDraft(): [Draft, (draft: Draft) => void] {
  return useKept("sessionStorage", "kit", BLANK);
}
