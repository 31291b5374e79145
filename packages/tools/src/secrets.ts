// Keeps keys out of what the model sees, and so out of the log. It finds a key as it is written, and not encoded.
import { existsSync } from "node:fs"
import { isAbsolute } from "node:path"
import { unescape as decode } from "node:querystring"
import type { AgentContext } from "wakeline/effect"

/** The values to keep back, longest first. */
export type Secrets = ReadonlyArray<string>

/** What stands in a secret's place. */
export const REDACTED = "[redacted secret]"

const PROVIDERS = "ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|DEEPSEEK|OPENROUTER|GEMINI|GROQ|MISTRAL|XAI|OTEL|WAKELINE"

/** The names of the variables that hold a provider's key, a trace collector's, the database's, or wakeline's own. */
export const SECRET_NAME = new RegExp(`^((${PROVIDERS})_(.*_)?(KEY|TOKEN|SECRET|HEADERS)|PGPASSWORD)$`, "i")

// A shorter key is a placeholder for a local server, such as "ollama", and a word that ordinary text has too.
const MIN_LENGTH = 8
// This much of a secret's start counts as the secret, since a tool may have cut its line short.
const TELLING_LENGTH = 20

// Such as "postgres". To take it for a secret would blot it out of every file that names it.
const WORD = /^[a-z]{1,15}$/i
const CREDENTIAL_HEADER =
  /^[^=:]*(?:auth|key|token|secret|pass|cookie|team|dsn)[^=:]*[=:](?:\s*(?:bearer|basic)(?: |%20))?(.*)/i

/** The credentials in `name=value,…`, or in lines of `name: value`. Names, schemes and other values are mere words. */
const credentialsIn = (headers: string): ReadonlyArray<string> =>
  headers.split(/[,\n]/).flatMap((header) => {
    const value = CREDENTIAL_HEADER.exec(header)?.[1]
    return value === undefined ? [] : [value, decode(value)]
  })

const SECRET_ENDINGS = [
  "TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIALS?",
  "(API|ACCESS|PRIVATE|SECRET)_?KEY(_ID|_BASE)?",
  "_(PAT|PASS|PWD|AUTH)",
]
const SECRET_WORD = new RegExp(`(${SECRET_ENDINGS.join("|")})(_?\\d+)?$`, "i")
// SORT_KEY=created_at is no secret, so a name that says no more than "key" needs a long value.
const LONG_KEY = /_KEY=\S{20}/i
const PUBLIC = /PUBLIC|PUBLISHABLE/i
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/

/** What a variable of another program holds, such as GITHUB_TOKEN, or the password in DATABASE_URL. */
const otherKeysIn = (name: string, value: string): ReadonlyArray<string> => {
  const isNamed = SECRET_WORD.test(name) || (LONG_KEY.test(`${name}=${value}`) && !PUBLIC.test(name))
  const isFile = isNamed && isAbsolute(value) && existsSync(value)
  const password = URL_PASSWORD.exec(value)?.[1] ?? ""
  return [isNamed && !isFile ? value : "", password, decode(password)].filter((key) => !WORD.test(key))
}

const keysIn = ([name, value = ""]: readonly [string, string | undefined]): ReadonlyArray<string> => {
  if (!SECRET_NAME.test(name) || name === "PGPASSWORD") return otherKeysIn(name, value)
  if (/_HEADERS$/i.test(name)) return credentialsIn(value)
  // OpenTelemetry's CLIENT_KEY is the path of a file.
  return /^OTEL_/i.test(name) ? [] : [value]
}

/** The keys and passwords in an environment, and `others`. */
export const secretsOf = (env: NodeJS.ProcessEnv, others: ReadonlyArray<string | undefined>): Secrets => {
  const keys = Object.entries(env).flatMap(keysIn)
  const values = new Set([...keys, ...others].map((value) => value?.trim() ?? ""))
  return [...values].filter(({ length }) => length >= MIN_LENGTH).sort((a, b) => b.length - a.length)
}

/** Whether `redact` would change a text. */
export const reveals = (secrets: Secrets, text: string): boolean =>
  secrets.some((secret) => text.includes(secret.slice(0, TELLING_LENGTH)))

/** A text with a mark in the place of each secret. */
export const redact = (secrets: Secrets, text: string): string => {
  if (!reveals(secrets, text)) return text
  const withoutWhole = secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text)
  return secrets.reduce(withoutStartsOf, withoutWhole)
}

const withoutStartsOf = (text: string, secret: string): string => {
  const [first = "", ...afterStarts] = text.split(secret.slice(0, TELLING_LENGTH))
  const pastSecret = (after: string): string => {
    let length = 0
    while (length < after.length && after[length] === secret[TELLING_LENGTH + length]) length++
    return after.slice(length)
  }
  return [first, ...afterStarts.map(pastSecret)].join(REDACTED)
}

/** Redacts text that comes in pieces. An ending that may be the start of a secret waits for more, or for `end`. */
export const redacting = (
  secrets: Secrets,
  emit: (text: string) => void,
): { readonly write: (text: string) => void; readonly end: () => void } => {
  let held = ""
  const release = (length: number): void => {
    if (length > 0) emit(redact(secrets, held.slice(0, length)))
    held = held.slice(length)
  }

  return {
    write: (text) => {
      held += text
      release(safeCut(secrets, held))
    },
    end: () => release(held.length),
  }
}

/** The last place where a text can be cut without parting a secret, whatever follows it. */
const safeCut = (secrets: Secrets, text: string): number => {
  const longest = secrets[0]?.length ?? 0
  let cut = text.length
  for (let at = cut - 1; at >= 0 && at > Math.max(cut, text.length - longest) - longest; at--) {
    const spansCut = (secret: string): boolean =>
      at + secret.length > cut && secret.startsWith(text.slice(at, at + secret.length))
    if (secrets.some(spansCut)) cut = at
  }
  return cut
}

/** The extension that redacts the result of each tool, whoever offers it, before it is cut, spilled or logged. */
export const redaction =
  ({ secrets }: { readonly secrets: Secrets }) =>
  (ctx: AgentContext): void => {
    ctx.hook({
      afterTool: ({ content }) => {
        if (!content.some((block) => block.type === "text" && reveals(secrets, block.text))) return undefined
        return {
          content: content.map((block) =>
            block.type === "text" ? { ...block, text: redact(secrets, block.text) } : block,
          ),
        }
      },
    })
  }
