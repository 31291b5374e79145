// Reading what each format has pinned.
import { readFileSync } from "node:fs"
import { join } from "node:path"

/** The released formats, oldest first. */
export const VERSIONS = [1, 2]

/** Gives the paths of one format's files. */
export const pinnedIn = (version) => (name) => join(import.meta.dirname, `v${version}`, name)

export const linesIn = (file) => readFileSync(file, "utf8").trimEnd().split("\n")

export const eventsIn = (file) => linesIn(file).flatMap((line) => JSON.parse(line).event ?? [])

/** A query for the tables, indexes, views, functions and triggers in PostgreSQL. */
export const SCHEMA = `
  SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable, column_default) AS part
    FROM information_schema.columns WHERE table_schema = 'wakeline'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'wakeline'
  UNION SELECT definition FROM pg_views WHERE schemaname = 'wakeline'
  UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'wakeline'::regnamespace
  UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
  ORDER BY part`
