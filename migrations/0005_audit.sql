-- An entry outlives its class and the people in it, but not their names.
CREATE TABLE audit (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at timestamptz NOT NULL DEFAULT now(),
    actor bigint REFERENCES users ON DELETE SET NULL,
    -- Tells an operator's command from an account that has since been deleted.
    by_operator boolean NOT NULL,
    action text NOT NULL,
    class_id bigint,
    course text,
    subject bigint REFERENCES users ON DELETE SET NULL,
    details json NOT NULL
);
CREATE INDEX audit_class ON audit (class_id, id) WHERE class_id IS NOT NULL;
CREATE INDEX audit_actor ON audit (actor);
CREATE INDEX audit_subject ON audit (subject);
