import { useEffect, useState } from "react";

/** Takes a file that is dropped or pasted anywhere on the page. Says whether one is being dragged over it. */
export function useIncomingFile(take: (file: File) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    function accept(event: Event, data: DataTransfer | null): void {
      const file = data?.files[0];
      setDragging(false);
      if (!file) return;
      event.preventDefault();
      take(file);
    }
    function over(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    }
    function paste(event: ClipboardEvent): void {
      // A word processor puts a picture of the copied text beside the text itself.
      const types = event.clipboardData?.types ?? [];
      if (!(types.includes("text/plain") && types.includes("text/html"))) accept(event, event.clipboardData);
    }
    addEventListener("dragover", over, options);
    addEventListener("dragleave", () => setDragging(false), options);
    addEventListener("drop", (event) => accept(event, event.dataTransfer), options);
    addEventListener("paste", paste, options);
    return () => listening.abort();
  }, [take]);
  return dragging;
}
