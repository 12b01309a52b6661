-- Every verdict that a published claim has had. It holds no words, and outlasts the report's withdrawal.
-- `trial_id` is the id inside the report. Confidence is in hundredths.
CREATE TABLE verdicts (
    report_id TEXT NOT NULL,
    claim BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    trial_id TEXT NOT NULL,
    is_standing BIGINT NOT NULL,
    verdict TEXT NOT NULL,
    earlier TEXT,
    confidence BIGINT,
    topic TEXT NOT NULL,
    is_high_harm BIGINT NOT NULL,
    is_supplied BIGINT NOT NULL,
    is_reviewed BIGINT NOT NULL,
    cause TEXT NOT NULL,
    decided_at BIGINT NOT NULL,
    PRIMARY KEY (report_id, claim, revision)
);
CREATE INDEX verdicts_by_time ON verdicts (decided_at);
CREATE INDEX corrections ON verdicts (trial_id) WHERE earlier IS NOT NULL;

CREATE TABLE verdict_claims (
    report_id TEXT NOT NULL,
    claim BIGINT NOT NULL,
    language TEXT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    text TEXT NOT NULL,
    PRIMARY KEY (report_id, claim)
);

-- Second trials, of appeals and of challenges. `papers` is all that the hearing needs, and goes when it ends.
CREATE TABLE retrials (
    id TEXT PRIMARY KEY,
    is_appeal BIGINT NOT NULL,
    report_id TEXT NOT NULL,
    claim BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    person TEXT,
    evidence_hash TEXT NOT NULL,
    status TEXT NOT NULL,
    outcome TEXT,
    finding TEXT,
    attempts BIGINT NOT NULL,
    wake_at BIGINT NOT NULL,
    filed_at BIGINT NOT NULL,
    ended_at BIGINT,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    papers TEXT,
    result TEXT
);
CREATE INDEX retrials_by_report ON retrials (report_id, claim);
CREATE INDEX retrials_by_person ON retrials (person, filed_at) WHERE person IS NOT NULL;
CREATE INDEX open_retrials ON retrials (filed_at) WHERE ended_at IS NULL;

CREATE TABLE reviewer_topics (
    person TEXT NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (person, topic)
);

-- The log of reviewers' decisions. `document` is signed, and holds only the hash of `reasons`.
CREATE TABLE review_decisions (
    number BIGINT PRIMARY KEY,
    review TEXT NOT NULL UNIQUE,
    report_id TEXT NOT NULL,
    claim BIGINT NOT NULL,
    person TEXT NOT NULL,
    document TEXT NOT NULL,
    padding BLOB NOT NULL DEFAULT (zeroblob(4061)),
    reasons TEXT
);
CREATE INDEX review_decisions_by_report ON review_decisions (report_id);
