// Lets any citation below open its exhibit.
import { createContext, type ReactNode, use, useState } from "react";

import type { Exhibit } from "../api/types";
import { ExhibitDialog } from "./ExhibitDialog";

interface Shelf {
  exhibits: Exhibit[];
  /** Whether the court's reading of each exhibit is withheld, since it would give the verdict away. */
  sealed?: boolean;
  /** Whether they answer a question, and so are neither for nor against. */
  sideless?: boolean;
  /** The case whose sources may be read. A published report has quotations only. */
  caseId?: string;
}

type Opened = Shelf & { open: (exhibit: Exhibit) => void };

const Context = createContext<Opened>({ exhibits: [], open: () => undefined });

export function Exhibits({ children, ...shelf }: Shelf & { children: ReactNode }): ReactNode {
  const [shown, show] = useState<Exhibit>();
  return (
    <Context value={{ ...shelf, open: show }}>
      {children}
      {shown && <ExhibitDialog exhibit={shown} {...shelf} onClose={() => show(undefined)} />}
    </Context>
  );
}

export function useExhibits(): Opened {
  return use(Context);
}
