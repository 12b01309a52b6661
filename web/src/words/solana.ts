const en = {
  wallet: "Solana wallet",
  noWallet: "This browser has no Solana wallet. Install one, or open this page in your wallet’s own browser.",
  walletFaults: {
    declined: "The wallet did not go ahead.",
    otherAccount: "In your wallet, choose the account that is connected here:",
  },
  real: "This is real money.",
  worthless: (cluster: string): string => `This site uses ${cluster}, whose SOL is worth nothing.`,
  custody:
    "The site’s operator holds the treasury’s key, so you must trust them with your stake. SOL and play money never convert.",

  orWallet: "Or use a wallet",
  signIn: (wallet: string): string => `Sign in with ${wallet}`,
  signInHint:
    "You sign a message, which costs nothing. A new wallet gets a new account: if you have one already, sign in to it and connect the wallet there.",
  connect: (wallet: string): string => `Connect ${wallet}`,
  connectHint:
    "Connect a wallet to stake SOL and to sign in with it. You sign a message, which costs nothing. Transfers are public, so a stake shows whose wallet it is.",
  disconnect: "Disconnect the wallet",
  disconnectWarning:
    "You can no longer sign in with it, and its age no longer counts. If it is connected again, here or to another account, its age starts anew.",
  since: (day: string): string => `Its age counts from ${day}.`,
  undated: "Its age is being looked up.",

  dealings: "Transfers",
  noDealings: "There has been no transfer yet.",
  outcomes: {
    staked: "Stake on a challenge",
    returned: "Not accepted, so it goes back",
    too_small: "Not accepted, and too small to send back",
    funded: "Given to the treasury",
    paid: "Payout",
    withdrawn: "Withdrawn with the treasury’s key",
    no_effect: "Moved nothing",
  },
  reasons: {
    unknown_stake: "Its memo names no stake that was waiting.",
    wrong_sender: "It did not come from the challenger’s wallet.",
    wrong_amount: "It was not the exact stake.",
    repeated: "The stake had been sent already.",
    refused: "The challenge could no longer open.",
  },
  return: "Return",
  payout: "Payout",
  statuses: { waiting: "waiting", sent: "on its way", paid: "paid" },

  currency: "Stake in",
  goOn: "Go on to the transfer",
  ready: (fee: string): string =>
    `Your challenge meets the rules, and opens when your transfer is final. If by then it cannot open, the stake comes back, less the network’s fee of ${fee}.`,
  send: (sum: string, wallet: string): string => `Send ${sum} with ${wallet}`,
  sent: "Sent. Waiting for the transfer to be final.",
  sentHint: "That usually takes under a minute. The challenge opens even if you leave this page.",
  notArrived: "Nothing after two minutes?",
  notArrivedHint:
    "The network may have dropped the transfer. Send it again: if both arrive, the second comes back.",
  refused: "The challenge could no longer open, so your stake is being sent back.",
  title: "Send your stake",
  toWallet: "Follow it in your account",
  gone: {
    title: "There is no such stake",
    text: "A stake for which nothing is sent lapses. You can make the challenge again.",
  },
  byHand: {
    title: "Send it yourself",
    text: (sum: string, wallet: string): string =>
      `Send exactly ${sum} from ${wallet} to this address, with the memo below.`,
    copyAddress: "Copy the address",
    copyMemo: "Copy the memo",
  },

  books: {
    title: "On Solana",
    stopped: "Stakes and payouts are on hold.",
    short: (sum: string): string => `The treasury holds ${sum} less than it owes.`,
    ledger: "In the ledger",
    reserve: "Kept for rent and fees",
    unpaid: "Payouts not yet final",
    funding: "Only admins see these figures. To fund the treasury, send SOL with the memo assize:treasury.",
  },
};

const it: typeof en = {
  wallet: "Wallet Solana",
  noWallet:
    "Questo browser non ha un wallet Solana. Installane uno, oppure apri la pagina nel browser del tuo wallet.",
  walletFaults: {
    declined: "Il wallet non ha proceduto.",
    otherAccount: "Nel tuo wallet, scegli il conto collegato qui:",
  },
  real: "Questo è denaro vero.",
  worthless: (cluster) => `Questo sito usa ${cluster}, i cui SOL non valgono nulla.`,
  custody:
    "Chi gestisce il sito ha la chiave della cassa, quindi la tua posta è nelle sue mani. SOL e denaro finto non si convertono mai.",

  orWallet: "Oppure usa un wallet",
  signIn: (wallet) => `Accedi con ${wallet}`,
  signInHint:
    "Firmi un messaggio, senza alcun costo. Un wallet nuovo riceve un account nuovo: se ne hai già uno, accedi e collega lì il wallet.",
  connect: (wallet) => `Collega ${wallet}`,
  connectHint:
    "Collega un wallet per puntare SOL e per accedere. Firmi un messaggio, senza alcun costo. I trasferimenti sono pubblici, quindi una posta rivela di chi è il wallet.",
  disconnect: "Scollega il wallet",
  disconnectWarning:
    "Non potrai più usarlo per accedere, e la sua età non conterà più. Se viene ricollegato, a questo o a un altro account, la sua età riparte da zero.",
  since: (day) => `La sua età si conta da questa data: ${day}.`,
  undated: "La sua età è in corso di verifica.",

  dealings: "Trasferimenti",
  noDealings: "Non c’è ancora stato alcun trasferimento.",
  outcomes: {
    staked: "Posta su una contestazione",
    returned: "Non accettato, quindi torna indietro",
    too_small: "Non accettato, e troppo piccolo per essere restituito",
    funded: "Versato alla cassa",
    paid: "Pagamento",
    withdrawn: "Prelevato con la chiave della cassa",
    no_effect: "Non ha spostato nulla",
  },
  reasons: {
    unknown_stake: "Il suo memo non indica una posta in attesa.",
    wrong_sender: "Non veniva dal wallet di chi contesta.",
    wrong_amount: "Non era la posta esatta.",
    repeated: "La posta era già stata inviata.",
    refused: "La contestazione non poteva più aprirsi.",
  },
  return: "Restituzione",
  payout: "Pagamento",
  statuses: { waiting: "in attesa", sent: "in viaggio", paid: "a destinazione" },

  currency: "Punta in",
  goOn: "Passa al trasferimento",
  ready: (fee) =>
    `La tua contestazione rispetta le regole, e si apre quando il trasferimento è definitivo. Se allora non potrà aprirsi, la posta torna a te, meno la commissione di rete di ${fee}.`,
  send: (sum, wallet) => `Invia ${sum} con ${wallet}`,
  sent: "Inviato. In attesa che il trasferimento sia definitivo.",
  sentHint: "Di solito basta meno di un minuto. La contestazione si apre anche se lasci questa pagina.",
  notArrived: "Ancora nulla dopo due minuti?",
  notArrivedHint:
    "La rete potrebbe aver perso il trasferimento. Invialo di nuovo: se arrivano entrambi, il secondo torna a te.",
  refused: "La contestazione non poteva più aprirsi, quindi la posta ti viene restituita.",
  title: "Invia la tua posta",
  toWallet: "Seguilo nel tuo account",
  gone: {
    title: "Questa posta non c’è",
    text: "Una posta per cui non arriva nulla decade. Puoi ripresentare la contestazione.",
  },
  byHand: {
    title: "Invialo da te",
    text: (sum, wallet) => `Invia esattamente ${sum} da ${wallet} a questo indirizzo, con il memo qui sotto.`,
    copyAddress: "Copia l’indirizzo",
    copyMemo: "Copia il memo",
  },

  books: {
    title: "Su Solana",
    stopped: "Poste e pagamenti sono sospesi.",
    short: (sum) => `La cassa ha ${sum} in meno di quanto deve.`,
    ledger: "Nel registro",
    reserve: "Tenuti per deposito minimo e commissioni",
    unpaid: "Pagamenti non ancora definitivi",
    funding:
      "Solo gli amministratori vedono queste cifre. Per finanziare la cassa, invia SOL con il memo assize:treasury.",
  },
};

export const solana = { en, it };
