import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { notEffect4 } from "../effect4.ts"
import { InvalidInput } from "../errors.ts"
import type { AgentContext, Extension } from "./context.ts"

/** How a context of the Promise API runs an Effect extension in its agent's scope. */
export const INSTALL: unique symbol = Symbol("wakeline/install")

export interface Installer {
  readonly [INSTALL]: (extension: Extension) => Promise<void>
}

/** An extension for the `use` of both APIs. */
export interface PortableExtension {
  (ctx: AgentContext): Effect.Effect<unknown, unknown, Scope.Scope>
  (ctx: Installer): Promise<void>
}

const portable = new WeakSet<object>()

/** For `use: [codingTools]`, which would otherwise do nothing without a word. */
const uncalled = (): InvalidInput =>
  new InvalidInput({
    message: "It only made another extension. Call it first, as in use: [codingTools()].",
  })

/** What an extension does, as an Effect. */
export const setUp = (extension: Extension, ctx: AgentContext): Effect.Effect<unknown, unknown, Scope.Scope> =>
  Effect.suspend(() => {
    const made = extension(ctx)
    return Effect.isEffect(made) ? made : Effect.succeed(notEffect4(made))
  }).pipe(Effect.filterOrFail((made) => !(typeof made === "function" && portable.has(made)), uncalled))

/** Makes one extension of these, run in order, that hosts of the Promise API can use too. */
export const extension = (...parts: ReadonlyArray<Extension>): PortableExtension => {
  const whole = (ctx: AgentContext) => Effect.forEach(parts, (part) => setUp(part, ctx), { discard: true })
  const either = (ctx: AgentContext | Installer) => (INSTALL in ctx ? ctx[INSTALL](whole) : whole(ctx))
  portable.add(either)
  return either as PortableExtension
}
