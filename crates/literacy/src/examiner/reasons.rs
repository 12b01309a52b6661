//! Why each finding matters. The reasons speak of the wording, never of the writer or of the truth.

use assize_record::{Language, SignKind, Technique};

pub fn of_technique(technique: Technique, wording: Language) -> &'static str {
    let (english, italian) = match technique {
        Technique::Absolute => (
            "It allows no exception, and few things hold without one. A single counter-example would undo it.",
            "Non ammette eccezioni, e poche cose non ne hanno. Basterebbe un solo controesempio a smentirla.",
        ),
        Technique::EmotionalLanguage => (
            "The wording stirs a feeling and adds no fact. See what is left when it is said calmly.",
            "Queste parole suscitano un'emozione e non aggiungono fatti. Guarda che cosa resta, detto con calma.",
        ),
        Technique::FearAppeal => (
            "It points to a threat, and fear makes people act before they ask how likely the threat is.",
            "Agita una minaccia, e la paura spinge ad agire prima di chiedersi quanto sia probabile.",
        ),
        Technique::Urgency => (
            "Pressure to act at once leaves no time to check. Sound information can wait five minutes.",
            "La fretta non lascia il tempo di controllare. Un'informazione solida può aspettare cinque minuti.",
        ),
        Technique::PleaToShare => (
            "It asks to be passed on, which spreads it whether or not anyone has checked it.",
            "Chiede di essere inoltrato, e così si diffonde anche se nessuno l'ha controllato.",
        ),
        Technique::UnnamedAuthority => (
            "It leans on people or studies that it does not name, so you cannot look up what they said.",
            "Si appoggia a persone o studi che non nomina, quindi non puoi cercare che cosa hanno detto.",
        ),
        Technique::BorrowedAuthority => (
            "A title or a famous name stands in for evidence. Check that they said it, and that it is their field.",
            "Un titolo o un nome famoso sostituisce le prove. Controlla che l'abbia detto, e che sia il suo campo.",
        ),
        Technique::MissingSource => (
            "It does not say where this comes from, so there is no original to compare it with.",
            "Non dice da dove viene l'informazione, quindi non c'è un originale con cui confrontarla.",
        ),
        Technique::FigureWithoutBase => (
            "The figure lacks a starting point or a total. A rise from one case to two is also a doubling.",
            "Alla cifra manca un punto di partenza o un totale. Anche passare da un caso a due è un raddoppio.",
        ),
        Technique::FalseCause => (
            "That one thing came after another, or along with it, does not show that it was caused by it.",
            "Che una cosa venga dopo un'altra, o insieme, non dimostra che ne sia l'effetto.",
        ),
        Technique::Conspiracy => (
            "It speaks of a hidden plan or a cover-up, so that even a lack of evidence can be made to look like proof.",
            "Parla di un piano nascosto o di un insabbiamento, così anche la mancanza di prove può sembrare una prova.",
        ),
        Technique::PersonalAttack => (
            "It aims at a person or a group, which says nothing about whether they are right.",
            "Prende di mira una persona o un gruppo, e questo non dice se abbiano ragione.",
        ),
        Technique::StrawMan => (
            "It retells the other side's view in an extreme form. Look for what they said in their own words.",
            "Riporta la posizione altrui in forma estrema. Cerca che cosa hanno detto con le loro parole.",
        ),
        Technique::FalseChoice => (
            "It offers two options as if there were no others.",
            "Presenta due possibilità come se non ce ne fossero altre.",
        ),
        Technique::SlipperySlope => (
            "It leaps from one step to a drastic end, without showing that each step leads to the next.",
            "Salta da un primo passo a un esito drastico, senza mostrare che ogni passo porta al successivo.",
        ),
        Technique::Bandwagon => (
            "How many people believe or do something is no evidence that it is right.",
            "Che in molti credano o facciano una cosa non prova che sia giusta.",
        ),
        Technique::HastyGeneralisation => (
            "It draws a rule from a few cases, which may not be typical.",
            "Trae una regola da pochi casi, che potrebbero non essere tipici.",
        ),
        Technique::ImpossibleDate => {
            ("The date does not fit the calendar.", "La data non torna con il calendario.")
        }
        Technique::OldNews => (
            "It is worded as news of the moment, but is older.",
            "È scritta come una notizia del momento, ma è più vecchia.",
        ),
        Technique::Clickbait => (
            "It is worded to make you click, and the story behind such a headline often says less.",
            "È scritto per farti cliccare, e spesso dietro un titolo così c'è molto meno.",
        ),
        Technique::Satire => (
            "It reads like a joke or satire, which is often passed on as news once its label is lost.",
            "Sembra uno scherzo o satira, che spesso circola come notizia quando se ne perde l'origine.",
        ),
        Technique::MiracleCure => (
            "It promises a simple cure. Real treatments have limits and side effects, and trials that show both.",
            "Promette una cura semplice. Le terapie vere hanno limiti ed effetti collaterali, e studi che li documentano.",
        ),
        Technique::TooGoodToBeTrue => (
            "An unexpected prize or a gain without risk is the commonest bait in a scam.",
            "Un premio inatteso o un guadagno senza rischi è l'esca più comune nelle truffe.",
        ),
        Technique::MoneyRequest => (
            "It asks you to pay. Make sure who is asking, by another route, before any money leaves.",
            "Ti chiede di pagare. Prima di farlo, accertati per un'altra via di chi lo chiede.",
        ),
        Technique::CredentialRequest => (
            "Codes, passwords and card details open your accounts. No bank or public office asks for them by message.",
            "Codici, password e dati della carta aprono i tuoi conti. Nessuna banca o ufficio pubblico li chiede per messaggio.",
        ),
        Technique::Impersonation => (
            "Anyone can claim to be a relative, a firm or an office. Check by a contact that you already have.",
            "Chiunque può dirsi un parente, un'azienda o un ufficio. Controlla con un recapito che hai già.",
        ),
        Technique::LookAlikeLink => (
            "The address resembles that of a known site, but leads to another.",
            "L'indirizzo somiglia a quello di un sito noto, ma porta altrove.",
        ),
        Technique::MachineWritten => (
            "Such phrases are common in text written by a machine. People use them too, and they say nothing of accuracy.",
            "Frasi così sono comuni nei testi scritti da una macchina. Le usano anche le persone, e non dicono nulla sull'esattezza.",
        ),
    };
    wording.pick(english, italian)
}

pub fn of_sign(kind: SignKind, wording: Language) -> &'static str {
    let (english, italian) = match kind {
        SignKind::NamedSource => (
            "It names its source, so you can look up what that source says.",
            "Nomina la fonte, quindi puoi cercare che cosa dice.",
        ),
        SignKind::Date => (
            "It gives a date, so you can find the reports of that time.",
            "Indica una data, quindi puoi cercare le notizie di allora.",
        ),
        SignKind::FigureWithBase => (
            "The figure comes with a total or a comparison, so you can judge its size.",
            "La cifra ha un totale o un confronto, quindi puoi valutarne la grandezza.",
        ),
        SignKind::Hedging => (
            "It says how sure it is, and claims no more than that.",
            "Dice quanto è sicuro, e non afferma di più.",
        ),
        SignKind::PrimaryLink => (
            "It links to a public body or a journal, where you can read the original.",
            "Rimanda a un ente pubblico o a una rivista scientifica, dove puoi leggere l'originale.",
        ),
    };
    wording.pick(english, italian)
}
