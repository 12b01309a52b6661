import { type ReactNode, useState } from "react";

import { useAction } from "../lib/hooks";
import { useWords } from "../words";
import { Dialog } from "./Dialog";
import { Failure } from "./Failure";

interface Props {
  label: string;
  icon?: ReactNode;
  className?: string;
  /** What will follow. */
  children: ReactNode;
  work: () => Promise<unknown>;
}

/** A button for something that is hard to undo. It asks first. */
export function Confirm({ label, icon, className = "button", children, work }: Props): ReactNode {
  const { shell } = useWords();
  const [asking, setAsking] = useState(false);
  const action = useAction();
  return (
    <>
      <button type="button" className={className} onClick={() => setAsking(true)}>
        {icon}
        {label}
      </button>
      {asking && (
        <Dialog title={label} onClose={() => setAsking(false)}>
          {children}
          <Failure error={action.error} />
          <form method="dialog" className="row">
            <button
              type="button"
              className="button primary"
              aria-busy={action.busy}
              onClick={() => action.run(() => work().then(() => setAsking(false)))}
            >
              {label}
            </button>
            <button className="button">{shell.cancel}</button>
          </form>
        </Dialog>
      )}
    </>
  );
}
