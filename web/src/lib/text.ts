/** The address, if it is one that a link may safely lead to. */
export function webAddress(text: string | null | undefined): URL | undefined {
  try {
    const url = new URL(text ?? "");
    return ["http:", "https:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** The distinct links in what was typed or pasted. A comma or a semicolon between two is part of neither. */
export function linksIn(typed: string): string[] {
  return [...new Set(typed.split(/[,;]?\s+|[,;](?=https?:\/\/)/).filter(Boolean))];
}

/** A text's words, each with the white space that follows it. */
export function wordsOf(text: string): string[] {
  return text.match(/\s*\S+\s*/g) ?? [];
}

interface Piece<Mark> {
  text: string;
  /** The marks that cover it. */
  under: Mark[];
  /** The marks that end with it. */
  ending: Mark[];
}

/** Cuts a text wherever a mark begins or ends. Spans count code points, and may overlap. */
export function cut<Mark extends { span: readonly number[] }>(text: string, marks: Mark[]): Piece<Mark>[] {
  const points = Array.from(text);
  const placed = marks
    .map((mark) => ({ mark, start: mark.span[0] ?? 0, end: Math.min(mark.span[1] ?? 0, points.length) }))
    .filter(({ start, end }) => start < end);
  const edges = [...new Set([0, points.length, ...placed.flatMap(({ start, end }) => [start, end])])];
  edges.sort((a, b) => a - b);
  return edges.slice(1).map((to, index) => {
    const from = edges[index] ?? 0;
    const over = placed.filter(({ start, end }) => start <= from && to <= end);
    return {
      text: points.slice(from, to).join(""),
      under: over.map(({ mark }) => mark),
      ending: over.filter(({ end }) => end === to).map(({ mark }) => mark),
    };
  });
}

/** A text as plain stretches and citations, such as `[E1]` or `[E1, E2]`. Each keeps the punctuation that follows it. */
export function citations(text: string): (string | { id: string; stop: string })[] {
  return text
    .split(/(\[E\d+(?:[,;] ?E\d+)*\][.,;:!?)]*)/)
    .flatMap<string | { id: string; stop: string }>((part, index) => {
      if (index % 2 === 0) return part ? [part] : [];
      const [ids = "", stop = ""] = part.slice(1).split("]");
      return ids.split(/[,;] ?/).map((id, at, all) => ({ id, stop: at === all.length - 1 ? stop : "" }));
    });
}
