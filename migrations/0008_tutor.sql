-- A conversation is the exchanges of one learner in one place. Only that learner reads it.
CREATE TABLE tutor_exchanges (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    -- At most one of these two is not empty.
    lesson text NOT NULL,
    exercise text NOT NULL,
    question text NOT NULL,
    -- `jsonb` would refuse a NUL in a quoted line of code.
    answer json NOT NULL,
    asked_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX tutor_exchanges_conversation ON tutor_exchanges (user_id, course, lesson, exercise, id);

-- Today's calls of the model, which the allowances count. They hold no text.
CREATE TABLE tutor_calls (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- An account, or else a keyed hash of the network whose guests share one allowance.
    -- A deleted account's calls still count towards the site's.
    user_id bigint REFERENCES users ON DELETE SET NULL,
    network bytea,
    day date NOT NULL DEFAULT (now() AT TIME ZONE 'UTC')::date,
    -- Set while the call is under way. If its server dies, it stops counting then.
    pending_until timestamptz,
    CHECK (user_id IS NULL OR network IS NULL)
);
