import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { DescriptionAnnotationId } from "effect/SchemaAST"
import { globSync } from "tinyglobby"
import { expect, onTestFinished, test } from "vitest"
import * as content from "../packages/runtime/src/log/content.ts"
import { isDecision, SessionEvent } from "../packages/runtime/src/log/events.ts"
import * as records from "../packages/runtime/src/log/records.ts"
import { REPOSITORY } from "./support/cli.ts"

const pages = globSync(["*.md", "docs/**/*.md", "examples/*/README.md"], { cwd: REPOSITORY }).map((file) => ({
  file,
  text: readFileSync(join(REPOSITORY, file), "utf8"),
}))

test("every TypeScript sample compiles against the built declarations", { timeout: 180_000 }, () => {
  const folder = mkdtempSync(join(REPOSITORY, "dist/samples-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const samples = pages.flatMap(({ file, text }) =>
    [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => ({ file, code, index })),
  )
  for (const { file, code, index } of samples) {
    // The samples of a page import each other by the name in their first line.
    const page = join(folder, file)
    const name = code.match(/^\/\/ (\S+\.ts)\n/)?.[1]
    mkdirSync(page, { recursive: true })
    writeFileSync(join(page, name && !existsSync(join(page, name)) ? name : `${index + 1}.ts`), code)
  }
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    skipLibCheck: true,
    allowImportingTsExtensions: true,
  }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }))

  const tsc = spawnSync(process.execPath, [join(REPOSITORY, "node_modules/typescript/bin/tsc"), "-p", folder], {
    encoding: "utf8",
  })
  expect([tsc.stdout, tsc.status]).toEqual(["", 0])
  expect(samples.length).toBeGreaterThan(10)
})

test("every link leads to a file and a heading that exist", () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    )

  const broken = pages.flatMap(({ file, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = join(REPOSITORY, path ? join(dirname(file), path) : file)
        return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor))
      })
      .map(([link]) => `${file}: ${link}`),
  )
  expect(broken).toEqual([])
})

test("the index lists every page", () => {
  const index = readFileSync(join(REPOSITORY, "docs/README.md"), "utf8")
  const manual = globSync("**/*.md", { cwd: join(REPOSITORY, "docs"), ignore: "README.md" })
  expect(manual.filter((page) => !index.includes(`](${page})`))).toEqual([])
})

const RECORDS =
  "Block ReplyBlock TextBlock ImageBlock ThinkingBlock CallBlock Usage Limits Sender Frame ModelSpec ToolSpec Section Entry".split(
    " ",
  )
const schemas = { ...records, ...content }

/** A schema as a TypeScript type, with the shared records by name. */
const typeOf = (ast, self) => {
  const named = [...RECORDS, "Json", "JsonObject"].find((name) => name !== self && schemas[name].ast === ast)
  if (named) return named
  switch (ast._tag) {
    case "Literal":
      return JSON.stringify(ast.literal)
    case "Refinement":
      return typeOf(ast.from)
    case "Union":
      return ast.types
        .filter(({ _tag }) => _tag !== "UndefinedKeyword")
        .map((member) => typeOf(member))
        .join(" | ")
    case "TupleType":
      return `${typeOf(ast.rest[0].type)}[]`
    case "TypeLiteral":
      return `{ ${fieldsOf(ast.propertySignatures)} }`
    default:
      return String(ast)
  }
}
const fieldsOf = (fields) =>
  fields.map(({ name, isOptional, type }) => `${name}${isOptional ? "?" : ""}: ${typeOf(type)}`).join(", ")

const describeEvents = (decisions) =>
  SessionEvent.members
    .map(({ ast, fields }) => ({ ast, type: fields.type.literals[0] }))
    .filter((event) => isDecision(event) === decisions)
    .map(({ ast, type }) => {
      const fields = fieldsOf(
        ast.propertySignatures.filter(({ name }) => !["session", "seq", "time", "type"].includes(name)),
      )
      return `- **\`${type}\`** ${ast.annotations[DescriptionAnnotationId]}${fields && `\n  \`{ ${fields} }\``}`
    })
    .join("\n")

test("the event reference is what the schemas say", async () => {
  await expect(`# Events

This page is written from the schemas by \`test/docs.test.ts\`. \`SessionEvent\` in \`wakeline/effect\` is their union.

Every event has \`session\`, \`seq\` (from 1, with no gap), \`time\` (milliseconds since 1970) and \`type\`. Later releases may
add types and fields, so pass over those that you do not know. Listeners also hear [deltas](extensions.md), which are not
logged.

## Decisions

Each follows from the events before it, which is what [replay](replay.md) checks.

${describeEvents(true)}

## Inputs

Replay feeds these to the loop by \`seq\`.

${describeEvents(false)}

## Records

${RECORDS.map((name) => `- **\`${name}\`** \`${typeOf(schemas[name].ast, name)}\``).join("\n")}
`).toMatchFileSnapshot("../docs/events.md")
})
