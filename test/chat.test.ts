import * as fs from "node:fs"
import { describe, expect, test } from "vitest"
import { unruly } from "../packages/tools/test/mcp/support.ts"
import { API_KEY, jsonLines, stage } from "./support/cli.ts"
import { startCollector } from "./support/collector.ts"
import { lacksTmux, openTerminal } from "./support/terminal.ts"

const calls = (...list) => ({ calls: list.map(([name, input]) => ({ name, input })) })
const bash = (command) => calls(["bash", { command }])
const never = () => new Promise(() => {})

const gate = () => {
  let open
  const opened = new Promise((resolve) => (open = resolve))
  return { open, opened }
}
/** Streams the text, and holds back the reply's end. */
const held = (text, until, more = {}) => ({
  text,
  beforeFrame: (frame) => frame.includes("block_stop") && until,
  ...more,
})

const chat = async (script, args = [], env = {}) => {
  const set = await stage(script)
  const terminal = openTerminal(set, args, typeof env === "function" ? env(set) : env)
  await terminal.shows("enter send")
  return { ...set, ...terminal, set }
}

const withoutSandbox = ({ home }) => {
  fs.mkdirSync(`${home}/bin`)
  fs.writeFileSync(`${home}/bin/bwrap`, "#!/bin/sh\nexit 1", { mode: 0o755 })
  return { PATH: `${home}/bin:${process.env.PATH}` }
}

test("without a terminal it says to use run", async () => {
  const { cli } = await stage()
  expect(await cli([])).toMatchObject({ code: 2, stderr: expect.stringContaining("wakeline run") })
  expect((await cli(["--db", "x.db", "sessions"])).stderr).toContain("A command comes before its flags")
})

describe.skipIf(lacksTmux())("in a terminal", () => {
  test("with no key it says how to set one or try the demo", async () => {
    const { shows } = openTerminal(await stage(), [], { ANTHROPIC_API_KEY: "" })
    await shows(/ANTHROPIC_API_KEY is not set.*demo.*exit 2/s)
  })

  test("while the agent works, Enter steers, Tab queues, and the queue can be edited", async () => {
    const { open, opened } = gate()
    const { type, press, shows, hides, provider } = await chat([held("Some **bold** start", opened), "two", "three"])

    type("begin", "Enter")
    await shows("Some bold start")
    type("go left", "Enter")
    type("then rest", "Tab")
    type("never mind", "Tab")
    await shows(/steer +go left\n.*followup then rest\n.*followup never mind/)

    press("Up", "DC")
    await hides("never mind")
    press("Up", "Enter")
    type(" a while", "Enter")
    await shows("followup then rest a while")

    open()
    await shows(/› steer: go left\s+two\s+› then rest a while\s+three/)
    expect(provider.requests.map(({ latest }) => latest).slice(1)).toEqual(["go left", "then rest a while"])
  })

  test("Esc discards the partial reply and parks the queue, and Enter wakes it", async () => {
    const { type, press, shows, screen } = await chat([held("Half a thought", never()), "woken"])

    type("begin", "Enter")
    await shows("Half a thought")
    type("later", "Tab")
    await shows("followup later")
    press("Escape")
    await shows(/cancelled.*parked/s)
    expect(screen()).not.toContain("Half a thought")

    press("Enter")
    await shows(/› later\s+woken/)
  })

  test("it shows live output, todos, children, diffs in colour and a change from outside", async () => {
    const { open, opened } = gate()
    const steps = [
      calls(["todo_write", { todos: [{ content: "Make the file", status: "in_progress" }] }]),
      calls(["write_file", { path: "a.txt", content: "new line\n" }]),
      bash("echo so far$((1+1)); until [ -e go ]; do sleep 0.05; done"),
      calls(["task", { prompt: "CHILD", description: "left" }], ["task", { prompt: "CHILD", description: "right" }]),
      "all done",
      "noted",
    ]
    const script = ({ first, step }) => (first.includes("CHILD") ? opened.then(() => "found") : steps[step])
    const { type, shows, hides, screen, write } = await chat(script, ["--permissions", "full"])

    type("begin", "Enter")
    await shows(/│ so far2.*▸ Make the file/s)
    expect(screen("-e")).toContain("\x1b[32m+new line")

    write("go", "")
    await shows(/task left\n +↳ 0 calls · thinking/)
    await shows(/task right\n +↳ 0 calls · thinking/)
    open()
    await shows(/all done.*claude-\S+ · context 1% · \$0\.\d+/s)
    await hides("Make the file")

    write("a.txt", "other line\n")
    type("and now?", "Enter")
    await shows(/◆ files: 1 file changed on disk.*\+other line/s)
  })

  test.skipIf(process.platform !== "linux")("an approval is answered only by going to it", async () => {
    const script = [bash("echo 1 >> ran"), bash("echo 2 >> ran"), bash("echo 3 >> ran"), bash("echo 4 >> ran"), "over"]
    const { type, press, shows, read, provider } = await chat(script, [], withoutSandbox)

    type("begin", "Enter")
    await shows(/echo 1 >> ran\s+Yes, once/)
    type("y", "Enter", "Enter")
    await shows('"y" was not sent. To answer the approval')
    type(" yes", "Enter")
    await shows(/Yes, once.*steer +yes/s)
    expect(provider.requests).toHaveLength(1)

    press("Down", "Down", "Down", "Enter")
    await shows(/echo 2 >> ran\s+Yes, once/)
    press("Down", "Enter")
    await shows(/echo 3 >> ran\s+Yes, once/)
    press("Down", "Down", "Enter")
    await shows("over\n")
    expect(read("ran")).toBe("2\n3\n4\n")
  })

  test.skipIf(process.platform !== "linux")("a child's approval names the child, and is answered", async () => {
    const script = [
      calls(["task", { prompt: "Run it", description: "Errand" }]),
      bash("echo 1 >> ran"),
      "ran it",
      "over",
    ]
    const { type, press, shows, read } = await chat(script, [], withoutSandbox)

    type("begin", "Enter")
    await shows(/\? [^\n]*Errand.*echo 1 >> ran\s+Yes, once/s)
    press("Down", "Enter")
    await shows("over\n")
    expect(read("ran")).toBe("1\n")
  })

  test("it warns of an MCP server that fails, runs a program on another's tool, and exports the spans", async () => {
    const { env, spans } = await startCollector()
    const code = 'return (await tools.mcp__s__echo({ word: "echoed" })).toUpperCase()'
    const set = await stage(({ step, text }) => (step === 0 ? calls(["run_code", { code }]) : text))
    set.write("servers.json", JSON.stringify({ mcpServers: { s: unruly("sloppy"), gone: { command: "false" } } }))
    const { type, press, shows } = openTerminal(set, ["--code-mode", "--mcp-config", "servers.json"], env)

    await shows("enter send")
    type("go", "Enter")
    await shows(/"gone" did not start.*run_code.*ECHOED/s)
    press("C-d")
    await shows("exit 0, modes restored")
    expect(spans().map(({ name }) => name)).toContain("execute_tool run_code")
  })

  test("a question is answered in an editor of its own, and the draft stays", async () => {
    const { type, press, shows, provider } = await chat([calls(["ask_user", { question: "Which?", options: ["red"] }])])

    type("begin", "Enter")
    type("half a message")
    await shows("shift+tab answer")
    press("BTab", "Down", "Enter")
    type("teal", "Enter")

    expect((await provider.request(2)).latest).toBe("teal")
    await shows(/done.*half a message/s)
  })

  test("a message can have lines, a paste keeps its tabs, and the up arrow recalls it", async () => {
    const { type, press, paste, shows, provider } = await chat(["first", "second"])
    const pasted = "all:\n\tmake 日本語 🙂\n".repeat(8).trimEnd()

    type("one\\", "Enter")
    type("two", "C-j")
    paste(pasted)
    press("Enter")
    expect((await provider.request(1)).latest).toContain(`one\ntwo\n${pasted}`)

    await shows(/first.*enter send/s)
    press("Up", "Enter")
    expect((await provider.request(2)).latest).toBe(`one\ntwo\n${pasted}`)
  })

  test("it obeys NO_COLOR, passes on no control sequence, and rewraps wide text at any width", async () => {
    const noisy = "a\x1b[31mb\x1b]2;retitled\x07c"
    const script = [bash(String.raw`printf 'x\033[31my\033]2;retitled\007z'`), `# ${noisy}\n\n${"漢字".repeat(30)}終`]
    const { type, shows, screen, tmux } = await chat(script, ["--permissions", "full"], { NO_COLOR: "1" })

    type("begin", "Enter")
    await shows(/└ xyz.*abc.*\n(漢字){25}\n/s)
    expect(
      screen("-e")
        .split("\x1b")
        .filter((code) => /^\[(3[0-8]|9\d)/.test(code)),
    ).toEqual([])
    expect(tmux("display", "-p", "#{pane_title}")).not.toContain("retitled")

    tmux("resize-window", "-x", "4")
    await shows(/\n漢字\n終\n/)
    tmux("resize-window", "-x", "40")
    await shows(/\n(漢字){10}\n終\n/)
  })

  test("/undo restores the files, names one that has changed since, and gives the message back", async () => {
    const writes = calls(["write_file", { path: "a", content: "1" }], ["write_file", { path: "b", content: "2" }])
    const { type, shows, screen, write, read, cwd, provider } = await chat(["hello there", writes, "written"])

    type("greet", "Enter")
    await shows(/hello there.*enter send/s)
    type("make files", "Enter")
    await shows(/written.*enter send/s)
    write("b", "mine")
    type("/undo", "Enter")

    await shows(/Undid turn 2.*removed a.*skipped b.*─\n make files/s)
    expect(screen()).not.toContain("written")
    expect([fs.existsSync(`${cwd}/a`), read("b")]).toEqual([false, "mine"])

    type(" again", "Enter")
    expect((await provider.request(4)).text).toMatch(/hello there\s*make files again$/)
  })

  test("/model, /compact, /fork, /new, /resume and /help do what they say", async () => {
    const { type, press, shows, hides, provider, ok } = await chat(["a long answer ".repeat(300), "second", "summary"])

    type("first words", "Enter")
    await shows(/a long answer.*enter send/s)
    type("/model small", "Enter")
    type("more", "Enter")
    expect((await provider.request(2)).body.model).toBe("small")
    await shows(/second.*enter send/s)

    type("/compact", "Enter")
    await shows(/compacted: a summary.*enter send/s)
    type("/fork copy", "Enter")
    await shows("This is now session copy")
    type("/fork copy", "Enter")
    await shows(/first words.*✗.*copy/s)
    type("/new", "Enter")
    await hides("first words")
    type("/res", "Tab", "Enter")
    await shows(/→ first words.*copy/)
    press("Enter")
    await shows("› first words")

    type("/help", "Enter")
    await shows("This is session copy.")
    type("/quiet", "Enter")
    await shows("There is no command /quiet. Did you mean /quit?")
    press("C-c")
    type("/quit", "Enter")
    await shows(/wakeline --session copy\s+exit 0, modes restored/)
    expect(jsonLines((await ok(["sessions", "--json"])).stdout)).toHaveLength(2)
  })

  test("a prompt starts the chat, and a message brings its files, images and skill", async () => {
    const set = await stage(["one", "two", "three"])
    const pixel = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
    fs.mkdirSync(`${set.cwd}/.agents/skills/ship-it`, { recursive: true })
    fs.writeFileSync(
      `${set.cwd}/.agents/skills/ship-it/SKILL.md`,
      "---\ndescription: Ships\ndisable-model-invocation: true\n---\nShip to $ARGUMENTS.",
    )
    fs.writeFileSync(`${set.cwd}/my notes.md`, `blue teapot ${API_KEY}`)
    fs.writeFileSync(`${set.home}/a shot.gif`, pixel, "base64")
    const { type, press, shows, screen } = openTerminal(set, ["look at ~/a\\ shot.gif"])
    const sent = (at) => JSON.stringify(set.provider.requests[at])

    await shows(/\[image\/gif\]\s+one/)
    expect(sent(0)).toContain(pixel)

    type("read @note")
    await shows("→ my notes.md")
    press("Tab")
    type("and @gone.txt.", "Enter")
    await shows(/no file gone.txt.*› read @"my notes.md" and @gone.txt.\s+\[file my notes.md\]\s+two/s)
    expect(sent(1)).toContain("blue teapot [redacted secret]")
    expect(screen()).not.toContain("teapot")

    type("/shi")
    await shows(/\/ship-it +Ships/)
    press("Tab")
    type("staging", "Enter")
    await shows(/\[skill ship-it\]\s+three/)
    expect(sent(2)).toContain("Ship to staging.")
  })

  test("!command shows no part of a secret that its cut would split", async () => {
    const { type, shows, screen } = await chat([], [], { DEPLOY_TOKEN: `1-${"x".repeat(6990)}-its-tail` })
    type("!for n in 1 2 3 4 5 6 7 8 9 10; do echo $DEPLOY_TOKEN; done; exit 3", "Enter")
    await shows("(exit 3)")
    expect(screen()).not.toContain("xxx")
    expect(screen().match(/\[redacted secret\]/g)).toHaveLength(10)
  })

  test("!command, /diff, /permissions, /clear and /exit", async () => {
    const write = (content) => calls(["write_file", { path: "a.txt", content }])
    const { type, press, shows, hides, read, provider } = await chat([
      write("1\n"),
      write("2\n"),
      "done",
      write("3"),
      "over",
    ])

    const keyInPieces = "printf %.21s $ANTHROPIC_API_KEY; sleep 0.1; echo $ANTHROPIC_API_KEY | cut -c22-"
    type(`!echo old > a.txt; cat - a.txt; ${keyInPieces}; exit 3`, "Enter")
    await shows(/old\n\[redacted secret\]\n\(exit 3\)/)
    type("!sleep 600", "Enter")
    await shows("$ sleep 600")
    press("Escape")
    await shows("stopped: sleep 600")
    expect(provider.requests).toEqual([])

    type("begin", "Enter")
    await shows(/done.*enter send/s)
    expect(JSON.stringify(provider.requests[0])).toContain("(exit 3)\\nold")
    type("/diff", "Enter")
    await shows(/a\/a.txt.*\n-old\n\+2\n\s*1 file changed/s)

    type("/permissions read-only", "Enter")
    await shows(/permissions: read-only.*The mode is now read-only/s)
    type("again", "Enter")
    await shows(/over\n.*enter send/s)
    expect(read("a.txt")).toBe("2\n")
    type("/permissions full", "Enter")
    await shows("permissions: full")

    type("/clear", "Enter")
    await hides("begin")
    type("/exit", "Enter")
    await shows("exit 0, modes restored")
  })

  test("-c shows the history of a session that was killed, and its turn goes on", async () => {
    const { type, shows, kill, set } = await chat(["earlier answer", held("lost", never()), "finished"])
    type("one", "Enter")
    await shows(/earlier answer.*enter send/s)
    type("two", "Enter")
    await shows("lost")
    kill("SIGKILL")
    await shows("exit 137")

    const again = openTerminal(set, ["-c"])
    await again.shows(/› one\s+earlier answer\s+› two\s+! recovered.*finished/s)
    again.press("C-d")
    await again.shows("exit 0")
    await openTerminal(set, ["-r"]).shows("→ one")
  })

  test("the banner names the permissions of the session that is open", async () => {
    const set = await stage()
    await set.ok(["run", "--permissions", "read-only", "look"])
    const { type, shows } = openTerminal(set, ["-c"])

    await shows(/permissions: read-only.*enter send/s)
    type("/new", "Enter")
    await shows("permissions: workspace")
  })

  const CRASH = `--import=data:text/javascript,process.on('SIGUSR2',()=>{throw(Error('boom'))})`
  test.each([
    ["C-d", "exit 0"],
    ["C-c", "exit 130"],
    ["SIGTERM", "exit 143"],
    ["SIGHUP", "exit 129"],
    ["SIGUSR2", "boom\nexit 1"],
  ])("after %s the terminal is as it was", async (how, ending) => {
    const { press, kill, shows, tmux, paste } = await chat([], [], { NODE_OPTIONS: CRASH })
    if (how.startsWith("SIG")) kill(how)
    else press(how)

    await shows(`${ending}, modes restored`)
    expect(tmux("display", "-p", "#{cursor_flag}")).toBe("1\n")
    paste("unbracketed")
    await shows(/^unbracketed$/m)
  })
})
