import { execFileSync } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:http"
import { describe, expect, it, onTestFinished } from "vitest"
import { allowsAddress, parseHost } from "../src/shell/network/hosts.ts"
import { failure, lacksSandbox, workbench } from "./workbench.ts"

// These names and addresses are only ever compared.
describe("the allowed hosts", () => {
  it.each([
    [" Example.COM. ", { host: "example.com" }],
    ["*.example.com:80", { host: "*.example.com", port: 80 }],
    ["[::1]:8080", { host: "::1", port: 8080 }],
    ["::1", { host: "::1" }],
    ...["", "*", "a.test/path", "me@a.test", "a.test:70000", "a.test,b.test"].map((entry) => [entry, undefined]),
  ])("reads %j", (entry, rule) => {
    expect(parseHost(entry)).toEqual(rule)
  })

  it.each([
    ["a.test", "a.test", "203.0.113.1", true],
    ["a.test:80", "a.test", "203.0.113.1", false],
    ["a.test", "b.a.test", "203.0.113.1", false],
    ["*.a.test", "b.a.test", "203.0.113.1", true],
    ["*.a.test", "ba.test", "203.0.113.1", false],
    ["a.test", "a.test", "10.0.0.1", true],
    ["*.a.test", "b.a.test", "10.0.0.1", false],
    ["a.test", "a.test", "127.0.0.1", false],
    ["a.test", "a.test", "::ffff:127.0.0.1", false],
    ["a.test", "a.test", "0.0.0.0", false],
    ["a.test", "a.test", "169.254.169.254", false],
    ["a.test", "a.test", "fd00:ec2::254", false],
    ["localhost", "localhost", "::1", true],
    ["127.0.0.1", "127.0.0.1", "127.0.0.1", true],
  ])("with %s, port 443 of %s at %s is open: %s", (entry, host, address, isOpen) => {
    expect(allowsAddress([parseHost(entry)], { host, port: 443 }, address)).toBe(isOpen)
  })

  it("refuses an entry that is no host", async () => {
    await expect(workbench({}, { allowHosts: ["a.test/path"] })).rejects.toThrow(/"a.test\/path" is not a host/)
  })
})

const serve = async (respond) => {
  const server = createServer(respond).listen(0, "127.0.0.1")
  onTestFinished(() => void server.close())
  await once(server, "listening")
  return `127.0.0.1:${server.address().port}`
}

describe.skipIf(lacksSandbox())("a sandbox with allowed hosts", () => {
  it("reaches those, and tells the model of each other one, whatever the exit code", async () => {
    let strays = 0
    const open = await serve((request, response) => request.pipe(response))
    const closed = await serve((_, response) => response.end(String(++strays)))
    const { agent, call } = await workbench({}, { permissions: "workspace", allowHosts: [open] })

    for (const curl of ["curl -s", "curl -s --proxytunnel"]) {
      expect((await call("bash", { command: `${curl} -d echo http://${open}` })).text).toBe("echo")
      const { text } = await call("bash", { command: `${curl} http://${closed} >/dev/null; true` })
      expect(text).toContain(`refused to connect to ${closed}`)
    }
    expect(await call("bash", { command: `curl -sS --noproxy '*' http://${closed}` })).toMatchObject(failure(/sandbox/))
    expect(strays).toBe(0)

    const child = await agent.spawn({ permissions: "read-only" })
    expect(await call("bash", { command: `curl -sS http://${open}` }, child)).toMatchObject(failure(/read-only/))
  })

  it("does not leave a request waiting whose server switches protocols", async () => {
    const host = await serve((_, response) => response.writeHead(101, { connection: "upgrade", upgrade: "x" }).end())
    const { call } = await workbench({}, { permissions: "workspace", allowHosts: [host] })
    expect((await call("bash", { command: `curl -s -m 10 http://${host}` })).text).toMatch(/Use CONNECT/)
  })

  it("lets an agent install a package, run tsx and vitest, and commit", { timeout: 120_000 }, async () => {
    const registry = await serve(({ url }, response) => {
      const version = { name: "answer", version: "1.0.0", dist: { tarball: `http://${registry}/answer.tgz` } }
      const packument = { name: "answer", "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }
      response.end(url.endsWith(".tgz") ? tarball : JSON.stringify(packument))
    })
    const files = {
      "../package/package.json": '{ "name": "answer", "version": "1.0.0" }',
      "../package/index.js": "module.exports = 42",
      "package.json": '{ "type": "module" }',
      ".gitignore": "node_modules",
      "main.ts": 'import answer from "answer"\nconsole.log(answer as number)',
      "main.test.ts": 'import answer from "answer"\ntest("answer", () => expect(answer).toBe(42))',
    }
    const { call, at } = await workbench(files, { permissions: "workspace", allowHosts: [registry] })
    const tarball = execFileSync("tar", ["-cz", "package"], { cwd: at("..") })
    let modules = fs.realpathSync(new URL("../../../node_modules", import.meta.url))
    // The sandbox hides /tmp, so a clone that lies there links its packages into the workspace.
    if (modules.startsWith("/tmp/")) {
      fs.mkdirSync(at("tools"))
      execFileSync("cp", ["-al", modules, at("tools")])
      modules = at("tools/node_modules")
    }
    const installed = (path) => `node '${modules}/${path}'`

    for (const [command, output] of [
      [`npm install answer --registry http://${registry} --no-audit --no-update-notifier`, /added 1 package/],
      [`${installed("tsx/dist/cli.mjs")} main.ts`, /^42\n$/],
      [`${installed("vitest/vitest.mjs")} run --globals`, /1 passed/],
      ["git init -q && git add -A && git -c user.name=T -c user.email=t@example.com commit -m Add", /files changed/],
    ]) {
      expect(await call("bash", { command })).toMatchObject({ isError: false, text: expect.stringMatching(output) })
    }
  })
})
