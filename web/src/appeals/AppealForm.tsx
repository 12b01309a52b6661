import { type ReactNode, useState } from "react";

import { ensurePlayer } from "../account/me";
import { useAction } from "../lib/hooks";
import { linksIn } from "../lib/text";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { appealsApi, type ReportAppeals } from "./api";
import { TextArea } from "./parts";

interface Props {
  report: string;
  claim: string;
  limits: ReportAppeals;
  onMade: () => Promise<unknown>;
}

/** The button that opens the form of an appeal. What was typed outlasts a closed dialog. */
export function AppealButton({ report, claim, limits, onMade }: Props): ReactNode {
  const words = useWords().appeals.form;
  const [isOpen, setOpen] = useState(false);
  const [links, setLinks] = useState("");
  const [text, setText] = useState("");
  const action = useAction();
  async function send(): Promise<void> {
    await ensurePlayer();
    await appealsApi.make(report, { claim_id: claim, links: linksIn(links), text });
    await onMade();
    setOpen(false);
    setLinks("");
    setText("");
  }
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        {words.open}
      </button>
      {isOpen && (
        <Dialog title={words.open} onClose={() => setOpen(false)}>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              action.run(send);
            }}
          >
            <p>{limits.max_links > 0 ? words.lede : words.offline}</p>
            {limits.max_links > 0 && (
              <TextArea
                label={words.links}
                hint={words.linksHint(limits.max_links)}
                rows={3}
                value={links}
                onChange={setLinks}
              />
            )}
            <TextArea label={words.text} hint={words.textHint} rows={4} value={text} onChange={setText} />
            <Failure error={action.error} />
            <div>
              <button className="button primary" disabled={!(links + text).trim()} aria-busy={action.busy}>
                {words.send}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
