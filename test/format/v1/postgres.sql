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
  DECLARE refusal jsonb := wakeline.fence(tree, job); item jsonb; place bigint;
  BEGIN
    FOR item IN SELECT jsonb_array_elements(job->'listings') LOOP
      refusal := coalesce(refusal, (
        SELECT jsonb_build_object('busy', id, 'tree', root) FROM wakeline.sessions
        WHERE id = item->>'id' AND root <> tree));
    END LOOP;
    IF refusal IS NOT NULL THEN RETURN refusal; END IF;
    UPDATE wakeline.leases SET appends = appends + 1 WHERE root = tree;

    FOR item IN SELECT jsonb_array_elements(job->'listings') LOOP
      INSERT INTO wakeline.sessions AS s (id, root, parent, title, definition, params)
      VALUES (item->>'id', tree, item->>'parent', item->>'title', item->>'definition', item->>'params')
      ON CONFLICT (id) DO UPDATE SET title = excluded.title, definition = excluded.definition, params = excluded.params
      WHERE s.root = tree;
    END LOOP;

    FOR item IN SELECT jsonb_array_elements(job->'shares') LOOP
      SELECT no INTO STRICT place FROM wakeline.sessions WHERE id = item->>'session' AND root = tree;
      INSERT INTO wakeline.events SELECT place, time, seq, checksum, type, key, body
        FROM jsonb_populate_recordset(NULL::wakeline.events, item->'rows');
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

    IF job ? 'due' THEN UPDATE wakeline.sessions SET due = (job->>'due')::boolean WHERE id = tree; END IF;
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
    RETURN CASE WHEN FOUND THEN '"done"' ELSE wakeline.busy(tree) END;
  END $$;


CREATE FUNCTION wakeline.commit(me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE job jsonb; subject text; answer jsonb; answers jsonb[] := '{}';
  BEGIN
    INSERT INTO wakeline.owners AS o VALUES (me, my_name, number, clock_timestamp(), lease_ms * interval '1 ms')
    ON CONFLICT (id) DO UPDATE SET commits = number, seen = excluded.seen WHERE o.commits < number;
    IF NOT FOUND THEN RAISE 'a later commit has overtaken this one'; END IF;

    FOR job IN SELECT jsonb_array_elements(jobs) LOOP
      subject := job->>'subject';
      answer := '"done"';
      CASE job->>'kind'
        WHEN 'append' THEN answer := wakeline.append(subject, job);
        WHEN 'post' THEN answer := wakeline.post(subject, job);
        WHEN 'claim' THEN answer := wakeline.claim(me, subject, job);
        WHEN 'remove' THEN answer := wakeline.remove(subject, job);
        WHEN 'release' THEN DELETE FROM wakeline.leases WHERE root = subject AND token = (job->>'token')::uuid;
        WHEN 'dropMail' THEN
          DELETE FROM wakeline.mail WHERE session = (SELECT no FROM wakeline.sessions WHERE id = subject)
            AND id IN (SELECT jsonb_array_elements_text(job->'ids'));
        WHEN 'renew' THEN NULL;
        WHEN 'leave' THEN DELETE FROM wakeline.owners WHERE id = me OR seen + lease < now() - interval '1 day';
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
  DECLARE place bigint;
  BEGIN
    SELECT no INTO place FROM wakeline.sessions WHERE id = addressee FOR NO KEY UPDATE;
    IF NOT FOUND THEN RETURN '"unknown"'; END IF;
    IF EXISTS (SELECT FROM wakeline.mail WHERE session = place AND id = job->>'id') THEN RETURN '"duplicate"'; END IF;
    IF (SELECT count(*) FROM wakeline.mail WHERE session = place) >= (job->>'limit')::bigint THEN
      RETURN '"full"';
    END IF;
    INSERT INTO wakeline.mail (session, id, wakes, body)
    VALUES (place, job->>'id', (job->>'wakes')::boolean, job->>'body');
    RETURN '"done"';
  END $$;


CREATE FUNCTION wakeline.remove(tree text, job jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
  DECLARE refusal jsonb := wakeline.fence(tree, job); place bigint;
  BEGIN
    IF refusal IS NOT NULL THEN RETURN refusal; END IF;
    PERFORM FROM wakeline.sessions WHERE root = tree FOR UPDATE;
    IF (job->>'unlessWoken')::boolean AND EXISTS (
      SELECT FROM wakeline.mail JOIN wakeline.sessions ON sessions.no = session WHERE root = tree AND wakes
    ) THEN RETURN '"woken"'; END IF;

    FOR place IN DELETE FROM wakeline.sessions WHERE root = tree RETURNING no LOOP
      DELETE FROM wakeline.events WHERE session = place;
      DELETE FROM wakeline.blobs WHERE session = place;
      DELETE FROM wakeline.snapshots WHERE session = place;
      DELETE FROM wakeline.mail WHERE session = place;
    END LOOP;
    RETURN '"done"';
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
    appends bigint NOT NULL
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
    due boolean DEFAULT false NOT NULL
);


ALTER TABLE wakeline.sessions ALTER COLUMN no ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME wakeline.sessions_no_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE wakeline.snapshots (
    session bigint NOT NULL,
    seq integer NOT NULL,
    body text NOT NULL
);


ALTER TABLE ONLY wakeline.cluster_runners ALTER COLUMN machine_id SET DEFAULT nextval('wakeline.cluster_runners_machine_id_seq'::regclass);


INSERT INTO wakeline.blobs VALUES
	(1, 'b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06', 19, '\xe697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020e697a5e69cace8aa9e20f09f988020454e44');


INSERT INTO wakeline.events VALUES
	(1, 1798208938670, 1, 2103984476, 'session.created', NULL, '{"type":"session.created"}'),
	(1, 1798208938671, 2, 1001916886, 'session.defined', NULL, '{"type":"session.defined","definition":"pinned","params":{"format":1}}'),
	(1, 1798208938672, 3, 799110549, 'limits.set', NULL, '{"type":"limits.set","limits":{"steps":20}}'),
	(1, 1798208938698, 4, 971490607, 'message.queued', 'm:c0ed1d7524531565', '{"type":"message.queued","id":"c0ed1d7524531565","kind":"followup","content":[{"type":"text","text":"Hello."}],"sender":{"kind":"user"}}'),
	(1, 1798208938700, 5, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(1, 1798208938700, 6, 1630651440, 'message.delivered', NULL, '{"type":"message.delivered","id":"c0ed1d7524531565"}'),
	(1, 1798208939741, 7, -1708489543, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798208939747, 8, 1613716066, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"83eb3fb606ccf6641f7dc7a6"}'),
	(1, 1798208939793, 9, -673110128, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 1.","signature":"7968dd9752b3b69b75c4f8b8.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":113,"outputTokens":7,"costUsd":0.000705}}'),
	(1, 1798208939794, 10, -1177974524, 'turn.ended', NULL, '{"type":"turn.ended","turn":1,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":113,"outputTokens":7,"costUsd":0.000705},"messages":["c0ed1d7524531565"]}'),
	(1, 1798208939811, 11, -1295005000, 'session.forked', NULL, '{"type":"session.forked","from":"origin"}'),
	(1, 1798208939837, 12, -233744749, 'message.queued', 'm:2f1d65ade88c8cf7', '{"type":"message.queued","id":"2f1d65ade88c8cf7","kind":"followup","content":[{"type":"text","text":"Use tools through chat."}],"sender":{"kind":"user"}}'),
	(1, 1798208939837, 13, 1236919063, 'turn.started', NULL, '{"type":"turn.started","turn":2}'),
	(1, 1798208939837, 14, 1834486491, 'message.delivered', NULL, '{"type":"message.delivered","id":"2f1d65ade88c8cf7"}'),
	(1, 1798208940199, 15, 494777877, 'header.set', NULL, '{"type":"header.set","model":{"provider":"openai","id":"scripted","options":{"api":"chat","limitField":"max_tokens","reasoningEcho":"always"},"discovered":{"contextWindow":1000000}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798208940200, 16, 623010404, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"483f5438824c1f8907bcea12"}'),
	(1, 1798208940218, 17, -163003792, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"call","id":"call_2_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_2_1","name":"outer","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":181,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":22,"costUsd":null}}'),
	(1, 1798208940220, 18, 1027591771, 'tool.started', NULL, '{"type":"tool.started","call":"call_2_0","name":"long"}'),
	(1, 1798208940226, 19, -75758198, 'tool.finished', 'c:call_2_0', '{"type":"tool.finished","call":"call_2_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798208940227, 20, -1392250692, 'tool.started', NULL, '{"type":"tool.started","call":"call_2_1","name":"outer"}'),
	(1, 1798208940231, 21, 1798626634, 'inner.started', NULL, '{"type":"inner.started","outer":"call_2_1","call":"call_2_1_1","name":"picture","input":{}}'),
	(1, 1798208940234, 22, -412569985, 'inner.finished', NULL, '{"type":"inner.finished","call":"call_2_1_1","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false,"outer":"call_2_1"}'),
	(1, 1798208940235, 23, -212632274, 'tool.finished', 'c:call_2_1', '{"type":"tool.finished","call":"call_2_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false}'),
	(1, 1798208940236, 24, -458177206, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"991f7f32ce78f926de577e25"}'),
	(1, 1798208940246, 25, 2049888646, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 3."},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":169,"cacheReadTokens":181,"cacheWriteTokens":0,"outputTokens":7,"costUsd":null}}'),
	(1, 1798208940247, 26, -1263830599, 'turn.ended', NULL, '{"type":"turn.ended","turn":2,"reason":"completed","text":"Done.","usage":{"inputTokens":350,"cacheReadTokens":181,"cacheWriteTokens":0,"outputTokens":29,"costUsd":null},"messages":["2f1d65ade88c8cf7"]}'),
	(1, 1798208940261, 27, 97722073, 'message.queued', 'm:7c38767192760ee0', '{"type":"message.queued","id":"7c38767192760ee0","kind":"followup","content":[{"type":"text","text":"Use tools through responses."}],"sender":{"kind":"user"}}'),
	(1, 1798208940261, 28, 1352847958, 'turn.started', NULL, '{"type":"turn.started","turn":3}'),
	(1, 1798208940261, 29, 562567797, 'message.delivered', NULL, '{"type":"message.delivered","id":"7c38767192760ee0"}'),
	(1, 1798208940262, 30, 1414144485, 'header.set', NULL, '{"type":"header.set","model":{"provider":"openai","id":"scripted","options":{"api":"responses","encryptedReasoning":false},"discovered":{"contextWindow":1000000}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798208940606, 108, -1437779236, 'turn.started', NULL, '{"type":"turn.started","turn":9}'),
	(1, 1798208940262, 31, -1766560946, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"67fc304062a4ac2f48fe5434"}'),
	(1, 1798208940278, 32, 1279534823, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":""},{"type":"call","id":"call_4_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_4_1","name":"outer","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":354,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":22,"costUsd":null}}'),
	(1, 1798208940279, 33, -1595685560, 'tool.started', NULL, '{"type":"tool.started","call":"call_4_0","name":"long"}'),
	(1, 1798208940282, 34, -1156596960, 'tool.finished', 'c:call_4_0', '{"type":"tool.finished","call":"call_4_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798208940283, 35, 689991017, 'tool.started', NULL, '{"type":"tool.started","call":"call_4_1","name":"outer"}'),
	(1, 1798208940285, 36, 2051080446, 'inner.started', NULL, '{"type":"inner.started","outer":"call_4_1","call":"call_4_1_1","name":"picture","input":{}}'),
	(1, 1798208940287, 37, -39732713, 'inner.finished', NULL, '{"type":"inner.finished","call":"call_4_1_1","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false,"outer":"call_4_1"}'),
	(1, 1798208940288, 38, -1875556215, 'tool.finished', 'c:call_4_1', '{"type":"tool.finished","call":"call_4_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false}'),
	(1, 1798208940288, 39, 2093964970, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"fc371383fd678aaf4b0527b9"}'),
	(1, 1798208940298, 40, -419874509, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 5."},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":154,"cacheReadTokens":354,"cacheWriteTokens":0,"outputTokens":7,"costUsd":null}}'),
	(1, 1798208940299, 41, -1466143956, 'turn.ended', NULL, '{"type":"turn.ended","turn":3,"reason":"completed","text":"Done.","usage":{"inputTokens":508,"cacheReadTokens":354,"cacheWriteTokens":0,"outputTokens":29,"costUsd":null},"messages":["7c38767192760ee0"]}'),
	(1, 1798208940325, 42, 945319779, 'memory.set', NULL, '{"type":"memory.set","space":"pinned","key":"kept","value":[1]}'),
	(1, 1798208940328, 43, -653141171, 'custom', NULL, '{"type":"custom","name":"pinned","data":{"n":1}}'),
	(1, 1798208940330, 44, -1844763342, 'message.queued', 'm:609e9024cd4ba770', '{"type":"message.queued","id":"609e9024cd4ba770","kind":"inject","content":[{"type":"text","text":"Old."}],"sender":{"kind":"host"},"key":"ci"}'),
	(1, 1798208940332, 45, -834184718, 'message.dropped', NULL, '{"type":"message.dropped","id":"609e9024cd4ba770","reason":"superseded"}'),
	(1, 1798208940332, 46, 2033664383, 'message.queued', 'm:9b9a4a0a5a50ce84', '{"type":"message.queued","id":"9b9a4a0a5a50ce84","kind":"inject","content":[{"type":"text","text":"New."}],"sender":{"kind":"host"},"key":"ci"}'),
	(1, 1798208940334, 47, -1036446082, 'message.edited', NULL, '{"type":"message.edited","id":"9b9a4a0a5a50ce84","content":[{"type":"text","text":"Edited </notice>."}]}'),
	(1, 1798208940336, 48, -1994350310, 'message.queued', 'm:0f433bf7d435e986', '{"type":"message.queued","id":"0f433bf7d435e986","kind":"followup","content":[{"type":"text","text":"Meet faults."}],"sender":{"kind":"user"}}'),
	(1, 1798208940336, 49, 534987921, 'turn.started', NULL, '{"type":"turn.started","turn":4}'),
	(1, 1798208940336, 50, -2136250271, 'message.delivered', NULL, '{"type":"message.delivered","id":"9b9a4a0a5a50ce84","frame":{"tag":"notice","from":"host"}}'),
	(1, 1798208940336, 51, -1628840804, 'message.delivered', NULL, '{"type":"message.delivered","id":"0f433bf7d435e986"}'),
	(1, 1798208940337, 52, -1708489543, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"A scripted model plays this session.","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(1, 1798208940338, 53, 250299705, 'context.projected', NULL, '{"type":"context.projected","name":"branch","text":"main"}'),
	(1, 1798208940339, 54, 146214389, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"61ecda3e137fca6aa4605e7e"}'),
	(1, 1798208940369, 55, -1236085140, 'model.retried', NULL, '{"type":"model.retried","attempt":1,"error":"Anthropic answered 529: Overloaded.","waitMs":0}'),
	(1, 1798208940385, 56, -116037872, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"56e567d3a823e25b01f128fb.first"},{"type":"call","id":"toolu_095b71c2c426","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":113,"cacheWriteTokens":454,"outputTokens":13,"costUsd":0.0025526}}'),
	(1, 1798208940385, 57, 1561751987, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_095b71c2c426","name":"picture"}'),
	(1, 1798208940388, 58, 1193976351, 'tool.finished', 'c:toolu_095b71c2c426', '{"type":"tool.finished","call":"toolu_095b71c2c426","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798208940389, 59, -299940677, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"487678d5b2a508bcf2a12ced"}'),
	(1, 1798208940401, 60, 463206853, 'model.failed', NULL, '{"type":"model.failed","kind":"thinking","error":"Anthropic answered 400: messages.1.content.0: Invalid `signature` in `thinking` block."}'),
	(1, 1798208940401, 61, 267462502, 'request.repaired', NULL, '{"type":"request.repaired","removed":"signed thinking"}'),
	(1, 1798208940403, 62, 278487668, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"c7dd18af00f8614664a0aaba"}'),
	(1, 1798208940413, 63, 125408210, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"text","text":"Cut"}],"stop":"length","usage":{"inputTokens":0,"cacheReadTokens":567,"cacheWriteTokens":1554,"outputTokens":5,"costUsd":0.0079834}}'),
	(1, 1798208940413, 64, 1837256695, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"truncated","text":"Your reply was cut off. Go on exactly where it stopped."}'),
	(1, 1798208940414, 65, -421944323, 'model.requested', NULL, '{"type":"model.requested","step":3,"renderer":1,"digest":"71f7fb6fa1011361dccebffd"}'),
	(1, 1798208940606, 107, -320827975, 'message.queued', 'm:5b7fd7154297581c', '{"type":"message.queued","id":"5b7fd7154297581c","kind":"followup","content":[{"type":"text","text":"Repeat yourself."}],"sender":{"kind":"user"}}'),
	(1, 1798208940427, 66, -1752362417, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 10.","signature":"a11cfb4782f4d93e487e63bb.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2121,"cacheWriteTokens":50,"outputTokens":7,"costUsd":0.0008142000000000001}}'),
	(1, 1798208940428, 67, 694033413, 'turn.ended', NULL, '{"type":"turn.ended","turn":4,"reason":"completed","text":"CutDone.","usage":{"inputTokens":0,"cacheReadTokens":2801,"cacheWriteTokens":2058,"outputTokens":25,"costUsd":0.0113502},"messages":["9b9a4a0a5a50ce84","0f433bf7d435e986"]}'),
	(1, 1798208940433, 68, -1973764775, 'message.queued', 'm:typed', '{"type":"message.queued","id":"typed","kind":"followup","content":[{"type":"text","text":"Give JSON."}],"sender":{"kind":"user"},"output":{"type":"object","required":["n"]}}'),
	(1, 1798208940434, 69, 116946384, 'turn.started', NULL, '{"type":"turn.started","turn":5}'),
	(1, 1798208940434, 70, -1652289655, 'message.delivered', NULL, '{"type":"message.delivered","id":"typed"}'),
	(1, 1798208940434, 71, -1969723762, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"brief","text":"Your final answer must be only JSON that fits this JSON Schema:\n{\"type\":\"object\",\"required\":[\"n\"]}"}'),
	(1, 1798208940435, 72, -451114001, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"d1ec024aab88d4918fa9a4ab"}'),
	(1, 1798208940448, 73, -1625158999, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 11.","signature":"a9f57fb808f3b08f84cc32e5.a11cfb4782f4d93e487e63bb"},{"type":"text","text":"No."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2171,"cacheWriteTokens":108,"outputTokens":7,"costUsd":0.0011142}}'),
	(1, 1798208940450, 74, 1481703033, 'output.rejected', NULL, '{"type":"output.rejected","problem":"it is not JSON"}'),
	(1, 1798208940450, 75, -323296874, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"output","text":"That answer does not fit the schema: it is not JSON. Answer again, with only the JSON."}'),
	(1, 1798208940451, 76, 1131704107, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"b8702bd714a1b88b5abba807"}'),
	(1, 1798208940466, 77, -549754035, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 12.","signature":"1c7987f35ba904f3c19d491c.a9f57fb808f3b08f84cc32e5"},{"type":"text","text":"{\"n\":1}"}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2279,"cacheWriteTokens":90,"outputTokens":8,"costUsd":0.0010658}}'),
	(1, 1798208940467, 78, -2106157551, 'turn.ended', NULL, '{"type":"turn.ended","turn":5,"reason":"completed","text":"{\"n\":1}","output":{"n":1},"usage":{"inputTokens":0,"cacheReadTokens":4450,"cacheWriteTokens":198,"outputTokens":15,"costUsd":0.00218},"messages":["typed"]}'),
	(1, 1798208940476, 79, 2139614522, 'child.opened', NULL, '{"type":"child.opened","child":"s.child","after":0}'),
	(1, 1798208940501, 80, 148493371, 'child.spent', NULL, '{"type":"child.spent","child":"s.child","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172}}'),
	(1, 1798208940510, 81, 36181900, 'child.closed', NULL, '{"type":"child.closed","child":"s.child"}'),
	(1, 1798208940518, 82, 1849410735, 'message.queued', 'm:5693cc720d927337', '{"type":"message.queued","id":"5693cc720d927337","kind":"followup","content":[{"type":"text","text":"Be stopped."}],"sender":{"kind":"user"}}'),
	(1, 1798208940518, 83, 768943635, 'turn.started', NULL, '{"type":"turn.started","turn":6}'),
	(1, 1798208940518, 84, 1587917563, 'message.delivered', NULL, '{"type":"message.delivered","id":"5693cc720d927337"}'),
	(1, 1798208940518, 85, -904160689, 'step.stopped', NULL, '{"type":"step.stopped","reason":"cancelled","error":"Stopped by a hook."}'),
	(1, 1798208940519, 86, -1562226848, 'turn.ended', NULL, '{"type":"turn.ended","turn":6,"reason":"cancelled","text":"","error":"Stopped by a hook.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":0,"costUsd":0},"messages":["5693cc720d927337"]}'),
	(1, 1798208940521, 87, -1928554315, 'message.queued', 'm:bd04fde3f7a61eff', '{"type":"message.queued","id":"bd04fde3f7a61eff","kind":"followup","content":[{"type":"text","text":"Be cancelled."}],"sender":{"kind":"user"}}'),
	(1, 1798208940521, 88, 885921618, 'turn.started', NULL, '{"type":"turn.started","turn":7}'),
	(1, 1798208940521, 89, 1712631734, 'message.delivered', NULL, '{"type":"message.delivered","id":"bd04fde3f7a61eff"}'),
	(1, 1798208940522, 90, -310465415, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"06db93cac08636fe0a7192f7"}'),
	(1, 1798208940534, 91, -1340077439, 'cancel.requested', NULL, '{"type":"cancel.requested"}'),
	(1, 1798208940547, 92, 1807885539, 'step.interrupted', NULL, '{"type":"step.interrupted"}'),
	(1, 1798208940547, 93, -559560628, 'turn.ended', NULL, '{"type":"turn.ended","turn":7,"reason":"cancelled","text":"","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":0,"costUsd":0},"messages":["bd04fde3f7a61eff"]}'),
	(1, 1798208940554, 94, -261437075, 'inbox.woken', NULL, '{"type":"inbox.woken"}'),
	(1, 1798208940556, 95, 508173229, 'message.queued', 'm:413e526118423413', '{"type":"message.queued","id":"413e526118423413","kind":"followup","content":[{"type":"text","text":"Be closed in a call."}],"sender":{"kind":"user"}}'),
	(1, 1798208940556, 96, -1286206563, 'turn.started', NULL, '{"type":"turn.started","turn":8}'),
	(1, 1798208940556, 97, -1539865392, 'message.delivered', NULL, '{"type":"message.delivered","id":"413e526118423413"}'),
	(1, 1798208940557, 98, 1396426771, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"9f98f8ef0b01890007bd9f12"}'),
	(1, 1798208940569, 99, -970797031, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"a241e975bafb3328e502de37.1c7987f35ba904f3c19d491c"},{"type":"call","id":"toolu_a29baff70892","name":"stuck","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2449,"cacheWriteTokens":17,"outputTokens":13,"costUsd":0.0008347999999999999}}'),
	(1, 1798208940570, 100, 349790052, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_a29baff70892","name":"stuck"}'),
	(1, 1798208940591, 101, -1455396591, 'turn.resumed', NULL, '{"type":"turn.resumed"}'),
	(1, 1798208940591, 102, 784752032, 'tool.finished', 'c:toolu_a29baff70892', '{"type":"tool.finished","call":"toolu_a29baff70892","name":"stuck","content":[{"type":"text","text":"The runtime stopped while this call was running. Its outcome is unknown: it may have had all, some or none of its effect. Check before repeating it."}],"isError":true}'),
	(1, 1798208940591, 103, -500733085, 'context.projected', NULL, '{"type":"context.projected","name":"branch","text":""}'),
	(1, 1798208940592, 104, 1878808110, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"4f3d1168b8ffdb61e6d67ea4"}'),
	(1, 1798208940602, 105, -952641018, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 16.","signature":"00c85aba811cbd7b521d8e5c.a241e975bafb3328e502de37"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2466,"cacheWriteTokens":149,"outputTokens":7,"costUsd":0.0013782}}'),
	(1, 1798208940603, 106, 1184627665, 'turn.ended', NULL, '{"type":"turn.ended","turn":8,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":4915,"cacheWriteTokens":166,"outputTokens":20,"costUsd":0.0022129999999999997},"messages":["413e526118423413"]}'),
	(1, 1798208940606, 109, 836889399, 'message.delivered', NULL, '{"type":"message.delivered","id":"5b7fd7154297581c"}'),
	(1, 1798208940607, 110, 492915248, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"2c2a7ac4ea1004f764e3ac42"}'),
	(1, 1798208940619, 111, -1879911123, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"b27c286ee3f77c9890387a33.00c85aba811cbd7b521d8e5c"},{"type":"call","id":"toolu_fd06b10372d9","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2615,"cacheWriteTokens":64,"outputTokens":13,"costUsd":0.001103}}'),
	(1, 1798208940620, 112, -1537440314, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_fd06b10372d9","name":"picture"}'),
	(1, 1798208940622, 113, 150872859, 'tool.finished', 'c:toolu_fd06b10372d9', '{"type":"tool.finished","call":"toolu_fd06b10372d9","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798208940623, 114, -297857429, 'model.requested', NULL, '{"type":"model.requested","step":2,"renderer":1,"digest":"ae5c8af443edb153f8c483ca"}'),
	(1, 1798208940646, 115, -1268979221, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"e32bc0b61f75dc8def9bec4c.b27c286ee3f77c9890387a33"},{"type":"call","id":"toolu_de23313dc8f0","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":2679,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.008720799999999999}}'),
	(1, 1798208940646, 116, 67644934, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_de23313dc8f0","name":"picture"}'),
	(1, 1798208940649, 117, -1516808382, 'tool.finished', 'c:toolu_de23313dc8f0', '{"type":"tool.finished","call":"toolu_de23313dc8f0","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798208940650, 118, 69409249, 'model.requested', NULL, '{"type":"model.requested","step":3,"renderer":1,"digest":"ee48e912e35fde297a707fe2"}'),
	(1, 1798208940668, 119, -182054519, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"6bdd2f4c70dd1a7571ea5d30.e32bc0b61f75dc8def9bec4c"},{"type":"call","id":"toolu_0d31f9309fd7","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":4264,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.009037799999999999}}'),
	(1, 1798208940669, 120, 1348666354, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_0d31f9309fd7","name":"picture"}'),
	(1, 1798208940672, 121, 1932632190, 'tool.finished', 'c:toolu_0d31f9309fd7', '{"type":"tool.finished","call":"toolu_0d31f9309fd7","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798208940672, 122, -2091908546, 'model.requested', NULL, '{"type":"model.requested","step":4,"renderer":1,"digest":"3ed5a1b302481a248bb75a5c"}'),
	(1, 1798208940683, 123, 1926280891, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"4ade2b848e7881b7ef658695.6bdd2f4c70dd1a7571ea5d30"},{"type":"call","id":"toolu_719e75bcc7b2","name":"picture","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":5849,"cacheWriteTokens":1585,"outputTokens":13,"costUsd":0.0093548}}'),
	(1, 1798208940683, 124, 795959006, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_719e75bcc7b2","name":"picture"}'),
	(1, 1798208940686, 125, -1054119778, 'tool.finished', 'c:toolu_719e75bcc7b2', '{"type":"tool.finished","call":"toolu_719e75bcc7b2","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false}'),
	(1, 1798208940686, 126, -1459082661, 'turn.nudged', NULL, '{"type":"turn.nudged","cause":"repeat","text":"You have made the same call 4 times with the same result. Try another way, or answer."}'),
	(1, 1798208940686, 127, -276860025, 'model.requested', NULL, '{"type":"model.requested","step":5,"renderer":1,"digest":"387e2303226aaeefa087bae9"}'),
	(1, 1798208940699, 128, -1197895946, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 21.","signature":"87fbe5fc2c4a2fda959e7295.4ade2b848e7881b7ef658695"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":7434,"cacheWriteTokens":1628,"outputTokens":7,"costUsd":0.009766799999999999}}'),
	(1, 1798208940700, 129, -165752963, 'turn.ended', NULL, '{"type":"turn.ended","turn":9,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":22841,"cacheWriteTokens":6447,"outputTokens":59,"costUsd":0.037983199999999995},"messages":["5b7fd7154297581c"]}'),
	(1, 1798208940702, 130, -1315253945, 'compaction.requested', NULL, '{"type":"compaction.requested"}'),
	(1, 1798208940703, 131, -1633321942, 'compaction.started', NULL, '{"type":"compaction.started","keep":2,"renderer":1,"digest":"5769b279c0bf9e2bb848155e"}'),
	(1, 1798208940721, 132, 1465555254, 'model.failed', NULL, '{"type":"model.failed","kind":"summary","error":"the summary was empty","usage":{"inputTokens":156,"cacheReadTokens":9062,"cacheWriteTokens":0,"outputTokens":6,"costUsd":0.0025564}}'),
	(1, 1798208940723, 133, -1315253945, 'compaction.requested', NULL, '{"type":"compaction.requested"}'),
	(1, 1798208940724, 134, -306488269, 'compaction.started', NULL, '{"type":"compaction.started","keep":0,"renderer":1,"digest":"4878e8c8fb1351bd2fe6d14d"}'),
	(1, 1798208940733, 135, -398573157, 'compaction.finished', NULL, '{"type":"compaction.finished","summary":"A summary.","usage":{"inputTokens":820,"cacheReadTokens":0,"cacheWriteTokens":0,"outputTokens":9,"costUsd":0.00346}}'),
	(1, 1798208940739, 136, -1638904138, 'message.queued', 'm:29743dc48a5d0f24', '{"type":"message.queued","id":"29743dc48a5d0f24","kind":"followup","content":[{"type":"text","text":"Refund twice."}],"sender":{"kind":"user"}}'),
	(1, 1798208940740, 137, 951931193, 'turn.started', NULL, '{"type":"turn.started","turn":10}'),
	(1, 1798208940740, 138, 1457287496, 'message.delivered', NULL, '{"type":"message.delivered","id":"29743dc48a5d0f24"}'),
	(1, 1798208940740, 139, -122401077, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"8f2a19401290bc05e19c5bac"}'),
	(1, 1798208940750, 140, 1298726753, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"","signature":"1e4349bba573dd6b33b1d275.first"},{"type":"call","id":"toolu_323353709793","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"toolu_d8b8a25926c0","name":"refund","input":{"z":1,"a":2}},{"type":"call","id":"toolu_be8a6d717af4","name":"refund","input":{"z":1,"a":2}}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":99,"cacheWriteTokens":57,"outputTokens":33,"costUsd":0.0009647999999999999}}'),
	(1, 1798208940750, 141, -1779736678, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_323353709793","name":"long"}'),
	(1, 1798208940752, 142, 1879625139, 'tool.finished', 'c:toolu_323353709793', '{"type":"tool.finished","call":"toolu_323353709793","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false,"details":{"lines":1},"spill":"b0058c15feec233a32bfc604999f7ac9f07859fe216316205e32442d39042f06"}'),
	(1, 1798208940753, 143, -2105390890, 'ask.opened', NULL, '{"type":"ask.opened","id":"approval-toolu_d8b8a25926c0","kind":"approval","text":"Run refund?","call":"toolu_d8b8a25926c0","tool":"refund"}'),
	(1, 1798208940758, 144, 511974065, 'ask.answered', NULL, '{"type":"ask.answered","id":"approval-toolu_d8b8a25926c0","answer":true}'),
	(1, 1798208940758, 145, 1862752691, 'tool.started', NULL, '{"type":"tool.started","call":"toolu_d8b8a25926c0","name":"refund"}'),
	(1, 1798208940760, 146, -702120686, 'tool.finished', 'c:toolu_d8b8a25926c0', '{"type":"tool.finished","call":"toolu_d8b8a25926c0","name":"refund","content":[{"type":"text","text":"paid"}],"isError":false}'),
	(1, 1798208940760, 147, -62820222, 'ask.opened', NULL, '{"type":"ask.opened","id":"approval-toolu_be8a6d717af4","kind":"approval","text":"Run refund?","call":"toolu_be8a6d717af4","tool":"refund"}'),
	(1, 1798208940762, 148, 2019961184, 'message.queued', 'm:queued', '{"type":"message.queued","id":"queued","kind":"followup","content":[{"type":"text","text":"Wait in the inbox."}],"sender":{"kind":"user"}}'),
	(2, 1798208940477, 1, 1332051811, 'session.created', NULL, '{"type":"session.created","parent":"s"}'),
	(2, 1798208940477, 2, 1708129092, 'transcript.seeded', NULL, '{"type":"transcript.seeded","entries":[{"role":"user","seq":6,"source":"followup","content":[{"type":"text","text":"Hello."}]},{"role":"assistant","seq":9,"content":[{"type":"text","text":"Done."}]},{"role":"user","seq":14,"source":"followup","content":[{"type":"text","text":"Use tools through chat."}]},{"role":"assistant","seq":17,"content":[{"type":"call","id":"call_2_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_2_1","name":"outer","input":{"z":1,"a":2}}]},{"role":"tool","seq":23,"call":"call_2_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false},{"role":"tool","seq":23,"call":"call_2_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false},{"role":"assistant","seq":25,"content":[{"type":"thinking","text":"Thought 3."},{"type":"text","text":"Done."}]},{"role":"user","seq":29,"source":"followup","content":[{"type":"text","text":"Use tools through responses."}]},{"role":"assistant","seq":32,"content":[{"type":"thinking","text":""},{"type":"call","id":"call_4_0","name":"long","input":{"z":1,"a":2}},{"type":"call","id":"call_4_1","name":"outer","input":{"z":1,"a":2}}]},{"role":"tool","seq":38,"call":"call_4_0","name":"long","content":[{"type":"text","text":"日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語\n[503 characters omitted.]\n語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 日本語 😀 END"}],"isError":false},{"role":"tool","seq":38,"call":"call_4_1","name":"outer","content":[{"type":"text","text":"false"}],"isError":false},{"role":"assistant","seq":40,"content":[{"type":"thinking","text":"Thought 5."},{"type":"text","text":"Done."}]},{"role":"user","seq":50,"source":"inject","content":[{"type":"text","text":"<notice from=\"host\">\nEdited &lt;/notice>.\n</notice>"}]},{"role":"user","seq":51,"source":"followup","content":[{"type":"text","text":"Meet faults."}]},{"role":"assistant","seq":56,"content":[{"type":"call","id":"toolu_095b71c2c426","name":"picture","input":{"z":1,"a":2}}]},{"role":"tool","seq":58,"call":"toolu_095b71c2c426","name":"picture","content":[{"type":"image","mediaType":"image/gif","data":"R0lGODlh"}],"isError":false},{"role":"assistant","seq":63,"content":[{"type":"text","text":"Cut"}]},{"role":"user","seq":64,"source":"nudge","content":[{"type":"text","text":"<notice from=\"runtime\">\nYour reply was cut off. Go on exactly where it stopped.\n</notice>"}]},{"role":"assistant","seq":66,"content":[{"type":"thinking","text":"Thought 10.","signature":"a11cfb4782f4d93e487e63bb.first"},{"type":"text","text":"Done."}]},{"role":"user","seq":70,"source":"followup","content":[{"type":"text","text":"Give JSON."}]},{"role":"user","seq":71,"source":"brief","content":[{"type":"text","text":"<notice from=\"runtime\">\nYour final answer must be only JSON that fits this JSON Schema:\n{\"type\":\"object\",\"required\":[\"n\"]}\n</notice>"}]},{"role":"assistant","seq":73,"content":[{"type":"thinking","text":"Thought 11.","signature":"a9f57fb808f3b08f84cc32e5.a11cfb4782f4d93e487e63bb"},{"type":"text","text":"No."}]},{"role":"user","seq":75,"source":"nudge","content":[{"type":"text","text":"<notice from=\"runtime\">\nThat answer does not fit the schema: it is not JSON. Answer again, with only the JSON.\n</notice>"}]},{"role":"assistant","seq":77,"content":[{"type":"thinking","text":"Thought 12.","signature":"1c7987f35ba904f3c19d491c.a9f57fb808f3b08f84cc32e5"},{"type":"text","text":"{\"n\":1}"}]}]}'),
	(2, 1798208940481, 3, 1964581084, 'message.queued', 'm:ea6df807743b1b9e', '{"type":"message.queued","id":"ea6df807743b1b9e","kind":"followup","content":[{"type":"text","text":"Go on alone."}],"sender":{"kind":"agent","name":"s"}}'),
	(2, 1798208940481, 4, 1653911764, 'turn.started', NULL, '{"type":"turn.started","turn":1}'),
	(2, 1798208940481, 5, -1003229985, 'message.delivered', NULL, '{"type":"message.delivered","id":"ea6df807743b1b9e","frame":{"tag":"message","from":"agent:s"}}'),
	(2, 1798208940482, 6, -1317721424, 'header.set', NULL, '{"type":"header.set","model":{"provider":"anthropic","id":"claude-opus-5-6","options":{},"discovered":{"contextWindow":1000000,"maxTokens":128000,"thinking":"adaptive","efforts":["low","medium","high","xhigh","max"]}},"system":"","sections":[],"tools":[{"name":"long","description":"long","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"outer","description":"outer","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"picture","description":"picture","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"refund","description":"refund","schema":{"type":"object"},"concurrent":false,"idempotent":false},{"name":"stuck","description":"stuck","schema":{"type":"object"},"concurrent":false,"idempotent":false}]}'),
	(2, 1798208940482, 7, 1355275738, 'model.requested', NULL, '{"type":"model.requested","step":1,"renderer":1,"digest":"c05064d59c3210fc29563852"}'),
	(2, 1798208940501, 8, -1278784234, 'model.replied', NULL, '{"type":"model.replied","content":[{"type":"thinking","text":"Thought 13.","signature":"8cb606ece701b2a828b2a399.first"},{"type":"text","text":"Done."}],"stop":"end","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172}}'),
	(2, 1798208940503, 9, 241815849, 'turn.ended', NULL, '{"type":"turn.ended","turn":1,"reason":"completed","text":"Done.","usage":{"inputTokens":0,"cacheReadTokens":0,"cacheWriteTokens":2316,"outputTokens":7,"costUsd":0.01172},"messages":["ea6df807743b1b9e"]}');


INSERT INTO wakeline.format VALUES
	(1);


INSERT INTO wakeline.mail OVERRIDING SYSTEM VALUE VALUES
	(1, 1, 'd8e94f8675ee6cf2', false, '{"id":"d8e94f8675ee6cf2","kind":"inject","content":[{"type":"text","text":"Wait in the mail."}],"sender":{"kind":"host"}}');


INSERT INTO wakeline.sessions OVERRIDING SYSTEM VALUE VALUES
	(2, 's.child', 's', 's', 'Go on alone.', NULL, 'null', false),
	(1, 's', 's', NULL, 'Hello.', 'pinned', '{"format":1}', false);


INSERT INTO wakeline.snapshots VALUES
	(1, 148, '1 eAHtV82O20YMfhWB51lXsuy1JaQpgjZATz2kCfZgG8VYQ60nlmaU+Vl7awjIW7SHoj31UvS5gh77CAVH0sbrbNPNdtFTdZFEjfiRHPIj5wAW30CeTOYMGm5QOciVryoGAkuppJNaQQ6NVAoFhDW8tpAfoNSm5g7ypGXgpKsQcvgaq0qPgIFUa72HfHEAKSCHNx59+H0rFb2Xuqr0zjfAoNDKBdTFAdx1Q1oc7h2w7pbDBZcukipyG4yC2hG0KwYWlUBDhvQ6vUUDLX1quNmigLzklUUGBVcFVpVUlzci542ykCcxA3okLVaqAiFP0hmDGq3ll2ghX8A4m01SUUzmfCricjwBwnbY0O8MDL7xaB2hOePxxujeMan8MazyImiNGVTcum8dNpAvVqSmQe4s5DGB19rIAL5qGTQbbvHIzYJ3rpBfVUUmHmBd6WJLa/oA0hfaBAq107ry36XjNJ2mszibZSkwULymQFdaXYbNaryj378PPnHIx21LXnLnLeQgtEIgI62vwrp/3LN3P/z67qff//jt5+jPX358G/3/+oBoLNViGqdRseGGFw6NjXQtnUMxWi3VfxDa5998FQpN2ufGaNPXTtuy++SbmK/nfDzNxudF/D7fDJZeEYtIda+M4zZkdchj3jRGX/HqrEvoE4CeA4ZF79njhVdRB/sF1SQVxlATJypIL+TQ29gy4MruiGG6wv6E7G+4FA8P3Rrn/FzMkhkvJw8I3Y5LR5zD4CPRO8F4SPROVJxEryXqGmhyfgdPbpD39F1rgRWxD+2vDELgym2MbmQxsFhRcS/wTDfenk3PzoGBbqg1USdqGQhpC32Fhnj40LWUvbuQSugdsXy4GNR8/1JvMTD/eB7HxP4bqbaBooEL3jh5RUyHZakN0fECKr0D4mQhfQ0MNvJyAwz2/b3me1gFrry2DmvI4VlkCyMbhyIKjkVNxa9t5DbSRhatlVpRf7RY9OYT/VPwOia/TcwCO2VdD+7Z2hYbrPkR2+v1aywctKGXFt50TbxvflJg3eiuwwYR1W+Por1DA9Tpj2EG6ePhNLJw3lBgbyO9lz8e1g3F3Ia6ET8eknW+2H7g0yD9tzhUP85w1e0M7TYq148FBzA6jFvcWmkdVzQt9WNcfPdENaT58YBi5aXiYWNySHCSTrL1mk9nqRDn6zRdJ2I8m45KaSzl1uPOFh/RdsLKfare7N/dneMj+k546l76VuRvH+MwVg7hTecMrPaGJsVPGmJfhM4XuZ0skObXvwWYHgFYX9fcXN9nSH7Sr41Ko+vPl2C8crLGJTxdqpcbjAqtrtBYTqQTWR2V3EQ7biODTcULFNH6uueoDjPSZSTdaKmW6lnU6x4t1ZPP+uen5ENgrp5P5xmx8CVaBznMyzFPskmcjLN4XcRTTLJiuubE5l7ZMO3TqSGMkfvAsyt6qxseWPGCqzBR9xTWQYaJOGbw2lv3Zbf0aMavZC1J0WFoOuOYGlATsA7dvDFwP5UILzb4ArkYZFnWCy+MdDhIpzMG2rvGu0GSpmSoda+sgDwexXGcnU9m2dHVMtA79YrOD2ROyNfh72SeTu4An0xmMeklo27hZ3GanVowTsdHJtBRLTAF4uNAJkk6nX6ISeEZ3O4xLw1Xw96FM8s15IvFzUlxsYAtNg7YIlnR1f4F75I/CA==');


SELECT pg_catalog.setval('wakeline.cluster_runners_machine_id_seq', 1, true);


SELECT pg_catalog.setval('wakeline.mail_no_seq', 1, true);


SELECT pg_catalog.setval('wakeline.sessions_no_seq', 2, true);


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


CREATE INDEX events_session_left_idx ON wakeline.events USING btree (session, "left"(key, 600)) WHERE (key IS NOT NULL);


CREATE INDEX sessions_no_idx ON wakeline.sessions USING btree (no) WHERE due;


CREATE INDEX sessions_root_idx ON wakeline.sessions USING btree (root);


