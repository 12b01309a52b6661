import type { CSSProperties, ReactNode } from "react";

function Pan({ x, side }: { x: number; side: string }): ReactNode {
  return (
    <g className="scales-pan" data-side={side}>
      <path d={`M${x} 34l-23 50M${x} 34l23 50M${x} 34v50`} strokeWidth="1" opacity="0.8" />
      <path className="scales-dish" d={`M${x - 27} 84h54c-4 11-14 15-27 15s-23-4-27-15z`} />
    </g>
  );
}

/** The scales of justice. Under 50 they tip to the prosecution, on the left; over 50 to the defence. */
export function Scales({ lean = 50, swaying }: { lean?: number; swaying?: boolean }): ReactNode {
  const style = swaying ? undefined : ({ "--tilt": (lean - 50) / 50 } as CSSProperties);
  return (
    <svg className="scales" data-swaying={swaying} style={style} viewBox="0 0 200 140" aria-hidden="true">
      <path
        className="scales-solid"
        d="M98 30h4l2.5 88h-9zM84 122c4-6 28-6 32 0zM72 131c0-5 3-7 8-7h40c5 0 8 2 8 7zM100 6l5 11-5 8-5-8z"
      />
      <path className="scales-beam" d="M32 34c22 2 42-9 68-2 26-7 46 4 68 2" strokeWidth="3.5" />
      <circle className="scales-solid" cx="100" cy="32" r="6" />
      <Pan x={32} side="prosecution" />
      <Pan x={168} side="defence" />
    </svg>
  );
}
