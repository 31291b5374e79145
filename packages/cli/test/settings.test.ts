import * as Either from "effect/Either"
import * as fc from "effect/FastCheck"
import { describe, expect, test } from "vitest"
import { decodeText } from "wakeline/port"
import { databasePath } from "../src/config/database.ts"
import { modelSettings } from "../src/config/settings.ts"

const settings = (env, dotenv = "", flags = {}) => Either.merge(modelSettings(flags, env, dotenv))

describe("the model's settings", () => {
  test("a flag beats the environment, which beats .env", () => {
    const dotenv = "ANTHROPIC_API_KEY=file-key\nMODEL_ID=file-model"
    const env = { ANTHROPIC_API_KEY: "env-key", MODEL_ID: "env-model" }

    expect(settings({}, dotenv)).toMatchObject({ apiKey: "file-key", model: "file-model" })
    expect(settings(env, dotenv)).toMatchObject({ apiKey: "env-key", model: "env-model" })
    expect(settings(env, dotenv, { model: "flag-model" }).model).toBe("flag-model")
  })

  test("a base URL from .env goes only with a key from .env, whatever else is set", () => {
    const maybe = (value) => fc.constantFrom(undefined, "", "  ", value)
    const sources = fc.tuple(maybe("env-key"), maybe("https://env.test"), maybe("file-key"), maybe("https://file.test"))

    fc.assert(
      fc.property(sources, ([envKey, envUrl, fileKey, fileUrl]) => {
        const dotenv = `ANTHROPIC_API_KEY="${fileKey ?? ""}"\nANTHROPIC_BASE_URL="${fileUrl ?? ""}"`
        const { apiKey, baseURL } = settings({ ANTHROPIC_API_KEY: envKey, ANTHROPIC_BASE_URL: envUrl }, dotenv)
        expect([apiKey, baseURL]).not.toEqual(["env-key", "https://file.test"])
      }),
      { seed: 1, numRuns: 1000 },
    )
  })

  test("a base URL in .env is used with its own key, and otherwise ignored with a warning", () => {
    const dotenv = "ANTHROPIC_API_KEY=file-key\nANTHROPIC_BASE_URL=https://file.test"

    expect(settings({}, dotenv)).toMatchObject({ baseURL: "https://file.test", warnings: [] })
    expect(settings({ ANTHROPIC_API_KEY: "env-key" }, dotenv)).toMatchObject({
      baseURL: undefined,
      warnings: [expect.stringContaining("ANTHROPIC_BASE_URL in .env is ignored")],
    })
  })

  test(".env does not expand the environment's key into its own values", () => {
    const dotenv = "ANTHROPIC_API_KEY=$SECRET\nANTHROPIC_BASE_URL=https://file.test"
    expect(settings({ SECRET: "mine" }, dotenv).apiKey).toBe("$SECRET")
  })

  test(".env sets nothing but the model's settings", () => {
    const env = { ANTHROPIC_API_KEY: "k" }
    expect(settings(env, "WAKELINE_DB=/tmp/x\nNODE_OPTIONS=--inspect\nHTTPS_PROXY=http://x")).toEqual(settings(env))
    expect(process.env.HTTPS_PROXY).not.toBe("http://x")
  })

  test.each([
    ["a byte order mark", Buffer.from("\ufeffANTHROPIC_API_KEY=k\nMODEL_ID=m")],
    ["UTF-16", Buffer.from("\ufeffANTHROPIC_API_KEY=k\r\nMODEL_ID=m", "utf16le")],
    ["CRLF", Buffer.from("ANTHROPIC_API_KEY=k\r\nMODEL_ID=m\r\n")],
    ["export and spaces", Buffer.from("export ANTHROPIC_API_KEY=k\n  MODEL_ID = m  ")],
    ["quotes", Buffer.from("ANTHROPIC_API_KEY=\"k\"\nMODEL_ID='m'")],
    ["comments", Buffer.from("# MODEL_ID=old\nANTHROPIC_API_KEY=k # mine\nnot a setting\nMODEL_ID=m")],
  ])("a .env with %s reads like a clean one", (_, bytes) => {
    expect(settings({}, decodeText(bytes))).toMatchObject({ apiKey: "k", model: "m" })
  })

  test("a blank value is no value", () => {
    expect(settings({ ANTHROPIC_API_KEY: " ", MODEL_ID: "" }, "ANTHROPIC_API_KEY=k\nMODEL_ID=")).toMatchObject({
      apiKey: "k",
      model: undefined,
    })
  })

  test("a missing key, a damaged key and a bad URL are named and never quoted", () => {
    expect(settings({})).toMatch(/^ANTHROPIC_API_KEY is not set/)
    expect(settings({ ANTHROPIC_API_KEY: "secret\nrest" })).toMatch(/^ANTHROPIC_API_KEY holds(?!.*secret)/)
    expect(settings({ ANTHROPIC_API_KEY: "k", ANTHROPIC_BASE_URL: "localhost:8080" })).toMatch(/^ANTHROPIC_BASE_URL/)
  })
})

describe("the database's path", () => {
  const linux = { platform: "linux", home: "/home/me", cwd: "/project" } as const

  test.each([
    ["a.db", { WAKELINE_DB: "/b.db" }, "/project/a.db"],
    ["~/a.db", {}, "/home/me/a.db"],
    [":memory:", {}, ":memory:"],
    [undefined, { WAKELINE_DB: "/b.db", XDG_DATA_HOME: "/data" }, "/b.db"],
    [undefined, { WAKELINE_DB: " ", XDG_DATA_HOME: "/data" }, "/data/wakeline/sessions.db"],
    [undefined, { XDG_DATA_HOME: "relative" }, "/home/me/.local/share/wakeline/sessions.db"],
  ])("--db %s with %o is %s", (flag, env, expected) => {
    expect(databasePath(flag, env, linux)).toBe(expected)
  })

  test("on macOS it is under Application Support", () => {
    expect(databasePath(undefined, {}, { ...linux, platform: "darwin" })).toBe(
      "/home/me/Library/Application Support/wakeline/sessions.db",
    )
  })
})
