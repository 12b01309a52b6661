import type { ReactNode } from "react";

/** A titled list, or nothing if it has no lines. */
export function Lines({ title, lines }: { title: string; lines: ReactNode[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div className="lines">
      <h3 className="label">{title}</h3>
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

/** Short facts on one line, without those that are unknown. */
export function Facts({ facts }: { facts: ReactNode[] }): ReactNode {
  if (!facts.some(Boolean)) return null;
  return (
    <p className="facts">
      {facts.filter(Boolean).map((fact, index) => (
        <span key={index}>{fact} </span>
      ))}
    </p>
  );
}
