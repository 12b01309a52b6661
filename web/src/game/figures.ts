import type { Hits } from "./api";

export function signed(points: number): string {
  return points > 0 ? `+${points}` : points < 0 ? `−${-points}` : "0";
}

/** A measured share, which unlike a chance can be 100%. */
export function share(part: number): string {
  return `${Math.round(part * 100)}%`;
}

export function accuracy({ right, cases }: Hits): string {
  return cases > 0 ? share(right / cases) : "–";
}
