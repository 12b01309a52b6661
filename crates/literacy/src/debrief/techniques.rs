//! The techniques that a submission uses, and how each works on a reader.

use assize_record::{Technique, TechniqueUsed};

use super::{case::Case, origin};

pub fn used(case: &Case) -> Vec<TechniqueUsed> {
    let imitates = origin::site(case).is_some_and(|site| site.imitates.is_some());
    let of_site = [(origin::is_satire(case), Technique::Satire), (imitates, Technique::LookAlikeLink)];
    let of_site = of_site.into_iter().filter_map(|(seen, technique)| seen.then_some(technique));
    let of_wording = case.flags.iter().filter(|flag| !flag.weak).map(|flag| flag.technique);
    let used = |technique: Technique| {
        let (english, italian) = explanation(technique);
        TechniqueUsed {
            technique,
            name: technique.name(case.language).to_owned(),
            explanation: case.say(english, italian),
        }
    };
    super::case::first_few(of_site.chain(of_wording), usize::MAX).into_iter().map(used).collect()
}

fn explanation(technique: Technique) -> (&'static str, &'static str) {
    match technique {
        Technique::Absolute => (
            "Leaving no exceptions sounds sure, though a single exception would prove it wrong.",
            "Non ammettere eccezioni dà un'aria di certezza, ma ne basta una per smentire tutto.",
        ),
        Technique::EmotionalLanguage => (
            "Charged words tell you what to feel before you know what happened.",
            "Le parole forti dicono che cosa provare prima che si sappia che cosa è successo.",
        ),
        Technique::FearAppeal => (
            "A frightened reader acts first and checks later.",
            "Chi è spaventato prima agisce e poi controlla.",
        ),
        Technique::Urgency => (
            "A deadline takes away the minute that you would need to check.",
            "Una scadenza toglie il minuto che servirebbe per controllare.",
        ),
        Technique::PleaToShare => (
            "It makes passing it on feel like a kindness, so it travels on the trust between friends.",
            "Fa sembrare l'inoltro un favore, e così viaggia sulla fiducia tra amici.",
        ),
        Technique::UnnamedAuthority => (
            "Experts with no name lend their weight, and cannot be asked whether they said it.",
            "Gli esperti senza nome danno peso, e non si può chiedere loro se l'hanno detto davvero.",
        ),
        Technique::BorrowedAuthority => (
            "A respected name is put where the evidence should be.",
            "Un nome rispettato prende il posto delle prove.",
        ),
        Technique::MissingSource => (
            "With no source, the work of checking falls on you, and few readers do it.",
            "Senza una fonte la verifica tocca a chi legge, e pochi la fanno.",
        ),
        Technique::FigureWithoutBase => (
            "A number seems large or small only until you ask: out of how many, and compared with what?",
            "Un numero pare grande o piccolo finché non ci si chiede: su quanti, e rispetto a che cosa?",
        ),
        Technique::FalseCause => (
            "Two things that come together are told as if one had caused the other.",
            "Due fatti vicini sono raccontati come se uno avesse causato l'altro.",
        ),
        Technique::Conspiracy => (
            "The lack of evidence is offered as proof of a cover-up, so nothing can count against it.",
            "La mancanza di prove diventa la prova di un insabbiamento, e così nulla può smentirla.",
        ),
        Technique::PersonalAttack => (
            "It turns you against a person, so that you never weigh what they said.",
            "Mette in cattiva luce una persona, perché non si valuti ciò che ha detto.",
        ),
        Technique::StrawMan => (
            "The other side's view is swapped for a sillier one, which is easy to knock down.",
            "La tesi altrui è sostituita da una caricatura, facile da abbattere.",
        ),
        Technique::FalseChoice => (
            "Only two ways are shown, one of them awful, and the others are kept out of sight.",
            "Mostra due sole strade, di cui una pessima, e nasconde le altre.",
        ),
        Technique::SlipperySlope => (
            "A small step is tied to a disaster, with none of the steps between them shown.",
            "Lega un piccolo passo a un disastro, senza dimostrare i passaggi intermedi.",
        ),
        Technique::Bandwagon => (
            "It counts believers in place of reasons, and nobody likes to be the odd one out.",
            "Conta chi ci crede invece delle ragioni, e a nessuno piace restare da solo.",
        ),
        Technique::HastyGeneralisation => (
            "A vivid case or two is made to stand for all the others.",
            "Uno o due casi vistosi sono fatti valere per tutti.",
        ),
        Technique::ImpossibleDate => (
            "An exact date makes a story feel documented, and few readers look at a calendar.",
            "Una data precisa fa sembrare documentata una storia, e pochi guardano il calendario.",
        ),
        Technique::OldNews => (
            "A story that may once have been true misleads when it comes back without its date.",
            "Una notizia forse vera un tempo inganna quando torna senza la sua data.",
        ),
        Technique::Clickbait => (
            "The headline holds back or blows up the point, because it is paid by the click.",
            "Il titolo nasconde o gonfia il punto, perché guadagna a ogni clic.",
        ),
        Technique::Satire => (
            "A joke in the form of news passes for news once it leaves the page that it was made for.",
            "Uno scherzo in forma di notizia passa per vero appena esce dalla pagina in cui è nato.",
        ),
        Technique::MiracleCure => (
            "It offers hope that is simple and sure, which real treatments seldom can.",
            "Offre una speranza semplice e certa, cosa che le cure vere possono fare di rado.",
        ),
        Technique::TooGoodToBeTrue => (
            "The prize holds your attention while the price is asked for in small steps.",
            "Il premio cattura l'attenzione mentre il prezzo viene chiesto un po' alla volta.",
        ),
        Technique::MoneyRequest => (
            "The story is there to make one payment seem natural, by a route that cannot be undone.",
            "La storia serve a far sembrare naturale un pagamento che poi non si può annullare.",
        ),
        Technique::CredentialRequest => (
            "What looks like a routine check hands a stranger the keys to your account.",
            "Quello che sembra un normale controllo consegna a un estraneo le chiavi del tuo account.",
        ),
        Technique::Impersonation => (
            "It borrows the trust that you have in a firm, an office or a relative.",
            "Sfrutta la fiducia che hai in un'azienda, in un ente o in un parente.",
        ),
        Technique::LookAlikeLink => (
            "The eye reads a familiar name and skips the letters that lead somewhere else.",
            "L'occhio legge un nome familiare e salta le lettere che portano altrove.",
        ),
        Technique::MachineWritten => (
            "Fluent text costs nothing to make, so polish is no sign that anyone checked it.",
            "Un testo scorrevole non costa nulla: la buona forma non prova che qualcuno l'abbia verificato.",
        ),
    }
}
