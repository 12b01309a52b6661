//! The local advocate's words: each move in three tones and two languages.

use assize_court::{AdvocateView, Point};
use assize_record::{Exhibit, InterventionKind, MoveKind, Side};

use super::{flaws::Flaw, point, quoted};

/// Short enough that the longest turn stays within the court's limit in every tone.
const QUOTED_CHARS: usize = 220;

/// A move with all that its wording needs.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Step<'a> {
    /// To a question or an objection, with the exhibit that meets it.
    Reply(InterventionKind, Option<&'a Exhibit>),
    /// To the person's evidence, with the exhibit made of it.
    Acknowledge(Option<&'a Exhibit>),
    Present(&'a Exhibit),
    Attack(&'a Exhibit, Flaw<'a>),
    Concede(&'a Exhibit),
    NoCase,
    Rest,
    Close(&'a Exhibit),
}

/// Cautious, assertive and aggressive, in English and then in Italian.
type Tones = [[String; 3]; 2];

/// Each line is a `format!` string, which reads the variables around it.
macro_rules! tones {
    ($($english:literal),+; $($italian:literal),+ $(,)?) => { [[$(format!($english)),+], [$(format!($italian)),+]] };
}

pub(super) fn phrase(step: &Step, view: &AdvocateView) -> Point {
    let language = view.record.language;
    let quote = |exhibit: &Exhibit| format!("{} [{}]", quoted(exhibit, QUOTED_CHARS, language), exhibit.id);
    let is = match view.side {
        Side::Prosecution => language.pick("false", "falsa"),
        Side::Defence => language.pick("true", "vera"),
    };
    let (kind, cited, tones): (MoveKind, Vec<&Exhibit>, Tones) = match step {
        Step::Reply(kind, exhibit) => {
            let it = match kind {
                InterventionKind::Objection => language.pick("objection", "obiezione"),
                _ => language.pick("question", "domanda"),
            };
            (MoveKind::Answer, exhibit.iter().copied().collect(), reply(it, exhibit.map(quote)))
        }
        Step::Acknowledge(exhibit) => {
            (MoveKind::Answer, exhibit.iter().copied().collect(), acknowledge(*exhibit, view.side))
        }
        Step::Present(exhibit) => {
            (MoveKind::Present, vec![exhibit], present(is, &quote(exhibit), exhibit.id.0 % 2 == 0))
        }
        Step::Attack(exhibit, flaw) => {
            let other =
                if let Flaw::Outdated(other) | Flaw::Copy(other) = flaw { Some(*other) } else { None };
            (flaw.kind(), [*exhibit].into_iter().chain(other).collect(), attack(exhibit, flaw))
        }
        Step::Concede(exhibit) => {
            let id = exhibit.id;
            let tones = tones!(
                "I must accept that [{id}] counts against my side.",
                "I concede [{id}]: I find no fault in it.",
                "Fine. [{id}] stands, and I cannot shake it.";
                "Devo ammettere che [{id}] pesa contro la mia tesi.",
                "Concedo [{id}]: non vi trovo difetti.",
                "E va bene: [{id}] regge, e non riesco a scalfirlo.",
            );
            (MoveKind::Concede, vec![exhibit], tones)
        }
        Step::NoCase => {
            let tones = tones!(
                "I have found nothing to suggest that the claim is {is}, and I will not guess.",
                "I have no exhibit to show that the claim is {is}, and I concede that.",
                "I dug for proof that the claim is {is} and came up empty. I will not bluff.";
                "Non ho trovato nulla che indichi che l'affermazione sia {is}, e non voglio tirare a indovinare.",
                "Non ho reperti per dimostrare che l'affermazione è {is}, e lo riconosco.",
                "Ho scavato in cerca di prove che l'affermazione sia {is}: niente. Non ho intenzione di bluffare.",
            );
            (MoveKind::Concede, Vec::new(), tones)
        }
        Step::Rest => {
            let tones = tones!(
                "I believe I have nothing to add.", "I have shown what I have, and I rest.", "I have said it once. That should be enough.";
                "Credo di non avere altro da aggiungere.", "Ho mostrato ciò che ho, e concludo.", "L'ho già detto una volta. Dovrebbe bastare.",
            );
            (MoveKind::Remark, Vec::new(), tones)
        }
        Step::Close(exhibit) => {
            let quote = quote(exhibit);
            let tones = tones!(
                "In closing, I would ask you to weigh these words once more: {quote}.",
                "My case that the claim is {is} comes down to this: {quote}.",
                "Forget the rest, and take this with you when you vote: {quote}.";
                "Per concludere, vi chiederei di pesare ancora queste parole: {quote}.",
                "La prova che l'affermazione è {is} sta tutta qui: {quote}.",
                "Lasciate stare il resto e portate questo con voi al voto: {quote}.",
            );
            (MoveKind::Present, vec![exhibit], tones)
        }
    };
    let [english, italian] = tones;
    point(kind, language.pick(english, italian)[view.personality as usize].clone(), &cited)
}

/// Two wordings take turns, so that two exhibits in a row do not sound alike.
fn present(is: &str, quote: &str, second: bool) -> Tones {
    if second {
        return tones!(
            "The jury may find this of use: {quote}.", "The record says so in plain words: {quote}.", "Let the other side explain this away: {quote}.";
            "Alla giuria potrebbe essere utile questo: {quote}.", "Gli atti lo dicono chiaramente: {quote}.", "Che la controparte provi a spiegare questo: {quote}.",
        );
    }
    tones!(
        "This seems to me to suggest that the claim is {is}: {quote}.",
        "This shows that the claim is {is}: {quote}.",
        "The claim is {is}, and here it is in black and white: {quote}.";
        "Questo mi sembra indicare che l'affermazione sia {is}: {quote}.",
        "Questo dimostra che l'affermazione è {is}: {quote}.",
        "L'affermazione è {is}, ed eccolo nero su bianco: {quote}.",
    )
}

fn reply(it: &str, quote: Option<String>) -> Tones {
    match quote {
        Some(quote) => tones!(
            "On your {it}, the nearest that I can offer is this: {quote}.", "To your {it}, the record replies: {quote}.", "You want a reply to your {it}? Here: {quote}.";
            "Sulla sua {it}, il passo più vicino che posso offrire è questo: {quote}.", "Alla sua {it} gli atti rispondono così: {quote}.", "Vuole una risposta alla sua {it}? Eccola: {quote}.",
        ),
        None => tones!(
            "I am afraid that no exhibit speaks to your {it}.", "No exhibit speaks to your {it}, so I cannot meet it.", "Nothing in the record meets your {it}, and I will not invent it.";
            "Temo che nessun reperto riguardi la sua {it}.", "Nessun reperto riguarda la sua {it}, quindi non posso rispondere.", "Negli atti non c'è nulla sulla sua {it}, e non me lo invento.",
        ),
    }
}

fn acknowledge(exhibit: Option<&Exhibit>, side: Side) -> Tones {
    match exhibit.map(|exhibit| (exhibit.id, exhibit.stance == side.stance())) {
        Some((id, true)) => tones!(
            "Thank you: your evidence [{id}] seems to help my side.", "Your evidence [{id}] supports my case.", "Your evidence [{id}] makes my point for me.";
            "Grazie: la sua prova [{id}] sembra aiutare la mia tesi.", "La sua prova [{id}] sostiene la mia tesi.", "La sua prova [{id}] parla da sola, a mio favore.",
        ),
        Some((id, false)) => tones!(
            "Your evidence [{id}] may count against me, though nobody has confirmed it.", "Your evidence [{id}] is against me, but nobody has confirmed it.", "Your evidence [{id}]? Nobody has confirmed a word of it.";
            "La sua prova [{id}] può pesare contro di me, anche se nessuno l'ha confermata.", "La sua prova [{id}] è contro di me, ma nessuno l'ha confermata.", "La sua prova [{id}]? Nessuno ne ha confermato una parola.",
        ),
        None => tones!(
            "I do not think that your evidence settles this claim.", "Your evidence does not bear on this claim either way.", "Your evidence proves nothing here.";
            "Non credo che la sua prova decida la questione.", "La sua prova non incide su questa affermazione.", "La sua prova qui non dimostra nulla.",
        ),
    }
}

fn attack(exhibit: &Exhibit, flaw: &Flaw) -> Tones {
    let (id, tier) = (exhibit.id, exhibit.source.tier);
    match flaw {
        Flaw::FigureDiffers(ours, theirs) => tones!(
            "I would note that the claim has {ours}, where [{id}] has {theirs}.", "The claim says {ours}; [{id}] says {theirs}.", "{ours}? [{id}] says {theirs}. The figures do not even match.";
            "Faccio notare che l'affermazione indica {ours}, mentre [{id}] indica {theirs}.", "L'affermazione dice {ours}; [{id}] dice {theirs}.", "{ours}? [{id}] dice {theirs}. Non tornano nemmeno i numeri.",
        ),
        Flaw::OffTopic(name) => tones!(
            "[{id}] may be about something else, since it does not name {name}.", "[{id}] does not name {name}, so it is about something else.", "Where is {name} in [{id}]? Nowhere. It is beside the point.";
            "[{id}] potrebbe parlare d'altro, dato che non nomina {name}.", "[{id}] non nomina {name}, quindi parla d'altro.", "Dov'è {name} in [{id}]? Da nessuna parte. È fuori tema.",
        ),
        Flaw::Outdated(Exhibit { id: later, .. }) => tones!(
            "[{id}] may be out of date: [{later}] is later, and differs.", "[{id}] is older than [{later}], which says otherwise.", "[{id}] is yesterday's news. [{later}] came later and overturns it.";
            "[{id}] potrebbe essere superato: [{later}] è successivo e dice altro.", "[{id}] è più vecchio di [{later}], che dice il contrario.", "[{id}] è roba vecchia. [{later}] è venuto dopo e lo ribalta.",
        ),
        Flaw::Copy(Exhibit { id: first, .. }) => tones!(
            "[{id}] appears to share its origin with [{first}], so they count once.", "[{id}] and [{first}] have one origin, and count once.", "[{id}] is [{first}] over again: one voice, counted twice.";
            "[{id}] sembra avere la stessa origine di [{first}], quindi contano una volta sola.", "[{id}] e [{first}] hanno la stessa origine e contano una volta sola.", "[{id}] è di nuovo [{first}]: una sola voce, contata due volte.",
        ),
        Flaw::LowTier => tones!(
            "I would treat [{id}] with care, as its source is of tier {tier}.", "[{id}] comes from a tier {tier} source, which is no primary record.", "[{id}]? A tier {tier} source. Is that the best they have?";
            "Prenderei [{id}] con cautela: la sua fonte è di livello {tier}.", "[{id}] viene da una fonte di livello {tier}, che non è un documento primario.", "[{id}]? Una fonte di livello {tier}. È il meglio che hanno?",
        ),
    }
}
