// The viewer's page and its assets. They hold no data, so they need no token.
import { readFile } from "node:fs/promises"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"

/** The library is built into dist/lib and the command line into dist/cli, so this is dist/viewer for both. */
const BUILT = new URL("../viewer/", import.meta.url)

const FILES = [
  ["/", "page.html", "text/html; charset=utf-8"],
  ["/viewer/main.js", "main.js", "text/javascript; charset=utf-8"],
  ["/viewer/style.css", "style.css", "text/css; charset=utf-8"],
  ["/viewer/icon.svg", "icon.svg", "image/svg+xml"],
] as const

/** Nothing inline, nothing from elsewhere, no frame around it, and no way to turn a string into HTML. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ")

const respond = (file: string, contentType: string): Effect.Effect<HttpServerResponse.HttpServerResponse> =>
  Effect.match(
    Effect.tryPromise(() => readFile(new URL(file, BUILT))),
    {
      onSuccess: (bytes) =>
        HttpServerResponse.uint8Array(bytes, { contentType, headers: { "content-security-policy": POLICY } }),
      onFailure: () =>
        HttpServerResponse.text(
          `The viewer's ${file} cannot be read from wakeline's dist/viewer. Keep wakeline out of your bundle.`,
          { status: 500 },
        ),
    },
  )

/** Adds the viewer's routes to the API's router. */
export const viewer: Layer.Layer<never> = HttpApiBuilder.Router.use((router) =>
  Effect.forEach(FILES, ([path, file, contentType]) => router.get(path, respond(file, contentType))),
)
