import { ChevronDown, CircleUser } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import { Link, useLocation } from "wouter";

import { hasRole, useMe } from "../account/me";
import { wayIn } from "../account/next";
import { useInstall } from "../api/hooks";
import { useWords } from "../words";

/** A path, its name, and whether it is on offer. */
type Place = [string, string, boolean];

function isWithin(path: string, href: string): boolean {
  return path === href || path.startsWith(`${href}/`);
}

function Links({ places, onFollow }: { places: Place[]; onFollow?: () => void }): ReactNode {
  const [path] = useLocation();
  return places.map(
    ([href, name, isOffered]) =>
      isOffered && (
        <Link
          key={href}
          href={href}
          aria-current={isWithin(path, href) ? "page" : undefined}
          onClick={onFollow}
        >
          {name}
        </Link>
      ),
  );
}

/** Four places in a row that fits a phone, and the others in a menu. */
export function Navigation(): ReactNode {
  const { shell, stakes } = useWords();
  const { nav } = shell;
  const [path] = useLocation();
  const { person } = useMe();
  const isPublic = !useInstall()?.classroom;
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const main: Place[] = [
    ["/", nav.check, true],
    ["/play", nav.play, true],
    ["/kit", nav.kit, true],
    ["/cases", nav.cases, true],
  ];
  const isReviewer = hasRole(person, "reviewer");
  const groups: [string, Place[]][] = [
    [
      nav.game,
      [
        ["/dashboard", nav.dashboard, true],
        ["/leaderboard", nav.leaderboard, isPublic],
        ["/classes", nav.classes, true],
      ],
    ],
    [
      nav.court,
      [
        ["/record", nav.record, isPublic],
        ["/challenges", stakes.places.challenges, isPublic],
        ["/markets", stakes.places.markets, isPublic],
      ],
    ],
    [
      nav.duties,
      [
        ["/curate", nav.curate, isReviewer || hasRole(person, "teacher")],
        ["/reviews", nav.reviews, isReviewer && isPublic],
        ["/admin", nav.admin, hasRole(person, "admin")],
      ],
    ],
  ];
  const isInMenu = groups.some(([, places]) => places.some(([href]) => isWithin(path, href)));
  return (
    <nav aria-label={nav.label}>
      <Links places={main} />
      <button type="button" className="more" popoverTarget={id} data-current={isInMenu || undefined}>
        {nav.more}
        <ChevronDown />
      </button>
      <div id={id} ref={menu} popover="auto" className="menu wood">
        {groups.map(
          ([title, places]) =>
            places.some(([, , isOffered]) => isOffered) && (
              <div key={title} role="group" aria-label={title}>
                <span className="label" aria-hidden="true">
                  {title}
                </span>
                <Links places={places} onFollow={() => menu.current?.hidePopover()} />
              </div>
            ),
        )}
      </div>
    </nav>
  );
}

/** Leads a visitor to the way in, and anybody else to their account. */
export function AccountLink(): ReactNode {
  const { account } = useWords();
  const [path] = useLocation();
  const { person, isLoading } = useMe();
  if (isLoading) return <span className="who" />;
  return (
    <Link href={person ? "/account" : wayIn("sign-in", path)} className="who">
      <CircleUser />
      {person && <span className="offstage">{account.title}: </span>}
      <span dir="auto">{person ? (person.name ?? account.kinds[person.kind]) : account.entry.signIn}</span>
    </Link>
  );
}
