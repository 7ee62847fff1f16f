-- Every `hash` below is the SHA-256 of a random secret that only its holder has.

CREATE TYPE user_role AS ENUM ('learner', 'instructor', 'admin');

CREATE TABLE users (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- In lower case. A guest has none.
    email text UNIQUE,
    name text NOT NULL DEFAULT '',
    -- An account made from the command line has none.
    password_hash text,
    role user_role NOT NULL DEFAULT 'learner',
    -- Chooses this learner's numbers in quizzes.
    seed bigint NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    -- While it is set, nothing signs in as this account.
    disabled_at timestamptz,
    CHECK (email IS NOT NULL OR role = 'learner')
);
CREATE INDEX users_guests ON users (created_at) WHERE email IS NULL;

CREATE TABLE sessions (
    hash bytea PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX sessions_user ON sessions (user_id);

CREATE TABLE api_tokens (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hash bytea NOT NULL UNIQUE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    name text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    last_used_at timestamptz
);
CREATE INDEX api_tokens_user ON api_tokens (user_id);

-- Each server prints its own link; using one removes them all.
CREATE TABLE setup_links (
    hash bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

-- Here and not in memory, so that several servers count as one. A crash may forget them.
CREATE UNLOGGED TABLE throttles (
    key text PRIMARY KEY,
    count integer NOT NULL,
    resets_at timestamptz NOT NULL
);

-- One row.
CREATE TABLE installation (
    -- It keeps a visitor from working out their own quiz seed from their cookie.
    secret uuid NOT NULL,
    -- The latest that has opened this database, as major, minor and patch.
    release integer[] NOT NULL DEFAULT '{}'
);
INSERT INTO installation VALUES (gen_random_uuid());
