-- A course that an author has made. A built-in one has no such row.
CREATE TABLE course_claims (
    id text PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE VIEW course_ids AS SELECT id FROM courses UNION SELECT id FROM course_claims;

CREATE TYPE release_origin AS ENUM ('built-in', 'draft', 'upload', 'roll-back');

-- Each time a course got another current version. Rolling back is one more such time.
CREATE TABLE course_releases (
    course text NOT NULL REFERENCES courses,
    -- From 1 for each course. Authors know it as the version's number.
    number integer NOT NULL,
    version bigint NOT NULL REFERENCES course_versions,
    origin release_origin NOT NULL,
    -- The course's history outlives its authors, but not their names.
    author bigint REFERENCES users ON DELETE SET NULL,
    note text NOT NULL,
    -- The paths that differ from the release before.
    changed text[] NOT NULL,
    released_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (course, number)
);
CREATE INDEX course_releases_author ON course_releases (author);

-- A course's draft is its current version with these laid over it. So a version that is published
-- from elsewhere reaches the draft, and destroys nothing in it.
CREATE TABLE course_edits (
    course text NOT NULL,
    path text NOT NULL,
    -- NULL where the file is deleted.
    content bytea,
    -- The revision of the published file that the edit started from; NULL if there was none.
    base text,
    editor bigint REFERENCES users ON DELETE SET NULL,
    edited_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (course, path)
);
CREATE INDEX course_edits_editor ON course_edits (editor);

CREATE TYPE publication_state AS ENUM (
    'checking', 'published', 'passed', 'refused', 'failed', 'superseded', 'cancelled'
);

-- A set of files on its way through the checks. Any server carries it on.
CREATE TABLE publications (
    id uuid PRIMARY KEY,
    course text NOT NULL,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    -- NULL for a check that publishes nothing.
    origin release_origin,
    -- Nobody had the course's id when it began, so it is its user's alone.
    claims boolean NOT NULL,
    -- The release that it is meant to follow.
    base integer,
    note text NOT NULL,
    access course_access,
    hash bytea NOT NULL,
    -- Both are emptied when it ends.
    paths text[] NOT NULL,
    contents bytea[] NOT NULL,
    -- Programs that have passed before, and are not run again.
    reused integer NOT NULL,
    gaps json NOT NULL,
    state publication_state NOT NULL DEFAULT 'checking',
    release integer,
    started_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX publications_course ON publications (course, started_at);
CREATE INDEX publications_user ON publications (user_id, started_at);
CREATE INDEX publications_checking ON publications (started_at) WHERE state = 'checking';

CREATE TYPE trial_verdict AS ENUM ('ok', 'fault', 'unknown');

CREATE TABLE publication_trials (
    publication uuid NOT NULL REFERENCES publications ON DELETE CASCADE,
    position integer NOT NULL,
    file text NOT NULL,
    -- Of the program, its exercise, and what is expected of it.
    fingerprint bytea NOT NULL,
    -- The run is deleted once it has a verdict here.
    run_id uuid NOT NULL,
    verdict trial_verdict,
    fault json,
    PRIMARY KEY (publication, position)
);

CREATE TABLE passed_trials (
    fingerprint bytea PRIMARY KEY,
    gpu boolean NOT NULL,
    passed_at timestamptz NOT NULL DEFAULT now()
);
