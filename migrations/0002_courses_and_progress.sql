-- A version and its files never change.
CREATE TABLE course_versions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    course text NOT NULL,
    hash bytea NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (course, hash)
);

CREATE TABLE course_files (
    version bigint NOT NULL REFERENCES course_versions,
    path text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (version, path)
);

CREATE TABLE courses (
    id text PRIMARY KEY,
    version bigint NOT NULL REFERENCES course_versions,
    -- The last version that came with the program. While that stays the same, a restart
    -- leaves an instructor's later version in place.
    built_in_version bigint REFERENCES course_versions
);

-- Progress names the author's stable ids and no version, so it outlives a new one.

CREATE TABLE steps_read (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    lesson text NOT NULL,
    step text NOT NULL,
    read_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, course, lesson, step)
);

-- Where "Continue" leads: a step, a lesson's quiz, or an exercise.
CREATE TABLE places (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    place jsonb NOT NULL,
    visited_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, course)
);

-- Earlier answers are kept too. `json`, unlike `jsonb`, can hold any string.
CREATE TABLE quiz_answers (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    lesson text NOT NULL,
    question text NOT NULL,
    answer json NOT NULL,
    seed bigint NOT NULL,
    correct boolean NOT NULL,
    answered_at timestamptz NOT NULL DEFAULT now(),
    -- When it moved from a guest to this account.
    merged_at timestamptz
);
CREATE INDEX quiz_answers_user ON quiz_answers (user_id, course, lesson, question, id DESC);

CREATE TABLE standings (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    exercise text NOT NULL,
    hints_opened integer NOT NULL DEFAULT 0,
    given_up_at timestamptz,
    -- When the first passing solution was submitted, not when it was graded.
    solved_at timestamptz,
    PRIMARY KEY (user_id, course, exercise)
);

CREATE TABLE drafts (
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    -- Both are empty for the playground.
    course text NOT NULL,
    exercise text NOT NULL,
    source text NOT NULL,
    revision bigint NOT NULL DEFAULT 1,
    updated_at timestamptz NOT NULL DEFAULT now(),
    -- The older text, when a guest with a draft signed in to an account with another.
    displaced text,
    PRIMARY KEY (user_id, course, exercise)
);
