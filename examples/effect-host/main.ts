import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { anthropic } from "wakeline/effect"
import { agents, plan, stockOf } from "./stockroom.ts"

const stock = stockOf(new Map(Object.entries({ tea: 3, coffee: 40 })))

plan(process.argv[2] ?? "We want 20 each of tea and coffee.").pipe(
  Effect.flatMap(({ buy }) => Console.table(buy)),
  Effect.provide(Layer.provide(agents("stockroom.db", anthropic()), stock)),
  NodeRuntime.runMain,
)
