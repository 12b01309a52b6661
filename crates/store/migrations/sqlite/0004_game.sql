-- `claim` is a hash of the claim's stems. No table here holds a claim's words.
CREATE TABLE attempts (
    person TEXT NOT NULL,
    subject TEXT NOT NULL,
    claim TEXT NOT NULL,
    origin TEXT NOT NULL,
    first_guess TEXT,
    first_confidence TEXT,
    prediction TEXT NOT NULL,
    confidence TEXT NOT NULL,
    truth TEXT,
    topic TEXT NOT NULL,
    techniques TEXT NOT NULL,
    is_cited BIGINT NOT NULL,
    unranked TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (person, subject)
);
CREATE INDEX attempts_by_subject ON attempts (subject);

-- `subject` is the one trial in which the person has met the claim, while it lasts. After that it is empty.
CREATE TABLE claims_met (
    person TEXT NOT NULL,
    claim TEXT NOT NULL,
    subject TEXT NOT NULL,
    PRIMARY KEY (person, claim)
);

CREATE TABLE deeds (
    person TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (person, kind, subject)
);

-- What follows from a person's attempts in each period. `accuracy` is in thousandths, or -1 with too few cases.
CREATE TABLE standings (
    person TEXT NOT NULL,
    period TEXT NOT NULL,
    is_listed BIGINT NOT NULL,
    points BIGINT NOT NULL,
    accuracy BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    cases BIGINT NOT NULL,
    right_cases BIGINT NOT NULL,
    PRIMARY KEY (person, period)
);
CREATE INDEX standings_by_points ON standings (period, points DESC, cases DESC, person) WHERE is_listed = 1;
CREATE INDEX standings_by_accuracy ON standings (period, accuracy DESC, cases DESC, person) WHERE is_listed = 1;
CREATE INDEX standings_by_streak ON standings (period, streak DESC, cases DESC, person) WHERE is_listed = 1;

-- How many listed players have each value. A rank is a sum over these, so it costs no more with more players.
CREATE TABLE board_counts (
    period TEXT NOT NULL,
    board TEXT NOT NULL,
    value BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (period, board, value)
);

CREATE TABLE impact (
    name TEXT PRIMARY KEY,
    count BIGINT NOT NULL
);
