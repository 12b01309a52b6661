import { type ReactNode, useId } from "react";

import { useWords } from "../words";
import { type AmountFault, type Limits } from "./amounts";
import type { Currency } from "./api";
import { useFigures } from "./figures";

interface Props {
  label: string;
  hint: string;
  /** What is wrong with it, once that should be said. */
  fault?: string | false;
  value: string;
  onChange: (value: string) => void;
  /** Makes it a text area. */
  rows?: number;
  maxLength?: number;
}

/** A labelled field with a hint: a line for an amount, or several for a text. */
export function Field({ label, hint, fault, value, onChange, rows, maxLength }: Props): ReactNode {
  const id = useId();
  const shared = {
    id,
    value,
    maxLength,
    "aria-invalid": !!fault,
    "aria-describedby": `${id}-hint`,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div className="field stake-field">
      <label className="label" htmlFor={id}>
        {label}
      </label>
      {rows ? (
        <textarea {...shared} rows={rows} dir="auto" />
      ) : (
        <input {...shared} inputMode="decimal" autoComplete="off" />
      )}
      <p id={`${id}-hint`} className="small muted">
        {hint}
        <strong className="block" role="alert">
          {fault}
        </strong>
      </p>
    </div>
  );
}

interface AmountProps extends Pick<Props, "label" | "value" | "onChange"> {
  limits: Limits;
  currency?: Currency;
  read: number | AmountFault;
  /** Whether the form has been sent, so that an empty field is a fault too. */
  isTried: boolean;
}

export function AmountField({ limits, currency, read, isTried, ...field }: AmountProps): ReactNode {
  const { amount } = useWords().stakes;
  const { money } = useFigures();
  const [least, most] = [money(limits.least, currency), money(limits.most, currency)];
  const faults = {
    ...amount.faults,
    decimals: amount.decimals(limits.decimals),
    low: amount.low(least),
    high: amount.high(most),
  };
  const held = limits.balance == null ? "" : ` ${amount.held(money(limits.balance, currency))}`;
  // A zero may be the start of 0.5.
  const isUnfinished = read === "missing" || /^0?[.,]?0*$/.test(field.value);
  return (
    <Field
      {...field}
      hint={amount.range(least, most) + held}
      fault={typeof read === "string" && (isTried || !isUnfinished) && faults[read]}
    />
  );
}
