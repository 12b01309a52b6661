CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT,
    kind TEXT NOT NULL,
    roles TEXT NOT NULL,
    since BIGINT NOT NULL,
    banned_at BIGINT,
    ban_reason TEXT,
    -- The name that an admin hid. `name` then holds a neutral one.
    hidden_name TEXT
);
CREATE INDEX people_with_hidden_names ON people (id) WHERE hidden_name IS NOT NULL;

CREATE TABLE reputation (
    person TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    amount BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (person, subject)
);

-- Names that look alike have one `name_key`. An account from a provider or a wallet has no password.
CREATE TABLE accounts (
    person TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT
);

-- Browsers, API tokens and links that reset a password. An API token has no expiry.
CREATE TABLE sign_ins (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    person TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX sign_ins_by_person ON sign_ins (person);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires_at);

CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject_hash TEXT NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (issuer, subject_hash)
);
CREATE INDEX identities_by_person ON identities (person);

CREATE TABLE throttles (
    id TEXT PRIMARY KEY,
    tries BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX throttles_by_expiry ON throttles (expires_at);

-- What people reported. `subject` is a report's id, or that of the person whose name it is.
CREATE TABLE complaints (
    person TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    named_person TEXT,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (person, kind, subject)
);
CREATE INDEX complaints_by_subject ON complaints (kind, subject);

ALTER TABLE reports ADD COLUMN hidden_at BIGINT;
CREATE INDEX reports_by_owner ON reports (owner) WHERE owner IS NOT NULL;
CREATE INDEX hidden_reports ON reports (hidden_at) WHERE hidden_at IS NOT NULL;
