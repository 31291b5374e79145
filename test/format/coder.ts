// The agent of the pinned session that holds what the built-in extensions keep, and the files that it works on.
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { codingTools, memoryTool, scheduleTool } from "wakeline/tools"

/** A log names its workspace by an absolute path. This one exists only while a recording is made. */
export const RECORDED_IN = "/tmp/wakeline-pinned"

export const FILES = {
  "AGENTS.md": "Be brief.\n",
  ".agents/skills/broken/SKILL.md": "It has no front matter.\n",
  "src/AGENTS.md": "Indent with tabs.\n",
  "src/read.txt": "as it was read\n",
  "src/deleted.txt": "soon gone\n",
  "edited.txt": "before\n",
  "logs/quiet.log": "quiet\n",
  "logs/busy.log": "one\n",
}

/** What the workspace has as well from format 2 on. */
export const LATER_FILES = {
  ".agents/skills/deploy/SKILL.md": "---\nname: deploy\ndescription: Deploys\n---\nDeploy on Fridays.\n",
  "reported.txt": "one\n",
  "removed.txt": "a command removes this\n",
}

export const writeFiles = (cwd, files) => {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), text)
  }
}

const agents = {
  helper: { description: "Helps", system: "You are the helper.", inherit: ["read_file"] },
  program: {
    description: "Speaks ACP",
    // The command is logged, and its variables are not.
    command: '"$NODE" "$PROGRAM" --load',
    env: { NODE: process.execPath, PROGRAM: join(import.meta.dirname, "../../packages/tools/test/sdk-agent.mjs") },
  },
}

/** From format 2 on it has a user, checkpoints, a file watcher, shared memory and schedules. */
export const coder = (cwd, version, watcher = () => () => {}) => ({
  id: "coder",
  permissions: "full",
  maxOutputChars: 400,
  ...(version === 1
    ? { use: [codingTools({ cwd, agents, watch: ["logs/*"] })] }
    : {
        user: "ann",
        use: [
          codingTools({ cwd, agents, watch: ["logs/*"], checkpoints: true, watcher }),
          memoryTool(),
          scheduleTool(),
        ],
      }),
})
