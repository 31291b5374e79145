// The licence notices of the packages that the build copies into dist/.
import { readFileSync } from "node:fs"
import { globSync } from "tinyglobby"

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/
// Also below the top, where a package keeps the notices of what it has copied in turn.
const NOTICE_FILES = ["**/{licen[cs]e,copying,notice}{,-*,.md,.txt}", "!node_modules/**"]

const filesIn = (cwd, patterns) =>
  globSync(patterns, { cwd, caseSensitiveMatch: false, expandDirectories: false })
    .sort()
    .map((file) => readFileSync(`${cwd}/${file}`, "utf8").trim())

const readmeSections = (folder) =>
  filesIn(folder, "readme.md").flatMap((text) => /^#+ licen[cs]e\b.*/ims.exec(text)?.[0] ?? [])

const noticeOf = (folder) => {
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"))
  const files = filesIn(folder, NOTICE_FILES)
  const texts = new Set(files.length > 0 ? files : readmeSections(folder))
  const byline = author ? `, by ${author.name ?? author}` : ""
  return [`${name} ${version} (${license})${byline}`, ...texts].join("\n\n")
}

/** The text that names each package with code in the outputs of esbuild's metafiles, and gives its licence. */
export const noticesFor = (metafiles) => {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)))
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []))
  const notices = [...new Set([...folders].map(noticeOf))].sort()
  return `${["The files in this folder include code from these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`
}
