import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { extension, type PortableExtension, tool } from "wakeline/effect"
import * as Argument from "../arguments.ts"

const askUser = tool({
  name: "ask_user",
  description:
    "Ask the user a question, and wait for the answer. Use it for a decision that is theirs to make, " +
    "not for what you can find out yourself.",
  input: Argument.all({
    question: Argument.text("One question that can be understood by itself"),
    options: Argument.optional(
      Schema.Array(Schema.String).annotations({ description: "Answers to offer. The user may give another" }),
    ),
  }),
  idempotent: true,
  writes: false,
  maxDepth: 0,
  question: ({ question, options }) => ({ text: question, options }),
  run: (_, { answer = "" }) => Effect.succeed(answer),
})

/** An extension that offers `ask_user` to a root agent. The question appears in `agent.asks()`. */
export const askUserTool = (): PortableExtension => extension((ctx) => ctx.tool(askUser))
