// The second migration, which is released and so never changed.
import { TICK_MS } from "wakeline/port"
import { FUNCTIONS } from "./format-2-functions.ts"

/** The first string of that name in an event, as it is written. A cast to JSON would fail on an escaped NUL. */
const field = (event: string, name: string): string =>
  String.raw`substring(${event}.body FROM $re$"${name}":"((?:[^"\\]|\\.)*)"$re$)`

/** Every commit begins with `owners`, so the first lock waits for those under way and holds back the others. */
const TAKEOVER = `
  LOCK wakeline.owners IN EXCLUSIVE MODE;
  LOCK wakeline.leases, wakeline.sessions;
  -- A process of the first release would take a command in the mail for a message, so it loses its sessions.
  DELETE FROM wakeline.leases;`

const TABLES = `
  -- The inbox as its owner last reported it, so that other processes can keep their mail within its limits.
  ALTER TABLE wakeline.sessions
    ADD COLUMN inbox_count integer NOT NULL DEFAULT 0,
    ADD COLUMN inbox_bytes bigint NOT NULL DEFAULT 0,
    ADD COLUMN idle boolean NOT NULL DEFAULT true;

  ALTER TABLE wakeline.sessions
    ADD COLUMN user_id text COLLATE "C",
    ADD COLUMN asking boolean NOT NULL DEFAULT false;
  UPDATE wakeline.sessions SET asking = true WHERE EXISTS (
    SELECT FROM wakeline.events ask WHERE ask.session = no AND ask.type = 'ask.opened' AND NOT EXISTS (
      SELECT FROM wakeline.events later WHERE later.session = no AND later.seq > ask.seq AND CASE later.type
        WHEN 'ask.answered' THEN ${field("later", "id")} = ${field("ask", "id")}
        WHEN 'tool.finished' THEN ${field("later", "call")} = ${field("ask", "call")}
        ELSE later.type = 'turn.ended' END OFFSET 0));
  CREATE INDEX ON wakeline.sessions (root) WHERE asking;

  ALTER TABLE wakeline.sessions ADD COLUMN tick double precision NOT NULL DEFAULT 0;
  UPDATE wakeline.sessions SET tick = coalesce((
    SELECT floor(time / ${TICK_MS}) FROM wakeline.events WHERE session = no ORDER BY seq DESC LIMIT 1), 0);
  CREATE INDEX ON wakeline.sessions (tick);
  CREATE INDEX ON wakeline.sessions (tick) WHERE parent IS NULL;
  CREATE INDEX ON wakeline.sessions (user_id, tick) WHERE user_id IS NOT NULL;

  ALTER TABLE wakeline.sessions ADD COLUMN wake_at bigint;
  CREATE INDEX ON wakeline.sessions (wake_at) WHERE wake_at IS NOT NULL;

  -- A session's mail in sum, so that nothing has to count it. wakeline.tally_mail keeps it.
  ALTER TABLE wakeline.sessions
    ADD COLUMN mail_count integer NOT NULL DEFAULT 0,
    ADD COLUMN mail_bytes bigint NOT NULL DEFAULT 0,
    ADD COLUMN mail_waking integer NOT NULL DEFAULT 0;
  UPDATE wakeline.sessions SET (mail_count, mail_bytes, mail_waking) =
    (SELECT count(*), sum(octet_length(body)), sum(wakes::integer) FROM wakeline.mail WHERE session = sessions.no)
    WHERE no IN (SELECT session FROM wakeline.mail);
  CREATE INDEX ON wakeline.sessions (root) WHERE mail_count > 0;
  CREATE INDEX ON wakeline.sessions (root) WHERE mail_waking > 0;

  -- The owner of a tree that is due, so that the unattended ones are found without going over those that run.
  ALTER TABLE wakeline.sessions ADD COLUMN runner uuid;
  CREATE INDEX ON wakeline.sessions (runner) WHERE due;
  CREATE INDEX ON wakeline.leases (owner);

  -- Session numbers whose events and blobs are staged under a lease's token, and that have no session yet.
  CREATE TABLE wakeline.unlisted (
    no bigint PRIMARY KEY, token uuid NOT NULL, id text COLLATE "C" NOT NULL, UNIQUE (token, id));

  -- Memory across sessions. Names can be too long for a b-tree, so wakeline.put_shared keeps the keys unique.
  CREATE TABLE wakeline.shared (scope text COLLATE "C" NOT NULL, key text COLLATE "C" NOT NULL, value text NOT NULL);
  CREATE INDEX ON wakeline.shared USING hash (scope);

  -- Until when a reader in another process wants the tree's streaming output, and that output.
  ALTER TABLE wakeline.leases ADD COLUMN watched_until timestamptz NOT NULL DEFAULT '-infinity', ADD COLUMN output text;
  CREATE INDEX ON wakeline.leases (root) WHERE output IS NOT NULL;`

/** Once a statement, since a trigger for each row would rewrite the session as often. */
const TRIGGERS = `
  CREATE TRIGGER added AFTER INSERT ON wakeline.mail REFERENCING NEW TABLE AS added
    EXECUTE FUNCTION wakeline.tally_mail();
  CREATE TRIGGER dropped AFTER DELETE ON wakeline.mail REFERENCING OLD TABLE AS dropped
    EXECUTE FUNCTION wakeline.tally_mail();
  CREATE TRIGGER edited AFTER UPDATE ON wakeline.mail REFERENCING OLD TABLE AS dropped NEW TABLE AS added
    EXECUTE FUNCTION wakeline.tally_mail();`

/** Takes a database from format 1 to format 2. */
export const FORMAT_2: string = TAKEOVER + TABLES + FUNCTIONS + TRIGGERS
