// Gives an agent its spans, for as long as its scope lasts.
import type { Tracer } from "@opentelemetry/api"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Agent, Extension } from "wakeline/effect"
import { Spans, type Subject } from "./spans.ts"

const observed = new WeakMap<Agent, Spans>()

/** A header is logged only when it changes, so a reopened agent's is looked up. It is seldom far from the start. */
const storedModel = (agent: Agent, id: string): Effect.Effect<Subject["model"]> =>
  agent.events({ follow: false }).pipe(
    Stream.filter((event) => event.type === "header.set"),
    Stream.map(({ model }) => model),
    Stream.find((model) => model.id === id),
    Stream.runHead,
    Effect.map(Option.getOrUndefined),
    Effect.orElseSucceed(() => undefined),
  )

/** The extension that traces one agent. A child that inherits it, and names it too, is traced once. */
export const observe =
  (tracer: Tracer, content: boolean): Extension =>
  ({ agent, on }) =>
    Effect.gen(function* () {
      if (observed.has(agent)) return

      const { model, turn, working } = yield* agent.status()
      const spans = new Spans({
        tracer,
        session: agent.id,
        parent: agent.parent && observed.get(agent.parent),
        model: model ? yield* storedModel(agent, model) : undefined,
        openTurn: working && turn > 0 ? turn : undefined,
        transcript: content ? () => Effect.runSync(agent.transcript()) : undefined,
      })
      observed.set(agent, spans)

      on((event) => spans.hear(event))
      yield* Effect.addFinalizer(() => Effect.sync(() => spans.abandon(Date.now())))
    })
