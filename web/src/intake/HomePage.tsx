import { Quote, ShieldCheck, Vote } from "lucide-react";
import type { ReactNode } from "react";
import { Redirect } from "wouter";

import { ApiError } from "../api/client";
import { ImpactCounter } from "../game/ImpactCounter";
import { useTitle } from "../lib/hooks";
import { Scales } from "../ui/Scales";
import { useWords } from "../words";
import { Box } from "./Box";

export function HomePage(): ReactNode {
  const { intake } = useWords();
  useTitle(intake.title);
  // The server sends what a phone shared here, as a reading or as an error.
  const shared = new URLSearchParams(location.hash.slice(1));
  const [reading, shareError] = [shared.get("reading"), shared.get("share_error")];
  if (reading) return <Redirect replace to={`/review/${encodeURIComponent(reading)}`} />;
  const promises = [
    [Quote, intake.promises.quotations],
    [Vote, intake.promises.jury],
    [ShieldCheck, intake.promises.privacy],
  ] as const;
  return (
    <>
      <div className="hero wood panelled">
        <Scales lean={43} />
        <h1>{intake.headline}</h1>
        <p>{intake.lede}</p>
      </div>
      <div className="page narrow home">
        <Box failure={shareError ? new ApiError(shareError, intake.shareFailed) : undefined} />
      </div>
      <ImpactCounter />
      <div className="page promises">
        {promises.map(([Icon, { title, text }]) => (
          <section key={title}>
            <Icon />
            <h2>{title}</h2>
            <p className="muted">{text}</p>
          </section>
        ))}
      </div>
    </>
  );
}
