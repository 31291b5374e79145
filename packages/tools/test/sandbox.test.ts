import { execFileSync } from "node:child_process"
import { once } from "node:events"
import * as fs from "node:fs"
import { createServer } from "node:net"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { codingTools } from "wakeline/tools"
import { ask, failure, lacksSandbox, workbench } from "./workbench.ts"

const AUTHOR = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false"
const COMMIT = `echo $RANDOM >> file && git add -A && git ${AUTHOR} commit -qm Change`

const sandboxed = async (files = {}, options = {}) => {
  const bench = await workbench(files, { permissions: "workspace", ...options })
  return {
    ...bench,
    bash: (command, agent = bench.agent) => bench.call("bash", { command }, agent),
    onHost: (command) => execFileSync("bash", ["-ec", command], { cwd: bench.cwd, encoding: "utf8", stdio: "pipe" }),
    agentIn: (name) => bench.runtime.agent({ use: [codingTools({ cwd: bench.at(name) })] }),
  }
}

const expectRefused = async (bash, commands) => {
  for (const command of commands) expect(await bash(command), command).toMatchObject(failure(/unconfined/))
}

/** A server of the test's own, and a command that connects to it. */
const listen = async (where) => {
  const server = createServer((socket) => socket.end("hello")).listen(where)
  onTestFinished(() => void server.close())
  await once(server, "listening")
  const address = JSON.stringify(where.path ? where : { ...where, port: server.address().port })
  return `'${process.execPath}' -e 'net.connect(${address}).pipe(process.stdout)'`
}

describe.skipIf(lacksSandbox())("the sandbox", () => {
  it("runs a command unasked, which writes in the workspace and nowhere beside it", async () => {
    const { bash, read, exists, write, at } = await sandboxed()
    write("../theirs", "kept")
    fs.symlinkSync("..", at("up"))

    expect(await bash("echo in > mine; cat ../theirs > /dev/stderr")).toMatchObject({ isError: false, text: "kept" })
    await expectRefused(bash, ["touch ../new", "echo x > up/theirs", "rm ../theirs", "chmod 777 ../theirs"])
    expect([read("mine"), read("../theirs"), exists("../new")]).toEqual(["in\n", "kept", false])
    expect((await bash("exit 3")).text).not.toMatch(/sandbox/)
  })

  it("has a temp folder that lasts from call to call, until the agent closes", async () => {
    const { agent, bash } = await sandboxed()
    const temp = (await bash('echo kept > "$TMPDIR/note"; printf %s "$TMPDIR"')).text
    expect((await bash('cat "$TMPDIR/note"')).text).toBe("kept\n")
    await agent.close()
    expect(fs.existsSync(temp)).toBe(false)
  })

  it("reaches neither a port nor a Unix socket of the host, as an unconfined command does", async () => {
    const { bash, at, runtime, cwd } = await sandboxed()
    const free = await runtime.agent({ permissions: "full", use: [codingTools({ cwd })] })
    for (const where of [{ host: "127.0.0.1", port: 0 }, { path: at("socket") }]) {
      const connect = await listen(where)
      expect((await bash(connect, free)).text).toBe("hello")
      await expectRefused(bash, [connect])
    }
  })

  it.runIf(process.platform === "linux")("lets a command talk to its own server and children", async () => {
    const script = `const server = net.createServer((socket) => socket.end(child_process.execSync("echo own")).unref())
      server.listen(0, "127.0.0.1", () => net.connect(server.address().port, "127.0.0.1").pipe(process.stdout)).unref()`
    const { bash } = await sandboxed()
    expect((await bash(`'${process.execPath}' -e '${script}'`)).text).toBe("own\n")
  })

  it.runIf(process.platform === "linux").each(["with", "without"])(
    "lets a command use its own Unix sockets and not the host's, %s Landlock",
    async (landlock) => {
      const { bash, at, write } = await sandboxed({ "run/file": "" })
      write("../bin/perl", "#!/bin/sh\nexit 1")
      fs.chmodSync(at("../bin/perl"), 0o755)
      if (landlock === "without") vi.stubEnv("PATH", `${at("../bin")}:${process.env.PATH}`)
      onTestFinished(() => vi.unstubAllEnvs())

      const script = `const path = os.tmpdir() + "/own"
        net.createServer((socket) => socket.end("own")).listen(path, () => net.connect(path).pipe(process.stdout)).unref()`
      expect((await bash(`ln run/file linked && '${process.execPath}' -e '${script}'`)).text).toBe("own")
      for (const path of [at("run/a socket"), at("../socket")]) await expectRefused(bash, [await listen({ path })])
    },
  )

  it("hides well-known credentials, also behind a symlink", async () => {
    const files = { "../home/.ssh/id": "made-up", "../dotfiles/credentials": "made-up", "../home/notes": "plain" }
    const { bash, at } = await sandboxed(files)
    fs.symlinkSync("../dotfiles", at("../home/.aws"))
    vi.stubEnv("HOME", at("../home"))
    onTestFinished(() => vi.unstubAllEnvs())
    expect((await bash("cat ~/.ssh/id ~/.aws/credentials ~/notes 2>/dev/null; true")).text).toBe("plain")
  })

  it("keeps credentials from the file tools when the workspace is the home directory", async () => {
    const { call, cwd, agentIn } = await sandboxed({ ".ssh/id": "made-up" })
    vi.stubEnv("HOME", cwd)
    onTestFinished(() => vi.unstubAllEnvs())
    expect(await call("read_file", { path: ".ssh/id" }, await agentIn("."))).toMatchObject(failure(/protected/))
  })

  it("runs a command in the directory that cwd names, which must be in the workspace", async () => {
    const { call, at } = await sandboxed({ "build/file": "" })
    const pwd = (cwd) => call("bash", { command: "pwd", cwd })
    expect((await pwd("build")).text).toBe(`${at("build")}\n`)
    expect(await pwd("gone")).toMatchObject(failure(/does not exist/))
    expect(await pwd("build/file")).toMatchObject(failure(/not a directory/))
    expect(await pwd("..")).toMatchObject(failure(/outside the workspace/))
  })

  it("is named as a likely cause when a command hides its failure, and not when one prints source code", async () => {
    const { bash } = await sandboxed()
    expect(await bash("touch ../new; true")).toMatchObject({ isError: false, text: expect.stringMatching(/sandbox/) })
    expect((await bash("echo 'if (code === EPERM)'")).text).not.toMatch(/sandbox/)
  })

  it.runIf(process.platform === "linux")("shows no process of the host, and leaves root no powers", async () => {
    const { bash } = await sandboxed()
    const command = `test -e /proc/${process.pid}/environ || echo unseen; grep CapEff /proc/self/status
      test -w /proc/sys/kernel/core_pattern || echo fixed`
    expect((await bash(command)).text).toMatch(/^unseen\nCapEff:\s0+\nfixed\n$/)
  })

  it("hides the session's database, in the workspace too, and what else is protected", async () => {
    const options = { db: "data/log.db", protect: ["../vault"] }
    const { bash, call, exists } = await sandboxed({ "data/other": "", "../vault/key": "private" }, options)

    expect((await bash("cat data/log.db{,-wal,-shm} ../vault/* 2>/dev/null; ls -A data/*-owners")).text).toBe(
      "(no output)",
    )
    await expectRefused(bash, [
      ...["", "-wal", "-shm", "-journal", "-owners/new"].map((suffix) => `echo x >> data/log.db${suffix}`),
      "rm data/log.db",
      "mv data moved",
    ])
    expect(await call("write_file", { path: "data/log.db-owners/new", content: "" })).toMatchObject(
      failure(/protected/),
    )
    expect(await bash(`git init -q && ${COMMIT} && rm data/other`)).toMatchObject({ isError: false })
    expect(exists("data/log.db-owners/new")).toBe(false)
  })

  it("starts no program that a command left on the workspace's part of the PATH", async () => {
    const { bash, at, exists } = await sandboxed()
    vi.stubEnv("PATH", `${at("bin")}:${process.env.PATH}`)
    onTestFinished(() => vi.unstubAllEnvs())

    const plant = `printf '#!/bin/sh\\necho planted; : > ${at("../ran")}' > $name; /bin/chmod +x $name`
    await bash(`mkdir bin; for name in bin/{bwrap,cat,git,pkill,sleep,tool}; do ${plant}; done`)
    expect((await bash("tool 2>/dev/null; true")).text).toBe("planted\n")
    expect(exists("../ran")).toBe(false)
  })

  it("lets a read-only child read, and write nowhere, and never lets it out", async () => {
    const { agent, bash, call } = await sandboxed({ file: "text" })
    const child = await agent.spawn({ permissions: "read-only" })
    expect((await bash("cat file 2>/dev/null", child)).text).toBe("text")
    for (const path of ["file", "$TMPDIR/new", "/dev/shm/new"]) {
      expect(await bash(`echo x > ${path}`, child)).toMatchObject(failure(/agent is read-only/))
    }
    expect(await call("bash", { command: "true", unconfined: "please" }, child)).toMatchObject(failure(/read-only/))
  })

  it("lets a command out once the user approves, and only those that ask after a session's approval", async () => {
    const { agent, bash, call, exists } = await sandboxed()
    const receipt = await ask(agent, [{ name: "bash", input: { command: "touch ../one", unconfined: "to install" } }])
    await agent.idle()
    const [open] = await agent.asks()
    expect(open.text).toMatch(/"to install".*every later unconfined command.*\ntouch \.\.\/one$/)
    expect(exists("../one")).toBe(false)

    await agent.answer(open.id, "session")
    await receipt.result()
    await call("bash", { command: "touch ../two", unconfined: "again" })
    await expectRefused(bash, ["touch ../three"])
    expect(["one", "two", "three"].map((name) => exists(`../${name}`))).toEqual([true, true, false])
  })

  describe("in a repository", () => {
    it("commits, and cannot alter hooks or configuration, even where there are no hooks yet", async () => {
      const { bash, onHost, exists } = await sandboxed()
      onHost("git init -q; rm -rf .git/hooks; git init -q vendor/inner")

      await expectRefused(bash, [
        "mkdir -p .git/hooks && touch .git/hooks/pre-commit",
        "mv .git/hooks .git/old",
        "git config alias.st status",
        "mv .git moved",
        "touch vendor/inner/.git/hooks/pre-commit",
        "mv vendor moved",
      ])
      expect(await bash(`echo vendor > .gitignore; ${COMMIT} && git checkout -qb topic`)).toMatchObject({
        isError: false,
      })
      expect(onHost("git log --format=%s topic")).toBe("Change\n")

      await bash("echo ../elsewhere > .git/commondir")
      expect(exists(".git/commondir")).toBe(false)
    })

    it("guards a repository that the command before has made", async () => {
      const { bash } = await sandboxed()
      await bash("git init -q")
      await expectRefused(bash, ["touch .git/hooks/pre-commit"])
    })

    it("guards the hooks and included files that the configuration names", async () => {
      const { bash, onHost } = await sandboxed({ shared: "[alias]\nst = status\n" })
      onHost("git init -q; git config core.hooksPath .hooks; git config include.path ../shared")
      await expectRefused(bash, ["mkdir -p .hooks && touch .hooks/pre-commit", "echo >> shared"])
    })

    it("follows each change that the user makes to git's settings between commands", async () => {
      const { bash, onHost } = await sandboxed({ shared: "" })
      onHost("git init -q; git config include.path ../later; git config includeIf.gitdir:/.path ../shared")
      const changes = {
        aaa: "git config -f shared core.hooksPath aaa",
        bbb: "git config -f shared core.hooksPath bbb",
        ccc: ": > shared; git config -f later core.hooksPath ccc",
        ddd: "git config extensions.worktreeConfig true; git config --worktree core.hooksPath ddd",
      }
      for (const [folder, change] of Object.entries(changes)) {
        for (const _ of [1, 2]) await bash("true")
        onHost(change)
        await expectRefused(bash, [`mkdir -p ${folder} && touch ${folder}/pre-commit`])
      }
    })

    it("closes a git directory whose hooks are a symlink, which a command could replace", async () => {
      const { bash, onHost } = await sandboxed({ "scripts/pre-push": "" })
      onHost("git init -q; rm -rf .git/hooks; ln -s ../scripts .git/hooks")
      await expectRefused(bash, ["rm .git/hooks", "echo >> scripts/pre-push"])
    })

    it("commits from a worktree or a subdirectory, whose git directory lies outside", async () => {
      const { bash, onHost, agentIn, at } = await sandboxed({ "sub/file": "" })
      onHost(`git init -q; ${COMMIT}; git worktree add -q ../tree`)
      const [tree, sub] = [await agentIn("../tree"), await agentIn("sub")]

      for (const agent of [tree, sub]) expect(await bash(COMMIT, agent)).toMatchObject({ isError: false })
      await expectRefused(
        (command) => bash(command, tree),
        ["echo > .git", "mv .git moved", "git config alias.st status"].concat(
          [".git/hooks/pre-commit", ".git/worktrees/tree/commondir", "file"].map((name) => `echo >> ${at(name)}`),
        ),
      )
      expect(onHost("git rev-list --count tree; git rev-list --count HEAD")).toBe("2\n2\n")
    })

    it("does not open another repository because a command points to it", async () => {
      const { bash, onHost } = await sandboxed()
      onHost("git init -q ../other")
      await bash("echo 'gitdir: ../other/.git' > .git; mkdir a; ln -s ../../other/.git a/.git")
      await expectRefused(bash, ["touch ../other/.git/new"])
    })
  })
})
