CREATE TABLE worker_tokens (
    name text PRIMARY KEY,
    hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE workers (
    id uuid PRIMARY KEY,
    -- No foreign key: a token may also come from a server's configuration.
    token_hash bytea NOT NULL,
    name text NOT NULL,
    gpu boolean NOT NULL,
    slots integer NOT NULL,
    hello json NOT NULL,
    -- A row outlives an upgrade of the server, which may speak another.
    protocol integer NOT NULL,
    joined_at timestamptz NOT NULL DEFAULT now(),
    -- It is given no more jobs.
    draining boolean NOT NULL DEFAULT false,
    -- Why it took itself out.
    fault text,
    -- How long it holds a learner's job while others wait: a running mean, and of how many.
    job_seconds double precision,
    jobs_timed integer NOT NULL DEFAULT 0,
    seen_at timestamptz NOT NULL DEFAULT now()
);

-- An idle worker is seen at each poll, and a busy one whenever it renews a lease.
CREATE VIEW live_workers AS
    SELECT id, gpu, draining, slots, job_seconds FROM workers
    WHERE seen_at > now() - interval '20 seconds' AND fault IS NULL;

CREATE TYPE run_kind AS ENUM ('run', 'submit', 'check', 'lab', 'reference', 'trial', 'regrade');

CREATE TABLE runs (
    id uuid PRIMARY KEY,
    user_id bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    kind run_kind NOT NULL,
    -- Both are empty for the playground. A lab's name is in `exercise`.
    course text NOT NULL,
    exercise text NOT NULL,
    course_version bigint REFERENCES course_versions,
    -- Kept only for the learner's own runs and submissions.
    source text,
    idempotency_key text,
    request_hash bytea,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    finished_at timestamptz,
    -- The attempt whose result this is, so that repeating it is not an error.
    finished_by uuid,
    -- A finished run without one was superseded or cancelled. `jsonb` would refuse a NUL in a
    -- program's output.
    outcome json,
    -- It was taken out of the queue before it had a verdict, and is no attempt.
    cancelled boolean NOT NULL DEFAULT false,
    -- Copied from the outcome, so that a list need not read it.
    status text,
    total_us double precision,
    modelled boolean,
    -- Its timeline has been dropped, to make room for the learner's newer ones.
    trimmed boolean NOT NULL DEFAULT false,
    -- Both are set while the report's inspection is awaited from that worker.
    inspect_until timestamptz,
    inspector uuid,
    -- When it moved from a guest to this account.
    merged_at timestamptz
);
CREATE INDEX runs_attempts ON runs (user_id, course, exercise, created_at DESC);
CREATE UNIQUE INDEX runs_idempotency ON runs (user_id, idempotency_key)
    WHERE idempotency_key IS NOT NULL;
CREATE INDEX runs_short_lived ON runs (finished_at) WHERE kind IN ('check', 'reference');
CREATE INDEX runs_finished ON runs (finished_at);
CREATE INDEX runs_inspecting ON runs (inspect_until) WHERE inspect_until IS NOT NULL;

CREATE SEQUENCE tickets;

-- Only unfinished runs, so a claim costs the same however many have finished.
CREATE TABLE queue (
    run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    user_id bigint NOT NULL,
    -- The lowest goes first.
    priority smallint NOT NULL,
    -- Orders learners; it is renewed when one of them has had a turn.
    ticket bigint NOT NULL DEFAULT nextval('tickets'),
    -- Orders one learner's jobs.
    arrival bigint GENERATED ALWAYS AS IDENTITY,
    queued_at timestamptz NOT NULL DEFAULT now(),
    task json NOT NULL,
    -- It waits for a GPU, however long there is none.
    needs_gpu boolean NOT NULL DEFAULT false,
    attempts integer NOT NULL DEFAULT 0,
    -- These three are set while a worker holds the job.
    token uuid,
    worker_id uuid,
    lease_until timestamptz,
    -- When it was last claimed, if that was by a worker with few slots to spare.
    crowded_since timestamptz,
    running boolean NOT NULL DEFAULT false,
    fraction double precision
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
CREATE INDEX queue_waiting ON queue (priority, ticket, arrival) WHERE token IS NULL;
CREATE INDEX queue_user ON queue (user_id, priority, arrival);
CREATE INDEX queue_held ON queue (worker_id) WHERE worker_id IS NOT NULL;
