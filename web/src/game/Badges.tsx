import { Flame, GraduationCap, Hand, type LucideIcon, Megaphone, Users } from "lucide-react";
import type { ReactNode } from "react";

import { day } from "../lib/format";
import { useWords } from "../words";
import type { Badge, BadgeProgress } from "./api";

const ICONS: Record<Badge["kind"], LucideIcon> = {
  streak_5: Flame,
  streak_10: Flame,
  streak_25: Flame,
  mastery: GraduationCap,
  active_juror: Hand,
  fact_fighter: Megaphone,
  community_champion: Users,
};

interface Props {
  badge: Badge;
  isEarned: boolean;
  children?: ReactNode;
}

export function Medal({ badge: { kind, topic }, isEarned, children }: Props): ReactNode {
  const { game } = useWords();
  const Icon = ICONS[kind];
  return (
    <li className="medal" data-earned={isEarned}>
      <span className="medal-face">
        <Icon />
      </span>
      <div>
        <strong className="block">
          {game.badges.names[kind]}
          {topic && `: ${game.topics[topic]}`}
        </strong>
        {children}
      </div>
    </li>
  );
}

/** Every badge, the earned ones first. Of the masteries to come, only the nearest is shown. */
export function Badges({ badges }: { badges: BadgeProgress[] }): ReactNode {
  const { game, locale } = useWords();
  const open = badges.filter((badge) => !badge.earned_at);
  const [nearest] = open.filter((badge) => badge.topic).sort((a, b) => b.progress - a.progress);
  const shown = [
    ...badges.filter((badge) => badge.earned_at),
    ...open.filter((badge) => !badge.topic || badge === nearest),
  ];
  return (
    <section className="card stack">
      <h2>{game.badges.title}</h2>
      <ul className="medals">
        {shown.map((badge) => (
          <Medal key={`${badge.kind} ${badge.topic}`} badge={badge} isEarned={!!badge.earned_at}>
            <span className="block small muted">{game.badges.goals[badge.kind](badge.goal)}</span>
            <span className="block small">
              {badge.earned_at
                ? game.badges.earned(day(badge.earned_at, locale))
                : game.outOf(badge.progress, badge.goal)}
            </span>
          </Medal>
        ))}
      </ul>
    </section>
  );
}
