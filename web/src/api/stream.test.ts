import { expect, test } from "vitest";

import { receive, SILENCE } from "./stream";
import type { CaseEvent } from "./types";

function after(...messages: [number, object][]) {
  return messages.reduce((stream, [id, event]) => receive(stream, id, event as CaseEvent), SILENCE);
}

test("an event that comes again after a reconnection is kept once", () => {
  const { events } = after([1, { type: "accepted" }], [2, { type: "purged" }], [2, { type: "purged" }]);
  expect(events.map(({ type }) => type)).toEqual(["accepted", "purged"]);
});

test("an event of an unknown type keeps its place, so the next id is still right", () => {
  expect(after([1, { type: "accepted" }], [2, { type: "from_a_later_version" }]).events).toHaveLength(2);
});

test("the place in line and a speaker's words are no part of the record", () => {
  const stream = after(
    [1, { type: "accepted" }],
    [1, { type: "queued", place: 3 }],
    [1, { type: "words", side: "defence", text: "It is true." }],
    [1, { type: "words", side: "defence", text: "See [E1]." }],
  );
  expect(stream).toMatchObject({
    events: [{ type: "accepted" }],
    place: 3,
    drafts: { defence: "It is true. See [E1]." },
  });
});

test.each([
  [0, { type: "void", side: "defence" }],
  [1, { type: "argued", argument: { side: "defence" } }],
])("a draft goes, and the other side's stays, on event %d %j", (id, event) => {
  const { drafts } = after(
    [0, { type: "words", side: "defence", text: "It is" }],
    [0, { type: "words", side: "prosecution", text: "It is not" }],
    [id, event],
  );
  expect(drafts).toEqual({ prosecution: "It is not" });
});
