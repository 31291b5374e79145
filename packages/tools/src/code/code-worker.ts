// Runs one program in QuickJS, in a thread of its own. It can reach one function, which posts a call.
import { parentPort, workerData } from "node:worker_threads"
import variant from "@jitl/quickjs-singlefile-mjs-release-sync"
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSDeferredPromise } from "quickjs-emscripten-core"
import type { FromProgram, Program, ToProgram } from "./protocol.ts"

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never }

const PAGE_BYTES = 64 * 1024
const STACK_BYTES = 256 * 1024

// Evaluated inside QuickJS. It gives the program `tools`, and makes text of whatever the program returns or throws.
// Code and results cross as JSON, since the bindings end a string at its first NUL.
const HARNESS = `(post, code) => {
  const { parse, stringify } = JSON
  const show = (value) => (typeof value === "string" ? value : (stringify(value) ?? ""))
  const call = (name) => async (input = {}) => {
    const { text, isError } = parse(await post(name, stringify(input) ?? "{}"))
    if (isError) throw new Error(text)
    return text
  }
  const tools = new Proxy({}, { get: (_, name) => (name === "then" ? undefined : call(String(name))) })
  const AsyncFunction = (async () => {}).constructor
  return (async () => stringify(show(await new AsyncFunction("tools", parse(code))(tools))))().catch((error) => {
    throw error instanceof Error ? String(error) : error === null ? "out of memory" : show(error)
  })
}`

const { code, memoryBytes, cpuMs, maxCalls }: Program = workerData
const send = (message: FromProgram): void => parentPort?.postMessage(message)
const succeed = (text: string): void => send({ type: "ended", text, isError: false })
const fail = (text: string): void => send({ type: "ended", text, isError: true })

// QuickJS cannot count its own allocations under WebAssembly, so the cap is the size of its memory.
const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: memoryBytes / PAGE_BYTES })
const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime()
runtime.setMaxStackSize(STACK_BYTES)
const vm = runtime.newContext()

const open = new Map<number, QuickJSDeferredPromise>()
let calls = 0
const post = vm.newFunction("post", (name, json) => {
  if (++calls > maxCalls) throw new Error(`A program may make ${maxCalls} calls.`)
  const promise = vm.newPromise()
  open.set(calls, promise)
  send({ type: "call", id: calls, name: vm.getString(name), json: vm.getString(json) })
  return promise.handle
})

// Only the time that the program computes counts, and not the time that it waits for tools.
let spentMs = 0
let since = performance.now()
const isOutOfTime = (): boolean => spentMs + performance.now() - since > cpuMs
runtime.setInterruptHandler(isOutOfTime)

const harness = vm.unwrapResult(vm.evalCode(HARNESS))
const started = vm.callFunction(harness, vm.undefined, post, vm.newString(JSON.stringify(code)))

const proceed = (): void => {
  runtime.executePendingJobs()
  const state = vm.getPromiseState(vm.unwrapResult(started))
  if (isOutOfTime()) fail(`The program computed for over ${cpuMs} ms. Do less in one program.`)
  else if (state.type === "fulfilled") succeed(JSON.parse(vm.getString(state.value)))
  else if (state.type === "rejected") fail(`The program failed: ${vm.getString(state.error)}`)
  else if (open.size === 0) fail("The program waits for a promise that nothing will settle. There are no timers.")
  spentMs += performance.now() - since
}

parentPort?.on("message", ({ id, ...result }: ToProgram) => {
  since = performance.now()
  const value = vm.newString(JSON.stringify(result))
  open.get(id)?.resolve(value)
  open.delete(id)
  value.dispose()
  proceed()
})
proceed()
