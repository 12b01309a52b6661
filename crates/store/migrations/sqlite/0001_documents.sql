-- Flags, times and counts are BIGINT, and the rest is TEXT: the types that every dialect shares.

CREATE TABLE revisions (
    collection TEXT NOT NULL,
    revision BIGINT NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (collection, revision)
);

-- The text comes last, so that reading the other columns does not walk through it.
CREATE TABLE documents (
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    published TEXT,
    language TEXT NOT NULL,
    tier BIGINT NOT NULL,
    path TEXT,
    sha256 TEXT NOT NULL,
    characters BIGINT NOT NULL,
    added_at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (collection, id)
);
CREATE INDEX documents_by_path ON documents (collection, path);
CREATE INDEX documents_by_revision ON documents (collection, revision, id);

CREATE TABLE removals (
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (collection, id)
);
