import * as Data from "effect/Data"

/** A call was refused or could not be carried out. The model reads the message: it names the cause and the remedy. */
export class ToolError extends Data.TaggedError("ToolError")<{ readonly message: string }> {
  constructor(message: string) {
    super({ message })
  }
}
