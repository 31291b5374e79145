import type { Permissions } from "wakeline/effect"

/** How a command may run under an agent's permissions. */
export type Confinement =
  | { readonly refusal: string }
  | {
      /** The program to start, with its arguments. A sandbox would put its own in front. */
      readonly argv: ReadonlyArray<string>
      /** What the user must approve first. */
      readonly approval?: string
    }

/** Decides how to run a command on a machine with no OS sandbox. */
export const confine = (command: string, permissions: Permissions): Confinement => {
  const argv = ["bash", "-c", "--", command]
  switch (permissions) {
    case "read-only":
      return {
        refusal:
          "This agent is read-only, and there is no sandbox to keep a command from writing. " +
          "Use read_file, grep and glob.",
      }
    case "workspace":
      return {
        argv,
        approval: `Run this command unconfined, as there is no sandbox to hold it to the workspace: ${command}`,
      }
    case "full":
      return { argv }
  }
}
