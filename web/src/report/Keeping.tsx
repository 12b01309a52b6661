// What the owner can do with a finished case.
import { Bookmark, BookmarkCheck, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import { api } from "../api";
import { useInstall } from "../api/hooks";
import { drop } from "../case/recents";
import { fromNow } from "../lib/format";
import { useAction, useNow } from "../lib/hooks";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { type KeptProps, Publishing } from "./Publishing";

export function DeleteCase({ id, onDeleted }: { id: string; onDeleted?: () => unknown }): ReactNode {
  const { share } = useWords();
  const [, navigate] = useLocation();
  async function forget(): Promise<void> {
    await api.forget(id);
    drop([id]);
    if (onDeleted) await onDeleted();
    else navigate("/cases", { replace: true });
  }
  return (
    <Confirm label={share.delete} icon={<Trash2 />} className="link quiet" work={forget}>
      <p>{share.deleteWarning}</p>
    </Confirm>
  );
}

function Saving({ kept, onChange }: KeptProps): ReactNode {
  const { share, cases, locale } = useWords();
  const action = useAction();
  const now = useNow(60_000);
  const allowed = useInstall()?.saving !== false || kept.saved;
  return (
    <>
      <div className="row">
        {allowed && (
          <button
            type="button"
            className="button"
            aria-busy={action.busy}
            onClick={() => action.run(() => api.change(kept.id, { saved: !kept.saved }).then(onChange))}
          >
            {kept.saved ? <BookmarkCheck /> : <Bookmark />}
            {kept.saved ? share.unsave : share.save}
          </button>
        )}
        <span className="small muted" role="status">
          {kept.expires_at
            ? cases.expires(fromNow(Date.parse(kept.expires_at) - now, locale))
            : cases.keptForGood}
        </span>
      </div>
      <Failure error={action.error} />
    </>
  );
}

function NoteForm({ kept, onChange }: KeptProps): ReactNode {
  const { note: words } = useWords().share;
  const action = useAction();
  const stored = kept.editor_note ?? "";
  const [note, setNote] = useState(stored);
  return (
    <details className="disclosure">
      <summary>{stored ? words.edit : words.add}</summary>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(() => api.change(kept.id, { editor_note: note.trim() }).then(onChange));
        }}
      >
        <label className="field">
          <span className="small muted">{words.hint}</span>
          <textarea rows={3} dir="auto" value={note} onChange={(event) => setNote(event.target.value)} />
        </label>
        <div className="row">
          <button className="button" aria-busy={action.busy}>
            {words.save}
          </button>
          <span className="small muted" role="status">
            {stored && stored === note.trim() && words.saved}
          </span>
        </div>
        <Failure error={action.error} />
      </form>
    </details>
  );
}

export function Keeping({ children, ...props }: KeptProps & { children: ReactNode }): ReactNode {
  const { share } = useWords();
  return (
    <section className="card stack ruled">
      <h2>{share.title}</h2>
      <Saving {...props} />
      <NoteForm {...props} />
      <Publishing {...props} />
      {children}
      <div>
        <DeleteCase id={props.kept.id} />
      </div>
    </section>
  );
}
