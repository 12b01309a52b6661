import { Flag } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useAction } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { accounts, type Complaint } from "./api";
import { ensurePlayer } from "./me";

type About = Pick<Complaint, "kind" | "subject">;

function Form({ kind, subject }: About): ReactNode {
  const { account, shell } = useWords();
  const words = account.complaint;
  const [reason, setReason] = useState<Complaint["reason"]>("abuse");
  const [note, setNote] = useState("");
  const [isSent, setSent] = useState(false);
  const action = useAction();
  async function send(): Promise<void> {
    await ensurePlayer();
    await accounts.complain({ kind, subject, reason, note });
    setSent(true);
  }
  return (
    <form method="dialog" className="stack">
      <p role="status">{isSent ? words.thanks : words.lede[kind]}</p>
      {!isSent && (
        <>
          <Choice
            legend={words.reason}
            value={reason}
            onChange={setReason}
            options={optionsOf(words.reasons)}
          />
          <label className="field">
            <span className="label">{words.note}</span>
            <textarea
              rows={3}
              maxLength={500}
              dir="auto"
              value={note}
              onChange={(event) => setNote(event.target.value)}
            />
          </label>
          <Failure error={action.error} />
        </>
      )}
      <div className="row">
        {!isSent && (
          <button
            type="button"
            className="button primary"
            aria-busy={action.busy}
            onClick={() => action.run(send)}
          >
            {words.send}
          </button>
        )}
        <button className="button">{isSent ? words.done : shell.cancel}</button>
      </div>
    </form>
  );
}

/** Lets anybody tell the admins of a published report or a name. */
export function ReportButton({ compact, ...about }: About & { compact?: boolean }): ReactNode {
  const label = useWords().account.complaint.open[about.kind];
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className={compact ? "icon-button" : "link quiet"}
        title={compact ? label : undefined}
        onClick={() => setOpen(true)}
      >
        <Flag />
        <span className={compact ? "offstage" : undefined}>{label}</span>
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Form {...about} />
        </Dialog>
      )}
    </>
  );
}
