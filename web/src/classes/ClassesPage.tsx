import "./classes.css";

import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

import { hasRole, useMe } from "../account/me";
import { useTitle } from "../lib/hooks";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { classApi, useClasses } from "./api";
import { NameForm } from "./NameForm";

/** The classes that somebody teaches or has joined. */
export default function ClassesPage(): ReactNode {
  const { classes } = useWords();
  const [, navigate] = useLocation();
  const { person, isLoading } = useMe();
  const { data, error, mutate, isLoading: isListing } = useClasses();
  useTitle(classes.title);
  if (isLoading || isListing || (error && !data)) return <Pending error={error} retry={mutate} />;
  const teaches = hasRole(person, "teacher");
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{classes.title}</h1>
        <p className="muted">{teaches ? classes.lede.teacher : classes.lede.pupil}</p>
      </header>
      {data?.classes.length ? (
        <ul className="card class-list">
          {data.classes.map(({ id, name, pupils, is_teacher }) => (
            <li key={id}>
              <Link href={`/classes/${id}`} className="prose" dir="auto">
                {name}
              </Link>
              <span className="small muted">
                {is_teacher ? classes.pupilCount(pupils) : classes.youAttend}
              </span>
            </li>
          ))}
        </ul>
      ) : (
        <p className="board-empty muted">{classes.none}</p>
      )}
      {teaches && (
        <section className="card stack">
          <h2>{classes.make.title}</h2>
          <NameForm
            label={classes.className}
            go={classes.make.go}
            save={async (name) => navigate(`/classes/${(await classApi.make(name)).id}`)}
          />
        </section>
      )}
      <div className="row">
        <Link href="/join" className={teaches ? "button" : "button primary"}>
          {classes.join.title}
        </Link>
      </div>
      {!teaches && <p className="small muted">{classes.toTeach}</p>}
    </div>
  );
}
