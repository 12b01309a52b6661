import { useEffect, useState } from "react";
import useSWR, { type SWRResponse } from "swr";

import { api } from ".";
import { follow, SILENCE, type Stream } from "./stream";
import type { Case, Install } from "./types";

/** Asks again until the models are ready. An interval of 0 ends the asking for good, so no answer yet is not 0. */
function pollUntilReady(install?: Install): number {
  const state = install?.models.state ?? "downloading";
  return state === "ready" ? 0 : state === "downloading" ? 1500 : 15_000;
}

/** What this install offers. Undefined until it has answered. */
export function useInstall(): Install | undefined {
  return useSWR("install", api.install, { refreshInterval: pollUntilReady, dedupingInterval: 1000 }).data;
}

export function useStream(id: string): Stream {
  const [stream, setStream] = useState(SILENCE);
  useEffect(() => follow(id, setStream), [id]);
  return stream;
}

/** A case with its report, fetched once its stream has closed. */
export function useClosedCase(id: string, closed: boolean): SWRResponse<Case, unknown> {
  return useSWR(closed ? ["case", id] : null, () => api.case(id));
}
