CREATE TABLE sol_wallets (
    address TEXT PRIMARY KEY,
    person TEXT NOT NULL UNIQUE,
    connected_at BIGINT NOT NULL,
    -- The time of its oldest transaction, or of its connection. NULL until the cluster has been asked.
    since BIGINT
);

-- A wallet that leaves an account starts its age anew, or one old wallet could age any number of accounts.
CREATE TABLE sol_released_wallets (
    address_hash TEXT PRIMARY KEY,
    released_at BIGINT NOT NULL
);

CREATE TABLE sol_nonces (
    nonce TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    scope TEXT NOT NULL,
    message TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- One row.
CREATE TABLE sol_books (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    genesis TEXT NOT NULL,
    treasury TEXT NOT NULL,
    opened_slot BIGINT NOT NULL,
    read_slot BIGINT NOT NULL,
    fee_reserve BIGINT NOT NULL,
    halted_by TEXT
);

CREATE TABLE sol_stakes (
    id TEXT PRIMARY KEY,
    person TEXT NOT NULL,
    wallet TEXT NOT NULL,
    lamports BIGINT NOT NULL,
    request TEXT,
    created_at BIGINT NOT NULL,
    answered_at BIGINT,
    challenge TEXT,
    refusal TEXT
);
CREATE INDEX sol_stakes_by_person ON sol_stakes (person, created_at);

-- Every final transaction of the treasury. Its key is what credits a transfer once.
CREATE TABLE sol_transfers (
    signature TEXT PRIMARY KEY,
    wallet TEXT,
    lamports BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT,
    stake TEXT,
    at BIGINT NOT NULL
);
CREATE INDEX sol_transfers_by_wallet ON sol_transfers (wallet, at);
CREATE INDEX sol_transfers_by_stake ON sol_transfers (stake);

CREATE TABLE sol_payouts (
    id TEXT PRIMARY KEY,
    wallet TEXT NOT NULL,
    lamports BIGINT NOT NULL CHECK (lamports > 0),
    -- The transfer that it sends back, if it is not what a challenge paid.
    returned TEXT UNIQUE,
    created_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    signature TEXT UNIQUE,
    bytes TEXT,
    last_height BIGINT,
    problem TEXT,
    paid_at BIGINT
);
CREATE INDEX sol_payouts_by_wallet ON sol_payouts (wallet, created_at);
CREATE INDEX sol_payouts_due ON sol_payouts (due_at) WHERE paid_at IS NULL;
