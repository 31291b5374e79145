// Bundles and serves the page. In an app of your own, Vite or Next.js does this.
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { build } from "esbuild"
import { Hono } from "hono"

const path = (name: string): string => fileURLToPath(new URL(`page/${name}`, import.meta.url))

const html = readFileSync(path("index.html"), "utf8")
const { outputFiles } = await build({
  entryPoints: [path("main.tsx")],
  bundle: true,
  format: "esm",
  minify: true,
  write: false,
})

/** The routes of the page and its script. */
export const page: Hono = new Hono()
  .get("/", (c) => c.html(html))
  .get("/main.js", (c) => c.body(outputFiles[0]?.text ?? "", 200, { "content-type": "text/javascript; charset=utf-8" }))
