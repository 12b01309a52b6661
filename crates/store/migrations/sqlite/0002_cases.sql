-- Times are milliseconds since 1970.
--
-- `secure_delete` does not wipe the stale copies that SQLite leaves inside a page when it moves rows to
-- another. It does wipe a freed overflow page. So in each table that holds people's words, `padding` fills all
-- that a row can keep in its own page of 4,096 bytes, and the words come after it.

-- `phase`, `wake_at` and `address` let many nodes count and wake the open cases. `address` is a hash.
CREATE TABLE cases (
    id TEXT PRIMARY KEY,
    secret TEXT NOT NULL UNIQUE,
    owner TEXT,
    is_open BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    reading TEXT,
    phase TEXT NOT NULL,
    wake_at BIGINT NOT NULL,
    address TEXT,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    state TEXT NOT NULL
);
CREATE INDEX cases_by_owner ON cases (owner, created_at) WHERE owner IS NOT NULL;
CREATE INDEX cases_by_expiry ON cases (expires_at);
CREATE INDEX open_cases ON cases (created_at) WHERE is_open = 1;

-- One row for each write, with an event to a line. `shown` holds the public events, of which the last has the
-- number `last_shown`. `record` holds all that the court needs to resume.
CREATE TABLE case_events (
    case_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    last_shown BIGINT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    shown TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (case_id, position)
);

CREATE TABLE case_parts (
    case_id TEXT NOT NULL,
    name TEXT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    body TEXT NOT NULL,
    PRIMARY KEY (case_id, name)
);

CREATE TABLE readings (
    id TEXT PRIMARY KEY,
    owner TEXT,
    expires_at BIGINT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    body TEXT NOT NULL
);
CREATE INDEX readings_by_expiry ON readings (expires_at);

-- A withdrawn report keeps its row, for whatever refers to it, and loses its note and its revisions.
CREATE TABLE reports (
    id TEXT PRIMARY KEY,
    case_id TEXT UNIQUE,
    owner TEXT,
    token_hash TEXT NOT NULL,
    published_at BIGINT NOT NULL,
    withdrawn_at BIGINT,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    editor_note TEXT
);

CREATE TABLE report_revisions (
    report_id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    body TEXT NOT NULL,
    replay TEXT NOT NULL,
    PRIMARY KEY (report_id, revision)
);

CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
