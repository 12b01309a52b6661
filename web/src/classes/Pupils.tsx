import { type ReactNode, useState } from "react";

import { fromNow } from "../lib/format";
import { useAction, useNow } from "../lib/hooks";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { classApi, type Pupil, type ReturnCode } from "./api";
import { Rename } from "./NameForm";

interface Props {
  id: string;
  reload: () => Promise<unknown>;
}

function Returning({
  name,
  given,
  onClose,
}: {
  name: string;
  given: ReturnCode;
  onClose: () => void;
}): ReactNode {
  const { classes, locale } = useWords();
  const left = Date.parse(given.expires_at) - useNow(30_000);
  return (
    <Dialog title={classes.pupils.returnFor(name)} onClose={onClose}>
      <p className="class-code centred">{given.code}</p>
      <p>{classes.pupils.returnText(classes.join.ways.back, fromNow(left, locale))}</p>
    </Dialog>
  );
}

function Row({ id, pupil, reload }: Props & { pupil: Pupil }): ReactNode {
  const { pupils } = useWords().classes;
  const [given, give] = useState<ReturnCode>();
  const action = useAction();
  return (
    <li>
      <strong dir="auto">{pupil.name}</strong>
      <div className="row" role="group" aria-label={pupil.name}>
        {pupil.has_account ? (
          <span className="tag">{pupils.hasAccount}</span>
        ) : (
          <button
            type="button"
            className="link"
            onClick={() => action.run(() => classApi.returnCode(id, pupil.id).then(give))}
          >
            {pupils.letBack}
          </button>
        )}
        <Rename
          label={pupils.name}
          name={pupil.name}
          save={(name) => classApi.rename(id, pupil.id, name).then(reload)}
        />
        <Confirm
          label={pupils.remove}
          className="link quiet"
          work={() => classApi.remove(id, pupil.id).then(reload)}
        >
          <p>{pupils.removeWarning(pupil.name)}</p>
        </Confirm>
      </div>
      <Failure error={action.error} />
      {given && <Returning name={pupil.name} given={given} onClose={() => give(undefined)} />}
    </li>
  );
}

export function Pupils({ pupils, ...props }: Props & { pupils: Pupil[] }): ReactNode {
  const { classes } = useWords();
  return (
    <section className="card stack">
      <h2>{classes.pupilCount(pupils.length)}</h2>
      {pupils.length === 0 ? (
        <p className="muted">{classes.pupils.none}</p>
      ) : (
        <ul className="class-list">
          {pupils.map((pupil) => (
            <Row key={pupil.id} pupil={pupil} {...props} />
          ))}
        </ul>
      )}
    </section>
  );
}
