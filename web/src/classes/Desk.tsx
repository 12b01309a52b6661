// The teacher's own view of a class. It shows names and results, so it is not for the projector.
import { Presentation } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";

import { useAction } from "../lib/hooks";
import { useAssignableSets } from "../sets/api";
import { Confirm } from "../ui/Confirm";
import { CopyButton } from "../ui/CopyButton";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { classApi, type Lesson, type Register } from "./api";
import { Invitation } from "./Invitation";
import { Rename } from "./NameForm";
import { Pupils } from "./Pupils";
import { Results } from "./Results";

function Assignments({ group: { id, sets }, reload }: Lesson): ReactNode {
  const words = useWords().classes.sets;
  const offered = useAssignableSets();
  const [chosen, choose] = useState("");
  const action = useAction();
  const open = offered.data?.filter((set) => !sets.some((given) => given.id === set.id)) ?? [];
  const next = open.find((set) => set.id === chosen) ?? open[0];
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      {sets.length === 0 ? (
        <p className="muted">{words.noneGiven}</p>
      ) : (
        <ul className="class-list">
          {sets.map((set) => (
            <li key={set.id}>
              {set.title ? <Link href={`/sets/${set.id}`}>{set.title}</Link> : <span>{words.withdrawn}</span>}
              <button
                type="button"
                className="link quiet"
                onClick={() => action.run(() => classApi.unassign(id, set.id).then(reload))}
              >
                {words.takeBack}
              </button>
            </li>
          ))}
        </ul>
      )}
      {next && (
        <form
          className="class-form"
          onSubmit={(event) => {
            event.preventDefault();
            action.run(() => classApi.assign(id, next.id).then(reload));
          }}
        >
          <label className="field">
            <span className="label">{words.set}</span>
            <select value={next.id} onChange={(event) => choose(event.target.value)}>
              {open.map((set) => (
                <option key={set.id} value={set.id}>
                  {set.title}
                </option>
              ))}
            </select>
          </label>
          <button className="button" aria-busy={action.busy}>
            {words.assign}
          </button>
        </form>
      )}
      <Failure error={action.error ?? offered.error} />
      <Link href="/curate" className="small">
        {words.makeOwn}
      </Link>
    </section>
  );
}

export function Desk(props: Lesson & { register: Register }): ReactNode {
  const { group, register, trial, reload } = props;
  const { id, name } = group;
  const { classes } = useWords();
  const [, navigate] = useLocation();
  const action = useAction();
  return (
    <div className="page narrow stack loose">
      <header className="row spread">
        <div className="row">
          <h1 dir="auto">{name}</h1>
          <Rename
            label={classes.className}
            name={name}
            save={(name) => classApi.change(id, { name }).then(reload)}
          />
        </div>
        <Link href={`/classes/${id}/projector`} className="button primary">
          <Presentation />
          {trial ? classes.backToTrial : classes.project}
        </Link>
      </header>
      <section className="card stack">
        <h2>{classes.invite.title}</h2>
        <Invitation id={id} register={register} />
        <div className="row">
          {register.join_url && register.is_open && (
            <CopyButton text={register.join_url} label={classes.invite.copy} />
          )}
          <Confirm label={classes.invite.renew} work={() => classApi.renew(id).then(reload)}>
            <p>{classes.invite.renewWarning}</p>
          </Confirm>
          <button
            type="button"
            className="button"
            aria-busy={action.busy}
            onClick={() => action.run(() => classApi.change(id, { is_open: !register.is_open }).then(reload))}
          >
            {register.is_open ? classes.invite.close : classes.invite.open}
          </button>
        </div>
        <Failure error={action.error} />
      </section>
      <Assignments {...props} />
      <Results group={group} />
      <Pupils id={id} pupils={register.pupils} reload={reload} />
      <div>
        <Confirm
          label={classes.dissolve}
          className="link quiet"
          work={() => classApi.dissolve(id).then(() => navigate("/classes"))}
        >
          <p>{classes.dissolveWarning}</p>
        </Confirm>
      </div>
    </div>
  );
}
