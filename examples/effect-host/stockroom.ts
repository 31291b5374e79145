// The runtime as a Layer. The agent's tool uses the program's own service, and its failures are Effect failures.
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { layer, type Model, Runtime, type Tool, tool, type WakelineError } from "wakeline/effect"

export class UnknownItem extends Data.TaggedError("UnknownItem")<{ readonly message: string }> {}
export class NoPlan extends Data.TaggedError("NoPlan")<{ readonly message: string }> {}

/** A service of the host's, which knows nothing of agents. */
export class Stock extends Context.Tag("Stock")<
  Stock,
  { readonly count: (item: string) => Effect.Effect<number, UnknownItem> }
>() {}

/** A stock that holds these counts. */
export const stockOf = (counts: ReadonlyMap<string, number>): Layer.Layer<Stock> =>
  Layer.succeed(Stock, {
    count: (item) =>
      Effect.mapError(
        Effect.fromNullable(counts.get(item)),
        () => new UnknownItem({ message: `We sell no "${item}". We sell: ${[...counts.keys()].join(", ")}.` }),
      ),
  })

const countStock: Effect.Effect<Tool, never, Stock> = Effect.map(Stock, (stock) =>
  tool({
    name: "count_stock",
    description: "Say how many of an item are in stock",
    input: Schema.Struct({ item: Schema.String }),
    idempotent: true,
    run: ({ item }) => Effect.map(stock.count(item), String),
  }),
)

/** A runtime that can open `buyer` sessions. It closes with the layer. */
export const agents = (db: string, model: Model): Layer.Layer<Runtime, WakelineError, Stock> =>
  Layer.unwrapEffect(
    Effect.map(countStock, (count) =>
      layer({ db, model, agents: { buyer: { system: "You plan a shop's purchases.", tools: [count] } } }),
    ),
  )

const Plan = Schema.Struct({ buy: Schema.Array(Schema.Struct({ item: Schema.String, count: Schema.Int })) })

/** Asks the buyer what to buy. It remembers earlier requests, for as long as the database lasts. */
export const plan = (request: string): Effect.Effect<typeof Plan.Type, NoPlan | WakelineError, Runtime> =>
  Effect.gen(function* () {
    const runtime = yield* Runtime
    const buyer = yield* runtime.agent({ id: "buyer", definition: "buyer" })
    const sent = yield* buyer.followup(request, { output: Plan })

    const { output, reason, error } = yield* sent.result()
    return output ?? (yield* new NoPlan({ message: error ?? `The turn ended as ${reason}.` }))
  })
