-- `padding` keeps names and claims on pages that are wiped when they are deleted, as for cases.

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    teacher_person TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    is_open BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    name TEXT NOT NULL
);
CREATE INDEX classes_by_teacher ON classes (teacher_person);

-- `return_hash` is the hash of a code that signs the pupil in once, until `return_until`.
CREATE TABLE class_pupils (
    class_id TEXT NOT NULL,
    person TEXT NOT NULL,
    joined_at BIGINT NOT NULL,
    return_hash TEXT UNIQUE,
    return_until BIGINT,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    name TEXT NOT NULL,
    PRIMARY KEY (class_id, person)
);
CREATE INDEX class_pupils_by_person ON class_pupils (person);

CREATE TABLE class_sets (
    class_id TEXT NOT NULL,
    set_id TEXT NOT NULL,
    assigned_at BIGINT NOT NULL,
    PRIMARY KEY (class_id, set_id)
);

CREATE TABLE class_trials (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL,
    step BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    brief TEXT NOT NULL
);
CREATE INDEX class_trials_by_class ON class_trials (class_id, started_at);
CREATE UNIQUE INDEX running_class_trials ON class_trials (class_id) WHERE ended_at IS NULL;

-- The events of a trial, for as long as it runs.
CREATE TABLE class_replays (
    trial_id TEXT PRIMARY KEY,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    events TEXT NOT NULL
);

-- `is_counted` is 1 once the prediction has earned points, which a case that was played before does not.
CREATE TABLE class_calls (
    trial_id TEXT NOT NULL,
    person TEXT NOT NULL,
    first_guess TEXT,
    prediction TEXT,
    is_counted BIGINT NOT NULL,
    PRIMARY KEY (trial_id, person)
);
CREATE INDEX class_calls_by_person ON class_calls (person);
