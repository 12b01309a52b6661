const en = {
  title: "My cases",
  lede: "This browser holds the keys to these cases. To open one elsewhere, take its address with you.",
  ledeOfMember: "These are yours on any device where you sign in.",
  hidden: "Hidden by an admin",
  saved: "Saved",
  recent: "Recent",
  report: "The court’s findings",
  inProgress: "The court is at work",
  untitled: "A case with no title yet",
  published: "Published",
  publications: "Published reports",
  online: "Online until you withdraw it",
  keptForGood: "Kept until you delete it",
  expires: (when: string): string => `Forgotten ${when}`,
  decided: (done: number, all: number): string => `${done} of ${all} claims heard`,
  statuses: {
    running: "In progress",
    awaiting_first_guess: "Waiting for your first guess",
    awaiting_intervention: "Waiting for you",
    awaiting_prediction: "Waiting for your call",
    failed: "Failed",
  },
  empty: {
    title: "No cases yet",
    text: "The cases that you open in this browser are listed here until they are forgotten.",
  },
  gone: {
    title: "This case is not here",
    text: "It has expired or was deleted, or the address is not complete.",
  },
  failed: {
    title: "The case could not be heard",
    text: "This is a failure, not a finding. It says nothing about the claim.",
  },
  lost: { title: "Connection lost.", text: "The case is safe. Trying again…" },
  queue: {
    title: (place: number): string => (place === 1 ? "You are next" : `You are number ${place} in line`),
    text: "The court is hearing other cases. Yours keeps its place if you leave this page.",
  },
};

const it: typeof en = {
  title: "I miei casi",
  lede: "Le chiavi di questi casi sono in questo browser. Per aprirne uno altrove, porta con te il suo indirizzo.",
  ledeOfMember: "Sono tuoi su ogni dispositivo da cui accedi.",
  hidden: "Nascosto da un admin",
  saved: "Salvati",
  recent: "Recenti",
  report: "Le conclusioni della corte",
  inProgress: "La corte è al lavoro",
  untitled: "Un caso ancora senza titolo",
  published: "Pubblicato",
  publications: "Rapporti pubblicati",
  online: "In rete finché non lo ritiri",
  keptForGood: "Conservato finché non lo elimini",
  expires: (when) => `Sarà dimenticato ${when}`,
  decided: (done, all) => `Esaminate: ${done} su ${all}`,
  statuses: {
    running: "In corso",
    awaiting_first_guess: "Aspetta la tua prima impressione",
    awaiting_intervention: "Aspetta te",
    awaiting_prediction: "Aspetta la tua previsione",
    failed: "Non riuscito",
  },
  empty: {
    title: "Ancora nessun caso",
    text: "I casi che apri in questo browser compaiono qui, finché non vengono dimenticati.",
  },
  gone: {
    title: "Questo caso non c’è",
    text: "È scaduto o è stato eliminato, oppure l’indirizzo è incompleto.",
  },
  failed: {
    title: "Il caso non si è potuto discutere",
    text: "È un guasto, non un verdetto. Non dice nulla sull’affermazione.",
  },
  lost: { title: "Connessione persa.", text: "Il caso è al sicuro. Nuovo tentativo in corso…" },
  queue: {
    title: (place) => (place === 1 ? "Il prossimo caso è il tuo" : `Sei il numero ${place} in coda`),
    text: "La corte sta discutendo altri casi. Il tuo tiene il posto anche se lasci questa pagina.",
  },
};

export const cases = { en, it };
