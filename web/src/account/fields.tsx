// The parts that the account's forms share.
import "./account.css";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useId, useState } from "react";

import { useAction } from "../lib/hooks";
import { Failure, type Refusals } from "../ui/Failure";
import { useWords } from "../words";

interface FieldProps {
  label: string;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}

export function NameField(props: FieldProps & { isOwn?: boolean; maxLength?: number }): ReactNode {
  const { label, hint, value, onChange, isOwn, maxLength = 40 } = props;
  const id = useId();
  return (
    <div className="field">
      <label className="label" htmlFor={id}>
        {label}
      </label>
      <input
        id={id}
        required
        dir="auto"
        maxLength={maxLength}
        autoComplete={isOwn ? "username" : "off"}
        spellCheck={false}
        aria-describedby={hint && `${id}-hint`}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      {hint && (
        <span id={`${id}-hint`} className="small muted">
          {hint}
        </span>
      )}
    </div>
  );
}

export function PasswordField({
  label,
  value,
  onChange,
  isNew,
}: FieldProps & { isNew?: boolean }): ReactNode {
  const { entry } = useWords().account;
  const [isShown, setShown] = useState(false);
  const id = useId();
  return (
    <div className="field">
      <label className="label" htmlFor={id}>
        {label}
      </label>
      <div className="password-field">
        <input
          id={id}
          required
          type={isShown ? "text" : "password"}
          minLength={isNew ? 10 : undefined}
          autoComplete={isNew ? "new-password" : "current-password"}
          autoCapitalize="none"
          spellCheck={false}
          aria-describedby={isNew ? `${id}-hint` : undefined}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
        <button
          type="button"
          className="icon-button"
          aria-label={entry.show}
          aria-pressed={isShown}
          onClick={() => setShown(!isShown)}
        >
          {isShown ? <EyeOff /> : <Eye />}
        </button>
      </div>
      {isNew && (
        <span id={`${id}-hint`} className="small muted">
          {entry.passwordHint}
        </span>
      )}
    </div>
  );
}

interface FormProps {
  submit: string;
  primary?: boolean;
  work: () => Promise<unknown>;
  /** What to say once the work is done. */
  done?: string;
  refusals?: Refusals;
  children: ReactNode;
}

export function ActionForm({ submit, primary, work, done, refusals, children }: FormProps): ReactNode {
  const action = useAction();
  const [isDone, setDone] = useState(false);
  return (
    <form
      className="stack"
      onChange={() => setDone(false)}
      onSubmit={(event) => {
        event.preventDefault();
        setDone(false);
        action.run(() => work().then(() => setDone(true)));
      }}
    >
      {children}
      <Failure error={action.error} refusals={refusals} />
      <div className={primary ? "stack" : "row"}>
        <button className={primary ? "button primary large" : "button"} aria-busy={action.busy}>
          {submit}
        </button>
        {done && (
          <span className="small muted" role="status">
            {isDone && done}
          </span>
        )}
      </div>
    </form>
  );
}

interface ButtonProps {
  className?: string;
  work: () => Promise<unknown>;
  children: ReactNode;
}

export function ActionButton({ className = "button", work, children }: ButtonProps): ReactNode {
  const action = useAction();
  return (
    <>
      <button type="button" className={className} aria-busy={action.busy} onClick={() => action.run(work)}>
        {children}
      </button>
      <Failure error={action.error} />
    </>
  );
}
