// Which MCP servers the coding agent gets: those of --mcp-config, and those of the workspace once it is trusted.
import * as path from "node:path"
import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import type { AgentContext, Extension } from "wakeline/effect"
import { type McpOptions, mcp } from "wakeline/tools"
import { type Failure, usageError } from "../process/failure.ts"
import { decodeText } from "../process/input.ts"
import { thisMachine } from "./database.ts"
import { absolutePath } from "./settings.ts"
import { digestOf, isTrusted } from "./trust.ts"

const MAX_BYTES = 1024 * 1024

/** A configuration file as it was read. What is checked for trust and what is started are this one text. */
export interface McpFile {
  readonly file: string
  readonly text: string
}

/** Where a workspace keeps its servers. */
export const workspaceFile = (cwd: string): string => path.join(cwd, ".mcp.json")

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
export const serversOf = ({ file, text }: McpFile, cwd: string): Effect.Effect<McpOptions["servers"], Failure> =>
  Effect.promise(() => import("./mcp-file.ts")).pipe(
    Effect.flatMap(({ parseServers }) => parseServers(file, text, { ...process.env, workspaceFolder: cwd })),
    Effect.mapError(usageError),
  )

/** The file of `--mcp-config`, checked. A runtime reads it once, before any of its agents could edit it. */
export const namedMcpFile = (flag: string | undefined): Effect.Effect<McpFile | undefined, Failure> =>
  flag === undefined
    ? Effect.succeed(undefined)
    : Effect.tap(readMcpFile(absolutePath(flag, thisMachine())), (file) => serversOf(file, process.cwd()))

const warnOnce = ({ memory, emit }: AgentContext, text: string, subject: string): Effect.Effect<void> => {
  const warned = memory<true>("mcp-skipped")
  const key = digestOf(subject)
  return warned.get(key)
    ? Effect.void
    : Effect.ignore(Effect.zip(emit("warning", { text }), warned.set({ [key]: true })))
}

const trustedServers = Effect.fnUntraced(
  function* (
    ctx: AgentContext,
    cwd: string,
    named: McpFile | undefined,
  ): Effect.fn.Return<McpOptions["servers"], Failure, FileSystem> {
    const fs = yield* FileSystem
    if (!(yield* Effect.orElseSucceed(fs.exists(workspaceFile(cwd)), () => false))) return {}

    const found = yield* readMcpFile(workspaceFile(cwd))
    if (found.text === named?.text) return {}
    if (yield* isTrusted(cwd, found.text)) return yield* serversOf(found, cwd)

    const remedy = 'To allow it as it is now, read it and run "wakeline trust" in that directory.'
    yield* warnOnce(ctx, `${found.file} is skipped, as it is not trusted or has changed. ${remedy}`, found.text)
    return {}
  },
  (servers, ctx) =>
    Effect.catchAll(servers, ({ message }) =>
      Effect.as(warnOnce(ctx, `${message} Its servers are skipped.`, message), {}),
    ),
  Effect.provide(NodeFileSystem.layer),
)

/** Offers the tools of the workspace's servers and of `named`. Of two servers with one name, `named`'s counts. */
export const configuredServers = (named: McpFile | undefined, cwd: string): Extension =>
  Effect.fnUntraced(function* (ctx) {
    const servers = { ...(yield* trustedServers(ctx, cwd, named)), ...(named && (yield* serversOf(named, cwd))) }
    yield* mcp({ servers, cwd })(ctx)
  })
