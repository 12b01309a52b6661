-- Amounts are in a currency's minor unit. Each transfer has two entries, which cancel out, and each entry holds the
-- balance that it leaves.
CREATE TABLE ledger_transfers (
    number BIGINT PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    currency TEXT NOT NULL,
    amount BIGINT NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    subject TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX ledger_seeds ON ledger_transfers (amount) WHERE reason = 'seed';

CREATE TABLE ledger_entries (
    currency TEXT NOT NULL,
    account TEXT NOT NULL,
    transfer BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL CHECK (balance >= 0 OR account = 'outside'),
    PRIMARY KEY (currency, account, transfer)
);

CREATE OR REPLACE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE EXCEPTION 'the ledger is append-only'; END $$;
CREATE TRIGGER ledger_transfers_never_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_transfers
FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
CREATE TRIGGER ledger_entries_never_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

-- A verdict gets its row with its first bet or challenge.
CREATE TABLE markets (
    id TEXT PRIMARY KEY,
    report_id TEXT NOT NULL,
    claim BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    closes_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    outcome TEXT,
    reason TEXT,
    settled_at BIGINT,
    UNIQUE (report_id, claim, revision)
);
CREATE INDEX unsettled_markets ON markets (closes_at) WHERE settled_at IS NULL;

-- `odds` is in ten-thousandths.
CREATE TABLE bets (
    id TEXT PRIMARY KEY,
    market_id TEXT NOT NULL,
    person TEXT NOT NULL,
    position TEXT NOT NULL,
    amount BIGINT NOT NULL,
    odds BIGINT NOT NULL,
    status TEXT NOT NULL,
    payout BIGINT,
    placed_at BIGINT NOT NULL
);
CREATE INDEX bets_by_market ON bets (market_id, person);
CREATE INDEX bets_by_person ON bets (person, placed_at);

-- `fingerprint` is a hash of the claim's words and its verdict. `bridging` was found from `bridged_votes` votes.
CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    market_id TEXT NOT NULL,
    person TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    proposed_verdict TEXT NOT NULL,
    currency TEXT NOT NULL,
    stake BIGINT NOT NULL,
    payout BIGINT NOT NULL,
    fee BIGINT NOT NULL,
    rewards BIGINT NOT NULL,
    quorum BIGINT NOT NULL,
    has_retrial BIGINT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    opened_at BIGINT NOT NULL,
    voting_ends_at BIGINT NOT NULL,
    disputed_at BIGINT,
    review_ends_at BIGINT,
    settled_at BIGINT,
    treasury_gain BIGINT NOT NULL,
    blocs TEXT,
    bridging TEXT,
    bridged_votes BIGINT NOT NULL
);
CREATE UNIQUE INDEX open_challenges ON challenges (market_id) WHERE settled_at IS NULL;
CREATE INDEX challenges_by_market ON challenges (market_id);
CREATE INDEX challenges_by_person ON challenges (person);
CREATE INDEX challenges_by_opening ON challenges (opened_at);
CREATE INDEX won_challenges ON challenges (fingerprint) WHERE status = 'won';

-- `sources` has an address to a line.
CREATE TABLE challenge_arguments (
    challenge_id TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    sources TEXT NOT NULL,
    explanation TEXT NOT NULL
);

-- `weight` is in millionths.
CREATE TABLE challenge_votes (
    challenge_id TEXT NOT NULL,
    person TEXT NOT NULL,
    side TEXT NOT NULL,
    weight BIGINT NOT NULL,
    cast_at BIGINT NOT NULL,
    won BIGINT,
    reward BIGINT,
    PRIMARY KEY (challenge_id, person)
);
CREATE INDEX challenge_votes_by_person ON challenge_votes (person);

CREATE TABLE vote_reasons (
    challenge_id TEXT NOT NULL,
    person TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (challenge_id, person)
);

CREATE TABLE experts (
    person TEXT NOT NULL,
    topic TEXT NOT NULL,
    verified_at BIGINT NOT NULL,
    PRIMARY KEY (person, topic)
);

-- The age of a person's wallet, and the number of its transactions.
CREATE TABLE seniority (
    person TEXT PRIMARY KEY,
    since BIGINT NOT NULL,
    history BIGINT NOT NULL
);

-- What a request with an idempotency key has made.
CREATE TABLE stake_requests (
    person TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    made TEXT NOT NULL,
    PRIMARY KEY (person, key)
);
