// Which MCP servers the coding agent gets: those of --mcp-config, and those of the workspace once it is trusted.
import * as path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import type { AgentContext, Extension } from "wakeline/effect"
import { decodeText } from "wakeline/port"
import { type McpServer, mcp } from "wakeline/tools"
import { type Failure, usageError } from "../process/failure.ts"
import type { Servers } from "./mcp-file.ts"
import { absolutePath, dataPath } from "./paths.ts"
import { digestOf, isTrusted } from "./trust.ts"

const MAX_BYTES = 1024 * 1024

/** A configuration file as it was read. What is checked for trust and what is started are this one text. */
export interface McpFile {
  readonly file: string
  readonly text: string
}

/** Where a workspace keeps its servers. */
export const workspaceFile = (cwd: string): string => path.join(cwd, ".mcp.json")

/** Holds the OAuth tokens of the servers that the user has signed in to. */
export const signInDirectory = (): string => dataPath("sign-ins")

/** Reads a regular file. A FIFO would hang. */
export const readMcpFile = Effect.fnUntraced(
  function* (file: string): Effect.fn.Return<McpFile, Failure | PlatformError, FileSystem> {
    const fs = yield* FileSystem
    const { type, size } = yield* fs.stat(file)
    if (type !== "File" || size > MAX_BYTES) return yield* usageError(`${file} must be a JSON file of up to 1 MB.`)
    return { file, text: decodeText(yield* fs.readFile(file)) }
  },
  (reading, file) =>
    Effect.catchTags(reading, {
      SystemError: ({ reason }) =>
        usageError(
          `${file} ${reason === "NotFound" ? "does not exist" : "cannot be read"}. Check the path and its permissions.`,
        ),
      BadArgument: () => usageError(`${file} is not a usable path.`),
    }),
  Effect.provide(NodeFileSystem.layer),
)

/** The servers that a file names, for this workspace. */
export const serversOf = ({ file, text }: McpFile, cwd: string): Effect.Effect<Servers, Failure> =>
  Effect.promise(() => import("./mcp-file.ts")).pipe(
    Effect.flatMap(({ parseServers }) => parseServers(file, text, { ...process.env, workspaceFolder: cwd })),
    Effect.mapError(usageError),
  )

/** The file of `--mcp-config`, checked. A runtime reads it once, before any of its agents could edit it. */
export const namedMcpFile = (flag: string | undefined): Effect.Effect<McpFile | undefined, Failure> =>
  flag === undefined
    ? Effect.succeed(undefined)
    : Effect.tap(readMcpFile(absolutePath(flag)), (file) => serversOf(file, process.cwd()))

/** Something to tell the user once for each `subject`. */
interface Problem {
  readonly text: string
  readonly subject: string
}

interface Found {
  readonly servers: Servers["servers"]
  readonly problems: ReadonlyArray<Problem>
}

const NONE: Found = { servers: {}, problems: [] }

const skipped = (text: string, subject: string): Found => ({ servers: {}, problems: [{ text, subject }] })

const foundIn = (file: McpFile, cwd: string): Effect.Effect<Found, Failure> =>
  Effect.map(serversOf(file, cwd), ({ servers, problems }) => ({
    servers,
    problems: problems.map((text) => ({ text, subject: text })),
  }))

const trustedServers = Effect.fnUntraced(
  function* (cwd: string, named: McpFile | undefined): Effect.fn.Return<Found, Failure, FileSystem> {
    const fs = yield* FileSystem
    if (!(yield* Effect.orElseSucceed(fs.exists(workspaceFile(cwd)), () => false))) return NONE

    const found = yield* readMcpFile(workspaceFile(cwd))
    if (found.text === named?.text) return NONE
    if (yield* isTrusted(cwd, found.text)) return yield* foundIn(found, cwd)

    const remedy = 'To allow it as it is now, read it and run "wakeline trust" in that directory.'
    return skipped(`${found.file} is skipped, as it is not trusted or has changed. ${remedy}`, found.text)
  },
  Effect.catchAll(({ message }) => Effect.succeed(skipped(`${message} Its servers are skipped.`, message))),
  Effect.provide(NodeFileSystem.layer),
)

/** The workspace's servers and those of `named`. Of two servers with one name, `named`'s counts. */
const allServers = (named: McpFile | undefined, cwd: string): Effect.Effect<Found, Failure> =>
  Effect.zipWith(trustedServers(cwd, named), named ? foundIn(named, cwd) : Effect.succeed(NONE), (own, given) => ({
    servers: { ...own.servers, ...given.servers },
    problems: [...own.problems, ...given.problems],
  }))

/** The entry that an agent in this workspace would use under a name. */
export const serverNamed = (name: string, named: McpFile | undefined, cwd: string): Effect.Effect<McpServer, Failure> =>
  Effect.flatMap(allServers(named, cwd), ({ servers, problems }) => {
    const server = Object.hasOwn(servers, name) ? servers[name] : undefined
    if (server) return Effect.succeed(server)
    const known = Object.keys(servers).join(", ")
    const remedy = known ? `Use one of: ${known}.` : "Name it in .mcp.json, or in the file of --mcp-config."
    return usageError([`There is no MCP server "${name}". ${remedy}`, ...problems.map(({ text }) => text)].join("\n"))
  })

const warnOnce = ({ memory, emit }: AgentContext, { text, subject }: Problem): Effect.Effect<void> => {
  const warned = memory<true>("mcp-skipped")
  const key = digestOf(subject)
  return warned.get(key)
    ? Effect.void
    : Effect.ignore(Effect.zip(emit("warning", { text }), warned.set({ [key]: true })))
}

/** Offers the tools of the workspace's servers and of `named`. */
export const configuredServers = (named: McpFile | undefined, cwd: string): Extension =>
  Effect.fnUntraced(function* (ctx) {
    const { servers, problems } = yield* allServers(named, cwd)
    for (const problem of problems) yield* warnOnce(ctx, problem)
    yield* mcp({ servers, cwd, signIns: signInDirectory() })(ctx)
  })
