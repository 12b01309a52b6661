import "./classes.css";

import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";

import { refreshMe, useMe } from "../account/me";
import { api } from "../api";
import { useAction, useTitle } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { classApi, useOwnClass } from "./api";

/** A school's tablet may still be signed in as the last pupil who held it. */
function AlreadyIn(): ReactNode {
  const { join } = useWords().classes;
  const own = useOwnClass();
  const action = useAction();
  return (
    <Notice title={join.already}>
      <div className="row">
        <Link href={own ? `/classes/${own.id}` : "/classes"}>{join.toMyClass}</Link>
        <button
          type="button"
          className="link"
          onClick={() => action.run(() => api.signOut().then(refreshMe))}
        >
          {join.notMe}
        </button>
      </div>
      <Failure error={action.error} />
    </Notice>
  );
}

/** Where a pupil joins by the class's code, or comes back by a return code. */
export default function JoinPage({ code: given = "" }: { code?: string }): ReactNode {
  const { join } = useWords().classes;
  const [path, navigate] = useLocation();
  const { person } = useMe();
  const [way, setWay] = useState<"first" | "back">("first");
  const [codes, setCodes] = useState({ first: given, back: "" });
  const [name, setName] = useState("");
  const action = useAction();
  const [tried, setTried] = useState(way);
  useTitle(join.title);

  async function enter(): Promise<void> {
    setTried(way);
    const joined = await (way === "first" ? classApi.join(codes.first, name) : classApi.rejoin(codes.back));
    await refreshMe();
    navigate(`/classes/${joined.class_id}`, { replace: true });
  }
  return (
    <div className="page class-join stack loose">
      <h1>{join.title}</h1>
      {person?.kind === "pupil" && !action.busy && <AlreadyIn />}
      {person?.kind === "guest" && way === "first" && (
        <Notice>
          {join.asGuest} <Link href={`/sign-up?next=${encodeURIComponent(path)}`}>{join.signUp}</Link>
        </Notice>
      )}
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(enter);
        }}
      >
        <Choice quiet legend={join.title} value={way} onChange={setWay} options={optionsOf(join.ways)} />
        {way === "back" && <p className="muted">{join.askTeacher}</p>}
        <label className="field">
          <span className="label">{join.codes[way]}</span>
          <input
            required
            className="class-code"
            autoCapitalize="characters"
            autoComplete="off"
            autoCorrect="off"
            spellCheck={false}
            value={codes[way]}
            onChange={(event) => setCodes({ ...codes, [way]: event.target.value })}
          />
        </label>
        {way === "first" && (
          <label className="field">
            <span className="label">{join.name}</span>
            <input
              required
              dir="auto"
              autoComplete="off"
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          </label>
        )}
        {tried === way && <Failure error={action.error} refusals={join.refusals[way]} />}
        <button className="button primary large" aria-busy={action.busy}>
          {join.go[way]}
        </button>
      </form>
      {way === "first" && <p className="small muted">{join.privacy}</p>}
    </div>
  );
}
