import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";

import { api } from "../api";
import { useDraft } from "../intake/kitDraft";
import { useAction, useTitle } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { Checklist } from "./Checklist";

export function KitPage(): ReactNode {
  const { kit: words } = useWords();
  const [language] = useLanguage();
  const [draft, setDraft] = useDraft();
  const action = useAction();
  useTitle(words.title);
  if (draft.kit) return <Checklist draft={draft} kit={draft.kit} setDraft={setDraft} />;

  async function make(): Promise<void> {
    const text = draft.text.trim();
    const kit = await api.kit({
      claim_text: text,
      platform: draft.platform,
      user_confidence: draft.confidence,
      has_image: draft.image,
      language,
    });
    setDraft({ ...draft, text, kit, done: [] });
    scrollTo(0, 0);
  }

  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <form
        className="card stack loose"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(make);
        }}
      >
        <label className="field">
          <span className="label">{words.claim}</span>
          <textarea
            className="prose"
            required
            rows={4}
            dir="auto"
            value={draft.text}
            onChange={(event) => setDraft({ ...draft, text: event.target.value })}
          />
        </label>
        <Choice
          legend={words.platform}
          value={draft.platform}
          onChange={(platform) => setDraft({ ...draft, platform })}
          options={optionsOf(words.platforms)}
        />
        <div>
          <label className="field">
            <span className="label">
              {words.belief}{" "}
              <span className="count" aria-hidden="true">
                {draft.confidence}
              </span>
            </span>
            <input
              type="range"
              min={0}
              max={100}
              step={5}
              value={draft.confidence}
              onChange={(event) => setDraft({ ...draft, confidence: event.target.valueAsNumber })}
            />
          </label>
          <p className="row spread small muted">
            <span>{words.notAtAll}</span>
            <span>{words.completely}</span>
          </p>
        </div>
        <Failure error={action.error} />
        <button className="button primary large" aria-busy={action.busy}>
          {words.make}
          <ArrowRight />
        </button>
      </form>
    </div>
  );
}
