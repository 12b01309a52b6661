import { type ReactNode, useState } from "react";

import { useAction } from "../lib/hooks";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";

interface Props {
  label: string;
  go: string;
  name?: string;
  save: (name: string) => Promise<unknown>;
}

export function NameForm({ label, go, name: before = "", save }: Props): ReactNode {
  const [name, setName] = useState(before);
  const action = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(() => save(name));
      }}
    >
      <div className="class-form">
        <label className="field">
          <span className="label">{label}</span>
          <input
            required
            dir="auto"
            autoComplete="off"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <button className="button primary" aria-busy={action.busy}>
          {go}
        </button>
      </div>
      <Failure error={action.error} />
    </form>
  );
}

/** A button that opens the form for a new name. */
export function Rename({ label, name, save }: Omit<Props, "go">): ReactNode {
  const { classes } = useWords();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        {classes.rename}
      </button>
      {open && (
        <Dialog title={classes.rename} onClose={() => setOpen(false)}>
          <NameForm
            label={label}
            go={classes.save}
            name={name}
            save={(name) => save(name).then(() => setOpen(false))}
          />
        </Dialog>
      )}
    </>
  );
}
