import { setImmediate as nextTick } from "node:timers/promises"
import Database from "better-sqlite3"
import { type ReplyBlock, textOf, toBlocks } from "../../packages/runtime/src/log/content.ts"
import type { Draft } from "../../packages/runtime/src/log/events.ts"
import { rowOf } from "../../packages/runtime/src/log/rows.ts"
import { MIGRATIONS, migrate } from "../../packages/runtime/src/log/sqlite/schema.ts"
import { prepareStatements } from "../../packages/runtime/src/log/sqlite/statements.ts"
import type { Row } from "../../packages/runtime/src/log/store.ts"
import { decide } from "../../packages/runtime/src/session/decide.ts"
import { fold } from "../../packages/runtime/src/session/fold.ts"
import { nextMove } from "../../packages/runtime/src/session/moves.ts"
import { initialState } from "../../packages/runtime/src/session/state.ts"
import { entriesOf } from "../../packages/runtime/src/session/transcript.ts"
import { noUsage } from "../../packages/runtime/src/session/usage.ts"
import { type Contender, SYNCHRONOUS } from "../probe/host.ts"
import { ANSWER, PROMPT, type Script, TOOL } from "../probe/script.ts"

const OPENING: ReadonlyArray<Draft> = [
  {
    type: "header.set",
    ...initialState.header,
    model: { ...initialState.header.model, options: { contextWindow: 1e9 } },
  },
  { type: "message.queued", id: "prompt", kind: "followup", content: toBlocks(PROMPT), sender: { kind: "user" } },
]

const reply = async (script: Script, step: number): Promise<Draft> => {
  const input = await script.reply(step)
  const block: ReplyBlock = input
    ? { type: "call", id: `call_${step}`, name: TOOL.name, input }
    : { type: "text", text: ANSWER }
  return { type: "model.replied", content: [block], stop: "end", usage: noUsage }
}

/** What wakeline's log alone costs: its fold, decisions, rows and tables in a plain loop, with shared commits. */
export const logOnly: Contender = async ({ db: file, durability, script }) => {
  const db = new Database(file)
  db.pragma("auto_vacuum = INCREMENTAL")
  db.pragma("journal_mode = WAL")
  db.pragma(`synchronous = ${SYNCHRONOUS[durability]}`)
  migrate(db, MIGRATIONS)
  const { putEvent } = prepareStatements((text) => db.prepare(text))

  const staged: Array<[number, Row]> = []
  const write = db.transaction(() => {
    for (const [no, { seq, time, type, key, checksum, body }] of staged.splice(0)) {
      putEvent.run(no, seq, time, type, key, checksum, body)
    }
  })
  let sessions = 0
  let committing: Promise<void> | undefined
  const commit = (): Promise<void> =>
    (committing ??= nextTick().then(() => {
      committing = undefined
      write.immediate()
    }))

  return {
    open: async (id) => {
      const no = ++sessions
      let state = initialState
      const log = (...drafts: ReadonlyArray<Draft>): void => {
        for (const draft of drafts) {
          state = fold(state, draft)
          staged.push([no, rowOf(id, state.seq, Date.now(), draft)])
        }
      }

      return {
        turn: async () => {
          log(...OPENING)
          for (let move = nextMove(state); move !== undefined; move = nextMove(state)) {
            log(...decide(state, move))
            await commit()
            if (move.kind === "request") log(await reply(script, state.steps))
            if (move.kind !== "call") continue

            const { id: call, name, input } = move.call.block
            log({ type: "tool.finished", call, name, content: toBlocks(script.work(Number(input.n))), isError: false })
          }
          return textOf(entriesOf(state.transcript).at(-1)?.content ?? [])
        },
        results: async () =>
          entriesOf(state.transcript).flatMap(({ role, content }) => (role === "tool" ? textOf(content) : [])),
      }
    },
    close: async () => void db.close(),
  }
}
