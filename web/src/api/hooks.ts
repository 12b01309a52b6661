import { useEffect, useState } from "react";
import useSWR, { type SWRResponse } from "swr";

import { api } from ".";
import { follow, SILENCE, type Stream } from "./stream";
import type { Case, Install } from "./types";

const pollWhileDownloading = (install?: Install): number =>
  install?.models.state === "downloading" ? 1500 : 0;

/** What this install offers. Undefined until it has answered. */
export function useInstall(): Install | undefined {
  return useSWR("install", api.install, { refreshInterval: pollWhileDownloading, dedupingInterval: 1000 })
    .data;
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
