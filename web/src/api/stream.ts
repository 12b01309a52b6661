// A case's events, without loss or repeats, across dropped connections and restarts of the server.
import { api, home } from ".";
import { isGone } from "./client";
import type { CaseEvent, Side } from "./types";

export interface Stream {
  /** The stored events so far. The one with id N is at N - 1. */
  events: CaseEvent[];
  /** What a language model has written of an argument that is not yet on the record. */
  drafts: Partial<Record<Side, string>>;
  /** The place in the queue, or 0. */
  place: number;
  link: "open" | "lost" | "gone";
}

export const SILENCE: Stream = { events: [], drafts: {}, place: 0, link: "open" };

const BATCH_MS = 30;
const LONGEST_RETRY_MS = 8000;

/** The stream after one more message. Only stored events have a new id. */
export function receive(stream: Stream, id: number, event: CaseEvent): Stream {
  const { events, drafts } = stream;
  switch (event.type) {
    case "queued":
      return { ...stream, place: event.place };
    case "words":
      return {
        ...stream,
        drafts: { ...drafts, [event.side]: `${drafts[event.side] ?? ""} ${event.text}`.trim() },
      };
    case "void":
      return { ...stream, drafts: { ...drafts, [event.side]: undefined } };
    default: {
      if (id <= events.length) return stream;
      const over = event.type === "concluded" || event.type === "failed";
      const left = event.type === "argued" ? { ...drafts, [event.argument.side]: undefined } : drafts;
      return { ...stream, events: [...events, event], drafts: over ? {} : left };
    }
  }
}

/** Follows a case until it closes, or until the function that this returns is called. */
export function follow(id: string, tell: (stream: Stream) => void): () => void {
  let stream = SILENCE;
  let source: EventSource;
  let failures = 0;
  let stopped = false;
  let batch: number | undefined;

  function update(next: Stream): void {
    stream = next;
    batch ??= window.setTimeout(() => {
      batch = undefined;
      if (!stopped) tell(stream);
    }, BATCH_MS);
  }

  // EventSource gives up for good on an error status and does not say which, so the retries are ours.
  async function recover(): Promise<void> {
    source.close();
    const error: unknown = await api.case(id).catch((error: unknown) => error);
    if (isGone(error)) return update({ ...SILENCE, link: "gone" });
    update({ ...stream, drafts: {}, link: "lost" });
    window.setTimeout(connect, Math.min(500 * 2 ** failures++, LONGEST_RETRY_MS));
  }

  function connect(): void {
    if (stopped) return;
    source = new EventSource(`${home("cases", id)}/events?after=${stream.events.length}`);
    source.onopen = () => update({ ...stream, place: 0, link: "open" });
    source.onerror = () => void recover();
    source.onmessage = (message: MessageEvent<string>) => {
      const event = JSON.parse(message.data) as CaseEvent;
      failures = 0;
      if (event.type === "closed") source.close();
      update(receive(stream, Number(message.lastEventId), event));
    };
  }

  connect();
  return () => {
    stopped = true;
    source.close();
  };
}
