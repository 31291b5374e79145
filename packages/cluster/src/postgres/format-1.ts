// The first migration, which is released and so never changed. The second replaces its functions.

const TABLES = `
  CREATE TABLE wakeline.sessions (
    no bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id text COLLATE "C" NOT NULL UNIQUE,
    root text COLLATE "C" NOT NULL,
    parent text,
    title text NOT NULL,
    definition text,
    params text NOT NULL,
    due boolean NOT NULL DEFAULT false
  );
  CREATE INDEX ON wakeline.sessions (root);
  CREATE INDEX ON wakeline.sessions (no) WHERE due;

  -- A body is text, because jsonb would reorder its keys and refuse an escaped NUL.
  CREATE TABLE wakeline.events (
    session bigint NOT NULL,
    time double precision NOT NULL,
    seq integer NOT NULL,
    checksum integer NOT NULL,
    type text NOT NULL,
    key text COLLATE "C",
    body text NOT NULL,
    PRIMARY KEY (session, seq)
  );
  -- An index entry has a size limit, and a key has none.
  CREATE INDEX ON wakeline.events (session, left(key, 600)) WHERE key IS NOT NULL;

  CREATE TABLE wakeline.blobs (
    session bigint NOT NULL,
    hash text COLLATE "C" NOT NULL,
    seq integer NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (session, hash)
  );
  CREATE TABLE wakeline.snapshots (session bigint PRIMARY KEY, seq integer NOT NULL, body text NOT NULL);
  CREATE TABLE wakeline.mail (
    no bigint GENERATED ALWAYS AS IDENTITY,
    session bigint NOT NULL,
    id text COLLATE "C" NOT NULL,
    wakes boolean NOT NULL,
    body text NOT NULL,
    PRIMARY KEY (session, id)
  );

  CREATE TABLE wakeline.owners (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    commits bigint NOT NULL,
    seen timestamptz NOT NULL,
    lease interval NOT NULL
  );
  CREATE TABLE wakeline.leases (
    root text COLLATE "C" PRIMARY KEY,
    token uuid NOT NULL,
    owner uuid NOT NULL,
    appends bigint NOT NULL
  ) WITH (fillfactor = 50);

  -- Nobody could renew a lease while the server was down, so a restart begins each anew.
  CREATE VIEW wakeline.live_leases AS
    SELECT root, owner, name FROM wakeline.leases JOIN wakeline.owners ON owners.id = owner
    WHERE greatest(seen, pg_postmaster_start_time()) + lease > clock_timestamp();`

/** Each gives "done", or why it changed nothing. "busy" comes with the session and who has it. */
const JOBS = `
  CREATE FUNCTION wakeline.busy(tree text) RETURNS jsonb LANGUAGE sql AS $$
    SELECT jsonb_build_object('busy', tree, 'owner', (SELECT name FROM wakeline.live_leases WHERE root = tree))
  $$;

  CREATE FUNCTION wakeline.claim(me uuid, tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM FROM wakeline.leases WHERE root = tree FOR UPDATE;
    DELETE FROM wakeline.leases WHERE root = tree AND FOUND
      AND NOT EXISTS (SELECT FROM wakeline.live_leases WHERE root = tree);
    INSERT INTO wakeline.leases VALUES (tree, (job->>'token')::uuid, me, 0) ON CONFLICT DO NOTHING;
    RETURN CASE WHEN FOUND THEN '"done"' ELSE wakeline.busy(tree) END;
  END $$;

  -- An owner that has not heard of all its own appends is as far behind the log as one that was replaced.
  CREATE FUNCTION wakeline.fence(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
  DECLARE held wakeline.leases;
  BEGIN
    SELECT * INTO held FROM wakeline.leases WHERE root = tree AND token = (job->>'token')::uuid FOR UPDATE;
    IF NOT FOUND THEN RETURN wakeline.busy(tree); END IF;
    RETURN CASE WHEN held.appends <> (job->>'appends')::bigint THEN '"behind"'::jsonb END;
  END $$;

  CREATE FUNCTION wakeline.append(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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

  CREATE FUNCTION wakeline.remove(tree text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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

  CREATE FUNCTION wakeline.post(addressee text, job jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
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
  END $$;`

/** Every commit renews its owner's leases. Its number keeps one that was given up for lost from landing late. */
const COMMIT = `
  CREATE FUNCTION wakeline.commit(me uuid, my_name text, lease_ms integer, number bigint, jobs jsonb)
  RETURNS jsonb LANGUAGE plpgsql AS $$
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
  END $$;`

/** The tables, and the functions as the first release had them. */
export const FORMAT_1: string = TABLES + JOBS + COMMIT
