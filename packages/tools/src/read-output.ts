import * as Effect from "effect/Effect"
import { type Agent, extension, type PortableExtension, tool, type WakelineError } from "wakeline/effect"
import * as Argument from "./arguments.ts"
import { roomIn } from "./context.ts"
import { headOf } from "./text.ts"
import { ToolError } from "./tool-error.ts"

const PAGE_CHARS = 20_000

// The runtime never cuts this tool's results, so a page is bounded here.
const MAX_PAGE_CHARS = 50_000

const readOutput = tool({
  name: "read_output",
  description: "Read the part of an earlier tool result that was omitted. The note in that result has id and offset.",
  input: Argument.all({
    id: Argument.text("The id of the call"),
    offset: Argument.optional(Argument.count("Characters to skip. Default 0", 0)),
    limit: Argument.optional(Argument.count(`Characters to show. Default ${PAGE_CHARS}`)),
  }),
  concurrent: true,
  idempotent: true,
  writes: false,
  run: ({ id, offset = 0, limit = PAGE_CHARS }, { agent }) =>
    Effect.gen(function* () {
      const text = yield* outputOf(agent, id)
      if (text === undefined) return yield* new ToolError(`No result has the id "${id}". Copy it from the note.`)
      if (offset > 0 && offset >= text.length) {
        return yield* new ToolError(`That result has ${text.length} characters. Use an offset below that.`)
      }
      return pageOf(text, offset, Math.min(limit, yield* roomIn(agent, MAX_PAGE_CHARS)))
    }),
})

/** A forked child's transcript has results that only its parent's log keeps whole. */
const outputOf = Effect.fnUntraced(function* (
  agent: Agent,
  id: string,
): Effect.fn.Return<string | undefined, WakelineError> {
  const own = yield* agent.output(id)
  if (own !== undefined || !agent.parent) return own

  const isInherited = (yield* agent.transcript()).some((entry) => entry.role === "tool" && entry.call === id)
  return isInherited ? yield* outputOf(agent.parent, id) : undefined
})

/** A page begins and ends between characters, and holds at least one. */
const pageOf = (text: string, offset: number, chars: number): string => {
  const from = headOf(text, offset).length
  const rest = text.slice(from)
  const page = headOf(rest, chars) || headOf(rest, 2)
  const to = from + page.length
  return to < text.length ? `${page}\n[Characters ${from} to ${to} of ${text.length}. Go on with offset ${to}.]` : page
}

/** An extension that offers `read_output`, with which the model pages through a result that was cut. */
export const readOutputTool = (): PortableExtension => extension((ctx) => ctx.tool(readOutput))
