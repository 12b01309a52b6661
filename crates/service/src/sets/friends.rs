//! Friend challenges: an unlisted set, whose players see each other's call on a case once both have locked theirs.

use assize_community::{
    PersonKind,
    sets::{Play, SetKind, SetStatus},
};
use assize_record::{Error, ErrorCode, Language, Prediction, Result};
use assize_store::{
    Reader, StoredPerson, Update,
    sets::{StoredPlay, StoredSet},
};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    OpenSet, SetView, open_set,
    opening::with_cases,
    playing::{begun, stored_call},
    recording::Taken,
    results,
};
use crate::{
    Caller, CaseRequest, Service,
    request::{DepthChoice, title_of},
    secret,
    state::{State, encode, in_seconds, now, time},
};

const KEEP_SECONDS: u32 = 30 * 86_400;
const MOST_PLAYERS: usize = 20;
const MOST_CLAIMS: usize = 3;
/// How many challenges one person may have made and not yet deleted.
const MOST_CHALLENGES: usize = 100;

/// What to challenge friends on: one of `set_id`, `input` and `case_id`.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FriendChallengeRequest {
    /// A set.
    set_id: Option<String>,
    /// With `set_id`, only this case of it.
    set_case_id: Option<String>,
    /// A text or a link. It is tried out of sight, so that the challenger can play too.
    input: Option<String>,
    /// A finished case of the caller's, in which they locked a prediction.
    case_id: Option<String>,
}

impl FriendChallengeRequest {
    /// Whether it asks for a new trial.
    pub fn starts_a_case(&self) -> bool {
        self.input.is_some()
    }
}

/// Who is in a challenge.
#[derive(Debug, Serialize, ToSchema)]
pub struct FriendChallenge {
    /// The challenger's name, if they have an account.
    #[schema(required)]
    challenger: Option<String>,
    #[schema(required)]
    expires_at: Option<Timestamp>,
    has_joined: bool,
    /// The others, in the order of joining. Empty until the caller has joined.
    rivals: Vec<FriendRival>,
}

/// Another player of a challenge.
#[derive(Debug, Serialize, ToSchema)]
pub struct FriendRival {
    /// Guests and pupils have none.
    #[schema(required)]
    name: Option<String>,
    /// One for each case, in the set's order.
    calls: Vec<FriendCall>,
}

/// Another player's prediction on a case.
#[derive(Debug, Serialize, ToSchema)]
pub struct FriendCall {
    is_locked: bool,
    /// Only once the caller's own is locked too.
    #[schema(required)]
    prediction: Option<Prediction>,
}

fn public_name(person: &StoredPerson) -> Option<String> {
    person.name.clone().filter(|_| person.kind == PersonKind::Member.as_str() && person.banned_at.is_none())
}

/// A challenge as the caller, whose plays of it are `own`, may see it.
pub(super) async fn standing(
    reader: &mut Reader,
    caller: &Caller,
    set: &OpenSet,
    own: &[Option<Play>],
) -> Result<Option<FriendChallenge>> {
    if set.kind != SetKind::Friend {
        return Ok(None);
    }
    let players = reader.set_players(&set.id).await?;
    let is_caller = |player: &StoredPerson| caller.person.as_ref().is_some_and(|it| it.id == player.id);
    let (has_joined, mut rivals) = (players.iter().any(is_caller), Vec::new());
    for rival in players.iter().filter(|player| has_joined && !is_caller(player)) {
        let theirs = results(reader, &rival.id, set).await?;
        let calls = theirs.iter().zip(own).map(|(theirs, own)| {
            let [theirs, own] = [theirs, own].map(|play| play.and_then(|play| play.prediction));
            FriendCall { is_locked: theirs.is_some(), prediction: own.and(theirs) }
        });
        rivals.push(FriendRival { name: public_name(rival), calls: calls.collect() });
    }
    let challenger = players.iter().find(|it| set.maker.as_ref() == Some(&it.id)).and_then(public_name);
    Ok(Some(FriendChallenge { challenger, expires_at: set.expires_at.map(time), has_joined, rivals }))
}

/// Adds a player, if the set is a challenge.
pub(super) async fn join(update: &mut Update, set: &OpenSet, person: &str) -> Result<()> {
    if set.kind != SetKind::Friend {
        return Ok(());
    }
    let players = update.set_players(&set.id).await?;
    if players.len() >= MOST_PLAYERS && players.iter().all(|player| player.id != person) {
        return Err(Error::conflict(format!("This challenge is full: it has {MOST_PLAYERS} players.")));
    }
    update.join_set(&set.id, person, now()).await
}

async fn keep_claims(update: &mut Update, set: &str, claims: &[Taken]) -> Result<()> {
    for Taken { case, recording, .. } in claims {
        update.add_set_case(set, case, &encode(recording)).await?;
    }
    Ok(())
}

/// Points a challenge at the cases of a set.
fn borrow(challenge: &mut StoredSet, source: &OpenSet, only: Option<String>) -> Result<()> {
    let refusal = match (source.kind, &only) {
        (SetKind::Friend, _) => "That is a challenge already. Pass its link on.",
        (SetKind::Weekly, Some(_)) => "A weekly set is played whole. Leave `set_case_id` out.",
        (SetKind::Community, None) => "The community's cases keep changing. Name one as `set_case_id`.",
        _ => {
            only.as_deref().map(|case| source.place(case)).transpose()?;
            (challenge.source_set, challenge.source_case) = (Some(source.id.clone()), only);
            return Ok(());
        }
    };
    Err(Error::validation(refusal))
}

impl Service {
    /// Makes a challenge, with the caller as its first player.
    pub async fn challenge_friends(
        &self,
        caller: &Caller,
        request: FriendChallengeRequest,
        language: Language,
    ) -> Result<SetView> {
        let (person, store) = (&caller.player()?.id, &self.parts.store);
        let made = store.read().await?.sets_made_by(person).await?;
        if made.iter().filter(|set| set.kind == SetKind::Friend.as_str()).count() >= MOST_CHALLENGES {
            return Err(Error::conflict(format!("You have {MOST_CHALLENGES} challenges. Delete one first.")));
        }
        let mut challenge = StoredSet {
            id: secret::fresh()?,
            kind: SetKind::Friend.to_string(),
            status: SetStatus::Open.to_string(),
            person: Some(person.clone()),
            created_at: now(),
            expires_at: Some(in_seconds(KEEP_SECONDS)),
            ..StoredSet::default()
        };
        let mut claims = Vec::new();
        match (request.set_id, request.set_case_id, request.input, request.case_id) {
            (Some(id), only, None, None) => {
                borrow(&mut challenge, &open_set(&mut store.read().await?, &id, language).await?, only)?;
            }
            (None, None, Some(input), None) => {
                (challenge.title, challenge.status) = (title_of(&input), SetStatus::Preparing.to_string());
                challenge.trial_key = Some(self.try_unseen(caller, input, language).await?);
            }
            (None, None, None, Some(key)) => {
                let case = self.find(caller, &key).await?;
                (challenge.title, claims) = (State::of(&case)?.title, self.take_claims(&case).await?);
                claims.retain(|taken| taken.claim.prediction.is_some());
                claims.truncate(MOST_CLAIMS);
                if claims.is_empty() {
                    return Err(Error::conflict(
                        "You locked no prediction in that case, so there is none to compare.",
                    ));
                }
            }
            _ => return Err(Error::validation("Give exactly one of `set_id`, `input` and `case_id`.")),
        }
        let (id, mut update) = (challenge.id.clone(), store.update().await?);
        update.put_set(&challenge).await?;
        update.join_set(&id, person, now()).await?;
        keep_claims(&mut update, &id, &claims).await?;
        let set = with_cases(&mut update, challenge).await?;
        for Taken { claim, case, .. } in claims {
            let prediction = claim.prediction.and_then(stored_call);
            update.put_play(person, &StoredPlay { prediction, ..begun(&set, &case.id) }).await?;
        }
        update.commit().await?;
        self.set_view(caller, &id, language).await
    }

    /// Opens a case that is nobody's, and so is in nobody's list, on the sources that the caller may search. Gives its key.
    async fn try_unseen(&self, caller: &Caller, input: String, language: Language) -> Result<String> {
        let nobody = Caller { address: caller.address.clone(), ..Caller::default() };
        let (depth, language) =
            (Some(DepthChoice::Standard), Some(language.pick(Language::EN, Language::IT)));
        let request = CaseRequest { input: Some(input), depth, language, ..CaseRequest::default() };
        self.open_case(&nobody, self.order(caller, request).await?).await
    }

    /// Takes a challenge up, which shows the caller's predictions in it to its other players.
    pub async fn join_challenge(&self, caller: &Caller, id: &str, language: Language) -> Result<SetView> {
        let (person, mut update) = (&caller.player()?.id, self.parts.store.update().await?);
        let set = open_set(&mut update, id, language).await?;
        if set.kind != SetKind::Friend {
            return Err(Error::conflict(
                "Only a friend challenge is joined. This set can be played at once.",
            ));
        }
        join(&mut update, &set, person).await?;
        update.commit().await?;
        self.set_view(caller, id, language).await
    }

    /// The claims of a challenge's case, or why it has none. `None` while the case is open.
    async fn heard_unseen(&self, key: &str) -> Result<Option<std::result::Result<Vec<Taken>, String>>> {
        let case = match self.find(&Caller::default(), key).await {
            Err(error) if error.code == ErrorCode::NotFound => {
                return Ok(Some(Err("Its trial expired before it ended.".into())));
            }
            case => case?,
        };
        if case.is_open {
            return Ok(None);
        } else if let Some(error) = State::of(&case)?.error {
            return Ok(Some(Err(error.to_string())));
        }
        let mut claims = self.take_claims(&case).await?;
        // Those that were debated are the most pressing.
        claims.sort_by_key(|taken| taken.claim.transcript.is_empty());
        claims.truncate(MOST_CLAIMS);
        let none = || "The court found no statement of fact to try in it.".to_owned();
        Ok(Some(Some(claims).filter(|claims| !claims.is_empty()).ok_or_else(none)))
    }

    /// Opens a challenge, or fails it, if the case that it waits for has ended. That case is then forgotten.
    /// After a fault it goes on waiting, and the next sweep tries again.
    pub(super) async fn prepare_challenge(&self, id: &str) {
        match self.try_preparing(id).await {
            // Somebody else was quicker, and has forgotten the case.
            Err(error) if error.code == ErrorCode::NotFound => {}
            Err(error) => tracing::error!("a friend challenge could not be opened: {error}"),
            Ok(()) => {}
        }
    }

    async fn try_preparing(&self, id: &str) -> Result<()> {
        let waiting = self.parts.store.read().await?.set(id).await?;
        let Some(key) = waiting.and_then(|set| set.trial_key) else { return Ok(()) };
        let Some(heard) = self.heard_unseen(&key).await? else { return Ok(()) };
        let mut update = self.parts.store.update().await?;
        let Some(mut set) = update.set(id).await?.filter(|set| set.trial_key.is_some()) else {
            return Ok(());
        };
        (set.trial_key, set.status) = (None, SetStatus::Open.to_string());
        match heard {
            Ok(claims) => keep_claims(&mut update, id, &claims).await?,
            Err(cause) => (set.status, set.description) = (SetStatus::Failed.to_string(), cause),
        }
        update.put_set(&set).await?;
        update.commit().await?;
        // One that is not forgotten here expires like any other.
        let _ = self.forget(&Caller::default(), &key).await;
        Ok(())
    }
}
