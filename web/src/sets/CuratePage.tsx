import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import { hasRole, useMe } from "../account/me";
import { Require } from "../account/Require";
import { useAction, useTitle } from "../lib/hooks";
import { Choice } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { sets, useHub } from "./api";
import { DraftPage } from "./DraftPage";
import { SetCards } from "./Marks";

type Kind = "weekly" | "themed" | "class";

function NewSet(): ReactNode {
  const { curate, kinds } = useWords().sets;
  const { person } = useMe();
  const allowed = (["weekly", "themed", "class"] as const).filter((kind) =>
    hasRole(person, kind === "class" ? "teacher" : "reviewer"),
  );
  const [kind, setKind] = useState<Kind>(allowed[0] ?? "class");
  const [title, setTitle] = useState("");
  const [, navigate] = useLocation();
  const action = useAction();
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(async () => navigate(`/curate/${(await sets.begin({ kind, title })).summary.id}`));
      }}
    >
      <h2>{curate.newSet}</h2>
      {allowed.length > 1 && (
        <Choice
          look="cards"
          legend={curate.kind}
          value={kind}
          onChange={setKind}
          options={allowed.map((value) => ({ value, label: kinds[value], hint: curate.kinds[value] }))}
        />
      )}
      <label className="field">
        <span className="label">{curate.name}</span>
        <input required dir="auto" value={title} onChange={(event) => setTitle(event.target.value)} />
      </label>
      <div className="row">
        <button className="button primary" aria-busy={action.busy}>
          <Plus />
          {curate.begin}
        </button>
      </div>
      <Failure error={action.error} />
    </form>
  );
}

function CuratePage(): ReactNode {
  const { curate } = useWords().sets;
  const { data: hub, error, mutate } = useHub();
  useTitle(curate.title);
  if (!hub) return <Pending error={error} retry={mutate} />;
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{curate.title}</h1>
        <p className="muted">{curate.lede}</p>
      </header>
      <NewSet />
      <section className="stack">
        <h2>{curate.own}</h2>
        {hub.own.length > 0 ? (
          <SetCards list={hub.own} base="/curate" />
        ) : (
          <p className="muted">{curate.none}</p>
        )}
      </section>
    </div>
  );
}

/** A curator's sets, or one of them. */
export function Curating({ id }: { id?: string }): ReactNode {
  const { person } = useMe();
  return (
    <Require role={hasRole(person, "reviewer") ? "reviewer" : "teacher"}>
      {id ? <DraftPage key={id} id={id} /> : <CuratePage />}
    </Require>
  );
}
