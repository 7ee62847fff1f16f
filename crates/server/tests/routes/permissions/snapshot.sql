-- Keeps a copy of every table, to tell what a request has changed and to undo it.
CREATE SCHEMA kept;
CREATE VIEW kept.tables AS
    SELECT tablename::text AS name FROM pg_tables
    WHERE schemaname = 'public' AND tablename NOT IN ('_sqlx_migrations', 'throttles', 'workers');

DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT * FROM kept.tables LOOP
        EXECUTE format('CREATE TABLE kept.%I AS TABLE public.%1$I', name);
    END LOOP;
END $$;

-- Each row that has come or gone, and whose it is.
DO $$ BEGIN
    EXECUTE 'CREATE VIEW kept.changes AS ' || (
        SELECT string_agg(format($sql$
            SELECT %1$L AS name, gone, (line::json ->> %2$L)::bigint AS owner FROM (
                SELECT line, bool_and(gone) AS gone FROM (
                    SELECT row_to_json(it)::text AS line, true AS gone FROM kept.%1$I AS it
                    UNION ALL SELECT row_to_json(it)::text, false FROM public.%1$I AS it
                ) AS lines GROUP BY line HAVING bool_and(gone) OR NOT bool_or(gone)
            ) AS differing$sql$, name, CASE name WHEN 'users' THEN 'id' ELSE 'user_id' END
        ), ' UNION ALL ') FROM kept.tables
    );
END $$;

-- Puts everything back, and gives `TABLE:OWNER:gone` or `TABLE:OWNER:new` for what differed.
CREATE FUNCTION kept.undo() RETURNS text LANGUAGE plpgsql
SET session_replication_role = replica SET jit = off AS $$
DECLARE names text[]; name text; found text;
BEGIN
    SELECT array_agg(DISTINCT changes.name), string_agg(DISTINCT
               format('%s:%s:%s', changes.name, owner, CASE WHEN gone THEN 'gone' ELSE 'new' END), ' ')
    INTO names, found FROM kept.changes;
    FOREACH name IN ARRAY coalesce(names, '{}') LOOP
        EXECUTE format('DELETE FROM public.%I', name);
        EXECUTE format('INSERT INTO public.%I OVERRIDING SYSTEM VALUE TABLE kept.%1$I', name);
    END LOOP;
    RETURN coalesce(found, '');
END $$;
