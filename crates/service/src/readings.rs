//! Reading a text, a link or a file without trying it.

use std::ops::Deref;

use assize_engine::{Purpose, find_claims};
use assize_intake::Setting;
use assize_literacy::examine_submission;
use assize_net::{Bytes, Client, Trust};
use assize_reception::{Input, Received, Reception};
use assize_record::{
    Claim, Cue, Error, ErrorCode, Examination, Language, Matter, Provenance, Question, Result, Submission,
    Warning, named_enum,
};
use assize_store::StoredReading;
use jiff::{Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Caller, Service,
    request::InputKind,
    secret, sheets,
    state::{decode, encode, in_seconds, now, time},
};

const KEEP_SECONDS: u32 = 3600;

/// A text or a link to read.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadingRequest {
    /// A text or a link, never a path.
    pub input: String,
    /// Which of the two it is.
    pub input_kind: Option<InputKind>,
    /// The language of warnings and flags. By default, that of the input.
    pub language: Option<Language>,
}

/// A file to read.
#[derive(Debug, Default, ToSchema)]
pub struct Upload {
    /// An image, a document or a sheet.
    #[schema(value_type = String, format = Binary)]
    pub file: Bytes,
    /// What the sender calls it.
    #[schema(ignore)]
    pub name: String,
    /// The language of warnings and flags. By default, that of the file.
    pub language: Option<Language>,
    /// The column of a sheet that holds the claims: a name, or a number from 1.
    pub column: Option<String>,
    /// The sheet of a workbook: a name, or a number from 1.
    pub sheet: Option<String>,
}

named_enum! {
    /// What a reading holds.
    ReadingKind {
        Claims = "claims",
        Question = "question",
        Comparison = "comparison",
        /// A sheet, with one claim for each row.
        Rows = "rows",
    }
}

/// What the court would read in an input.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct TextReading {
    /// A secret, by which a case can begin from it.
    pub id: String,
    expires_at: Timestamp,
    kind: ReadingKind,
    text: String,
    language: Language,
    #[schema(required)]
    question: Option<Question>,
    claims: Vec<Claim>,
    #[serde(flatten)]
    examination: Examination,
    provenance: Provenance,
    warnings: Vec<Warning>,
}

/// An input as it was received: all that a case needs of it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Read {
    pub text: String,
    /// The language that its file declares.
    pub language: Option<Language>,
    pub is_sheet: bool,
    pub provenance: Provenance,
    pub aliases: Vec<String>,
    /// The hosts that were asked for it.
    pub hosts: Vec<String>,
    /// In English and in Italian.
    pub warnings: [Vec<Warning>; 2],
    /// Those that hold once other words stand in the place of its own.
    restated_warnings: [Vec<Warning>; 2],
    /// Why it has no words, if it has none.
    pub wordless: Option<Error>,
    speaker: Option<String>,
    said_on: Option<Date>,
    cues: Vec<(usize, u32, Option<String>)>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Kept {
    shown: TextReading,
    pub read: Read,
}

impl Read {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn of(mut received: Received, name: &str, hosts: Vec<String>) -> Result<Self> {
        let warnings = |received: &Received| [Language::EN, Language::IT].map(|it| received.warnings(it));
        let (text, way_out) = (received.only(name)?.clone(), "Add the claim that it is shared with.");
        let read = Self {
            text: text.text,
            language: text.language,
            provenance: received.provenance.clone(),
            aliases: received.aliases.clone(),
            hosts,
            warnings: warnings(&received),
            wordless: received.is_wordless().then(|| received.wordless(name, way_out)),
            speaker: received.speaker.clone(),
            said_on: received.said_on,
            cues: text.cues.into_iter().map(|cue| (cue.at, cue.seconds, cue.speaker)).collect(),
            ..Self::default()
        };
        received.state_claim("");
        Ok(Self { restated_warnings: warnings(&received), ..read })
    }

    /// The same input with other words, such as corrected OCR or the claim that an image is shared with.
    pub fn restated(self, text: String) -> Self {
        let Self { provenance, aliases, hosts, restated_warnings: warnings, .. } = self;
        Self { text, provenance, aliases, hosts, warnings, ..Self::default() }
    }

    pub fn warnings(&self, language: Language) -> Vec<Warning> {
        self.warnings[language.pick(0, 1)].clone()
    }

    pub fn setting(&self) -> Setting {
        let cue = |(at, seconds, speaker)| Cue { at, seconds, speaker };
        Setting {
            speaker: self.speaker.clone(),
            said_on: self.said_on,
            title: self.provenance.title.clone(),
            cues: self.cues.iter().cloned().map(cue).collect(),
        }
    }
}

/// A client whose cache and list of hosts belong to one case or reading, and go when it does.
pub(crate) struct OwnClient(Client);

impl Deref for OwnClient {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.0
    }
}

impl Drop for OwnClient {
    fn drop(&mut self) {
        self.0.forget();
    }
}

/// A link from a visitor may lead only to a public address, and so may the operator's.
pub(crate) fn input_of(typed: &str, kind: Option<InputKind>) -> Input {
    let is_link = match kind.unwrap_or(InputKind::Auto) {
        InputKind::Auto => Input::looks_like_address(typed),
        kind => kind == InputKind::Url,
    };
    if is_link { Input::Address(typed.trim().into(), Trust::Public) } else { Input::Words(typed.into()) }
}

fn no_such_reading() -> Error {
    Error::new(
        ErrorCode::NotFound,
        "There is no such reading. It may have expired: send the text or file again.",
    )
}

impl Service {
    pub(crate) fn own_client(&self) -> OwnClient {
        OwnClient(self.parts.reception.net.private())
    }

    /// Reads an input, and finds out what else can be known of it.
    pub(crate) async fn receive(&self, input: Input, net: &Client, with_library: bool) -> Result<Read> {
        let name = match &input {
            Input::Bytes(_, name) => name.clone(),
            Input::Address(..) => "what that address serves".into(),
            _ => "the text".into(),
        };
        let reception: Reception = self.parts.reception.through(net);
        let mut received = reception.read(input).await.map_err(|error| match error.code {
            // No site failed, and asking again would not help.
            ErrorCode::Source if net.is_offline() && net.hosts_contacted().is_empty() => Error::validation(
                "This server is offline, so it cannot fetch a link. Paste the text instead.",
            ),
            _ => error,
        })?;
        if with_library {
            received.match_library(&self.parts.library).await?;
        }
        reception.date_site(&mut received).await;
        Read::of(received, &name, net.hosts_contacted())
    }

    /// The claims or the question in what was read. No download is waited for.
    pub(crate) async fn claims_of(
        &self,
        read: &Read,
        asked: Option<Language>,
        purpose: Purpose,
    ) -> Result<Submission> {
        let fallback = read.language.or(asked).unwrap_or(self.parts.reception.language);
        // Every row of a sheet is offered, whatever its score.
        let models =
            Some(&self.parts.models).filter(|_| !read.is_sheet && !self.parts.downloads.is_running());
        let purpose = if read.is_sheet { Purpose::Lines } else { purpose };
        Ok(find_claims(&read.text, read.provenance.medium, &read.setting(), fallback, purpose, models)
            .await?
            .0)
    }

    /// Reads a text or a link, and keeps the reading for a while.
    pub async fn read(&self, caller: &Caller, request: ReadingRequest) -> Result<TextReading> {
        assize_intake::check(&request.input, assize_intake::MAX_CHARS)?;
        let with_library = self.has_library(caller).await?;
        let reading = self.chore(&self.reading, async move |service: Self| {
            let input = input_of(&request.input, request.input_kind);
            let read = service.receive(input, &service.own_client(), with_library).await?;
            service.describe(read, request.language).await
        });
        self.keep_reading(caller, reading.await?).await
    }

    /// Reads a file, and keeps the reading for a while. The file itself is not kept.
    pub async fn upload(&self, caller: &Caller, upload: Upload) -> Result<TextReading> {
        let with_library = self.has_library(caller).await?;
        let reading = self.chore(&self.reading, async move |service: Self| {
            let language = upload.language;
            let read = if sheets::is_sheet(&upload) {
                sheets::read(upload)?
            } else {
                service
                    .receive(Input::Bytes(upload.file, upload.name), &service.own_client(), with_library)
                    .await?
            };
            service.describe(read, language).await
        });
        self.keep_reading(caller, reading.await?).await
    }

    async fn describe(&self, read: Read, asked: Option<Language>) -> Result<Kept> {
        let Submission { text, language, matter } = match read.wordless {
            None => self.claims_of(&read, asked, Purpose::Reading).await?,
            Some(_) => Submission {
                text: String::new(),
                language: asked.unwrap_or(self.parts.reception.language),
                matter: Matter::Claims(Vec::new()),
            },
        };
        let (kind, question, claims) = match matter {
            Matter::Claims(claims) if read.is_sheet => (ReadingKind::Rows, None, claims),
            Matter::Claims(claims) => (ReadingKind::Claims, None, claims),
            Matter::Question(asked) if asked.subjects.is_empty() => {
                (ReadingKind::Question, Some(asked), vec![])
            }
            Matter::Question(asked) => (ReadingKind::Comparison, Some(asked), vec![]),
        };
        let spoken = asked.unwrap_or(language);
        let examination = match read.is_sheet {
            true => Examination::default(),
            false => examine_submission(&text, language, spoken, Some(&read.provenance), Timestamp::now()),
        };
        let shown = TextReading {
            id: secret::fresh()?,
            expires_at: time(in_seconds(KEEP_SECONDS.min(self.parts.settings.keep_seconds))),
            provenance: read.provenance.clone(),
            warnings: read.warnings(spoken),
            kind,
            text,
            language,
            question,
            claims,
            examination,
        };
        Ok(Kept { shown, read })
    }

    async fn keep_reading(&self, caller: &Caller, kept: Kept) -> Result<TextReading> {
        let (id, expires_at) = (kept.shown.id.clone(), kept.shown.expires_at.as_millisecond());
        let stored = StoredReading { id, owner: caller.owner(), expires_at, body: encode(&kept) };
        self.parts.store.add_reading(&stored).await.map(|()| kept.shown)
    }

    pub(crate) async fn stored_reading(&self, caller: &Caller, id: &str) -> Result<Kept> {
        let found = if secret::is_well_formed(id) { self.parts.store.reading(id).await? } else { None };
        let own = found.filter(|found| caller.may_have(found.owner.as_deref()) && found.expires_at > now());
        decode(&own.ok_or_else(no_such_reading)?.body)
    }

    /// A reading again.
    pub async fn reading(&self, caller: &Caller, id: &str) -> Result<TextReading> {
        Ok(self.stored_reading(caller, id).await?.shown)
    }

    /// Forgets a reading.
    pub async fn forget_reading(&self, caller: &Caller, id: &str) -> Result<()> {
        self.stored_reading(caller, id).await?;
        self.parts.store.delete_reading(id).await
    }
}
