import { Gavel, GraduationCap, MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";

import { useInstall } from "../api/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { useWords } from "../words";
import type { Options } from "./options";

interface Props {
  options: Options;
  change: (change: Partial<Options>) => void;
}

const ICONS = { tell: <MessageSquareText />, trial: <Gavel />, teach: <GraduationCap /> };

export function Ways({ options, change }: Props): ReactNode {
  const { intake } = useWords();
  return (
    <Choice
      quiet
      look="cards"
      legend={intake.way}
      value={options.way}
      onChange={(way) => change({ way })}
      options={(["tell", "trial", "teach"] as const).map((value) => ({
        value,
        icon: ICONS[value],
        ...intake.ways[value],
      }))}
    />
  );
}

export function OptionsPanel({ options, change }: Props): ReactNode {
  const { intake, court } = useWords();
  const library = useInstall()?.library ?? false;
  const inForce = [intake.depths[options.depth], options.libraryOnly && library && intake.libraryOnly];
  return (
    <details className="disclosure">
      <summary>
        {intake.options} <span className="muted">{inForce.filter(Boolean).join(" · ")}</span>
      </summary>
      <div className="options">
        <div>
          <Choice
            legend={intake.depth}
            value={options.depth}
            onChange={(depth) => change({ depth })}
            options={optionsOf(intake.depths)}
          />
          <p className="small muted">{intake.depthHints[options.depth]}</p>
        </div>
        <Choice
          legend={intake.language}
          value={options.language}
          onChange={(language) => change({ language })}
          options={optionsOf(intake.languages)}
        />
        {(["prosecution", "defence"] as const).map((side) => (
          <Choice
            key={side}
            legend={intake.manner(court.sides[side])}
            value={options[side]}
            onChange={(personality) => change({ [side]: personality })}
            options={optionsOf(intake.personalities)}
          />
        ))}
        <p className="small muted">{intake.mannerHint}</p>
        <label className="tick">
          <input
            type="checkbox"
            disabled={!library}
            checked={library && options.libraryOnly}
            onChange={(event) => change({ libraryOnly: event.target.checked })}
          />
          <span>
            {intake.libraryOnly}
            <span className="small muted block">{library ? intake.libraryHint : intake.noLibrary}</span>
          </span>
        </label>
      </div>
    </details>
  );
}
