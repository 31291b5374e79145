// The official client suite, against a real agent whose model is scripted.
import { execFile } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:http"
import { tmpdir } from "node:os"
import * as path from "node:path"
import { json } from "node:stream/consumers"
import { discoverOAuthServerInfo } from "@modelcontextprotocol/client"
import { expect, onTestFinished, test } from "vitest"
import { createRuntime } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { mcp, mcpLogin } from "wakeline/tools"
import { eventsOf, warningsOf } from "../workbench.ts"

const here = (file) => path.join(import.meta.dirname, file)
const RUNNER = here("../../../../node_modules/@modelcontextprotocol/conformance/dist/index.js")
// docs/mcp.md says why.
const NOT_SUPPORTED = ["auth/2025-03-26-oauth-metadata-backcompat", "auth/cross-app-access-complete-flow"]

/** Calls each tool of the server, and gives all that was said of it. */
const useServer = async (server, signIns) => {
  let names = []
  const model = scriptedModel(({ step }) =>
    step === 0 && names.length > 0 ? { calls: names.map((name) => ({ name, input: { a: 2, b: 3 } })) } : "done",
  )
  const runtime = await createRuntime({ db: ":memory:", model })
  try {
    const agent = await runtime.agent({ interactive: true, use: [mcp({ servers: { server }, signIns })] })
    agent.ctx.on((event) => {
      if (event.type === "header.set") names = event.tools.map(({ name }) => name)
      if (event.type === "ask.opened") return agent.answer(event.id, "Skip")
    })
    const results = async () => (await eventsOf(agent)).filter(({ type }) => type === "tool.finished")
    await (await agent.followup("go")).result()
    return JSON.stringify([await warningsOf(agent), await results()])
  } finally {
    await runtime.close()
  }
}

/** Does as a user would: signs in when told to, and gives up after two tries. */
const play = async ({ scenario, url, context }, signIns) => {
  const isMachine = scenario.includes("client-credentials")
  const oauth = {
    issuer: isMachine ? (await discoverOAuthServerInfo(url)).authorizationServerUrl : undefined,
    clientId: context.client_id,
    clientSecret: context.client_secret,
    privateKey: context.private_key_pem,
    algorithm: context.signing_algorithm,
    grant: isMachine ? "client_credentials" : undefined,
    // Only a name: nobody fetches it.
    clientMetadataUrl: scenario.includes("cimd") ? "https://conformance-test.local/client-metadata.json" : undefined,
  }
  const server = { url, oauth }
  for (let logins = 0; (await useServer(server, signIns)).includes("wakeline mcp login"); logins++) {
    if (logins === 2) throw new Error("The server still refuses.")
    await mcpLogin({ server, signIns, open: fetch })
  }
}

test("the official conformance suite passes", { timeout: 180_000 }, async () => {
  const signIns = fs.mkdtempSync(path.join(tmpdir(), "wakeline-conformance-"))
  // One at a time, as one scenario measures a delay.
  let queue = Promise.resolve()
  const client = createServer(async (request, response) => {
    const given = await json(request)
    queue = queue
      .then(() => (NOT_SUPPORTED.includes(given.scenario) ? undefined : play(given, signIns)))
      .then(
        () => void response.end(),
        (error) => void response.writeHead(500).end(error.stack),
      )
  })
  await once(client.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => {
    client.close().closeAllConnections()
    fs.rmSync(signIns, { recursive: true })
  })

  const args = ["client", "--suite", "all", "--timeout", "150000", "--command", "node client.mjs"]
  const env = { PATH: process.env.PATH, CLIENT_URL: `http://127.0.0.1:${client.address().port}` }
  const report = await new Promise((resolve) =>
    execFile(
      process.execPath,
      ["--import", "./preload.mjs", RUNNER, ...args],
      { cwd: here("conformance"), env },
      (_, stdout, stderr) => resolve(`${stdout}\n${stderr}`),
    ),
  )

  const marked = (mark) =>
    [...report.matchAll(new RegExp(`^${mark} (\\S+): \\d+ passed`, "gm"))].map(([, name]) => name)
  expect(marked("✗"), report).toEqual(NOT_SUPPORTED)
  expect(marked("✓"), report).toHaveLength(24)
})
