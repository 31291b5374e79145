import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { checked, checkId, checking } from "../check.ts"
import { InvalidInput, messageOf, type WakelineError } from "../errors.ts"
import type { JsonObject } from "../log/content.ts"
import type { SessionEvent } from "../log/events.ts"
import { isJsonObject } from "../log/json.ts"
import { signalMail } from "../log/mail.ts"
import type { Blob, Mail, Store } from "../log/store.ts"
import { needsOwner } from "../session/inbox.ts"
import { hashOf } from "../session/journal.ts"
import { Body, Head, RECORDING_VERSION, sumOf } from "./recording.ts"
import { type Tree, writeTree } from "./write-tree.ts"

export const importSession = (store: Store, recording: string | Uint8Array): Effect.Effect<string, WakelineError> =>
  Effect.flatMap(
    checking(() => parse(typeof recording === "string" ? recording : decode(recording))),
    (tree) => Effect.as(writeTree(store, tree), tree.root),
  )

/** Windows PowerShell writes redirected output as UTF-16. */
const decode = (bytes: Uint8Array): string =>
  new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes)

const parse = (text: string): Tree => {
  const reader = new Reader()
  const lines = text.trimEnd().split(/\r\n?|\n/)

  for (const [index, line] of lines.entries()) {
    try {
      if (line.trim() !== "") reader.take(line.trim())
    } catch (error) {
      throw refusal(index + 1, messageOf(error))
    }
  }
  if (reader.root === undefined) throw refusal(1, "It is empty.")
  if (!reader.ended) throw refusal(lines.length, "It stops here, before its end, so it was cut. Export it again.")
  return { root: reader.root, logs: reader.logs, blobs: reader.blobs, mail: reader.mail }
}

const refusal = (line: number, reason: string): InvalidInput =>
  new InvalidInput({ message: `The export is refused at line ${line}, and nothing was imported. ${reason}` })

const parseLine = (line: string): JsonObject => {
  try {
    const value: unknown = JSON.parse(line)
    if (isJsonObject(value)) return value
  } catch {}
  throw new Error("The line is not a whole JSON object, so the file is cut, damaged or no export.")
}

/** Takes an export line by line. It throws the reason for which a line is refused. */
class Reader {
  root: string | undefined
  ended = false
  readonly logs = new Map<string, Array<SessionEvent>>()
  readonly blobs: Array<Blob> = []
  readonly mail: Array<Mail> = []
  private sum = ""

  take(text: string): void {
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
    else if (line.end === true && this.logs.size > 0) this.ended = true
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
    const log = this.logs.get(event.session) ?? this.startLog(event)
    if (event.seq !== log.length + 1) {
      throw new Error(`Event ${log.length + 1} of session "${event.session}" is missing.`)
    }
    log.push(event)
  }

  private startLog(first: SessionEvent): Array<SessionEvent> {
    const hasParent = first.type === "session.created" && this.logs.has(first.parent ?? "")
    if (first.session !== this.root && !hasParent) {
      throw new Error(`Session "${first.session}" is no part of "${this.root}".`)
    }
    const log: Array<SessionEvent> = []
    this.logs.set(checkId(first.session, "session id"), log)
    return log
  }

  private takeBlob(value: unknown): void {
    const { session, seq, base64 } = checked(Body.blob, value, "blob")
    const bytes = Buffer.from(base64, "base64")
    this.blobs.push({ session: this.known(session), seq, bytes, hash: hashOf(bytes) })
  }

  private takeMail(value: unknown): void {
    const { session, message } = checked(Body.mail, value, "message")
    this.mail.push({
      session: this.known(session),
      id: message.id,
      wakes: needsOwner(message),
      body: JSON.stringify(message),
    })
  }

  private takeSignal(value: unknown): void {
    this.mail.push(signalMail(this.known(this.root ?? ""), checked(Body.signal, value, "signal")))
  }

  private known(session: string): string {
    if (this.logs.has(session)) return session
    throw new Error(`It names session "${session}", which the export does not hold.`)
  }
}
