import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checkId, checking } from "../check.ts"
import { InvalidInput, messageOf, type WakelineError } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import { isJsonObject } from "../log/json.ts"
import { signalMail } from "../log/mail.ts"
import type { Blob, Mail, Store } from "../log/store.ts"
import { messageMail } from "../session/inbox.ts"
import { hashOf } from "../session/journal.ts"
import { yieldToEventLoop } from "../task/yield.ts"
import { linesOf, type Recording } from "./lines.ts"
import { Body, Head, RECORDING_VERSION, sumOf } from "./recording.ts"
import { type NewTree, newTree } from "./write-tree.ts"

/** Checks and stores an export as it arrives, so that its size is no limit. */
export const importSession = (store: Store, recording: Recording): Effect.Effect<string, WakelineError> =>
  Effect.gen(function* () {
    const source = linesOf(recording)
    // A source that is stalled would never answer, so nothing waits for it to close.
    yield* Effect.addFinalizer(() => Effect.sync(() => void source.return().catch(() => {})))
    const next = Effect.tryPromise({ try: () => source.next(), catch: unreadable })
    const reader = new Reader()
    let tree: NewTree | undefined

    for (let lines = yield* next; !lines.done; lines = yield* next) {
      const { value } = lines
      const { logs, blobs } = yield* Effect.zipRight(
        yieldToEventLoop,
        checking(() => reader.read(value)),
      )
      if (reader.root === undefined) continue
      tree ??= yield* newTree(store, reader.root)
      for (const [id, events] of logs) yield* tree.addEvents(id, events)
      for (const blob of blobs) yield* tree.addBlob(blob)
    }

    if (tree === undefined || reader.root === undefined) return yield* refusal(1, "It is empty.")
    if (!reader.ended) {
      return yield* refusal(reader.lastLine, "It stops here, before its end, so it was cut. Export it again.")
    }
    yield* tree.commit(reader.mail)
    return reader.root
  }).pipe(Effect.scoped)

const unreadable = (cause: unknown): InvalidInput =>
  new InvalidInput({ message: `The export cannot be read (${messageOf(cause)}), and nothing was imported.` })

const refusal = (line: number, reason: string): InvalidInput =>
  new InvalidInput({ message: `The export is refused at line ${line}, and nothing was imported. ${reason}` })

const parseLine = (line: string): JsonObject => {
  try {
    const value: unknown = JSON.parse(line)
    if (isJsonObject(value)) return value
  } catch {}
  throw new Error("The line is not a whole JSON object, so the file is cut, damaged or no export.")
}

/** What some lines hold. The events are by session, parents first. */
interface Contents {
  readonly logs: Map<string, Array<SessionEvent>>
  readonly blobs: Array<Blob>
}

/** Checks an export line by line. Of what it has read, it keeps only the mail. */
class Reader {
  root: string | undefined
  ended = false
  /** The number of the last line that was not blank. */
  lastLine = 0
  readonly mail: Array<Mail> = []
  private readonly lengths = new Map<string, number>()
  private fresh: Contents = { logs: new Map(), blobs: [] }
  private lines = 0
  private sum = ""

  /** Throws `InvalidInput`. */
  read(lines: ReadonlyArray<string>): Contents {
    this.fresh = { logs: new Map(), blobs: [] }
    for (const line of lines.map((line) => line.trim())) {
      this.lines += 1
      if (line === "") continue
      this.lastLine = this.lines
      try {
        this.take(line)
      } catch (error) {
        throw refusal(this.lines, messageOf(error))
      }
    }
    return this.fresh
  }

  private take(text: string): void {
    if (this.ended) throw new Error("There is more after its end. Import one export at a time.")
    const { sum, ...line } = parseLine(text)
    const isHead = this.root === undefined
    if (isHead) this.takeHead(line)

    this.sum = sumOf(this.sum, line)
    if (sum !== this.sum) {
      throw new Error(
        "The line was altered, if only in the order of its keys, or one before it is missing. Export it again.",
      )
    }

    if (line.event !== undefined) this.takeEvent(line.event)
    else if (line.blob !== undefined) this.takeBlob(line.blob)
    else if (line.mail !== undefined) this.takeMail(line.mail)
    else if (line.signal !== undefined) this.takeSignal(line.signal)
    else if (line.end === true && this.lengths.size > 0) this.ended = true
    else if (!isHead) throw new Error("The line is of no known kind.")
  }

  private takeHead(line: JsonObject): void {
    if (typeof line.wakeline === "number" && line.wakeline > RECORDING_VERSION) {
      throw new Error(
        `It has format ${line.wakeline}, and this wakeline reads up to ${RECORDING_VERSION}. Upgrade wakeline.`,
      )
    }
    if (!Schema.is(Head)(line)) throw new Error("It does not begin as an export does. Make one with `wakeline export`.")
    this.root = line.session
  }

  private takeEvent(value: unknown): void {
    checked(Body.event, value, "event")
    // The decoded event would have its keys in another order, and so give other requests.
    const event = value as SessionEvent
    const { session } = event
    const seq = (this.lengths.get(session) ?? 0) + 1
    if (seq === 1) this.checkFirst(event)
    if (event.seq !== seq) throw new Error(`Event ${seq} of session "${session}" is missing.`)

    this.lengths.set(session, seq)
    const log = this.fresh.logs.get(session) ?? []
    log.push(event)
    this.fresh.logs.set(session, log)
  }

  private checkFirst(first: SessionEvent): void {
    const hasParent = first.type === "session.created" && this.lengths.has(first.parent ?? "")
    if (first.session !== this.root && !hasParent) {
      throw new Error(`Session "${first.session}" is no part of "${this.root}".`)
    }
    checkId(first.session, "session id")
  }

  private takeBlob(value: unknown): void {
    const { session, seq, base64 } = checked(Body.blob, value, "blob")
    const bytes = Buffer.from(base64, "base64")
    this.fresh.blobs.push({ session: this.known(session), seq, bytes, hash: hashOf(bytes) })
  }

  private takeMail(value: unknown): void {
    const { session, message } = checked(Body.mail, value, "message")
    this.mail.push(messageMail(this.known(session), message, session === this.root))
  }

  private takeSignal(value: unknown): void {
    this.mail.push(signalMail(this.known(this.root ?? ""), checked(Body.signal, value, "signal")))
  }

  private known(session: string): string {
    if (this.lengths.has(session)) return session
    throw new Error(`It names session "${session}", which the export does not hold.`)
  }
}
