-- `readable`: anyone reads the lessons, and the enrolled answer quizzes and run exercises.
CREATE TYPE course_access AS ENUM ('public', 'readable', 'private');
ALTER TABLE courses ADD access course_access NOT NULL DEFAULT 'public';

-- No foreign key: a course has authors before it has a version.
CREATE TABLE course_authors (
    course text NOT NULL,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (course, user_id)
);
CREATE INDEX course_authors_user ON course_authors (user_id);

CREATE TABLE classes (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL,
    course text NOT NULL REFERENCES courses,
    -- A name from `pg_timezone_names`.
    time_zone text NOT NULL,
    -- For each exercise, and for each quiz question. NULL is no limit.
    exercise_attempts integer CHECK (exercise_attempts > 0),
    question_attempts integer CHECK (question_attempts > 0),
    hide_solutions boolean NOT NULL DEFAULT false,
    -- Per cent of an attempt's points, for each day or part of one after the due date.
    late_penalty integer NOT NULL DEFAULT 0 CHECK (late_penalty BETWEEN 0 AND 100),
    tutor boolean NOT NULL DEFAULT true,
    needs_gpu boolean NOT NULL DEFAULT false,
    synthetic boolean NOT NULL DEFAULT false,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- Whoever has it may join as a learner. No hash, as the instructor is shown it again.
    link uuid UNIQUE,
    -- Its grades are those of that moment and that version, and its rules bind nobody any more.
    ended_at timestamptz,
    ended_version bigint REFERENCES course_versions,
    CHECK ((ended_at IS NULL) = (ended_version IS NULL))
);

-- Seconds east of UTC in that zone at that time.
CREATE FUNCTION utc_offset(at timestamptz, zone text) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN extract(epoch FROM timezone(zone, at) - timezone('UTC', at));

CREATE TYPE class_role AS ENUM ('learner', 'assistant', 'instructor');

CREATE TABLE members (
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    role class_role NOT NULL,
    -- The school's own number for a learner, from the roster.
    student_id text NOT NULL DEFAULT '',
    joined_at timestamptz NOT NULL DEFAULT now(),
    -- Staff see this in place of the name that the learner chose, unless it is empty.
    roster_name text NOT NULL DEFAULT '',
    -- The address that was invited, which need not be the account's.
    roster_email text,
    PRIMARY KEY (class_id, user_id)
);
CREATE INDEX members_user ON members (user_id);

CREATE TABLE assignments (
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    lesson text NOT NULL,
    release_at timestamptz,
    due_at timestamptz,
    -- What a learner did before this was practice, and counts against no limit.
    assigned_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (class_id, lesson)
);

CREATE TABLE extensions (
    class_id bigint NOT NULL,
    lesson text NOT NULL,
    user_id bigint NOT NULL,
    due_at timestamptz NOT NULL,
    PRIMARY KEY (class_id, lesson, user_id),
    FOREIGN KEY (class_id, lesson) REFERENCES assignments ON DELETE CASCADE,
    FOREIGN KEY (class_id, user_id) REFERENCES members ON DELETE CASCADE
);

-- Whoever has left or was removed comes back only by a personal invitation: a class's rules
-- would mean nothing if a learner could step outside them and in again.
CREATE TABLE departures (
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    joined_at timestamptz NOT NULL,
    PRIMARY KEY (class_id, user_id)
);
CREATE INDEX departures_user ON departures (user_id);

-- One person's, until it is taken up.
CREATE TABLE invitations (
    token uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    email text NOT NULL,
    name text NOT NULL,
    student_id text NOT NULL,
    role class_role NOT NULL,
    -- It is no longer offered on the site, though its link still works.
    declined boolean NOT NULL DEFAULT false,
    UNIQUE (class_id, email)
);
CREATE INDEX invitations_email ON invitations (email);
