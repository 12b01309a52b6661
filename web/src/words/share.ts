const en = {
  title: "Keep it or share it",
  passOn: "Pass it on",
  save: "Save privately",
  unsave: "Stop saving",
  delete: "Delete this case",
  deleteWarning:
    "The case is erased from the server at once, and any published report of it is withdrawn. This cannot be undone.",
  note: {
    title: "Editor’s note",
    whose: "Written by the person who brought this case. It is no part of the court’s finding.",
    add: "Add an editor’s note",
    edit: "Change your editor’s note",
    hint: "Your note is shown as yours beside the verdict, in downloads and on the published page.",
    save: "Save the note",
    saved: "The note is saved.",
  },
  download: "Download",
  table: "Download the table as CSV",
  formats: {
    png: "Card",
    pdf: "PDF",
    html: "HTML",
    md: "Markdown",
    csv: "CSV",
    claimreview: "ClaimReview",
    case: "Case file",
  },
  caseFile:
    "The case file adds the cited sources and is signed. Anyone can check it offline with “assize audit”.",
  isPrivate: "Not published",
  isPublished: "Published",
  publish: "Publish",
  publishWarning:
    "Anyone with the link will see the submitted text, the verdict, the quotations, your note, and the trial with your part in it. It stays online until you withdraw it.",
  publishedReport: "A published report",
  openPublished: "Open the published page",
  loopback:
    "There is no link to share, because Assize knows no address of its own that other devices could open. Send a download instead.",
  copyLink: "Copy the link",
  send: "Share",
  withdraw: "Withdraw the report",
  withdrawWarning:
    "The link will stop working for everyone. Copies that people have downloaded stay with them.",
  token: "The token given on publishing",
  tokenHint: "Keep this token. It withdraws the report from its own page, even after the case is forgotten.",
  copyToken: "Copy the token",
  replay: "Replay the trial",
  gone: { title: "This report is not here", text: "It has been withdrawn, or the link is not complete." },
};

const it: typeof en = {
  title: "Conserva o condividi",
  passOn: "Fallo girare",
  save: "Salva in privato",
  unsave: "Non conservare più",
  delete: "Elimina questo caso",
  deleteWarning:
    "Il caso viene cancellato subito dal server, e l’eventuale rapporto pubblicato viene ritirato. Non si può annullare.",
  note: {
    title: "Nota del redattore",
    whose: "Scritta da chi ha aperto il caso. Non fa parte della decisione della corte.",
    add: "Aggiungi una nota del redattore",
    edit: "Modifica la tua nota",
    hint: "La nota compare come tua accanto al verdetto, nei file scaricati e nella pagina pubblicata.",
    save: "Salva la nota",
    saved: "La nota è salvata.",
  },
  download: "Scarica",
  table: "Scarica la tabella in CSV",
  formats: {
    png: "Scheda",
    pdf: "PDF",
    html: "HTML",
    md: "Markdown",
    csv: "CSV",
    claimreview: "ClaimReview",
    case: "Fascicolo",
  },
  caseFile:
    "Il fascicolo include le fonti citate ed è firmato. Chiunque può controllarlo senza rete con «assize audit».",
  isPrivate: "Non pubblicato",
  isPublished: "Pubblicato",
  publish: "Pubblica",
  publishWarning:
    "Chiunque abbia il link vedrà il testo inviato, il verdetto, le citazioni, la tua nota e il processo con i tuoi interventi. Resta in rete finché non lo ritiri.",
  publishedReport: "Un rapporto pubblicato",
  openPublished: "Apri la pagina pubblicata",
  loopback:
    "Non c’è un link da condividere: Assize non conosce un proprio indirizzo raggiungibile da altri dispositivi. Invia invece un file.",
  copyLink: "Copia il link",
  send: "Condividi",
  withdraw: "Ritira il rapporto",
  withdrawWarning: "Il link smetterà di funzionare per tutti. Le copie già scaricate restano a chi le ha.",
  token: "Il codice ricevuto alla pubblicazione",
  tokenHint:
    "Conserva questo codice. Permette di ritirare il rapporto dalla sua pagina, anche dopo che il caso è stato dimenticato.",
  copyToken: "Copia il codice",
  replay: "Rivedi il processo",
  gone: { title: "Questo rapporto non c’è", text: "È stato ritirato, oppure il link è incompleto." },
};

export const share = { en, it };
