// The functions that write the tables. They are part of the second migration, and so never changed. Writing through a
// function makes each commit one statement, so a process that stops leaves no transaction open and no row locked.
import { TICK_MS } from "wakeline/port"

/** The SQLSTATE of an append to a session whose rows are gone. Its message names the session. */
export const ROWS_LOST = "WL001"

/** Each gives "done", or why it changed nothing. "busy" comes with the session and who has it. */
const JOBS = `
  CREATE OR REPLACE FUNCTION wakeline.busy(tree text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object('busy', tree, 'owner', (SELECT name FROM wakeline.live_leases WHERE root = tree))
  $$;

  CREATE OR REPLACE FUNCTION wakeline.claim(me uuid, tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM FROM wakeline.leases WHERE root = tree FOR UPDATE;
    DELETE FROM wakeline.leases WHERE root = tree AND FOUND
      AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = tree);
    INSERT INTO wakeline.leases VALUES (tree, (job->>'token')::uuid, me, 0) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN RETURN wakeline.busy(tree); END IF;
    UPDATE wakeline.sessions SET runner = me WHERE id = tree AND due;
    RETURN '"done"';
  END $$;

  CREATE OR REPLACE FUNCTION wakeline.release(tree text, lease uuid) RETURNS void LANGUAGE plpgsql AS $$
  BEGIN
    DELETE FROM wakeline.leases WHERE root = tree AND token = lease;
    IF FOUND THEN UPDATE wakeline.sessions SET runner = NULL WHERE id = tree AND runner IS NOT NULL; END IF;
  END $$;

  -- An owner that has not heard of all its own appends is as far behind the log as one that was replaced.
  CREATE OR REPLACE FUNCTION wakeline.fence(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
  DECLARE held wakeline.leases;
  BEGIN
    SELECT * INTO held FROM wakeline.leases WHERE root = tree AND token = (job->>'token')::uuid FOR UPDATE;
    IF NOT FOUND THEN RETURN wakeline.busy(tree); END IF;
    RETURN CASE WHEN held.appends <> (job->>'appends')::bigint THEN '"behind"'::jsonb END;
  END $$;

  CREATE OR REPLACE FUNCTION wakeline.append(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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
          SELECT floor(time / ${TICK_MS}) FROM wakeline.events WHERE session = place ORDER BY seq DESC LIMIT 1), 0));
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
      ) THEN RAISE 'session "%"', item->>'session' USING ERRCODE = '${ROWS_LOST}'; END IF;

      INSERT INTO wakeline.events SELECT place, time, seq, checksum, type, key, body
        FROM jsonb_populate_recordset(NULL::wakeline.events, item->'rows');
      new_tick := floor((item#>>'{rows,-1,time}')::double precision / ${TICK_MS});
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

  CREATE OR REPLACE FUNCTION wakeline.remove(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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

  CREATE OR REPLACE FUNCTION wakeline.post(addressee text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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
  END $$;`

/** A tree that is too large for one commit is staged in many, under numbers that no session has yet. */
const STAGING = `
  CREATE OR REPLACE FUNCTION wakeline.stage(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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

  -- A dead owner's lease goes first, so that it cannot list a session that is half erased if it wakes after all.
  CREATE OR REPLACE FUNCTION wakeline.sweep() RETURNS void LANGUAGE plpgsql AS $$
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
  END $$;`

const tally = (sign: "+" | "-", rows: string): string => `
  UPDATE wakeline.sessions SET mail_count = mail_count ${sign} count, mail_bytes = mail_bytes ${sign} bytes,
    mail_waking = mail_waking ${sign} waking
  FROM (SELECT session, count(*), sum(octet_length(body)), sum(wakes::integer) FROM ${rows} GROUP BY session)
    AS change(session, count, bytes, waking) WHERE no = session;`

const MAIL = `
  CREATE OR REPLACE FUNCTION wakeline.tally_mail() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    IF TG_OP <> 'DELETE' THEN ${tally("+", "added")} END IF;
    IF TG_OP <> 'INSERT' THEN ${tally("-", "dropped")} END IF;
    RETURN NULL;
  END $$;`

/** The writers of one scope take turns, since a key that is not there yet has no row to lock. */
const SHARED = `
  CREATE OR REPLACE FUNCTION wakeline.put_shared(name text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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
  END $$;`

/** Every commit renews its owner's leases. Its number keeps one that was given up for lost from landing late. */
const COMMIT = `
  CREATE OR REPLACE FUNCTION wakeline.commit(
    my_format integer, me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb
  ) RETURNS jsonb LANGUAGE plpgsql AS $$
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

  -- What a process of the first release calls.
  CREATE OR REPLACE FUNCTION wakeline.commit(me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb)
  RETURNS jsonb LANGUAGE sql AS $$ SELECT wakeline.commit(1, me, my_name, lease_ms, number, jobs) $$;`

/** Creates or replaces every function. */
export const FUNCTIONS: string = JOBS + STAGING + MAIL + SHARED + COMMIT
