// The one door to the server. Every failure leaves it as an `ApiError`.
import createClient from "openapi-fetch";

import type { paths } from "../../generated/api";

export class ApiError extends Error {
  constructor(
    /** The server's `error_code`, or `UNREACHABLE` where no answer came from Assize. */
    readonly code: string,
    message = "",
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export function isGone(error: unknown): boolean {
  return error instanceof ApiError && error.code === "NOT_FOUND";
}

let clockError = 0;

/** The time by the server's clock, which sets every deadline. A phone's own may be minutes out. */
export function serverNow(): number {
  return Date.now() + clockError;
}

async function failureOf(response: Response): Promise<ApiError> {
  const body = (await response.json().catch(() => null)) as Record<string, string | undefined> | null;
  // A proxy answers in its own words.
  const code = body?.error_code ?? (response.status === 413 ? "INPUT_TOO_LARGE" : "UNREACHABLE");
  return new ApiError(code, body?.error_message, Number(response.headers.get("retry-after")) || undefined);
}

export async function send(request: Request | string): Promise<Response> {
  const response = await fetch(request).catch(() => {
    throw new ApiError("UNREACHABLE");
  });
  const date = Date.parse(response.headers.get("date") ?? "");
  if (date) clockError = date - Date.now();
  if (!response.ok) throw await failureOf(response);
  return response;
}

export const client = createClient<paths>({ fetch: send });

/** The body of a reply. `send` has thrown for any reply that has an error in its place. */
export async function body<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}
