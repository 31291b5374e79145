import * as Path from "node:path"
import * as Predicate from "effect/Predicate"
import picomatch from "picomatch"
import type { Location, Workspace } from "../workspace.ts"

/** Tests a path from the workspace's root against a pattern: absolute, a bare name, or from `within` or the root. */
export const matcher = (pattern: string, workspace: Workspace, within: Location): ((file: string) => boolean) => {
  // A file is excluded if any reading of the rest matches. `!(…)` is an extended glob, and no such exclusion.
  if (/^![^(]/.test(pattern)) return Predicate.not(matcher(pattern.slice(1), workspace, within))

  const whole = pattern.replace(/\/$/, "/**")
  // Parentheses make a group, and are also part of many a folder's name.
  const matches = picomatch([whole, whole.replace(/(?<!\\)[()]/g, "\\$&")], { dot: true, nonegate: true })
  if (Path.isAbsolute(pattern)) return (file) => matches(Path.join(workspace.root, file))
  if (!pattern.includes("/")) return (file) => matches(Path.basename(file))
  return (file) => matches(file) || (within.relative !== "." && matches(file.slice(within.relative.length + 1)))
}
