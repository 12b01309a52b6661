// Who is signed in. The cookie is hidden from scripts, so the server is asked.
import useSWR, { mutate } from "swr";

import { api } from "../api";
import { isGone } from "../api/client";
import { drop, forgetStarted, keepToken, started } from "../case/recents";
import { accounts, type Me, type Person, type Role } from "./api";

export type { Person, Role };

const KEY = "me";
/** The most cases that one request takes. */
const MOST_CLAIMED = 200;

interface Knowledge {
  me: Me | undefined;
  /** Null for a visitor, and undefined until the server has answered. */
  person: Person | null | undefined;
  isLoading: boolean;
  error: unknown;
  reload: () => Promise<unknown>;
}

export function useMe(): Knowledge {
  // Another tab may have signed in or out.
  const answer = useSWR<Me, unknown>(KEY, accounts.me, { revalidateOnFocus: true });
  const { data: me, isLoading, error } = answer;
  return { me, person: me?.person, isLoading, error, reload: () => answer.mutate() };
}

export function hasRole(person: Person | null | undefined, role: Role): boolean {
  if (person?.kind !== "member" || person.is_banned) return false;
  return role === "member" || person.roles.includes(role) || person.roles.includes("admin");
}

/** Whether whoever is signed in published this report. */
export function usePublishedByMe(report: string): boolean {
  const { person } = useMe();
  const { data } = useSWR(person?.is_banned === false ? ["own reports", person.id] : null, accounts.reports);
  return data?.some(({ id }) => id === report) ?? false;
}

/** Shows the server the cases that were started here, and says whether it took them. */
function claimStarted(): Promise<boolean> {
  const ids = started().slice(0, MOST_CLAIMED);
  if (ids.length === 0) return Promise.resolve(false);
  return accounts.claim(ids).then(
    () => true,
    () => false,
  );
}

async function becomePlayer(): Promise<Person> {
  const { person } = await accounts.becomeGuest();
  // A claim that they checked as a visitor is not new to them.
  if (person.kind === "guest") await claimStarted();
  await mutate(KEY);
  return person;
}

let becoming: Promise<Person> | undefined;

/** Whoever is signed in, or else a new guest. Calls that overlap make one guest. */
export function ensurePlayer(): Promise<Person> {
  becoming ??= becomePlayer().finally(() => (becoming = undefined));
  return becoming;
}

/** Forgets all that was fetched for whoever was signed in before. */
export async function refreshMe(): Promise<void> {
  void mutate((key) => key !== KEY && key !== "install", undefined);
  await Promise.all([mutate(KEY, accounts.me(), { revalidate: false }), mutate("install")]);
}

/** What follows every sign-in: the cases that were started in this browser join the account. */
export async function arrive(): Promise<void> {
  // Where this fails the cases stay with the browser, and the sign-in holds.
  if (await claimStarted()) forgetStarted();
  await refreshMe();
}

/** Only this browser knows which cases are a guest's, so deleting their data starts here. */
export async function deleteStarted(): Promise<void> {
  for (const id of started()) {
    await api.forget(id).catch((error: unknown) => {
      if (!isGone(error)) throw error;
    });
    drop([id]);
  }
}

/** Leaves nothing in the browser with which its next user could act for this one. */
export async function signOut(): Promise<void> {
  const reports = await accounts.reports().catch(() => []);
  await api.signOut();
  for (const { id } of reports) keepToken(id, undefined);
  location.assign("/");
}
