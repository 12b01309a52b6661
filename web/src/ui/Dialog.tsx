import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";

import { useWords } from "../words";

interface Props {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** A modal dialog, open while it is rendered. The browser traps the focus and gives it back. */
export function Dialog({ title, onClose, className = "", children }: Props): ReactNode {
  const { shell } = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-labelledby={heading}
      onClose={onClose}
      closedby="any"
    >
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button
          type="button"
          className="icon-button"
          aria-label={shell.close}
          onClick={() => dialog.current?.close()}
        >
          <X />
        </button>
      </div>
      <div className="stack">{children}</div>
    </dialog>
  );
}
