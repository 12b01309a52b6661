import { send } from "../api/client";

/** Saves a file. It is fetched first, so that a refusal is shown as a message and not saved in its place. */
export async function download(url: string, fallbackName: string): Promise<void> {
  const response = await send(url);
  const named = /filename="([^"]+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: named ?? fallbackName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
