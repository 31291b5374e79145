import Database from "better-sqlite3"
import { type Contender, SYNCHRONOUS } from "../probe/host.ts"
import { ANSWER, PROMPT, TOOL } from "../probe/script.ts"

interface Message {
  readonly role: "user" | "assistant" | "tool"
  readonly text?: string
  readonly call?: { readonly id: string; readonly name?: string; readonly input?: unknown }
}

/** The least that a durable agent can do: a plain loop that commits each reply and each result. */
export const floor: Contender = async ({ db: file, durability, script }) => {
  const db = new Database(file)
  db.pragma("journal_mode = WAL")
  db.pragma(`synchronous = ${SYNCHRONOUS[durability]}`)
  db.exec("CREATE TABLE IF NOT EXISTS messages (session TEXT, seq INTEGER, body TEXT, PRIMARY KEY (session, seq))")
  const insert = db.prepare("INSERT INTO messages VALUES (?, ?, ?)")
  const select = db.prepare<[string], string>("SELECT body FROM messages WHERE session = ? ORDER BY seq").pluck()

  return {
    open: async (id) => {
      const messages = select.all(id).map((body): Message => JSON.parse(body))
      const commit = (message: Message): void => {
        insert.run(id, messages.push(message), JSON.stringify(message))
      }

      return {
        turn: async () => {
          commit({ role: "user", text: PROMPT })
          for (let step = 0; ; step++) {
            const input = await script.reply(step)
            if (!input) break
            commit({ role: "assistant", call: { id: `call_${step}`, name: TOOL.name, input } })
            commit({ role: "tool", call: { id: `call_${step}` }, text: script.work(input.n) })
          }
          commit({ role: "assistant", text: ANSWER })
          return ANSWER
        },
        results: async () => messages.filter(({ role }) => role === "tool").map(({ text }) => text),
      }
    },
    close: async () => void db.close(),
  }
}
