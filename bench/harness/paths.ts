import { join } from "node:path"
import { fileURLToPath } from "node:url"

/** This holds for the compiled copy too, as `dist` and `harness` are both folders of `bench`. */
export const BENCH: string = fileURLToPath(new URL("..", import.meta.url))
export const ROOT: string = join(BENCH, "..")
export const DIST: string = join(BENCH, "dist")
