import * as Path from "node:path"
import picomatch from "picomatch"
import type { Location, Workspace } from "../workspace.ts"

/** Tests a path from the workspace's root against a pattern: absolute, a bare name, or from `within` or the root. */
export const matcher = (pattern: string, { root }: Workspace, within: Location): ((file: string) => boolean) => {
  const whole = pattern.replace(/\/$/, "/**")
  // Parentheses make a group, and are also part of many a folder's name.
  const matches = picomatch([whole, whole.replace(/(?<!\\)[()]/g, "\\$&")], { dot: true })

  if (Path.isAbsolute(pattern)) return (file) => matches(Path.join(root, file))
  if (!pattern.includes("/")) return (file) => matches(Path.basename(file))
  return (file) => matches(file) || (within.relative !== "." && matches(file.slice(within.relative.length + 1)))
}
