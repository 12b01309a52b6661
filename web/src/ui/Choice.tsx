import { type ReactNode, useId } from "react";

interface Props<T extends string> {
  legend: string;
  /** Whether the legend is for screen readers only. */
  quiet?: boolean;
  look?: "segments" | "cards";
  value: T | undefined;
  onChange: (value: T) => void;
  options: { value: T; label: string; hint?: string; icon?: ReactNode }[];
}

/** A group of radio buttons. */
export function Choice<T extends string>(props: Props<T>): ReactNode {
  const { legend, quiet, look = "segments", value, onChange, options } = props;
  const name = useId();
  return (
    <fieldset className={`choice choice-${look}`}>
      <legend className={quiet ? "offstage" : "label"}>{legend}</legend>
      <div className="choice-options">
        {options.map((option) => (
          <label key={option.value} data-value={option.value}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.icon}
            <span className="choice-name">{option.label}</span>
            {option.hint && <span className="choice-hint">{option.hint}</span>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The options for a catalogue of labels, in its order. */
export function optionsOf<T extends string>(labels: Record<T, string>): { value: T; label: string }[] {
  return (Object.keys(labels) as T[]).map((value) => ({ value, label: labels[value] }));
}
