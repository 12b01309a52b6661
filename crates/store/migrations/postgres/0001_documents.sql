-- Ids sort by their bytes, as on SQLite, whatever the locale of the database.

CREATE TABLE revisions (
    collection TEXT NOT NULL,
    revision BIGINT NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (collection, revision)
);

CREATE TABLE documents (
    collection TEXT NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    revision BIGINT NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    published TEXT,
    author TEXT,
    publisher TEXT,
    language TEXT NOT NULL,
    tier BIGINT NOT NULL,
    path TEXT,
    sha256 TEXT NOT NULL,
    characters BIGINT NOT NULL,
    added_at BIGINT NOT NULL,
    picture TEXT,
    review_claim TEXT,
    review_rating TEXT,
    claimant TEXT,
    claimed_on TEXT,
    body TEXT NOT NULL,
    PRIMARY KEY (collection, id)
);
CREATE INDEX documents_by_path ON documents (collection, path);
CREATE INDEX documents_by_revision ON documents (collection, revision, id);
CREATE INDEX documents_with_pictures ON documents (collection, id) WHERE picture IS NOT NULL;
CREATE INDEX documents_with_reviews ON documents (collection) WHERE review_claim IS NOT NULL;

-- The date and the flag repeat the document's, so that loading every vector reads this table alone.
CREATE TABLE embeddings (
    collection TEXT NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    model TEXT NOT NULL,
    published TEXT,
    is_review BIGINT NOT NULL,
    vectors BYTEA NOT NULL,
    PRIMARY KEY (collection, id, model)
);

CREATE TABLE removals (
    collection TEXT NOT NULL,
    id TEXT COLLATE "C" NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (collection, id)
);
