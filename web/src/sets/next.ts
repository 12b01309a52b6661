import type { SetCase, SetView } from "./api";

export function pathOf(set: string, which?: string): string {
  return which ? `/sets/${set}/cases/${which}` : `/sets/${set}`;
}

/** The case that wants a call next: the first after `current` if there is one, and else the first of all. */
export function nextCase({ cases }: Pick<SetView, "cases">, current?: string): SetCase | undefined {
  const after = cases.findIndex(({ id }) => id === current) + 1;
  const order = [...cases.slice(after), ...cases.slice(0, after)];
  return order.find(({ stage }) => stage === "guess" || stage === "predict");
}
