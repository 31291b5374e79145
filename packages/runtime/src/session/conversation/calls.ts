// Joins each call with its asks, inner calls, children and result.
import type { JsonObject } from "../../log/content.ts"
import type { Delta, EventOf, SessionEvent } from "../../log/events.ts"
import type { CallChange, CallPart } from "./types.ts"

/** How much of a running call's output is kept. */
const OUTPUT_CHARS = 4000

type Changes = ReadonlyArray<CallChange>

type Finish = EventOf<"tool.finished" | "inner.finished" | "background.finished">

interface Open {
  readonly call: CallPart
  readonly outer: string | undefined
}

/** The calls of one session that have no result yet. A view that needs no messages can use this alone. */
export class Calls {
  private readonly open = new Map<string, Open>()
  private readonly outputs = new Map<string, string>()

  /** The open call with this id. */
  get(id: string | undefined): CallPart | undefined {
    return id === undefined ? undefined : this.open.get(id)?.call
  }

  /** Takes the session's next event or delta, and says what it changed. */
  push(event: SessionEvent | Delta): Changes {
    switch (event.type) {
      case "model.replied": {
        const blocks = event.stop === "refusal" ? [] : event.content.filter((block) => block.type === "call")
        return blocks.map(({ id, name, input }) => ({ type: "call.made", ...this.make(event.seq, id, name, input) }))
      }
      case "inner.started": {
        const made = this.make(event.seq, event.call, event.name, event.input, event.outer)
        return [{ type: "call.made", ...made }, this.start(made)]
      }
      case "tool.started":
        return [this.start(this.find(event))]
      case "tool.progress":
        return this.progress(event.call, event.text)
      case "ask.opened":
        return this.ask(event)
      case "ask.answered":
        return this.answer(event)
      case "child.opened":
        return this.spawn(event)
      case "tool.finished":
        return this.get(event.call)?.background ? [] : this.finish(event)
      case "inner.finished":
        return this.finish(event)
      case "background.opened":
      case "background.started":
      case "background.finished":
        return this.inBackground(event)
      case "turn.resumed":
        return this.stop(({ outer }) => outer !== undefined && !this.get(outer)?.background)
      case "turn.ended":
        return this.stop(({ call, outer }) => !(this.get(outer) ?? call).background)
      default:
        return []
    }
  }

  private make(seq: number, id: string, name: string, input: JsonObject, outer?: string): Open {
    const fresh = { state: "open" as const, started: false, asks: [], inner: [], children: [] }
    const call: CallPart = { type: "call", seq, id, name, input, ...fresh }
    this.get(outer)?.inner.push(call)
    this.open.set(id, { call, outer })
    return { call, outer }
  }

  /** A reader that joined after the reply has not seen the call's arguments. */
  private find(event: EventOf<"tool.started"> | Finish): Open {
    const outer = "outer" in event ? event.outer : undefined
    return this.open.get(event.call) ?? this.make(event.seq, event.call, event.name, {}, outer)
  }

  private start(open: Open): CallChange {
    open.call.started = true
    return { type: "call.started", ...open }
  }

  /** A reader that joined after the call's turn has no message to show it in. */
  private inBackground(event: EventOf<"background.opened" | "background.started" | "background.finished">): Changes {
    const open = this.open.get(event.call)
    if (open === undefined) return []
    open.call.background = true
    if (event.type === "background.opened") return []
    if (event.type === "background.finished") return this.finish(event)
    return [...this.stop(({ outer }) => outer === event.call), this.start(open)]
  }

  private progress(id: string, text: string): Changes {
    const open = this.open.get(id)
    if (open === undefined) return []
    const output = `${this.outputs.get(id) ?? ""}${text}`.slice(-OUTPUT_CHARS)
    this.outputs.set(id, output)
    return [{ type: "call.progressed", ...open, output: output.toWellFormed() }]
  }

  private ask({ session, type, converted, ...ask }: EventOf<"ask.opened">): Changes {
    const open = this.open.get(ask.call)
    open?.call.asks.push(ask)
    return open ? [{ type: "call.asked", ...open, ask }] : []
  }

  private answer({ session, type, id, ...answered }: EventOf<"ask.answered">): Changes {
    for (const open of this.open.values()) {
      const ask = open.call.asks.at(-1)
      if (ask?.id !== id) continue
      ask.answered = answered
      return [{ type: "call.answered", ...open, ask }]
    }
    return []
  }

  private spawn({ call, child }: EventOf<"child.opened">): Changes {
    const open = call === undefined ? undefined : this.open.get(call)
    if (open === undefined || open.call.children.includes(child)) return []
    open.call.children.push(child)
    return [{ type: "call.spawned", ...open, child }]
  }

  private finish(event: Finish): Changes {
    const open = this.find(event)
    const { session, type, call, name, waited, outer, ...result } = { outer: undefined, ...event }
    open.call.result = result
    this.close(open.call, "finished")
    return [...this.stop((other) => other.outer === call), { type: "call.finished", ...open, result }]
  }

  private stop(isOver: (open: Open) => boolean): Changes {
    const stopped = [...this.open.values()].filter(isOver)
    for (const { call } of stopped) this.close(call, "stopped")
    return stopped.map((open) => ({ type: "call.stopped", ...open }))
  }

  private close(call: CallPart, state: CallPart["state"]): void {
    call.state = state
    this.open.delete(call.id)
    this.outputs.delete(call.id)
  }
}
