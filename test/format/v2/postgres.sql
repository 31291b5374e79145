SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA wakeline;


CREATE FUNCTION wakeline.append(tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE refusal jsonb := wakeline.fence(tree, job); item jsonb; place bigint; previous integer;
    old_tick double precision; new_tick double precision; me uuid;
  BEGIN
    FOR item IN SELECT jsonb_array_elements(job->'listings') LOOP
      refusal := coalesce(refusal, (
        SELECT jsonb_build_object('busy', id, 'tree', root) FROM wakeline.sessions
        WHERE id = item->>'id' AND root <> tree));
    END LOOP;
    IF refusal IS NOT NULL THEN RETURN refusal; END IF;
    UPDATE wakeline.leases SET appends = appends + 1 WHERE root = tree RETURNING owner INTO me;

    FOR item IN SELECT jsonb_array_elements(job->'listings') LOOP
      DELETE FROM wakeline.unlisted WHERE token = (job->>'token')::uuid AND id = item->>'id' RETURNING no INTO place;
      IF FOUND THEN
        INSERT INTO wakeline.sessions (no, id, root, parent, title, params, user_id, tick) OVERRIDING SYSTEM VALUE
        VALUES (place, item->>'id', tree, item->>'parent', '', '', item->>'user', coalesce((
          SELECT floor(time / 250) FROM wakeline.events WHERE session = place ORDER BY seq DESC LIMIT 1), 0));
      END IF;
      INSERT INTO wakeline.sessions AS s (id, root, parent, title, definition, params, user_id, asking, wake_at)
      VALUES (item->>'id', tree, item->>'parent', item->>'title', item->>'definition', item->>'params',
        item->>'user', (item->>'asking')::boolean, (item->>'wakeAt')::bigint)
      ON CONFLICT (id) DO UPDATE SET title = excluded.title, definition = excluded.definition, params = excluded.params,
        asking = excluded.asking, wake_at = excluded.wake_at
      WHERE s.root = tree;
    END LOOP;

    FOR item IN SELECT jsonb_array_elements(job->'shares') LOOP
      -- Mail needs no lease, so it alone may be for another tree.
      SELECT no, tick INTO place, old_tick FROM wakeline.sessions
      WHERE id = item->>'session' AND (root = tree OR item - 'session' - 'mail' = '{"rows": []}');
      -- Rows can be deleted behind the owner's back, and a log with a gap cannot be opened again.
      previous := (item#>>'{rows,0,seq}')::integer - 1;
      IF place IS NULL OR previous > 0 AND NOT EXISTS (
        SELECT FROM wakeline.events WHERE session = place AND seq = previous
      ) THEN RAISE 'session "%"', item->>'session' USING ERRCODE = 'WL001'; END IF;

      INSERT INTO wakeline.events SELECT place, time, seq, checksum, type, key, body
        FROM jsonb_populate_recordset(NULL::wakeline.events, item->'rows');
      new_tick := floor((item#>>'{rows,-1,time}')::double precision / 250);
      IF new_tick <> old_tick THEN UPDATE wakeline.sessions SET tick = new_tick WHERE no = place; END IF;
      IF item ? 'blobs' THEN
        INSERT INTO wakeline.blobs SELECT place, hash, seq, decode(bytes, 'base64')
        FROM jsonb_to_recordset(item->'blobs') AS blob(hash text, seq integer, bytes text) ON CONFLICT DO NOTHING;
      END IF;
      IF item ? 'snapshot' THEN
        INSERT INTO wakeline.snapshots VALUES (place, (item#>>'{snapshot,seq}')::integer, item#>>'{snapshot,body}')
        ON CONFLICT (session) DO UPDATE SET seq = excluded.seq, body = excluded.body;
      END IF;
      IF item ? 'mail' THEN
        INSERT INTO wakeline.mail (session, id, wakes, body) SELECT place, id, wakes, body
        FROM jsonb_populate_recordset(NULL::wakeline.mail, item->'mail');
      END IF;
    END LOOP;

    FOR item IN SELECT jsonb_array_elements(job->'inboxes') LOOP
      UPDATE wakeline.sessions
      SET inbox_count = (item->>'count')::integer, inbox_bytes = (item->>'bytes')::bigint,
        idle = (item->>'idle')::boolean
      WHERE id = item->>'session' AND root = tree;
    END LOOP;

    IF job ? 'due' THEN
      UPDATE wakeline.sessions SET due = (job->>'due')::boolean, runner = CASE WHEN (job->>'due')::boolean THEN me END
      WHERE id = tree;
    END IF;
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.busy(tree text) RETURNS jsonb
    LANGUAGE sql
    AS $$
    SELECT jsonb_build_object('busy', tree, 'owner', (SELECT name FROM wakeline.live_leases WHERE root = tree))
  $$;


CREATE FUNCTION wakeline.claim(me uuid, tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  BEGIN
    PERFORM FROM wakeline.leases WHERE root = tree FOR UPDATE;
    DELETE FROM wakeline.leases WHERE root = tree AND FOUND
      AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = tree);
    INSERT INTO wakeline.leases VALUES (tree, (job->>'token')::uuid, me, 0) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN RETURN wakeline.busy(tree); END IF;
    UPDATE wakeline.sessions SET runner = me WHERE id = tree AND due;
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.commit(me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb) RETURNS jsonb
    LANGUAGE sql
    AS $$ SELECT wakeline.commit(1, me, my_name, lease_ms, number, jobs) $$;


CREATE FUNCTION wakeline.commit(my_format integer, me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE stored_format integer; job jsonb; subject text; answer jsonb; answers jsonb[] := '{}';
  BEGIN
    INSERT INTO wakeline.owners AS o VALUES (me, my_name, number, clock_timestamp(), lease_ms * interval '1 ms')
    ON CONFLICT (id) DO UPDATE SET commits = number, seen = excluded.seen WHERE o.commits < number;
    IF NOT FOUND THEN RAISE 'a later commit has overtaken this one'; END IF;

    -- After the write above, which waits for a migration that is under way.
    SELECT version INTO stored_format FROM wakeline.format;
    IF stored_format <> my_format THEN
      RAISE 'the database now has format %, and this wakeline writes format %. Upgrade wakeline',
        stored_format, my_format;
    END IF;

    FOR job IN SELECT jsonb_array_elements(jobs) LOOP
      subject := job->>'subject';
      answer := '"done"';
      CASE job->>'kind'
        WHEN 'append' THEN answer := wakeline.append(subject, job);
        WHEN 'post' THEN answer := wakeline.post(subject, job);
        WHEN 'putShared' THEN answer := wakeline.put_shared(subject, job);
        WHEN 'claim' THEN answer := wakeline.claim(me, subject, job);
        WHEN 'remove' THEN answer := wakeline.remove(subject, job);
        WHEN 'release' THEN PERFORM wakeline.release(subject, (job->>'token')::uuid);
        WHEN 'stage' THEN answer := wakeline.stage(subject, job);
        WHEN 'sweep' THEN PERFORM wakeline.sweep();
        WHEN 'editMail' THEN
          UPDATE wakeline.mail SET body = job->>'body'
          WHERE session = (SELECT no FROM wakeline.sessions WHERE id = subject) AND id = job->>'id';
        WHEN 'dropMail' THEN
          DELETE FROM wakeline.mail WHERE session = (SELECT no FROM wakeline.sessions WHERE id = subject)
            AND id IN (SELECT jsonb_array_elements_text(job->'ids'));
        WHEN 'share' THEN UPDATE wakeline.leases SET output = job->>'output' WHERE root = subject AND owner = me;
        WHEN 'renew' THEN NULL;
        WHEN 'leave' THEN
          WITH gone AS (DELETE FROM wakeline.owners WHERE id = me OR seen + lease < now() - interval '1 day' RETURNING id)
          UPDATE wakeline.sessions SET runner = NULL WHERE due AND runner IN (SELECT id FROM gone);
      END CASE;
      answers := array_append(answers, answer);
    END LOOP;
    RETURN to_jsonb(answers);
  END $$;


CREATE FUNCTION wakeline.fence(tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE held wakeline.leases;
  BEGIN
    SELECT * INTO held FROM wakeline.leases WHERE root = tree AND token = (job->>'token')::uuid FOR UPDATE;
    IF NOT FOUND THEN RETURN wakeline.busy(tree); END IF;
    RETURN CASE WHEN held.appends <> (job->>'appends')::bigint THEN '"behind"'::jsonb END;
  END $$;


CREATE FUNCTION wakeline.post(addressee text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE place bigint; backlog record;
  BEGIN
    SELECT no, inbox_count + mail_count AS count, inbox_bytes + mail_bytes AS bytes, idle AND mail_waking = 0 AS asleep
    INTO backlog FROM wakeline.sessions WHERE id = addressee FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN '"unknown"'; END IF;
    place := backlog.no;
    IF EXISTS (SELECT FROM wakeline.mail WHERE session = place AND id = job->>'id') THEN RETURN '"duplicate"'; END IF;

    -- An infinite limit arrives as null, which nothing exceeds.
    IF (backlog.count + 1 > (job->>'limit')::numeric
        OR backlog.bytes + octet_length(job->>'body') > (job->>'byteLimit')::numeric)
      AND NOT (backlog.count = 0 OR ((job->>'mayPass')::boolean AND backlog.asleep))
    THEN RETURN '"full"'; END IF;

    INSERT INTO wakeline.mail (session, id, wakes, body)
    VALUES (place, job->>'id', (job->>'wakes')::boolean, job->>'body');
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.put_shared(name text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE changes jsonb := job->'changes'; keys text[] := ARRAY(SELECT c->>'key' FROM jsonb_array_elements(changes) c);
  BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('wakeline.shared ' || name, 0));
    IF EXISTS (
      SELECT FROM jsonb_array_elements(changes) c WHERE c ? 'was'
      AND c->>'was' IS DISTINCT FROM (SELECT value FROM wakeline.shared WHERE scope = name AND key = c->>'key')
    ) THEN RETURN '"stale"'; END IF;

    IF (
      SELECT count(size) > (job->>'keys')::bigint OR sum(size) > (job->>'bytes')::bigint FROM (
        SELECT octet_length(value) FROM wakeline.shared WHERE scope = name AND key NOT IN (SELECT unnest(keys))
        UNION ALL SELECT octet_length(c->>'value') FROM jsonb_array_elements(changes) c) sizes(size)
    ) THEN RETURN '"full"'; END IF;

    DELETE FROM wakeline.shared WHERE scope = name AND key IN (SELECT unnest(keys));
    INSERT INTO wakeline.shared SELECT name, c->>'key', c->>'value' FROM jsonb_array_elements(changes) c
    WHERE c->>'value' IS NOT NULL;
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.release(tree text, lease uuid) RETURNS void
    LANGUAGE plpgsql
    AS $$
  BEGIN
    DELETE FROM wakeline.leases WHERE root = tree AND token = lease;
    IF FOUND THEN UPDATE wakeline.sessions SET runner = NULL WHERE id = tree AND runner IS NOT NULL; END IF;
  END $$;


CREATE FUNCTION wakeline.remove(tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE refusal jsonb := wakeline.fence(tree, job); place bigint;
  BEGIN
    IF refusal IS NOT NULL THEN RETURN refusal; END IF;
    PERFORM FROM wakeline.sessions WHERE root = tree FOR UPDATE;
    IF (job->>'unlessWoken')::boolean AND EXISTS (
      SELECT FROM wakeline.sessions WHERE root = tree AND mail_waking > 0
    ) THEN RETURN '"woken"'; END IF;

    FOR place IN DELETE FROM wakeline.sessions WHERE root = tree RETURNING no LOOP
      DELETE FROM wakeline.events WHERE session = place;
      DELETE FROM wakeline.blobs WHERE session = place;
      DELETE FROM wakeline.snapshots WHERE session = place;
      DELETE FROM wakeline.mail WHERE session = place;
    END LOOP;
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.stage(tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE refusal jsonb := wakeline.fence(tree, job); lease uuid := job->>'token'; item jsonb; place bigint;
  BEGIN
    IF refusal IS NOT NULL THEN RETURN refusal; END IF;
    FOR item IN SELECT jsonb_array_elements(job->'shares') LOOP
      SELECT no INTO place FROM wakeline.unlisted WHERE token = lease AND id = item->>'session';
      IF NOT FOUND THEN
        -- A role that may write the table need not have the right to use its sequence.
        INSERT INTO wakeline.sessions (id, root, title, params) VALUES (lease, '', '', '') RETURNING no INTO place;
        DELETE FROM wakeline.sessions WHERE no = place;
        INSERT INTO wakeline.unlisted VALUES (place, lease, item->>'session');
      END IF;
      INSERT INTO wakeline.events SELECT place, time, seq, checksum, type, key, body
        FROM jsonb_populate_recordset(NULL::wakeline.events, item->'rows');
      INSERT INTO wakeline.blobs SELECT place, hash, seq, decode(bytes, 'base64')
        FROM jsonb_to_recordset(item->'blobs') AS blob(hash text, seq integer, bytes text) ON CONFLICT DO NOTHING;
    END LOOP;
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.sweep() RETURNS void
    LANGUAGE plpgsql
    AS $$
  DECLARE place bigint;
  BEGIN
    PERFORM wakeline.release(root, token) FROM wakeline.leases l WHERE token IN (SELECT token FROM wakeline.unlisted)
      AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = l.root);
    SELECT no INTO place FROM wakeline.unlisted WHERE token NOT IN (SELECT token FROM wakeline.leases) LIMIT 1;
    DELETE FROM wakeline.events WHERE session = place
      AND seq < (SELECT min(seq) FROM wakeline.events WHERE session = place) + 2000;
    IF EXISTS (SELECT FROM wakeline.events WHERE session = place) THEN RETURN; END IF;
    DELETE FROM wakeline.blobs WHERE session = place;
    DELETE FROM wakeline.unlisted WHERE no = place;
  END $$;


CREATE FUNCTION wakeline.tally_mail() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
  BEGIN
    IF TG_OP <> 'DELETE' THEN 
  UPDATE wakeline.sessions SET mail_count = mail_count + count, mail_bytes = mail_bytes + bytes,
    mail_waking = mail_waking + waking
  FROM (SELECT session, count(*), sum(octet_length(body)), sum(wakes::integer) FROM added GROUP BY session)
    AS change(session, count, bytes, waking) WHERE no = session; END IF;
    IF TG_OP <> 'INSERT' THEN 
  UPDATE wakeline.sessions SET mail_count = mail_count - count, mail_bytes = mail_bytes - bytes,
    mail_waking = mail_waking - waking
  FROM (SELECT session, count(*), sum(octet_length(body)), sum(wakes::integer) FROM dropped GROUP BY session)
    AS change(session, count, bytes, waking) WHERE no = session; END IF;
    RETURN NULL;
  END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE wakeline.blobs (
    session bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    bytes bytea NOT NULL
);


CREATE TABLE wakeline.cluster_locks (
    shard_id character varying(50) NOT NULL,
    address character varying(255) NOT NULL,
    acquired_at timestamp without time zone NOT NULL
);


CREATE TABLE wakeline.cluster_runners (
    machine_id integer NOT NULL,
    address character varying(255) NOT NULL,
    runner text NOT NULL,
    healthy boolean DEFAULT true NOT NULL,
    last_heartbeat timestamp without time zone DEFAULT now() NOT NULL
);


CREATE SEQUENCE wakeline.cluster_runners_machine_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE wakeline.cluster_runners_machine_id_seq OWNED BY wakeline.cluster_runners.machine_id;


CREATE TABLE wakeline.events (
    session bigint NOT NULL,
    "time" double precision NOT NULL,
    seq integer NOT NULL,
    checksum integer NOT NULL,
    type text NOT NULL,
    key text COLLATE pg_catalog."C",
    body text NOT NULL
);


CREATE TABLE wakeline.format (
    version integer NOT NULL
);


CREATE TABLE wakeline.leases (
    root text NOT NULL COLLATE pg_catalog."C",
    token uuid NOT NULL,
    owner uuid NOT NULL,
    appends bigint NOT NULL,
    watched_until timestamp with time zone DEFAULT '-infinity'::timestamp with time zone NOT NULL,
    output text
)
WITH (fillfactor='50');


CREATE TABLE wakeline.owners (
    id uuid NOT NULL,
    name text NOT NULL,
    commits bigint NOT NULL,
    seen timestamp with time zone NOT NULL,
    lease interval NOT NULL
);


CREATE VIEW wakeline.live_leases AS
 SELECT leases.root,
    leases.owner,
    owners.name
   FROM (wakeline.leases
     JOIN wakeline.owners ON ((owners.id = leases.owner)))
  WHERE ((GREATEST(owners.seen, pg_postmaster_start_time()) + owners.lease) > clock_timestamp());


CREATE TABLE wakeline.mail (
    no bigint NOT NULL,
    session bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    wakes boolean NOT NULL,
    body text NOT NULL
);


ALTER TABLE wakeline.mail ALTER COLUMN no ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME wakeline.mail_no_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE wakeline.sessions (
    no bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    root text NOT NULL COLLATE pg_catalog."C",
    parent text,
    title text NOT NULL,
    definition text,
    params text NOT NULL,
    due boolean DEFAULT false NOT NULL,
    inbox_count integer DEFAULT 0 NOT NULL,
    inbox_bytes bigint DEFAULT 0 NOT NULL,
    idle boolean DEFAULT true NOT NULL,
    user_id text COLLATE pg_catalog."C",
    asking boolean DEFAULT false NOT NULL,
    tick double precision DEFAULT 0 NOT NULL,
    wake_at bigint,
    mail_count integer DEFAULT 0 NOT NULL,
    mail_bytes bigint DEFAULT 0 NOT NULL,
    mail_waking integer DEFAULT 0 NOT NULL,
    runner uuid
);


ALTER TABLE wakeline.sessions ALTER COLUMN no ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME wakeline.sessions_no_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE wakeline.shared (
    scope text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);


CREATE TABLE wakeline.snapshots (
    session bigint NOT NULL,
    seq integer NOT NULL,
    body text NOT NULL
);


CREATE TABLE wakeline.unlisted (
    no bigint NOT NULL,
    token uuid NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C"
);


ALTER TABLE ONLY wakeline.cluster_runners ALTER COLUMN machine_id SET DEFAULT nextval('wakeline.cluster_runners_machine_id_seq'::regclass);


INSERT INTO wakeline.blobs VALUES
	(1, 'b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06', 19, '\xe697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020454e44');


INSERT INTO wakeline.events VALUES
	(1, 1798877077205, 1, 2103984476, 'session.created', NULL, '{"type":"session.created"}'),
	(1, 1798877077206, 2, 972994447, 'session.defined', NULL, '{"type":"session.defined","definition":"pinned","params":{"format":2}}'),
	(1, 1798877077208, 3, 799110549, 'limits.set', NULL, '{"type":"limits.set","limits":{"steps":20}}'),
	(1, 1798877077300, 4, -841180082, 'message.queued', 'm:69d10bb5a0e00517', '{"type":"message.queued","id":"69d10bb5a0e00517","kind":"followup","content":[{"type":"text","text":"Hello."}],"sender":{"kind":"user"}}'),
	(1, 1798877077302, 5, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(1, 1798877077302, 6, -1004966013, 'message.delivered', NULL, '{"type":"message.delivered","id":"69d10bb5a0e00517"}'),
	(1, 1798877082385, 7, -2027932247, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}],"policy":{"renderer":2,"longestCycle":5,"anyKeyOrder":true,"maxCrashes":5,"dropsRefused":true}}'),
	(1, 1798877082387, 8, 768039429, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"83eb3fb606ccf6641f7dc7a6"}'),
	(1, 1798877082638, 9, -673110128, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 1.","signature":"7968dd9752b3b69b75c4f8b8.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":113,"outputTokens":7,"costUsd":0.000705}}'),
	(1, 1798877082639, 10, -352042087, 'turn.ended', NULL, '{"type":"turn.ended","turn":1,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":113,"outputTokens":7,"costUsd":0.000705},"messages":["69d10bb5a0e00517"]}'),
	(1, 1798877082950, 11, -1295005000, 'session.forked', NULL, '{"type":"session.forked","from":"origin"}'),
	(1, 1798877083124, 12, -1601232668, 'message.queued', 'm:16118164e114ca36', '{"type":"message.queued","id":"16118164e114ca36","kind":"followup","content":[{"type":"text","text":"Use tools through chat."}],"sender":{"kind":"user"}}'),
	(1, 1798877083173, 13, 1236919063, 'turn.started', NULL, '{"type":"turn.started","turn":2}'),
	(1, 1798877083173, 14, -5348222, 'message.delivered', NULL, '{"type":"message.delivered","id":"16118164e114ca36"}'),
	(1, 1798877084920, 15, 494777877, 'header.set', NULL, '{"type":"header.set","model":{"provider":"openai","id":"scripted","options":{"api":"chat","limitField":"max_tokens","reasoningEcho":"always"},"discovered":{"contextWindow":1000000}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798877084921, 16, 1758093827, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"483f5438824c1f8907bcea12"}'),
	(1, 1798877084986, 17, 1053983684, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"call","id":"call_2_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_2_1","name":"outer","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":166,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":22,"costUsd":null}}'),
	(1, 1798877084993, 18, 1027591771, 'tool.started', NULL, '{"type":"tool.started","call":"call_2_0","name":"long"}'),
	(1, 1798877085006, 19, -75758198, 'tool.finished', 'c:call_2_0', '{"type":"tool.finished","call":"call_2_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798877085007, 20, -1392250692, 'tool.started', NULL, '{"type":"tool.started","call":"call_2_1","name":"outer"}'),
	(1, 1798877085038, 21, 1798626634, 'inner.started', NULL, '{"type":"inner.started","outer":"call_2_1","call":"call_2_1_1","name":"picture","input":{}}'),
	(1, 1798877085054, 22, -412569985, 'inner.finished', NULL, '{"type":"inner.finished","call":"call_2_1_1","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false,"outer":"call_2_1"}'),
	(1, 1798877085069, 23, -212632274, 'tool.finished', 'c:call_2_1', '{"type":"tool.finished","call":"call_2_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false}'),
	(1, 1798877085089, 24, -1453800147, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"991f7f32ce78f926de577e25"}'),
	(1, 1798877085146, 25, 1568122679, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 3."},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":154,"cacheReadTokens":166,"cacheWriteTokens":0,"outputTokens":7,"costUsd":null}}'),
	(1, 1798877085146, 26, -2032210946, 'turn.ended', NULL, '{"type":"turn.ended","turn":2,"reason":"completed","text":"Done.","usage":{"inputTokens":320,"cacheReadTokens":166,"cacheWriteTokens":0,"outputTokens":29,"costUsd":null},"messages":["16118164e114ca36"]}'),
	(1, 1798877085255, 27, -793399230, 'message.queued', 'm:4025a7e828b87211', '{"type":"message.queued","id":"4025a7e828b87211","kind":"followup","content":[{"type":"text","text":"Use tools through responses."}],"sender":{"kind":"user"}}'),
	(1, 1798877085263, 28, 1352847958, 'turn.started', NULL, '{"type":"turn.started","turn":3}'),
	(1, 1798877085263, 29, -618985976, 'message.delivered', NULL, '{"type":"message.delivered","id":"4025a7e828b87211"}'),
	(1, 1798877085266, 30, 1414144485, 'header.set', NULL, '{"type":"header.set","model":{"provider":"openai","id":"scripted","options":{"api":"responses","encryptedReasoning":false},"discovered":{"contextWindow":1000000}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798877085266, 31, -614700247, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"67fc304062a4ac2f48fe5434"}'),
	(1, 1798877085323, 32, 1279534823, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":""},{"type":"call","id":"call_4_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_4_1","name":"outer","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":354,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":22,"costUsd":null}}'),
	(1, 1798877085332, 33, -1595685560, 'tool.started', NULL, '{"type":"tool.started","call":"call_4_0","name":"long"}'),
	(1, 1798877085337, 34, -1156596960, 'tool.finished', 'c:call_4_0', '{"type":"tool.finished","call":"call_4_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798877085337, 35, 689991017, 'tool.started', NULL, '{"type":"tool.started","call":"call_4_1","name":"outer"}'),
	(1, 1798877085346, 36, 2051080446, 'inner.started', NULL, '{"type":"inner.started","outer":"call_4_1","call":"call_4_1_1","name":"picture","input":{}}'),
	(1, 1798877085365, 37, -39732713, 'inner.finished', NULL, '{"type":"inner.finished","call":"call_4_1_1","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false,"outer":"call_4_1"}'),
	(1, 1798877085370, 38, -1875556215, 'tool.finished', 'c:call_4_1', '{"type":"tool.finished","call":"call_4_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false}'),
	(1, 1798877085375, 39, 824663757, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"fc371383fd678aaf4b0527b9"}'),
	(1, 1798877085423, 40, -419874509, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 5."},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":154,"cacheReadTokens":354,"cacheWriteTokens":0,"outputTokens":7,"costUsd":null}}'),
	(1, 1798877085434, 41, -2032994895, 'turn.ended', NULL, '{"type":"turn.ended","turn":3,"reason":"completed","text":"Done.","usage":{"inputTokens":508,"cacheReadTokens":354,"cacheWriteTokens":0,"outputTokens":29,"costUsd":null},"messages":["4025a7e828b87211"]}'),
	(1, 1798877085493, 42, 945319779, 'memory.set', NULL, '{"type":"memory.set","space":"pinned","key":"kept","value":[1]}'),
	(1, 1798877085505, 43, -653141171, 'custom', NULL, '{"type":"custom","name":"pinned","data":{"n":1}}'),
	(1, 1798877085517, 44, 902000024, 'message.queued', 'm:0fcb324d4d62527e', '{"type":"message.queued","id":"0fcb324d4d62527e","kind":"inject","content":[{"type":"text","text":"Old."}],"sender":{"kind":"host"},"key":"ci"}'),
	(1, 1798877085529, 45, -610379635, 'message.dropped', NULL, '{"type":"message.dropped","id":"0fcb324d4d62527e","reason":"superseded"}'),
	(1, 1798877085529, 46, 647728851, 'message.queued', 'm:3d0087adcdff56a9', '{"type":"message.queued","id":"3d0087adcdff56a9","kind":"inject","content":[{"type":"text","text":"New."}],"sender":{"kind":"host"},"key":"ci"}'),
	(1, 1798877085555, 47, -1286086441, 'message.edited', NULL, '{"type":"message.edited","id":"3d0087adcdff56a9","content":[{"type":"text","text":"Edited </notice>."}]}'),
	(1, 1798877085562, 48, 1830571685, 'message.queued', 'm:d24dfe612f1b678b', '{"type":"message.queued","id":"d24dfe612f1b678b","kind":"followup","content":[{"type":"text","text":"Meet faults."}],"sender":{"kind":"user"}}'),
	(1, 1798877085562, 49, 534987921, 'turn.started', NULL, '{"type":"turn.started","turn":4}'),
	(1, 1798877085562, 50, -1938160645, 'message.delivered', NULL, '{"type":"message.delivered","id":"3d0087adcdff56a9","frame":{"tag":"notice","from":"host"}}'),
	(1, 1798877085562, 51, 899361156, 'message.delivered', NULL, '{"type":"message.delivered","id":"d24dfe612f1b678b"}'),
	(1, 1798877085562, 52, -1708489543, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798877085563, 53, 250299705, 'context.projected', NULL, '{"type":"context.projected","name":"branch","text":"main"}'),
	(1, 1798877085563, 54, 1163857298, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"61ecda3e137fca6aa4605e7e"}'),
	(1, 1798877085639, 55, -1236085140, 'model.retried', NULL, '{"type":"model.retried","attempt":1,"error":"Anthropic answered 529: Overloaded.","waitMs":0}'),
	(1, 1798877085695, 56, -1093150164, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"56e567d3a823e25b01f128fb.first"},{"type":"call","id":"toolu_13b936f5bd2e","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":113,"cacheWriteTokens":454,"outputTokens":13,"costUsd":0.0025526}}'),
	(1, 1798877085695, 57, 1022999049, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_13b936f5bd2e","name":"picture"}'),
	(1, 1798877085705, 58, 483356123, 'tool.finished', 'c:toolu_13b936f5bd2e', '{"type":"tool.finished","call":"toolu_13b936f5bd2e","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798877085710, 59, 1734885852, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"c860d1d608b688d197c03d57"}'),
	(1, 1798877085796, 60, 463206853, 'model.failed', NULL, '{"type":"model.failed","kind":"thinking","error":"Anthropic answered 400: messages.1.content.0: Invalid `signature` in `thinking` block."}'),
	(1, 1798877085797, 61, 267462502, 'request.repaired', NULL, '{"type":"request.repaired","removed":"signed thinking"}'),
	(1, 1798877085797, 62, 859642111, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"3233cdf50ee3b7a3adaed3c0"}'),
	(1, 1798877085832, 63, 125408210, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"text","text":"Cut"}],"stop":"length","usage":{"inputTokens":0,"cacheReadTokens":567,"cacheWriteTokens":1554,"outputTokens":5,"costUsd":0.0079834}}'),
	(1, 1798877085849, 64, 1837256695, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"truncated","text":"Your reply was cut off. Go on exactly where it stopped."}'),
	(1, 1798877085850, 65, 1745550248, 'model.requested', NULL, '{"type":"model.requested","step":3,"renderer":2,"digest":"d9fc64c0274455d5300adff7"}'),
	(1, 1798877086844, 107, 305291741, 'message.queued', 'm:977ff9fce6f1a490', '{"type":"message.queued","id":"977ff9fce6f1a490","kind":"followup","content":[{"type":"text","text":"Repeat yourself."}],"sender":{"kind":"user"}}'),
	(1, 1798877085928, 66, -1488849292, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 10.","signature":"69e64d46489b667907d4202a.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2121,"cacheWriteTokens":50,"outputTokens":7,"costUsd":0.0008142000000000001}}'),
	(1, 1798877085929, 67, -262777527, 'turn.ended', NULL, '{"type":"turn.ended","turn":4,"reason":"completed","text":"CutDone.","usage":{"inputTokens":0,"cacheReadTokens":2801,"cacheWriteTokens":2058,"outputTokens":25,"costUsd":0.0113502},"messages":["3d0087adcdff56a9","d24dfe612f1b678b"]}'),
	(1, 1798877085950, 68, -1973764775, 'message.queued', 'm:typed', '{"type":"message.queued","id":"typed","kind":"followup","content":[{"type":"text","text":"Give JSON."}],"sender":{"kind":"user"},"output":{"type":"object","required":["n"]}}'),
	(1, 1798877085950, 69, 116946384, 'turn.started', NULL, '{"type":"turn.started","turn":5}'),
	(1, 1798877085950, 70, -1652289655, 'message.delivered', NULL, '{"type":"message.delivered","id":"typed"}'),
	(1, 1798877085950, 71, -1969723762, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"brief","text":"Your final answer must be only JSON that fits this JSON Schema:\n{\"type\":\"object\",\"required\":[\"n\"]}"}'),
	(1, 1798877085951, 72, -1486573732, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"41c573220858147f8f9c7e0f"}'),
	(1, 1798877086005, 73, -1533711960, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 11.","signature":"4a5f27c9cc162467836bbb2d.69e64d46489b667907d4202a"},{"type":"text","text":"No."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2171,"cacheWriteTokens":108,"outputTokens":7,"costUsd":0.0011142}}'),
	(1, 1798877086006, 74, 1481703033, 'output.rejected', NULL, '{"type":"output.rejected","problem":"it is not JSON"}'),
	(1, 1798877086006, 75, -323296874, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"output","text":"That answer does not fit the schema: it is not JSON. Answer again, with only the JSON."}'),
	(1, 1798877086006, 76, -1666879370, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"fa4feff0754b610961b484fd"}'),
	(1, 1798877086043, 77, 1824293075, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 12.","signature":"ed356751d0a809ba9236e18c.4a5f27c9cc162467836bbb2d"},{"type":"text","text":"{\"n\":1}"}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2279,"cacheWriteTokens":90,"outputTokens":8,"costUsd":0.0010658}}'),
	(1, 1798877086043, 78, -2106157551, 'turn.ended', NULL, '{"type":"turn.ended","turn":5,"reason":"completed","text":"{\"n\":1}","output":{"n":1},"usage":{"inputTokens":0,"cacheReadTokens":4450,"cacheWriteTokens":198,"outputTokens":15,"costUsd":0.00218},"messages":["typed"]}'),
	(1, 1798877086078, 79, 2139614522, 'child.opened', NULL, '{"type":"child.opened","child":"s.child","after":0}'),
	(1, 1798877086192, 80, 148493371, 'child.spent', NULL, '{"type":"child.spent","child":"s.child","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172}}'),
	(1, 1798877086206, 81, -1141948896, 'child.closed', NULL, '{"type":"child.closed","child":"s.child","finished":true}'),
	(1, 1798877086229, 82, -91195206, 'message.queued', 'm:d3206eae5c19f752', '{"type":"message.queued","id":"d3206eae5c19f752","kind":"followup","content":[{"type":"text","text":"Be stopped."}],"sender":{"kind":"user"}}'),
	(1, 1798877086229, 83, 768943635, 'turn.started', NULL, '{"type":"turn.started","turn":6}'),
	(1, 1798877086229, 84, 1493680427, 'message.delivered', NULL, '{"type":"message.delivered","id":"d3206eae5c19f752"}'),
	(1, 1798877086229, 85, -904160689, 'step.stopped', NULL, '{"type":"step.stopped","reason":"cancelled","error":"Stopped by a hook."}'),
	(1, 1798877086230, 86, 607535047, 'turn.ended', NULL, '{"type":"turn.ended","turn":6,"reason":"cancelled","text":"","error":"Stopped by a hook.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":0,"costUsd":0},"messages":["d3206eae5c19f752"]}'),
	(1, 1798877086241, 87, -1419913708, 'message.queued', 'm:2967351b4ee4fff9', '{"type":"message.queued","id":"2967351b4ee4fff9","kind":"followup","content":[{"type":"text","text":"Be cancelled."}],"sender":{"kind":"user"}}'),
	(1, 1798877086241, 88, 885921618, 'turn.started', NULL, '{"type":"turn.started","turn":7}'),
	(1, 1798877086241, 89, -622986209, 'message.delivered', NULL, '{"type":"message.delivered","id":"2967351b4ee4fff9"}'),
	(1, 1798877086242, 90, -849390690, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"32365ce34a75d16506397c1a"}'),
	(1, 1798877086285, 91, -1340077439, 'cancel.requested', NULL, '{"type":"cancel.requested"}'),
	(1, 1798877086492, 92, 1807885539, 'step.interrupted', NULL, '{"type":"step.interrupted"}'),
	(1, 1798877086492, 93, 1897077331, 'turn.ended', NULL, '{"type":"turn.ended","turn":7,"reason":"cancelled","text":"","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":0,"costUsd":0},"messages":["2967351b4ee4fff9"]}'),
	(1, 1798877086541, 94, -261437075, 'inbox.woken', NULL, '{"type":"inbox.woken"}'),
	(1, 1798877086567, 95, -488735453, 'message.queued', 'm:f467b83e723c17ee', '{"type":"message.queued","id":"f467b83e723c17ee","kind":"followup","content":[{"type":"text","text":"Be closed in a call."}],"sender":{"kind":"user"}}'),
	(1, 1798877086567, 96, -1286206563, 'turn.started', NULL, '{"type":"turn.started","turn":8}'),
	(1, 1798877086567, 97, -2078705360, 'message.delivered', NULL, '{"type":"message.delivered","id":"f467b83e723c17ee"}'),
	(1, 1798877086585, 98, -2024391662, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"03c61cbf99eaee39947d00f5"}'),
	(1, 1798877086641, 99, 758467543, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"84f8b3f2fe1235f16a7c76c1.ed356751d0a809ba9236e18c"},{"type":"call","id":"toolu_f098c3ebce69","name":"stuck","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2449,"cacheWriteTokens":17,"outputTokens":13,"costUsd":0.0008347999999999999}}'),
	(1, 1798877086641, 100, -1390134147, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_f098c3ebce69","name":"stuck"}'),
	(1, 1798877086737, 101, -1455396591, 'turn.resumed', NULL, '{"type":"turn.resumed"}'),
	(1, 1798877086737, 102, -968634510, 'tool.finished', 'c:toolu_f098c3ebce69', '{"type":"tool.finished","call":"toolu_f098c3ebce69","name":"stuck","content":[{"type":"text","text":"The runtime stopped while this call was running. Its outcome is unknown: it may have had all, some or none of its effect. Check before repeating it."}],"isError":true}'),
	(1, 1798877086737, 103, -500733085, 'context.projected', NULL, '{"type":"context.projected","name":"branch","text":""}'),
	(1, 1798877086738, 104, 1361438833, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"53303758f8ed07abfb4eec0e"}'),
	(1, 1798877086814, 105, 2083947324, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 16.","signature":"50e4652244e082d13c743fbe.84f8b3f2fe1235f16a7c76c1"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2466,"cacheWriteTokens":149,"outputTokens":7,"costUsd":0.0013782}}'),
	(1, 1798877086814, 106, -424593580, 'turn.ended', NULL, '{"type":"turn.ended","turn":8,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":4915,"cacheWriteTokens":166,"outputTokens":20,"costUsd":0.0022129999999999997},"messages":["f467b83e723c17ee"]}'),
	(1, 1798877086844, 108, -1437779236, 'turn.started', NULL, '{"type":"turn.started","turn":9}'),
	(1, 1798877086844, 109, 1301059853, 'message.delivered', NULL, '{"type":"message.delivered","id":"977ff9fce6f1a490"}'),
	(1, 1798877086845, 110, -398939112, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"9dd9bf6c9822e69de97bb69b"}'),
	(1, 1798877086908, 111, 1253522941, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"5e38e56ab62ca3a968c76c88.50e4652244e082d13c743fbe"},{"type":"call","id":"toolu_711d03f456c6","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2615,"cacheWriteTokens":64,"outputTokens":13,"costUsd":0.001103}}'),
	(1, 1798877086909, 112, -781392813, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_711d03f456c6","name":"picture"}'),
	(1, 1798877086921, 113, 337586369, 'tool.finished', 'c:toolu_711d03f456c6', '{"type":"tool.finished","call":"toolu_711d03f456c6","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798877086921, 114, -433489153, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"d2218b096c9aea9f3e77d8ed"}'),
	(1, 1798877086986, 115, 841433377, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"1e71c3b2811ce87dca9713e5.5e38e56ab62ca3a968c76c88"},{"type":"call","id":"toolu_cbe439928252","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2679,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.008720799999999999}}'),
	(1, 1798877086987, 116, 1952954926, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_cbe439928252","name":"picture"}'),
	(1, 1798877087035, 117, -1034691275, 'tool.finished', 'c:toolu_cbe439928252', '{"type":"tool.finished","call":"toolu_cbe439928252","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798877087041, 118, 1796164735, 'model.requested', NULL, '{"type":"model.requested","step":3,"renderer":2,"digest":"d772da8891af3460f58b1d4a"}'),
	(1, 1798877087113, 119, 539927574, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"0188cf66f8b9447c1978d737.1e71c3b2811ce87dca9713e5"},{"type":"call","id":"toolu_874ffeefb6fa","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":4264,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.009037799999999999}}'),
	(1, 1798877087114, 120, 1598381565, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_874ffeefb6fa","name":"picture"}'),
	(1, 1798877087146, 121, 399228947, 'tool.finished', 'c:toolu_874ffeefb6fa', '{"type":"tool.finished","call":"toolu_874ffeefb6fa","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798877087146, 122, 1389567156, 'model.requested', NULL, '{"type":"model.requested","step":4,"renderer":2,"digest":"7c9f7ec70dd86f03a8322ec7"}'),
	(1, 1798877087210, 123, 857512163, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"c3eaa2b3e9b8a317c448fb55.0188cf66f8b9447c1978d737"},{"type":"call","id":"toolu_d3b81cde1d40","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":5849,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.0093548}}'),
	(1, 1798877087210, 124, 609114301, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_d3b81cde1d40","name":"picture"}'),
	(1, 1798877087249, 125, -2050063410, 'tool.finished', 'c:toolu_d3b81cde1d40', '{"type":"tool.finished","call":"toolu_d3b81cde1d40","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798877087251, 126, -1459082661, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"repeat","text":"You have made the same call 4 times with the same result. Try another way, or answer."}'),
	(1, 1798877087251, 127, -380187458, 'model.requested', NULL, '{"type":"model.requested","step":5,"renderer":2,"digest":"ef7abaeb11a390bb0fd58bd0"}'),
	(1, 1798877087305, 128, -473762317, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 21.","signature":"621e35dc82c2fae5554d3214.c3eaa2b3e9b8a317c448fb55"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":7434,"cacheWriteTokens":1628,"outputTokens":7,"costUsd":0.009766799999999999}}'),
	(1, 1798877087306, 129, 812547005, 'turn.ended', NULL, '{"type":"turn.ended","turn":9,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":22841,"cacheWriteTokens":6447,"outputTokens":59,"costUsd":0.037983199999999995},"messages":["977ff9fce6f1a490"]}'),
	(1, 1798877087333, 130, -1315253945, 'compaction.requested', NULL, '{"type":"compaction.requested"}'),
	(1, 1798877087338, 131, 1517546341, 'compaction.started', NULL, '{"type":"compaction.started","keep":2,"renderer":2,"digest":"7af00aa0aaef1f6359d136bd"}'),
	(1, 1798877087390, 132, 1465555254, 'model.failed', NULL, '{"type":"model.failed","kind":"summary","error":"the summary was empty","usage":{"inputTokens":156,"cacheReadTokens":9062,"cacheWriteTokens":0,"outputTokens":6,"costUsd":0.0025564}}'),
	(1, 1798877087414, 133, -1315253945, 'compaction.requested', NULL, '{"type":"compaction.requested"}'),
	(1, 1798877087423, 134, -1605149612, 'compaction.started', NULL, '{"type":"compaction.started","keep":0,"renderer":2,"digest":"4878e8c8fb1351bd2fe6d14d"}'),
	(1, 1798877087482, 135, -398573157, 'compaction.finished', NULL, '{"type":"compaction.finished","summary":"A summary.","usage":{"inputTokens":820,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":9,"costUsd":0.00346}}'),
	(1, 1798877087519, 136, -959294773, 'message.queued', 'm:285c8e7450c608c0', '{"type":"message.queued","id":"285c8e7450c608c0","kind":"followup","content":[{"type":"text","text":"Refund twice."}],"sender":{"kind":"user"}}'),
	(1, 1798877087519, 137, 951931193, 'turn.started', NULL, '{"type":"turn.started","turn":10}'),
	(1, 1798877087519, 138, -1428251984, 'message.delivered', NULL, '{"type":"message.delivered","id":"285c8e7450c608c0"}'),
	(1, 1798877087519, 139, -1252241748, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"8f2a19401290bc05e19c5bac"}'),
	(1, 1798877087584, 140, 1331983130, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"1e4349bba573dd6b33b1d275.first"},{"type":"call","id":"toolu_2ab26b880c68","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"toolu_89b0929a6f65","name":"refund","input":{"z":1,"a":2}},{"type":"call","id":"toolu_48e7bbce8400","name":"refund","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":99,"cacheWriteTokens":57,"outputTokens":33,"costUsd":0.0009647999999999999}}'),
	(1, 1798877087585, 141, -975843530, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_2ab26b880c68","name":"long"}'),
	(3, 1798761600000, 11, 366583696, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_93eb2203e36c","name":"nap"}'),
	(3, 1798761600000, 12, 631260057, 'tool.stepped', NULL, '{"type":"tool.stepped","call":"toolu_93eb2203e36c","name":"fail","error":"Declined."}'),
	(3, 1798761600000, 13, 607700310, 'wait.started', NULL, '{"type":"wait.started","call":"toolu_93eb2203e36c","name":"nap","until":1798765200000}'),
	(3, 1798761600000, 14, -721945288, 'tool.suspended', NULL, '{"type":"tool.suspended","call":"toolu_93eb2203e36c","reason":"time"}'),
	(3, 1798761600000, 15, -1455396591, 'turn.resumed', NULL, '{"type":"turn.resumed"}'),
	(1, 1798877087601, 142, -1265037915, 'tool.finished', 'c:toolu_2ab26b880c68', '{"type":"tool.finished","call":"toolu_2ab26b880c68","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798877087602, 143, 1539762027, 'ask.opened', NULL, '{"type":"ask.opened","kind":"approval","text":"Run refund?","converted":{},"id":"approval-toolu_89b0929a6f65","call":"toolu_89b0929a6f65","tool":"refund"}'),
	(1, 1798877087638, 144, 1093263230, 'ask.answered', NULL, '{"type":"ask.answered","id":"approval-toolu_89b0929a6f65","answer":true}'),
	(1, 1798877087638, 145, -932447328, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_89b0929a6f65","name":"refund"}'),
	(1, 1798877087653, 146, -334324097, 'tool.finished', 'c:toolu_89b0929a6f65', '{"type":"tool.finished","call":"toolu_89b0929a6f65","name":"refund","content":[{"type":"text","text":"paid"}],"isError":false}'),
	(1, 1798877087653, 147, 580461436, 'ask.opened', NULL, '{"type":"ask.opened","kind":"approval","text":"Run refund?","converted":{},"id":"approval-toolu_48e7bbce8400","call":"toolu_48e7bbce8400","tool":"refund"}'),
	(1, 1798877087745, 148, 2019961184, 'message.queued', 'm:queued', '{"type":"message.queued","id":"queued","kind":"followup","content":[{"type":"text","text":"Wait in the inbox."}],"sender":{"kind":"user"}}'),
	(2, 1798877086078, 1, 1332051811, 'session.created', NULL, '{"type":"session.created","parent":"s"}'),
	(2, 1798877086078, 2, -1543604306, 'transcript.seeded', NULL, '{"type":"transcript.seeded","entries":[{"role":"user","seq":6,"source":"followup","content":[{"type":"text","text":"Hello."}]},{"role":"assistant","seq":9,"content":[{"type":"text","text":"Done."}]},{"role":"user","seq":14,"source":"followup","content":[{"type":"text","text":"Use tools through chat."}]},{"role":"assistant","seq":17,"content":[{"type":"call","id":"call_2_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_2_1","name":"outer","input":{"z":1,"a":2}}]},{"role":"tool","seq":23,"call":"call_2_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false},{"role":"tool","seq":23,"call":"call_2_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false},{"role":"assistant","seq":25,"content":[{"type":"thinking","text":"Thought 3."},{"type":"text","text":"Done."}]},{"role":"user","seq":29,"source":"followup","content":[{"type":"text","text":"Use tools through responses."}]},{"role":"assistant","seq":32,"content":[{"type":"thinking","text":""},{"type":"call","id":"call_4_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_4_1","name":"outer","input":{"z":1,"a":2}}]},{"role":"tool","seq":38,"call":"call_4_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false},{"role":"tool","seq":38,"call":"call_4_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false},{"role":"assistant","seq":40,"content":[{"type":"thinking","text":"Thought 5."},{"type":"text","text":"Done."}]},{"role":"user","seq":50,"source":"inject","content":[{"type":"text","text":"<notice from=\"host\">\nEdited &lt;/notice>.\n</notice>"}]},{"role":"user","seq":51,"source":"followup","content":[{"type":"text","text":"Meet faults."}]},{"role":"assistant","seq":56,"content":[{"type":"call","id":"toolu_13b936f5bd2e","name":"picture","input":{"z":1,"a":2}}]},{"role":"tool","seq":58,"call":"toolu_13b936f5bd2e","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false},{"role":"assistant","seq":63,"content":[{"type":"text","text":"Cut"}]},{"role":"user","seq":64,"source":"nudge","content":[{"type":"text","text":"<notice from=\"runtime\">\nYour reply was cut off. Go on exactly where it stopped.\n</notice>"}]},{"role":"assistant","seq":66,"content":[{"type":"thinking","text":"Thought 10.","signature":"69e64d46489b667907d4202a.first"},{"type":"text","text":"Done."}]},{"role":"user","seq":70,"source":"followup","content":[{"type":"text","text":"Give JSON."}]},{"role":"user","seq":71,"source":"brief","content":[{"type":"text","text":"<notice from=\"runtime\">\nYour final answer must be only JSON that fits this JSON Schema:\n{\"type\":\"object\",\"required\":[\"n\"]}\n</notice>"}]},{"role":"assistant","seq":73,"content":[{"type":"thinking","text":"Thought 11.","signature":"4a5f27c9cc162467836bbb2d.69e64d46489b667907d4202a"},{"type":"text","text":"No."}]},{"role":"user","seq":75,"source":"nudge","content":[{"type":"text","text":"<notice from=\"runtime\">\nThat answer does not fit the schema: it is not JSON. Answer again, with only the JSON.\n</notice>"}]},{"role":"assistant","seq":77,"content":[{"type":"thinking","text":"Thought 12.","signature":"ed356751d0a809ba9236e18c.4a5f27c9cc162467836bbb2d"},{"type":"text","text":"{\"n\":1}"}]}]}'),
	(2, 1798877086114, 3, -201138088, 'message.queued', 'm:b8cd056cf26567fb', '{"type":"message.queued","id":"b8cd056cf26567fb","kind":"followup","content":[{"type":"text","text":"Go on alone."}],"sender":{"kind":"agent","name":"s"}}'),
	(2, 1798877086114, 4, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(2, 1798877086114, 5, 335116473, 'message.delivered', NULL, '{"type":"message.delivered","id":"b8cd056cf26567fb","frame":{"tag":"message","from":"agent:s"}}'),
	(2, 1798877086114, 6, -1176910919, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}],"policy":{"renderer":2,"longestCycle":5,"anyKeyOrder":true,"maxCrashes":5,"dropsRefused":true}}'),
	(2, 1798877086115, 7, -427157090, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"00b9d72c4e1ca54d396a0dc5"}'),
	(2, 1798877086192, 8, 1556697010, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 13.","signature":"8add9ec31d0319698a49d4f3.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172}}'),
	(2, 1798877086192, 9, 233343645, 'turn.ended', NULL, '{"type":"turn.ended","turn":1,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172},"messages":["b8cd056cf26567fb"]}'),
	(3, 1798761600000, 1, -864669526, 'session.created', NULL, '{"type":"session.created","user":"ann"}'),
	(3, 1798761600000, 2, -749737798, 'session.defined', NULL, '{"type":"session.defined","definition":"waiter","params":null}'),
	(3, 1798761600000, 3, 1302142595, 'schedule.set', NULL, '{"type":"schedule.set","key":"once","cron":"30 1 * * *","timeZone":"Europe/Berlin","content":"Tick.","next":1798763400000}'),
	(3, 1798761600000, 4, -1178188315, 'message.queued', 'm:5acf5b73622107a9', '{"type":"message.queued","id":"5acf5b73622107a9","kind":"followup","content":[{"type":"text","text":"The time has come."}],"sender":{"kind":"user"},"at":1798762500000}'),
	(3, 1798761600000, 5, 1955284118, 'message.queued', 'm:047f1627bda8682e', '{"type":"message.queued","id":"047f1627bda8682e","kind":"followup","content":[{"type":"text","text":"Call nap."}],"sender":{"kind":"user"}}'),
	(3, 1798761600000, 6, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(3, 1798761600000, 7, 1016144270, 'message.delivered', NULL, '{"type":"message.delivered","id":"047f1627bda8682e"}'),
	(3, 1798761600000, 8, 455859633, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"A scripted model plays this session, which waits.","sections":[],"tools":[{"name":"nap","description":"nap","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"quick","description":"quick","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"ship","description":"ship","schema":{"type":"object"},"concurrent":false,"idempotent":true}],"policy":{"renderer":2,"longestCycle":5,"anyKeyOrder":true,"maxCrashes":5,"dropsRefused":true}}'),
	(3, 1798761600000, 9, 1845656582, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"e989b63d8a093386d2aa4cda"}'),
	(3, 1798761600000, 10, 1087028702, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"f3ad4beb392797a29690806a.first"},{"type":"call","id":"toolu_93eb2203e36c","name":"nap","input":{}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":98,"outputTokens":10,"costUsd":0.00069}}'),
	(3, 1798761600000, 16, 1818692474, 'policy.set', NULL, '{"type":"policy.set","policy":{"maxRepeats":7}}'),
	(3, 1798761600000, 17, 366583696, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_93eb2203e36c","name":"nap"}'),
	(3, 1798762500000, 18, -632219704, 'message.due', NULL, '{"type":"message.due","id":"5acf5b73622107a9"}'),
	(3, 1798762500000, 19, -721945288, 'tool.suspended', NULL, '{"type":"tool.suspended","call":"toolu_93eb2203e36c","reason":"time"}'),
	(3, 1798763400000, 20, -907117292, 'schedule.fired', NULL, '{"type":"schedule.fired","key":"once","next":1798849800000}'),
	(3, 1798763400000, 21, 1992100533, 'message.queued', 'm:c685bbf1c3e42e3e', '{"type":"message.queued","kind":"followup","id":"c685bbf1c3e42e3e","content":[{"type":"text","text":"Tick."}],"sender":{"kind":"host"},"schedule":"once"}'),
	(3, 1798765200000, 22, 2016317224, 'wait.due', NULL, '{"type":"wait.due","call":"toolu_93eb2203e36c","name":"nap"}'),
	(3, 1798765200000, 23, 1668075286, 'tool.continued', NULL, '{"type":"tool.continued","call":"toolu_93eb2203e36c"}'),
	(3, 1798765200000, 24, -486501588, 'wait.ended', NULL, '{"type":"wait.ended","call":"toolu_93eb2203e36c","name":"nap"}'),
	(3, 1798765200000, 25, -128938279, 'wait.started', NULL, '{"type":"wait.started","call":"toolu_93eb2203e36c","name":"woken","signal":"woken"}'),
	(3, 1798765200000, 26, 1418172937, 'tool.suspended', NULL, '{"type":"tool.suspended","call":"toolu_93eb2203e36c","reason":"signal"}'),
	(3, 1798765200000, 27, 1770413520, 'signal.received', NULL, '{"type":"signal.received","id":"taken","name":"woken","value":"rested","sent":1798765200000}'),
	(3, 1798765200000, 28, -1857430227, 'command.handled', 'i:signal\ttaken', '{"type":"command.handled","id":"signal\ttaken","applied":true}'),
	(3, 1798765200000, 29, 1668075286, 'tool.continued', NULL, '{"type":"tool.continued","call":"toolu_93eb2203e36c"}'),
	(3, 1798765200000, 30, -1899104347, 'signal.taken', NULL, '{"type":"signal.taken","id":"taken"}'),
	(3, 1798765200000, 31, 861803522, 'wait.ended', NULL, '{"type":"wait.ended","call":"toolu_93eb2203e36c","name":"woken","signal":"taken","value":"rested"}'),
	(3, 1798765200000, 32, -586530367, 'tool.finished', 'c:toolu_93eb2203e36c', '{"type":"tool.finished","call":"toolu_93eb2203e36c","name":"nap","content":[{"type":"text","text":"rested"}],"isError":false,"waited":true}'),
	(3, 1798765200000, 33, 1082862245, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"a663733f4d4de2d4955299ab"}'),
	(3, 1798765200000, 34, -2046057928, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 26.","signature":"e820c0c8a29c7883f3f10b1b.f3ad4beb392797a29690806a"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":98,"cacheWriteTokens":78,"outputTokens":7,"costUsd":0.0005496}}'),
	(3, 1798765200000, 35, -1587397555, 'turn.ended', NULL, '{"type":"turn.ended","turn":1,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":98,"cacheWriteTokens":176,"outputTokens":17,"costUsd":0.0012396},"messages":["047f1627bda8682e"]}'),
	(3, 1798765200000, 36, 1236919063, 'turn.started', NULL, '{"type":"turn.started","turn":2}'),
	(3, 1798765200000, 37, -1781617011, 'message.delivered', NULL, '{"type":"message.delivered","id":"5acf5b73622107a9"}'),
	(3, 1798765200000, 38, 1267109802, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"f9c85248fc399c90b2342b29"}'),
	(3, 1798765200000, 39, -590160086, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 27.","signature":"c40ed6aefeb90c41b68ec88a.e820c0c8a29c7883f3f10b1b"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":176,"cacheWriteTokens":65,"outputTokens":7,"costUsd":0.0005002}}'),
	(3, 1798765200000, 40, 1750083208, 'turn.ended', NULL, '{"type":"turn.ended","turn":2,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":176,"cacheWriteTokens":65,"outputTokens":7,"costUsd":0.0005002},"messages":["5acf5b73622107a9"]}'),
	(3, 1798765200000, 41, 1352847958, 'turn.started', NULL, '{"type":"turn.started","turn":3}'),
	(3, 1798765200000, 42, -1691370315, 'message.delivered', NULL, '{"type":"message.delivered","id":"c685bbf1c3e42e3e"}'),
	(3, 1798765200000, 43, -1171852721, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"96136df0643a86d2fde5caca"}'),
	(3, 1798765200000, 44, 1456084112, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 28.","signature":"e0440de78b9392bdce47af48.c40ed6aefeb90c41b68ec88a"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":241,"cacheWriteTokens":62,"outputTokens":7,"costUsd":0.0004982}}'),
	(3, 1798765200000, 45, -8737398, 'turn.ended', NULL, '{"type":"turn.ended","turn":3,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":241,"cacheWriteTokens":62,"outputTokens":7,"costUsd":0.0004982},"messages":["c685bbf1c3e42e3e"]}'),
	(3, 1798765200000, 46, 567516181, 'schedule.removed', NULL, '{"type":"schedule.removed","key":"once"}'),
	(3, 1798765200000, 47, 1617471606, 'command.handled', 'i:2cf338189e19f518', '{"type":"command.handled","id":"2cf338189e19f518","applied":true}'),
	(3, 1798765200000, 48, 780680008, 'message.queued', 'm:d7383ebded676aa1', '{"type":"message.queued","id":"d7383ebded676aa1","kind":"followup","content":[{"type":"text","text":"Call quick."}],"sender":{"kind":"user"}}'),
	(3, 1798765200000, 49, 534987921, 'turn.started', NULL, '{"type":"turn.started","turn":4}'),
	(3, 1798765200000, 50, 52843866, 'message.delivered', NULL, '{"type":"message.delivered","id":"d7383ebded676aa1"}'),
	(3, 1798765200000, 51, 1525735995, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"c24a416c880c26abe2e6305c"}'),
	(3, 1798765200000, 52, 130285198, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"92c58b1b7c97f7af4fc32c4a.e0440de78b9392bdce47af48"},{"type":"call","id":"toolu_008bc037cacd","name":"quick","input":{}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":303,"cacheWriteTokens":63,"outputTokens":10,"costUsd":0.0005756}}'),
	(3, 1798765200000, 53, 138213295, 'background.opened', NULL, '{"type":"background.opened","call":"toolu_008bc037cacd"}'),
	(3, 1798765200000, 54, -515357009, 'memory.set', NULL, '{"type":"memory.set","space":"tools.background","key":"toolu_008bc037cacd","value":"w"}'),
	(3, 1798765200000, 55, 26136547, 'tool.finished', 'c:toolu_008bc037cacd', '{"type":"tool.finished","call":"toolu_008bc037cacd","name":"quick","content":[{"type":"text","text":"The call toolu_008bc037cacd has started. It goes on in the background, and its result will come as a message. Do not repeat it."}],"isError":false}'),
	(3, 1798765200000, 56, -2048547907, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"178704e46988dd2747a62fb4"}'),
	(3, 1798765200000, 57, 860406942, 'background.started', NULL, '{"type":"background.started","call":"toolu_008bc037cacd"}'),
	(3, 1798765200000, 58, 869323184, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 30.","signature":"33b072a7e20cbe922c1a6fee.92c58b1b7c97f7af4fc32c4a"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":366,"cacheWriteTokens":113,"outputTokens":7,"costUsd":0.0007782}}'),
	(3, 1798765200000, 59, -842150539, 'turn.ended', NULL, '{"type":"turn.ended","turn":4,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":669,"cacheWriteTokens":176,"outputTokens":17,"costUsd":0.0013538},"messages":["d7383ebded676aa1"]}'),
	(3, 1798765200000, 60, -309994851, 'background.finished', 'b:toolu_008bc037cacd', '{"type":"background.finished","call":"toolu_008bc037cacd","name":"quick","content":[{"type":"text","text":"done"}],"isError":false}'),
	(3, 1798765200000, 61, 901657840, 'message.queued', 'm:ending:toolu_008bc037cacd', '{"type":"message.queued","id":"ending:toolu_008bc037cacd","kind":"steer","content":[{"type":"text","text":"The background call toolu_008bc037cacd of quick has ended.\n\ndone"}],"sender":{"kind":"extension","name":"quick"},"unpark":false}'),
	(3, 1798765200000, 62, 116946384, 'turn.started', NULL, '{"type":"turn.started","turn":5}'),
	(3, 1798765200000, 63, -295997571, 'message.delivered', NULL, '{"type":"message.delivered","id":"ending:toolu_008bc037cacd","frame":{"tag":"message","from":"extension:quick"}}'),
	(3, 1798765200000, 64, 1182233570, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"d1aca2c615af694a306afdce"}'),
	(3, 1798765200000, 65, -1008270346, 'memory.set', NULL, '{"type":"memory.set","space":"tools.background","key":"toolu_008bc037cacd"}'),
	(3, 1798765200000, 66, 915584182, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 31.","signature":"f17624aad8a156c719c4d89b.33b072a7e20cbe922c1a6fee"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":479,"cacheWriteTokens":89,"outputTokens":7,"costUsd":0.0006808}}'),
	(3, 1798765200000, 67, -1359659987, 'turn.ended', NULL, '{"type":"turn.ended","turn":5,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":479,"cacheWriteTokens":89,"outputTokens":7,"costUsd":0.0006808},"messages":["ending:toolu_008bc037cacd"]}'),
	(3, 1798765200000, 68, 1003399535, 'signal.received', NULL, '{"type":"signal.received","id":"kept","name":"shipped:2","value":"early parcel","sent":1798765200000}'),
	(3, 1798765200000, 69, 2083074910, 'command.handled', 'i:signal\tkept', '{"type":"command.handled","id":"signal\tkept","applied":true}'),
	(3, 1798765200000, 70, 1559496991, 'message.queued', 'm:fb224e54b3a41c67', '{"type":"message.queued","id":"fb224e54b3a41c67","kind":"followup","content":[{"type":"text","text":"Call ship."}],"sender":{"kind":"user"}}'),
	(3, 1798765200000, 71, 768943635, 'turn.started', NULL, '{"type":"turn.started","turn":6}'),
	(3, 1798765200000, 72, -1949632055, 'message.delivered', NULL, '{"type":"message.delivered","id":"fb224e54b3a41c67"}'),
	(3, 1798765200000, 73, -250568759, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"87c723f04a917d20e65c08c5"}'),
	(3, 1798765200000, 74, 1253858059, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"e2d738dc98ae9a1dd9197917.f17624aad8a156c719c4d89b"},{"type":"call","id":"toolu_21a527f816d4","name":"ship","input":{"order":1}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":568,"cacheWriteTokens":63,"outputTokens":12,"costUsd":0.0006686}}'),
	(3, 1798765200000, 75, 666166119, 'background.opened', NULL, '{"type":"background.opened","call":"toolu_21a527f816d4"}'),
	(3, 1798765200000, 76, 22371215, 'memory.set', NULL, '{"type":"memory.set","space":"tools.background","key":"toolu_21a527f816d4","value":"w"}'),
	(3, 1798765200000, 77, 950597883, 'tool.finished', 'c:toolu_21a527f816d4', '{"type":"tool.finished","call":"toolu_21a527f816d4","name":"ship","content":[{"type":"text","text":"The call toolu_21a527f816d4 has started. It goes on in the background, and its result will come as a message. Do not repeat it."}],"isError":false}'),
	(3, 1798765200000, 78, 1218807135, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"0542379c942ce91d41d5d791"}'),
	(3, 1798765200000, 79, 482398294, 'background.started', NULL, '{"type":"background.started","call":"toolu_21a527f816d4"}'),
	(3, 1798765200000, 80, 1933244765, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 33.","signature":"380ce24d5be827c3ac02d40e.e2d738dc98ae9a1dd9197917"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":631,"cacheWriteTokens":115,"outputTokens":7,"costUsd":0.0008412000000000001}}'),
	(3, 1798765200000, 81, -729501488, 'turn.ended', NULL, '{"type":"turn.ended","turn":6,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":1199,"cacheWriteTokens":178,"outputTokens":19,"costUsd":0.0015098},"messages":["fb224e54b3a41c67"]}'),
	(3, 1798765200000, 82, 442504844, 'tool.stepped', NULL, '{"type":"tool.stepped","call":"toolu_21a527f816d4","name":"charge","value":"charged once"}'),
	(3, 1798765200000, 83, -1540157598, 'wait.started', NULL, '{"type":"wait.started","call":"toolu_21a527f816d4","name":"shipped:1","signal":"shipped:1","until":1802365200000}'),
	(3, 1798765200000, 84, -415769386, 'tool.suspended', NULL, '{"type":"tool.suspended","call":"toolu_21a527f816d4","reason":"signal"}'),
	(3, 1798765200000, 85, -1714998668, 'message.queued', 'm:265cad642cc5653b', '{"type":"message.queued","id":"265cad642cc5653b","kind":"followup","content":[{"type":"text","text":"Call refund."}],"sender":{"kind":"user"}}'),
	(3, 1798765200000, 86, 885921618, 'turn.started', NULL, '{"type":"turn.started","turn":7}'),
	(3, 1798765200000, 87, 914582934, 'message.delivered', NULL, '{"type":"message.delivered","id":"265cad642cc5653b"}'),
	(3, 1798765200000, 88, 206699148, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"a0ab29291985843518e4dad5"}'),
	(3, 1798765200000, 89, -1029274006, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"1d23b0a0e346913ce6f5a6df.380ce24d5be827c3ac02d40e"},{"type":"call","id":"toolu_fc0e5ee9752f","name":"refund","input":{}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":746,"cacheWriteTokens":63,"outputTokens":10,"costUsd":0.0006642000000000001}}'),
	(3, 1798765200000, 90, 696427311, 'background.opened', NULL, '{"type":"background.opened","call":"toolu_fc0e5ee9752f"}'),
	(3, 1798765200000, 91, 1281206915, 'memory.set', NULL, '{"type":"memory.set","space":"tools.background","key":"toolu_fc0e5ee9752f","value":"w"}'),
	(3, 1798765200000, 92, -1719836391, 'tool.finished', 'c:toolu_fc0e5ee9752f', '{"type":"tool.finished","call":"toolu_fc0e5ee9752f","name":"refund","content":[{"type":"text","text":"The call toolu_fc0e5ee9752f waits for the user, and has not run yet. It goes on in the background, and its result will come as a message. Do not repeat it."}],"isError":false}'),
	(3, 1798765200000, 93, 839756959, 'ask.opened', NULL, '{"type":"ask.opened","kind":"approval","text":"Run refund?","converted":{},"id":"approval-toolu_fc0e5ee9752f","call":"toolu_fc0e5ee9752f","tool":"refund"}'),
	(3, 1798765200000, 94, -1506638774, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":2,"digest":"bb3632a2f2370d493e8581db"}'),
	(3, 1798765200000, 95, -654033524, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 35.","signature":"ee2c49bc6fc103e59910c625.1d23b0a0e346913ce6f5a6df"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":809,"cacheWriteTokens":120,"outputTokens":7,"costUsd":0.0009017999999999999}}'),
	(3, 1798765200000, 96, 395614309, 'turn.ended', NULL, '{"type":"turn.ended","turn":7,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":1555,"cacheWriteTokens":183,"outputTokens":17,"costUsd":0.0015660000000000001},"messages":["265cad642cc5653b"]}'),
	(3, 1798765200000, 97, -1762664232, 'child.opened', NULL, '{"type":"child.opened","child":"w.child","after":0}'),
	(3, 1798765200000, 98, 1502802821, 'child.spent', NULL, '{"type":"child.spent","child":"w.child","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":86,"outputTokens":10,"costUsd":0.00063}}'),
	(3, 1798765200000, 99, -1438213425, 'child.alarm', NULL, '{"type":"child.alarm","child":"w.child","at":1798768800000}'),
	(3, 1798765200000, 100, -237338335, 'schedule.set', NULL, '{"type":"schedule.set","key":"daily","cron":"0 9 * * *","timeZone":"UTC","content":"Report.","next":1798794000000}'),
	(3, 1798765200000, 101, -1997878480, 'schedule.set', NULL, '{"type":"schedule.set","key":"doomed","cron":"0 10 * * *","timeZone":"UTC","content":"Removed by mail.","next":1798797600000}'),
	(3, 1798765200000, 102, -1181213241, 'message.queued', 'm:timer', '{"type":"message.queued","id":"timer","kind":"followup","content":[{"type":"text","text":"Remind me."}],"sender":{"kind":"user"},"at":1798772400000}'),
	(3, 1798765200000, 103, -532759352, 'message.queued', 'm:mistake', '{"type":"message.queued","id":"mistake","kind":"followup","content":[{"type":"text","text":"Withdrawn by mail."}],"sender":{"kind":"user"},"at":1798776000000}'),
	(3, 1798765200000, 104, 856205928, 'child.closed', NULL, '{"type":"child.closed","child":"w.child","finished":false}'),
	(4, 1798765200000, 1, 1657060911, 'session.created', NULL, '{"type":"session.created","parent":"w","user":"ann"}'),
	(4, 1798765200000, 2, -1738008115, 'message.queued', 'm:bfd4743975b7ae47', '{"type":"message.queued","id":"bfd4743975b7ae47","kind":"followup","content":[{"type":"text","text":"Call nap."}],"sender":{"kind":"user"}}'),
	(4, 1798765200000, 3, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(4, 1798765200000, 4, 2081112990, 'message.delivered', NULL, '{"type":"message.delivered","id":"bfd4743975b7ae47"}'),
	(4, 1798765200000, 5, 2130369555, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"","sections":[],"tools":[{"name":"nap","description":"nap","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"quick","description":"quick","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":true},{"name":"ship","description":"ship","schema":{"type":"object"},"concurrent":false,"idempotent":true}],"policy":{"renderer":2,"maxRepeats":7,"longestCycle":5,"anyKeyOrder":true,"maxCrashes":5,"dropsRefused":true}}'),
	(4, 1798765200000, 6, 1521333702, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":2,"digest":"ced0efeaae505246cec0b519"}'),
	(4, 1798765200000, 7, 2144300581, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"37450d516f1d75531aad821e.first"},{"type":"call","id":"toolu_620b6f5e4b5d","name":"nap","input":{}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":86,"outputTokens":10,"costUsd":0.00063}}'),
	(4, 1798765200000, 8, -531436627, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_620b6f5e4b5d","name":"nap"}'),
	(4, 1798765200000, 9, 1668094669, 'tool.stepped', NULL, '{"type":"tool.stepped","call":"toolu_620b6f5e4b5d","name":"fail","error":"Declined."}'),
	(4, 1798765200000, 10, 1997395837, 'wait.started', NULL, '{"type":"wait.started","call":"toolu_620b6f5e4b5d","name":"nap","until":1798768800000}'),
	(4, 1798765200000, 11, -914526892, 'tool.suspended', NULL, '{"type":"tool.suspended","call":"toolu_620b6f5e4b5d","reason":"time"}');


INSERT INTO wakeline.format VALUES
	(2);


INSERT INTO wakeline.mail OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'b26f9c5fa4fd6aa7', false, '{"id":"b26f9c5fa4fd6aa7","kind":"inject","content":[{"type":"text","text":"Wait in the mail."}],"sender":{"kind":"host"}}'),
	(2, 3, 'f94f918cacbf5de8', true, '{"command":"answer","session":"w","event":{"type":"ask.answered","id":"approval-toolu_fc0e5ee9752f","answer":true,"by":"ann","reason":"Fair."}}'),
	(3, 3, 'signal\tmailed', true, '{"command":"signal","session":"w","signal":{"id":"mailed","name":"shipped:1","value":"parcel","sent":1798765200000}}'),
	(4, 3, 'bc96f895e871c54f', false, '{"command":"edit","session":"w","message":"timer","content":[{"type":"text","text":"Edited by mail."}]}'),
	(5, 3, '5e8b0dbf8cb3e1ba', false, '{"command":"withdraw","session":"w","message":"mistake"}'),
	(6, 3, 'a82372f4674ba03c', false, '{"command":"schedule","session":"w","schedule":{"key":"mailed","cron":"0 12 * * *","timeZone":"UTC","content":"Set by mail.","next":1798804800000}}'),
	(7, 3, 'a3f3edfe97d722ba', false, '{"command":"unschedule","session":"w","key":"doomed"}'),
	(8, 3, 'b7fcbdf9517de289', false, '{"command":"cancel","session":"w.child"}'),
	(9, 3, 'd2ff0adc75f637c8', false, '{"command":"wake","session":"w"}');


INSERT INTO wakeline.sessions OVERRIDING SYSTEM VALUE VALUES
	(2, 's.child', 's', 's', 'Go on alone.', NULL, 'null', false, 0, 0, true, NULL, false, 7195508344, NULL, 0, 0, 0, NULL),
	(1, 's', 's', NULL, 'Hello.', 'pinned', '{"format":2}', false, 1, 114, false, NULL, true, 7195508350, NULL, 1, 121, 0, NULL),
	(4, 'w.child', 'w', 'w', 'Call nap.', NULL, 'null', false, 0, 0, false, 'ann', false, 7195060800, NULL, 0, 0, 0, NULL),
	(3, 'w', 'w', NULL, 'Call nap.', 'waiter', 'null', true, 2, 258, true, 'ann', true, 7195060800, 1798768800000, 8, 690, 2, NULL);


INSERT INTO wakeline.shared VALUES
	('user:ann', 'diet', '"vegan"'),
	('user:ann', 'visits', '{"n":2}');


INSERT INTO wakeline.snapshots VALUES
	(1, 148, '5 eAHtWM2O47gRfhWizhxH/pFbFjYbdCYLZLHAZtE7iznYjaBElS1uS6SGpNrtNQzkLZJDkJxyCfJcixzzCEFRksfT09nMzDZyii62imT9seqrKh3B0xvIp4tMQouOTIDcdHUtoaStNjpoayCHVhtDJcQ92HjIj7C1rsEA+ewkIehQE+TwW6prOwEJ2hT2AfL1EXQJObzpqIvH77Th962ta7vvWpCgrAlR6voI4dAyl0APAWT/k8Nr1EFoI0JFIrKdwOlWgidTkmNFBp6dJwcnXoq7fn0I5CGfThcSvN4ZrD3kaz6oKiq7mhf5VVW6Lq9rdGwVE1p0d1RCvsXakwSFRlFda7M7k0LnDLNOJPBf1sFrowjy6fxKQkPe4y7yh1mWqoyuFmmilkmmEmAFArV8XIKjNx35wNKC6+hs8uAWbbpLsY62nb/QzHRllJJIqJE5svYNNdbp3riThLZCTxdOUtibwnbV0SNHKGqr7njP4H5e4SvkiwrW1t3vZ1jMlkWWJWqZgQSDDV9Tbc0uXnXbBT7+Q7QJOSJObCWGzkMOpTUEbKvv6rjvv974j3/8249//sc///4X8a+//ukP4v+vn+CNjVmnyVyoCh2qQM4L2+gQqJzcbsz/wLVffP2bmKbaf+GcdUPunE7yQ+ItWxXJarbC5XaZvo03jn/DGKTNB0Uc+hjVAzxg2zp7jxzZEV9yuOmM6Hn+agz3cdOLPu4f6RETY8yJR2t8AHIYdDxJQOP3jE99YvvK7iNQPClbWXNPLuLAkXPnI3KlRV1+uqMXGV0VhaJskSSf4Og96sAIJeHn+/qRKu/4+tHae77+GO+ebk8SClR3O2c5nPqaMEBy9gQmV4RDoWlsSTUjHUeSjkRAEypnW63GEFI1diW9sG3nX6QvliDBtlxEuWaeJJTaK3tPjnH82Be/h/Bam9LuuaLER0KDD6/sHcUqM8uShCtNpc1dLAeAJbZB3zOq0nZrXWDsh9rugfG/1F0DEiq9q0DCw/Db4APcRlw++EAN5HAtvHK6DVSKaJhoazx4ESrthSfvtTVcyT2pQX0uL+x6lnZ8VARK6pn13cJQGbjSNnhRWWzxPakAp1j1Vef6dmMotLqkprV9LxBJjBVDqbFdIAfck1yKGanPJ6fVKnSOHfuupLf055N1hrN3RZ3JzyfJh07dvWfTSP25cjifWltrdeCbdrEtY+Cb8S03LapwHSBPJpmEvXWhuiFVo25iKCeTqYQ7asMr1DVvmqYy9hXkw7dd06A7MDWVsNXBX/svw5eeCauR8IpbxTyZLGPO9Edi9zOX4HsG3zjbtAFy+Kwn6B/o8415VZHoYdcjx7fAwt6T0J7/dEEEKwoSjtoaFZWiOIiD7ZwYeAq7FTpIgaZkutjruhY7K6wRW2cbESoM571YW0OTjXntdCBR2r0Re17foxfo76iU/XuFXhRERnDHFFlvGaFk7HxLUppT0seFUJF2whF6a3y/Yatr6heVbRo0Jacyho1pMARy/SbiWuxFQ4PuUQ9HDWrjJ+IrolZwxnkpWgxVz850TcH9Az2gChPxEutaGCsYCfLooIPY61BFLc/uMfVhsjGf/eKty2P8bbGrz2g3G8Cu4E79G3IR8SCfS9AN7ugMgEuGPzYvtvRvN6aJ7HvX8840RsENtYSMidk5ll4eFM8nKZflw1d0+J2L6N3X5gYfvh5a6fnAIPQtdB9VLx36ijvqVELpbOtvxkacz/P049D0uMQZQGY4vT6Cs3EsQu+1D2h4qhnGreTpyWcE+XOTwid4eomwlMOUFvPFqigwvZqX5bKYz4tpObtKJ1vtPCPr83bxP8HtUf8zAPUZvZ7u0X6C36Ma/0H8btnewcdx/BvdO88keNs5nsk+atjkqzWlCHutiOfM/yggvRAwRP2HDLMDBh0iTPxyA64zQTe0gacgyVuxRRdx4hKI+grdg1sPRJON2ZjrEXAuEu/wOdsQ6/bQTWQr7kF25BkRs+0Mp6tFMp2tkkIlKU1XKi2Qe5nO+DiVT/tizW3rMGEOoK6teY0m9qxDAR9ynTMlkfB958PLHv8vZtZaN5oZHccpeJbwrNhGWce+sx/TmVMEVUU3hOVIW60GYgTTkZpeSbBdaLswUuZzzi8fvvMll4ckSVbLxdXq4jlJsHvzHU/qrE6M1/H0NEsWTwhfLJZZ9pT8VTJfPdZgNo8FcFCBP6lEpCB6HpHT6TxN35fJ7hnNHmTGDxyOTN/p7hya8Sbjt4ID5Ov1+fvOeh3LMcj19Jaf078BqSuHmQ==');


SELECT pg_catalog.setval('wakeline.cluster_runners_machine_id_seq', 1, true);


SELECT pg_catalog.setval('wakeline.mail_no_seq', 9, true);


SELECT pg_catalog.setval('wakeline.sessions_no_seq', 4, true);


ALTER TABLE ONLY wakeline.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (session, hash);


ALTER TABLE ONLY wakeline.cluster_locks
    ADD CONSTRAINT cluster_locks_pkey PRIMARY KEY (shard_id);


ALTER TABLE ONLY wakeline.cluster_runners
    ADD CONSTRAINT cluster_runners_address_key UNIQUE (address);


ALTER TABLE ONLY wakeline.cluster_runners
    ADD CONSTRAINT cluster_runners_pkey PRIMARY KEY (machine_id);


ALTER TABLE ONLY wakeline.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (session, seq);


ALTER TABLE ONLY wakeline.format
    ADD CONSTRAINT format_pkey PRIMARY KEY (version);


ALTER TABLE ONLY wakeline.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (root);


ALTER TABLE ONLY wakeline.mail
    ADD CONSTRAINT mail_pkey PRIMARY KEY (session, id);


ALTER TABLE ONLY wakeline.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (id);


ALTER TABLE ONLY wakeline.sessions
    ADD CONSTRAINT sessions_id_key UNIQUE (id);


ALTER TABLE ONLY wakeline.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (no);


ALTER TABLE ONLY wakeline.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (session);


ALTER TABLE ONLY wakeline.unlisted
    ADD CONSTRAINT unlisted_pkey PRIMARY KEY (no);


ALTER TABLE ONLY wakeline.unlisted
    ADD CONSTRAINT unlisted_token_id_key UNIQUE (token, id);


CREATE INDEX events_session_left_idx ON wakeline.events USING btree (session, "left"(key, 600)) WHERE (key IS NOT NULL);


CREATE INDEX leases_owner_idx ON wakeline.leases USING btree (owner);


CREATE INDEX leases_root_idx ON wakeline.leases USING btree (root) WHERE (output IS NOT NULL);


CREATE INDEX sessions_no_idx ON wakeline.sessions USING btree (no) WHERE due;


CREATE INDEX sessions_root_idx ON wakeline.sessions USING btree (root);


CREATE INDEX sessions_root_idx1 ON wakeline.sessions USING btree (root) WHERE asking;


CREATE INDEX sessions_root_idx2 ON wakeline.sessions USING btree (root) WHERE (mail_count > 0);


CREATE INDEX sessions_root_idx3 ON wakeline.sessions USING btree (root) WHERE (mail_waking > 0);


CREATE INDEX sessions_runner_idx ON wakeline.sessions USING btree (runner) WHERE due;


CREATE INDEX sessions_tick_idx ON wakeline.sessions USING btree (tick);


CREATE INDEX sessions_tick_idx1 ON wakeline.sessions USING btree (tick) WHERE (parent IS NULL);


CREATE INDEX sessions_user_id_tick_idx ON wakeline.sessions USING btree (user_id, tick) WHERE (user_id IS NOT NULL);


CREATE INDEX sessions_wake_at_idx ON wakeline.sessions USING btree (wake_at) WHERE (wake_at IS NOT NULL);


CREATE INDEX shared_scope_idx ON wakeline.shared USING hash (scope);


CREATE TRIGGER added AFTER INSERT ON wakeline.mail REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION wakeline.tally_mail();


CREATE TRIGGER dropped AFTER DELETE ON wakeline.mail REFERENCING OLD TABLE AS dropped FOR EACH STATEMENT EXECUTE FUNCTION wakeline.tally_mail();


CREATE TRIGGER edited AFTER UPDATE ON wakeline.mail REFERENCING OLD TABLE AS dropped NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION wakeline.tally_mail();


