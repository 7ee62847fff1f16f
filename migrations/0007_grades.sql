-- No score is stored: each is worked out from the attempts whenever it is shown.
-- An `item` is an exercise's id, or `LESSON.QUESTION`.

-- Whether what became a learner's at that time belongs to a class with that end.
CREATE FUNCTION in_term(at timestamptz, ended_at timestamptz) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    RETURN ended_at IS NULL OR at <= ended_at;

-- Whether the learner is in a class on that course which has ended since then.
CREATE FUNCTION has_ended_since(at timestamptz, learner bigint, of_course text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN EXISTS (SELECT FROM members JOIN classes ON id = class_id
                   WHERE user_id = learner AND course = of_course AND ended_at >= at);

-- A gradebook reads these two and not the tables, whose rows hold sources and reports.
CREATE INDEX runs_submitted ON runs (user_id, course)
    INCLUDE (exercise, id, created_at, merged_at, finished_at, status, modelled)
    WHERE kind = 'submit';
CREATE INDEX quiz_answers_marked ON quiz_answers (user_id, course)
    INCLUDE (lesson, question, id, answered_at, merged_at, correct);

-- These and comments do not hang on `members`, so a learner who is enrolled again has lost nothing.
CREATE TABLE overrides (
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    item text NOT NULL,
    hundredths integer NOT NULL CHECK (hundredths >= 0),
    reason text NOT NULL,
    author bigint REFERENCES users ON DELETE SET NULL,
    made_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (class_id, user_id, item)
);
CREATE INDEX overrides_user ON overrides (user_id);

CREATE TABLE comments (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- The learner whose work it is about.
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    item text NOT NULL,
    run_id uuid REFERENCES runs ON DELETE SET NULL,
    line integer CHECK (line > 0),
    body text NOT NULL,
    author bigint REFERENCES users ON DELETE SET NULL,
    made_at timestamptz NOT NULL DEFAULT now(),
    read_at timestamptz
);
CREATE INDEX comments_user ON comments (user_id, class_id, item);
CREATE INDEX comments_run ON comments (run_id);

-- One row for each thing that a learner has got wrong, however often, with its latest example.
-- One that belongs to an ended class keeps the example that it had then.
CREATE TABLE mistakes (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    item text NOT NULL,
    -- Such as `finding:short-copy`. `right` records that the learner has also got the item right.
    name text NOT NULL,
    example json NOT NULL,
    run_id uuid,
    line integer CHECK (line > 0),
    first_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, course, item, name) INCLUDE (first_at)
);

CREATE TYPE regrade_state AS ENUM ('running', 'ready', 'applied', 'discarded');

CREATE TABLE regrades (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    item text NOT NULL,
    course_version bigint NOT NULL REFERENCES course_versions,
    -- The exercise as that version has it, until the last job has been made from it.
    exercise json,
    state regrade_state NOT NULL,
    attempts integer NOT NULL,
    started_at timestamptz NOT NULL DEFAULT now(),
    -- How many scores it changed, once it is applied.
    raised integer NOT NULL DEFAULT 0,
    lowered integer NOT NULL DEFAULT 0
);
CREATE INDEX regrades_class ON regrades (class_id, id);
CREATE UNIQUE INDEX regrades_open ON regrades (class_id, item) WHERE state IN ('running', 'ready');

-- An attempt's new verdict, which holds in the regrade's class alone. Once the regrade is applied,
-- only the verdicts that differ from the attempt's own are kept.
CREATE TABLE regraded (
    regrade_id bigint NOT NULL REFERENCES regrades ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    run_id uuid REFERENCES runs ON DELETE CASCADE,
    answer_id bigint REFERENCES quiz_answers ON DELETE CASCADE,
    -- Equal sources of one learner share a job.
    source_hash bytea,
    job uuid REFERENCES runs ON DELETE SET NULL,
    done boolean NOT NULL DEFAULT false,
    -- NULL when done: it could not be graded again, and keeps its verdict.
    passed boolean,
    modelled boolean NOT NULL DEFAULT false,
    CHECK ((run_id IS NULL) <> (answer_id IS NULL))
);
CREATE INDEX regraded_regrade ON regraded (regrade_id, done, user_id, source_hash);
CREATE INDEX regraded_user ON regraded (user_id);
CREATE INDEX regraded_run ON regraded (run_id);
CREATE INDEX regraded_answer ON regraded (answer_id);
CREATE INDEX regraded_job ON regraded (job);
CREATE INDEX runs_regrades ON runs (id) WHERE kind = 'regrade';
