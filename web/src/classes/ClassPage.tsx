import "./classes.css";

import type { ReactNode } from "react";
import { Link } from "wouter";

import { ApiError, isGone } from "../api/client";
import { useTitle } from "../lib/hooks";
import { Notice } from "../ui/Notice";
import { Interlude, Pending } from "../ui/States";
import { useWords } from "../words";
import { useClass, useTrial } from "./api";
import { Desk } from "./Desk";
import { Projector } from "./Projector";
import { Seat } from "./Seat";

function isShutOut(error: unknown): boolean {
  return isGone(error) || (error instanceof ApiError && ["UNAUTHORIZED", "FORBIDDEN"].includes(error.code));
}

/** A class: the teacher's desk or projector, or a pupil's seat. */
export default function ClassPage({ id, view }: { id: string; view?: string }): ReactNode {
  const { classes } = useWords();
  const { data: group, error, mutate } = useClass(id);
  const now = useTrial(id);
  useTitle(group?.name ?? classes.title);
  if (isShutOut(error) || isShutOut(now.error))
    return (
      <Interlude title={classes.outside.title}>
        <p className="muted">{classes.outside.text}</p>
        <div className="row">
          <Link href="/join" className="button primary">
            {classes.join.title}
          </Link>
          <Link href={`/sign-in?next=/classes/${id}`} className="button">
            {classes.outside.signIn}
          </Link>
        </div>
      </Interlude>
    );
  if (!group || !now.data)
    return <Pending error={error ?? now.error} retry={() => Promise.all([mutate(), now.mutate()])} />;

  const { register } = group;
  const lesson = { group, trial: now.data.trial, setTrial: now.mutate, reload: () => mutate() };
  return (
    <>
      {!!now.error && (
        <div className="class-lost">
          <Notice tone="caution" role="status">
            {classes.reconnecting}
          </Notice>
        </div>
      )}
      {!register ? (
        <Seat {...lesson} />
      ) : view === "projector" ? (
        <Projector {...lesson} register={register} />
      ) : (
        <Desk {...lesson} register={register} />
      )}
    </>
  );
}
