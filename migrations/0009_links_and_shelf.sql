ALTER TABLE installation ADD sign_up_open boolean NOT NULL DEFAULT true;

-- Each is used once. It dies with its maker's powers.
CREATE TABLE site_invitations (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hash bytea NOT NULL UNIQUE,
    role user_role NOT NULL,
    -- The only address that may use it. NULL is any.
    email text,
    -- NULL is the operator, here and below.
    made_by bigint REFERENCES users ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX site_invitations_maker ON site_invitations (made_by);

CREATE TABLE reset_links (
    user_id bigint PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    hash bytea NOT NULL UNIQUE,
    made_by bigint REFERENCES users ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX reset_links_maker ON reset_links (made_by);

CREATE TABLE shares (
    run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    -- No hash, as its owner is shown the link again. It opens nothing but the run.
    token text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX shares_user ON shares (user_id, created_at);

CREATE INDEX users_admins ON users (id) WHERE role = 'admin';
CREATE INDEX audit_action ON audit (action, id);

-- What was in the editor when something else took its place.
CREATE TABLE shelf (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    course text NOT NULL,
    exercise text NOT NULL,
    source text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX shelf_user ON shelf (user_id, course, exercise, id);
