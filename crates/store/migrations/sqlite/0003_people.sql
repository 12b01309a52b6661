CREATE TABLE people (
    id TEXT PRIMARY KEY,
    name TEXT,
    kind TEXT NOT NULL,
    roles TEXT NOT NULL,
    since BIGINT NOT NULL,
    banned_at BIGINT
);

CREATE TABLE reputation (
    person TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    amount BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (person, subject)
);
