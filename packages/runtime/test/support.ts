import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished, vi } from "vitest"
import { createRuntime, textOf, tool } from "wakeline"
import { scriptedModel } from "wakeline/testing"

export const tempPath = (name = "log.db") => {
  const folder = mkdtempSync(join(tmpdir(), "wakeline-test-"))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return join(folder, name)
}

export const open = async (options) => {
  const runtime = await createRuntime({ durability: "process", ...options })
  onTestFinished(() => runtime.close())
  return runtime
}

const flat = (entries) => entries.map(({ content }) => textOf(content)).join("\n")

/**
 * A runtime on a new database, with a scripted model. `script` is a function of the request, or a list that is played
 * in order and followed by "done". `reopen` gives another runtime on the same database and script.
 */
export const stage = async (script = [], { contextWindow, ...options } = {}) => {
  const requests = []
  const model = scriptedModel(
    (request) => {
      const seen = { ...request, text: flat(request.messages), last: flat(request.latest) }
      const reply = Array.isArray(script) ? (script[requests.length] ?? "done") : script
      requests.push(seen)
      return typeof reply === "function" ? reply(seen) : reply
    },
    { contextWindow },
  )
  const db = tempPath()
  const reopen = (more = {}) => open({ db, model, ...options, ...more })
  return { runtime: await reopen(), reopen, requests, db, model }
}

export const calls = (...names) => ({ calls: names.map((call) => (typeof call === "string" ? { name: call } : call)) })

export const simpleTool = (name, run = () => "ok", traits = {}) =>
  tool({ name, description: name, input: { type: "object" }, run, ...traits })

/** `hold(value)` waits for `release()`. `reached` resolves when something first waits there. */
export const gate = () => {
  let arrive
  let release
  const reached = new Promise((resolve) => {
    arrive = resolve
  })
  const released = new Promise((resolve) => {
    release = resolve
  })
  const hold = (value) => {
    arrive()
    return released.then(() => value)
  }
  return { reached, release, hold }
}

/** The words of the process warnings from now on, which are kept from the terminal. */
export const warnings = () => {
  const heard = []
  const spy = vi
    .spyOn(process, "emitWarning")
    .mockImplementation((warning) => void heard.push(warning.message ?? warning))
  onTestFinished(() => spy.mockRestore())
  return heard
}

export const collect = async (iterable) => {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

export const logOf = (runtime, id, type?) =>
  collect(runtime.events(id, { follow: false })).then((events) =>
    events.filter((event) => !type || event.type === type),
  )

export const nextEvent = (agent, type) =>
  new Promise((resolve) => agent.ctx.on((event) => event.type === type && resolve(event)))

export const ask = async (agent, text = "go", options?) => (await agent.followup(text, options)).result()

export const exported = async (runtime, id) => (await collect(runtime.export(id))).join("")
