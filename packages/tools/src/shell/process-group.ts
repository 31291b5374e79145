import type { ChildProcessWithoutNullStreams, SpawnOptions } from "node:child_process"
import type { Readable, Writable } from "node:stream"
import { finished } from "node:stream/promises"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ToolError } from "../tool-error.ts"
import { trustedPath } from "./environment.ts"
import { isSessionEmpty } from "./leftover-processes.ts"
import { takeReaper } from "./reaper.ts"
import { atMost, startShell, whenEmitted } from "./spawn.ts"

/** A program to run, with no input. */
export interface Program {
  readonly argv: ReadonlyArray<string>
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  /** Gets stdout and stderr in the order of their writing, in whole characters, until the program exits. */
  readonly onOutput: (text: string) => void
}

/** A running program and all that it starts. */
interface ProcessGroup {
  /** Waits for the program, and not for the jobs that it leaves. Gives its exit code, or the signal that ended it. */
  readonly exited: Effect.Effect<number | NodeJS.Signals>
  /** Waits until those jobs are gone too. */
  readonly emptied: Effect.Effect<void>
  /** Waits until no process holds the output open. */
  readonly drained: Effect.Effect<void>
}

/** A running program that is spoken to. */
interface Peer {
  readonly stdin: Writable
  readonly stdout: Readable
  /** Waits for its end, and gives a clause such as "it exited with code 1", with its last words on stderr. */
  readonly ended: Effect.Effect<string>
}

/**
 * The leader reports to the reaper before it runs the program, and writes the exit code to its own stderr. Output goes
 * through `cat` because Node's pipes are sockets, on which Linux cannot open /dev/stdout or /dev/stderr. Its `$0` is
 * the PATH to find that on. Only the program dies of SIGTERM, so that its last words are not lost.
 */
const LEADER = `
echo $$ >&3
exec 3>&2 2>/dev/null
trap '' TERM
{ trap : TERM; (exec "$@" 2>&1 3>&-); echo $? >&3; } | (PATH=$0; exec cat)`

// A job may hold the output open for ever, so what is on its way when the program exits gets only this long.
const DRAIN = "200 millis"
const CHECK_EVERY = "1 second"
const LAST_WORDS_CHARS = 2000

/** Starts a program in a process group of its own, which ends with the scope or with this process. */
export const startGroup = (program: Program, workspace: string): Effect.Effect<ProcessGroup, ToolError, Scope.Scope> =>
  Effect.gen(function* () {
    const { argv, cwd, env, onOutput } = program
    const PATH = trustedPath(env, workspace)
    const reaper = yield* takeReaper(PATH)

    const leader = yield* startShell([LEADER, PATH, ...argv], {
      cwd,
      env,
      stdio: ["ignore", "pipe", "pipe", reaper.stdin],
    })
    const drained = yield* whenEmitted((done) =>
      leader.stdout
        ?.setEncoding("utf8")
        .on("data", onOutput)
        .once("close", () => done(undefined)),
    )
    const status = yield* whenEmitted<number | NodeJS.Signals>((done) => {
      leader.stderr?.once("data", (code) => done(Number(String(code))))
      // With no code reported, the program killed the shells above it.
      leader.once("close", () => done(1))
      leader.once("exit", (_, signal) => signal && done(signal))
    })

    const discardOutput = Effect.sync(() => leader.stdout?.off("data", onOutput).resume())
    // While the leader lives, the group is not empty and its id is not reused.
    const leaderLeft = yield* whenEmitted((done) => leader.once("exit", () => done(undefined)))
    const check = Effect.flatMap(isSessionEmpty(Number(leader.pid)), (over) => (over ? reaper.dismiss : reaper.ask))
    const watch = Effect.zipRight(leaderLeft, Effect.forever(Effect.zipRight(check, Effect.sleep(CHECK_EVERY))))
    return {
      exited: Effect.zipLeft(status, Effect.all([atMost(drained, DRAIN), afterPendingReads, discardOutput])),
      drained,
      emptied: Effect.race(reaper.done, watch),
    }
  }).pipe(Effect.uninterruptible)

/** As `startGroup`, for a program that is spoken to. */
export const startPeer = Effect.fnUntraced(function* ({
  argv,
  cwd,
  env,
}: Omit<Program, "onOutput">): Effect.fn.Return<Peer, ToolError, Scope.Scope> {
  const reaper = yield* takeReaper(trustedPath(env, cwd))
  const options: SpawnOptions = { cwd, env, stdio: ["pipe", "pipe", "pipe", reaper.stdin] }
  const peer = yield* startShell(['echo $$ >&3; exec "$@" 3>&-', "sh", ...argv], options)
  const { stdin, stdout, stderr } = peer as ChildProcessWithoutNullStreams
  stdin.on("error", () => {}) // Its reader hears of its end.

  let lastWords = ""
  stderr.setEncoding("utf8").on("data", (text: string) => {
    lastWords = (lastWords + text).slice(-LAST_WORDS_CHARS)
  })
  const exited = yield* whenEmitted<string>((done) =>
    peer.once("exit", (code, signal) => done(signal ? `it was ended by ${signal}` : `it exited with code ${code}`)),
  )
  const drained = Effect.tryPromise(() => Promise.all([finished(stdout), finished(stderr)]))
  const ended = Effect.map(Effect.zipLeft(exited, atMost(drained, DRAIN)), (how) =>
    /\S/.test(lastWords) ? `${how} after saying ${JSON.stringify(lastWords.trim())}` : how,
  )
  return { stdin, stdout, ended }
}, Effect.uninterruptible)

/** A busy event loop runs an overdue timer before it reads what has arrived meanwhile. */
const afterPendingReads = Effect.async<void>((resume) => void setImmediate(() => resume(Effect.void)))
