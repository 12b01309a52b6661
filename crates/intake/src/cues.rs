//! Word lists that the rules consult. Each holds English words, then Italian ones.

use assize_text::WordList;

/// Words found only in chat.
pub(crate) static CHAT_WORDS: WordList = WordList::new(
    "omg lol lmao wtf smh tbh ngl btw fyi imo imho pls plz ppl cuz fwd idk gonna wanna dont doesnt didnt isnt ur bro
     guys apparently raga regà scusate cmq nn xké xke xkè xché ke anke qnd qst condividete",
);

/// Words that people shout for emphasis.
pub(crate) static EMPHATIC: WordList = WordList::new(
    "all only now fake true real free dead flat huge hoax lie lies news alert must wake up urgent
     breaking warning attention share
     tutti tutto solo vero ora oggi urgente attenzione gratis",
);

/// Nouns after which a letter is a name.
pub(crate) static TAKE_A_LETTER: WordList = WordList::new(
    "vitamin type factor chromosome generation gen plan vitamina raggi cromosoma fattore generazione serie su epatite",
);

/// Italian words before which an unaccented "e" is the verb.
pub(crate) static AFTER_COPULA: WordList = WordList::new(
    "stato stata morto morta nato nata falso un una un' più illegale vietato obbligatorio cancerogeno pericoloso",
);

/// Words that open a noun phrase.
pub(crate) static DETERMINERS_EN: WordList =
    WordList::new("the a an his her its their our my your every each no some any another these those");
pub(crate) static DETERMINERS_IT: WordList = WordList::new(
    "il lo la i gli le l' un uno una un' ogni suo sua suoi sue mio mia nostro nostra questo questa quel",
);

pub(crate) static PREPOSITIONS_EN: WordList = WordList::new(
    "of in on at by for from to with without into about after before during since until between among under over
     through against as than per",
);
pub(crate) static PREPOSITIONS_IT: WordList = WordList::new(
    "di a ad da in con su per tra fra d' del dello della dei degli delle dell' al allo alla ai agli alle all' dal
     dallo dalla dai dagli dalle dall' nel nello nella nei negli nelle nell' sul sulla sui sugli sulle sull' senza
     dopo durante contro entro",
);

/// Adverbs and clitics that stand between a subject and its verb.
pub(crate) static BEFORE_VERB: WordList = WordList::new(
    "also never not only just still often always then later now even already once sometimes soon
     non si ci vi ne mi ti poi anche già ora oggi",
);

/// Words that open a clause that depends on another.
pub(crate) static SUBORDINATORS_EN: WordList = WordList::new(
    "that which who whom whose where when whenever if unless because although though while whereas
     whether until how why what",
);
pub(crate) static SUBORDINATORS_IT: WordList = WordList::new(
    "che cui chi dove quando se perché poiché sebbene benché mentre finché quale quali qualora",
);

/// Verbs that report someone's words.
pub(crate) static SAYING: WordList = WordList::new(
    "said says stated states declared claimed claims wrote writes tweeted warned warns admitted admits
     detto dice disse diceva dichiarato dichiarò affermato afferma affermò scritto scrisse scrive sostiene ammesso",
);

/// Verbs that give words to a speaker, besides those of [`SAYING`].
pub(crate) static TELLING: WordList = WordList::new(
    "told tells added adds explained explains argued argues insisted insists announced replied noted testified
     aggiunto aggiunge spiegato spiega annunciato annuncia raccontato racconta sottolineato sottolinea ribadito
     sostenuto concluso conclude risposto dichiara",
);

/// Other verbs whose object is a clause, which may go on past an "and".
pub(crate) static THINKING: WordList = WordList::new(
    "say think thinks thought believe believes believed show shows showed suggest suggests found means reported announced
     denied denies secondo according",
);

/// A subject with one of these cannot be repeated: "some swim and fly" is not "some swim" and "some fly".
pub(crate) static QUANTIFIERS: WordList = WordList::new(
    "no none nobody neither not only some few many most several one half there
     nessun nessuno nessuna solo alcuni alcune pochi poche molti molte metà c'",
);

/// Nouns for a person, and verbs that only a person takes.
pub(crate) static PERSONAL: WordList = WordList::new(
    "born died married wrote said president minister king queen pope senator governor mayor actor actress singer
     writer author scientist physicist chemist painter player politician man woman doctor director composer poet
     nato nata nacque morì presidente ministro re regina papa attore attrice cantante scrittore scienziato",
);

/// Judgements of taste or worth.
pub(crate) static EVALUATIVE: WordList = WordList::new(
    "best worst greatest nicest coolest prettiest beautiful ugly gorgeous delicious tasty tastier disgusting gross boring
     overrated underrated stupid dumb idiot idiots moron clown awesome amazing wonderful fantastic terrible awful
     horrible lovely nice cute cool great fun funny annoying pathetic ridiculous evil immoral disgrace masterpiece
     rubbish garbage trash lame brilliant unfair shameful incompetent favourite favorite
     migliore migliori miglior peggiore peggiori peggior bello bella belli belle bellissimo bellissima brutto brutta
     brutti bruttissimo buonissimo buonissima delizioso deliziosa disgustoso noioso noiosa noiosissimo sopravvalutato
     sopravvalutata stupido stupida idiota cretino buffone fantastico fantastica meraviglioso meravigliosa stupendo
     stupenda orribile pessimo pessima simpatico antipatico ridicolo ridicola immorale vergogna capolavoro ingiusto
     ingiusta preferito preferita",
);

/// These judge taste in everyday matters, and state a measurable effect in health or science.
pub(crate) static MILDLY_EVALUATIVE: WordList =
    WordList::new("good bad better worse wrong buono buona buoni cattivo cattiva meglio peggio sbagliato");

/// Verbs of liking and of duty.
pub(crate) static PREFERRING: WordList = WordList::new(
    "sucks suck stinks should shouldn't ought deserves deserve schifo dovrebbe dovrebbero dovremmo
     bisognerebbe merita meritano",
);
pub(crate) static LIKING: WordList = WordList::new(
    "love like hate prefer adore dislike enjoy wish amo adoro odio preferisco detesto piace piacciono",
);

/// Words that turn a judgement into something on record.
pub(crate) static ON_RECORD: WordList = WordList::new(
    "known selling seller paid preserved award awards prize oscar nominated nominee winner won voted named ranked rated
     considered regarded called described recorded record history since according study survey poll law guidelines
     recommended friend disaster accident recession drought earthquake
     noto nota conosciuto conosciuta venduto premio candidato candidata vinto votato eletto considerato considerata
     definito classificato registrato secondo studio sondaggio legge incassi disastro incidente",
);

/// Outcomes that nobody can announce, and words of guessing.
pub(crate) static SPECULATIVE: WordList = WordList::new(
    "win lose beat crash collapse soar skyrocket plummet hit reach fail rain snow replace regret dominate worth
     extinct underwater probably likely surely definitely someday eventually bet predict never
     vincerà vinceranno perderà perderanno batterà crollerà crolleranno salirà raggiungerà arriverà fallirà pioverà
     nevicherà sostituirà sostituiranno varrà cadrà scoppierà finirà sparirà spariranno scomparirà retrocederà
     probabilmente sicuramente forse scommetto mai",
);

/// Words that place an event in the future.
pub(crate) static FUTURE_TIME: WordList = WordList::new(
    "tomorrow next soon someday future decade decades century eventually domani prossimo prossima
     prossimi prossime presto futuro",
);

/// Words of a decision, a schedule or a finding, which a source could confirm today.
pub(crate) static ANNOUNCED: WordList = WordList::new(
    "starting announced confirmed official officially scheduled planned plans law bill decree rule rules ban banned
     illegal mandatory required charge charging fee fined tax close closed shut open launch release held host pay
     eclipse asteroid comet according study report said says delete deleted expire if unless
     partire annunciato confermato ufficiale previsto prevista legge decreto vietato vietata vietati obbligatorio
     obbligatoria pagamento multa tassa chiuse chiusi chiuderà chiuderanno aprirà uscirà terrà terranno ospiterà
     eclissi asteroide cometa secondo studio detto scadrà se",
);

/// Words of danger, which raise the cost of a false claim.
pub(crate) static HARMFUL: WordList = WordList::new(
    "kill kills killed killing die dies died death deaths dead deadly cancer cure cures poison poisoned toxic dangerous
     vaccine vaccines autism infertility bleach attack bomb terrorist war fraud rigged stolen scam murder kidnap riot
     immigrants migrants outbreak contaminated overdose
     uccide uccidono ucciso morte morti morto mortale cancro tumore tumori cura curano veleno tossico pericoloso vaccino
     vaccini autismo sterilità candeggina attentato bomba guerra brogli truffa omicidio immigrati migranti epidemia",
);

/// Words that mark a claim as disputed, or as made to be passed on.
pub(crate) static CONTESTED: WordList = WordList::new(
    "hoax fake faked staged secret secretly hiding hidden cover conspiracy rigged stolen lied lying censored microchip
     microchips chemtrails plot bufala finto finta inscenato segreto segretamente nascondono nasconde complotto brogli
     truccate mentito censurato scie",
);

/// Words of cause, change and rank, which make a statement definite.
pub(crate) static DEFINITE: WordList = WordList::new(
    "cause causes caused increase increases increased reduce reduces reduced prevent prevents doubled rose fell more less
     fewer than most largest highest lowest first only every never
     causa causano provoca provocano aumenta aumentato riduce ridotto previene raddoppiato più meno primo prima unico mai",
);

/// Words by which speakers talk of themselves and their listeners.
pub(crate) static CONVERSATIONAL: WordList = WordList::new(
    "i'm i've i'll i'd me my let's we'll want hope maybe something things thing io me mio mia voglio spero forse qualcosa",
);

/// Small words inside a name.
pub(crate) static NAME_PARTICLES: WordList =
    WordList::new("of de da di del della dei degli delle d' dell' van von der la bin al");

/// Words that count people, and so make "... say that" a claim about a poll.
pub(crate) static SHARES: WordList = WordList::new(
    "most many half majority few two three four five ten percent molti molte metà maggioranza pochi due
     tre quattro cinque dieci",
);

/// Words that stand before a person's name.
pub(crate) static TITLES: WordList = WordList::new(
    "mr mrs ms miss dr prof professor sir president senator sen governor gov mayor minister secretary rep representative
     congressman congresswoman chancellor chairman chair judge councillor ambassador spokesman spokeswoman director
     signor signora sig dott dottor dottoressa presidente senatore senatrice onorevole ministro ministra sindaco
     sindaca premier assessore segretario segretaria",
);
