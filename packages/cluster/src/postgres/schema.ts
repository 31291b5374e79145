import { TICK_MS } from "wakeline/port"
import { FORMAT_1 } from "./format-1.ts"
import { FUNCTIONS } from "./functions.ts"

/** Not released yet, so changes to the tables go here. At its release, freeze it with a copy of the functions. */
const FORMAT_2 = `
  -- The inbox as its owner last reported it, so that other processes can keep their mail within its limits.
  ALTER TABLE wakeline.sessions
    ADD COLUMN inbox_count integer NOT NULL DEFAULT 0,
    ADD COLUMN inbox_bytes bigint NOT NULL DEFAULT 0,
    ADD COLUMN idle boolean NOT NULL DEFAULT true;

  ALTER TABLE wakeline.sessions
    ADD COLUMN user_id text COLLATE "C",
    ADD COLUMN asking boolean NOT NULL DEFAULT false;
  UPDATE wakeline.sessions SET asking = true WHERE 'ask.opened' = (
    SELECT type FROM wakeline.events WHERE session = no AND type IN ('ask.opened', 'turn.ended')
    ORDER BY seq DESC LIMIT 1);
  CREATE INDEX ON wakeline.sessions (root) WHERE asking;

  ALTER TABLE wakeline.sessions ADD COLUMN tick double precision NOT NULL DEFAULT 0;
  UPDATE wakeline.sessions SET tick = coalesce((
    SELECT floor(time / ${TICK_MS}) FROM wakeline.events WHERE session = no ORDER BY seq DESC LIMIT 1), 0);
  CREATE INDEX ON wakeline.sessions (tick);
  CREATE INDEX ON wakeline.sessions (tick) WHERE parent IS NULL;
  CREATE INDEX ON wakeline.sessions (user_id, tick) WHERE user_id IS NOT NULL;

  ALTER TABLE wakeline.sessions ADD COLUMN wake_at bigint;
  CREATE INDEX ON wakeline.sessions (wake_at) WHERE wake_at IS NOT NULL;

  -- Memory across sessions. Names can be too long for a b-tree, so wakeline.put_shared keeps the keys unique.
  CREATE TABLE wakeline.shared (scope text COLLATE "C" NOT NULL, key text COLLATE "C" NOT NULL, value text NOT NULL);
  CREATE INDEX ON wakeline.shared USING hash (scope);

  -- Until when a reader in another process wants the tree's streaming output, and that output.
  ALTER TABLE wakeline.leases ADD COLUMN watched_until timestamptz NOT NULL DEFAULT '-infinity', ADD COLUMN output text;`

/** Each takes the format one version further. A released migration is never changed. */
export const MIGRATIONS: ReadonlyArray<string> = [FORMAT_1, FORMAT_2 + FUNCTIONS]
