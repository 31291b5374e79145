// The ignore rules that a workspace gets from the repository around it.

import * as fs from "node:fs"
import * as Path from "node:path"
import { lineageOf, repositoryOf } from "../repository.ts"
import { contains } from "../workspace.ts"

const linesOf = (file: string): ReadonlyArray<string> => {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8").split(/\r?\n/) : []
  } catch {
    return []
  }
}

const matches = (glob: string, name: string): boolean => {
  const escaped = glob.replace(/[.+^${}()|[\]\\]/g, "\\$&")
  return new RegExp(`^${escaped.replace(/\*+/g, ".*").replaceAll("?", ".")}$`).test(name)
}

/** What is left of a pattern's parts once it has matched these directories. */
const remainders = (parts: ReadonlyArray<string>, directories: ReadonlyArray<string>): ReadonlyArray<string> => {
  const [[part = "", ...rest], [directory, ...below]] = [parts, directories]
  if (part === "") return []
  if (directory === undefined) return [`/${parts.join("/")}`]
  if (part === "**") return [...remainders(rest, directories), ...remainders(parts, below)]
  return matches(part, directory) ? remainders(rest, below) : []
}

/** A line of an ignore file further up, as it reads from the workspace. */
const rebase = (line: string, directories: ReadonlyArray<string>): ReadonlyArray<string> => {
  if (line.startsWith("#") || !/\/./.test(line)) return [line]
  const sign = line.startsWith("!") ? "!" : ""
  return remainders(line.replace(/^!?\/?/, "").split("/"), directories).map((pattern) => sign + pattern)
}

/** The repository's `info/exclude` and each `.gitignore` above the workspace, as one file of rules. */
export const inheritedIgnores = (root: string): string => {
  const top = repositoryOf({ root })
  if (top === undefined) return ""

  const rulesOf = (directory: string, file: string): ReadonlyArray<string> => {
    const down = Path.relative(directory, root).split(Path.sep).filter(Boolean)
    return linesOf(Path.join(directory, file)).flatMap((line) => rebase(line, down))
  }
  const above = lineageOf(root)
    .slice(1)
    .filter((directory) => contains(top, directory))
    .reverse()
  return [rulesOf(top, ".git/info/exclude"), ...above.map((each) => rulesOf(each, ".gitignore"))].flat().join("\n")
}
