import { realpathSync } from "node:fs"
import { dirname } from "node:path"
import { describe, expect, it } from "vitest"
import { planFor } from "../src/shell/bash.ts"
import { destructionIn } from "../src/shell/destructive.ts"
import { commandEnvironment } from "../src/shell/environment.ts"
import { makeOutput } from "../src/shell/output.ts"
import { withRemedy } from "../src/shell/sandbox/backend.ts"
import { normalizeRules } from "../src/shell/sandbox/rules.ts"
import { seatbelt } from "../src/shell/sandbox/seatbelt.ts"
import { mostlySlept } from "../src/shell/sleeping.ts"
import { asDisplayed } from "../src/shell/terminal.ts"

// These commands are only ever parsed.
describe("the seat belt", () => {
  const judge = (command) => destructionIn(command, { workspace: "/home/me/code/app", home: "/home/me" })

  it.each([
    "rm -rf /",
    "rm -r -f /*",
    "/bin/rm --recursive --force -- //",
    "\\rm -fR ~",
    "rm -rf ~/*",
    'rm -rf "$HOME"/',
    // biome-ignore lint/suspicious/noTemplateCurlyInString: shell syntax
    'rm -rf "${HOME}/code"',
    "rm -rf ..",
    'rm -rf "$PWD"',
    "rm -rf build /usr",
    "cd / && rm -rf *",
    "sudo -u root env A=1 timeout 5 rm -rf /etc",
    "echo ok\nif true; then rm -rf /; fi",
    'echo "$(rm -rf ~)"',
    "bash -lc 'rm -rf /'",
    "eval 'rm -rf /'",
    "find / -delete",
    "chmod -R 777 /",
    "dd if=/dev/zero of=/dev/nvme0n1",
    "mkfs.ext4 /dev/sda1",
    "cat image > /dev/sdb",
    "kill -9 -1",
    "sudo shutdown -h now",
    ":(){ :|:& };:",
  ])("refuses %j", (command) => {
    expect(judge(command)).toBeTypeOf("string")
  })

  it.each([
    "rm -rf node_modules dist/* /tmp/build ~/.cache/app",
    "rm -rf *",
    "rm -rf '~' '$HOME'",
    'rm -rf "$DIR"/* ""',
    "cd build && rm -rf ../build",
    'cd "$(mktemp -d)" && rm -rf ..',
    "(cd / && ls); rm -rf *",
    "echo 'rm -rf /' # rm -rf /",
    "git commit -m 'Handle reboot and shutdown'",
    "cat > notes <<EOF\nrm -rf /\nEOF",
    "grep -r shutdown /etc",
    "command -v reboot",
    "./shutdown",
    "find . -name '*.o' -delete",
    "chmod -R u+w .",
    "dd if=/dev/sda of=/dev/null",
    "mkfs.ext4 disk.img",
    "kill -1 1234",
    "echo 'unclosed",
  ])("lets %j through", (command) => {
    expect(judge(command)).toBeUndefined()
  })

  it("refuses a command that it cannot read to the end", () => {
    expect(judge(`echo ${"$(".repeat(5000)}`)).toMatch(/nested too deeply/)
  })

  it("judges a command from the directory that it starts in", () => {
    const places = { workspace: "/home/me/app", home: "/home/me", cwd: "/home/me/app/build" }
    expect(destructionIn("rm -rf ../build", places)).toBeUndefined()
    expect(destructionIn("rm -rf ../../app", places)).toBeTypeOf("string")
  })

  it("names what would be lost", () => {
    expect(judge("rm -rf ../*")).toBe("delete everything in /home/me/code")
  })
})

describe("a command's environment", () => {
  it("has no key of the host's, not even under another name", () => {
    const key = "sk-0123456789abcdef"
    const env = commandEnvironment({
      ANTHROPIC_API_KEY: key,
      COPY: `Bearer ${key}`,
      OPENAI_API_KEY: "local",
      WAKELINE_TOKEN: "t",
      USER: "local",
    })
    expect(Object.keys(env).filter((name) => /KEY|TOKEN|COPY|USER/.test(name))).toEqual(["USER"])
  })

  it("has no way into the session database's server", () => {
    const url = "postgres://wakeline:hunter2@db/agents"
    const env = commandEnvironment({ WAKELINE_DB: url, DATABASE_URL: url, PGPASSWORD: "postgres", PGUSER: "postgres" })
    expect(Object.keys(env).filter((name) => /DB|URL|^PG/.test(name))).toEqual(["PGUSER"])
  })
})

describe("a command's output", () => {
  const kept = (...chunks) => {
    const output = makeOutput(4, 3)
    for (const chunk of chunks) output.append(chunk)
    return output.text()
  }

  it("is whole while it fits, and then its head and tail", () => {
    expect(kept("abc", "defg")).toBe("abcdefg")
    expect(kept(..."abcdefghijklmnopq")).toBe("abcd\n[10 characters were not kept]\nopq")
  })

  it("is never cut inside a character", () => {
    expect(kept("a😀😀😀😀😀")).toBe("a😀\n[6 characters were not kept]\n😀")
  })
})

describe("the macOS profile, as text", () => {
  const rules = normalizeRules([
    { path: '/a "b"/data/log.db', access: "none", isDirectory: false },
    { path: '/a "b"/hooks', access: "read" },
    { path: '/a "b"', access: "write" },
    { path: "/elsewhere", access: "read" },
  ])
  const argv = (readOnly) => seatbelt({ rules, readOnly, cwd: "/", temp: "/t", emptyFile: "", emptyDirectory: "" })

  it("denies by default, goes from the outside in, and takes paths as parameters", () => {
    const [, , profile, ...rest] = argv(false)
    expect(profile).toMatch(/^\(version 1\)\n\(deny default\)/)
    expect(profile).not.toMatch(/remote ip|"b"/)
    expect(profile.split("\n").slice(-6)).toEqual([
      '(allow file-write* (subpath (param "P0")))',
      '(deny file-write-unlink (literal (param "P0")))',
      '(allow file-write* (subpath (param "P1")))',
      '(deny file-write-unlink (literal (param "P1")))',
      '(deny file-write* (subpath (param "P2")))',
      '(deny file-read* file-write* (subpath (param "P3")))',
    ])
    expect(rest).toContain('P1=/a "b"/data')
  })

  it("opens no path to a read-only agent", () => {
    expect(argv(true)[2]).not.toContain("(allow file-write*")
  })
})

it.each([
  ["sleep 5; test -f built", 5020, true],
  ["while ! ready; do sleep 0.6; done", 700, true],
  ["(sleep 1m && curl localhost)", 61_000, true],
  ["sleep 1; npm test", 30_000, false],
  ["sleep 0.01; ls", 15, false],
  ["echo sleep 100", 5, false],
])("%s, taking %d ms, counts as a wait: %s", (command, tookMs, waited) => {
  expect(mostlySlept(command, tookMs)).toBe(waited)
})

it.each([
  ["\x1b[31mred\x1b[0m\n", "red\n"],
  ["1%\r50%\r\x1b[Kdone\nnext", "done\nnext"],
  ["|\x1b[1G/\x1b[1Gok", "ok"],
  ["top\na 1\nb 1\n\x1b[2Aa 2\nb 2\n", "top\na 2\nb 2\n"],
  ["wait |\b/\b!", "wait !"],
  ["one\r\ntwo\r\n", "one\r\ntwo\r\n"],
])("%j is shown as %j", (written, shown) => {
  expect(asDisplayed(written)).toBe(shown)
})

it("names AppArmor when bubblewrap fails as it does on Ubuntu 24.04", () => {
  expect(withRemedy("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted")).toMatch(/AppArmor/)
  expect(withRemedy("bwrap: setting up uid map: Permission denied")).toMatch(/AppArmor/)
  expect(withRemedy("No space left")).toBe("No space left")
})

it("a command that would be refused is not asked about, wherever it starts", () => {
  const root = realpathSync(dirname(import.meta.dirname))
  const plan = (command, cwd) => planFor({ command, cwd, unconfined: "to clean" }, { root, protect: [] }, "workspace")
  const refused = (why) => ({ refusal: expect.stringMatching(why) })

  expect(plan("rm -rf ../tools", undefined)).toEqual(refused(/would delete/))
  expect(plan("rm -rf ../tools", "src").approval).toMatch(/^Run this command unconfined in "src"/)
  expect(plan("rm -rf ../../tools", "src")).toEqual(refused(/would delete/))
  expect(plan("true", "missing")).toEqual(refused(/does not exist/))
  expect(plan("true", "..")).toEqual(refused(/outside the workspace/))
})
