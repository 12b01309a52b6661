-- Curators' sets and friend challenges. The practice sets are in the binary, and community cases are read from the
-- published reports. A challenge has cases of its own, or borrows those of `source_set`, or only its `source_case`.
-- `trial_key` is the key to the case that a challenge is still waiting for.
CREATE TABLE sets (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    person TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    source_set TEXT,
    source_case TEXT,
    trial_key TEXT,
    title TEXT NOT NULL,
    description TEXT NOT NULL
);
CREATE INDEX sets_by_person ON sets (person);
CREATE INDEX sets_by_kind ON sets (kind, status, created_at);
CREATE INDEX sets_by_expiry ON sets (expires_at) WHERE expires_at IS NOT NULL;

-- `subject` is what the game scores.
CREATE TABLE set_cases (
    id TEXT PRIMARY KEY,
    set_id TEXT NOT NULL,
    subject TEXT NOT NULL,
    answer TEXT,
    language TEXT NOT NULL,
    topic TEXT NOT NULL,
    claim TEXT NOT NULL,
    explanation TEXT NOT NULL,
    recording TEXT NOT NULL
);
CREATE INDEX set_cases_by_set ON set_cases (set_id);

-- When each weekly set last became the set of the week.
CREATE TABLE set_runs (
    set_id TEXT PRIMARY KEY,
    started_at BIGINT NOT NULL,
    is_rerun BIGINT NOT NULL
);

CREATE TABLE set_players (
    set_id TEXT NOT NULL,
    person TEXT NOT NULL,
    joined_at BIGINT NOT NULL,
    PRIMARY KEY (set_id, person)
);
CREATE INDEX set_players_by_person ON set_players (person);

-- One row for a person and a case, in whichever set they met it. People can export these rows, so `answer` is
-- written only with the prediction.
CREATE TABLE set_plays (
    person TEXT NOT NULL,
    case_id TEXT NOT NULL,
    set_id TEXT NOT NULL,
    first_guess TEXT,
    first_confidence TEXT,
    prediction TEXT,
    confidence TEXT,
    answer TEXT,
    is_reputable BIGINT NOT NULL,
    was_seen BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    PRIMARY KEY (person, case_id)
);
CREATE INDEX set_plays_by_case ON set_plays (case_id);
