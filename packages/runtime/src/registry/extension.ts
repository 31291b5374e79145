import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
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

/** What an extension does, as an Effect. */
export const setUp = (extension: Extension, ctx: AgentContext): Effect.Effect<unknown, unknown, Scope.Scope> =>
  Effect.suspend(() => {
    const effect = extension(ctx)
    return Effect.isEffect(effect) ? effect : Effect.void
  })

/** Makes one extension of these, run in order, that hosts of the Promise API can use too. */
export const extension = (...parts: ReadonlyArray<Extension>): PortableExtension => {
  const whole = (ctx: AgentContext) => Effect.forEach(parts, (part) => setUp(part, ctx), { discard: true })
  return ((ctx: AgentContext | Installer) => (INSTALL in ctx ? ctx[INSTALL](whole) : whole(ctx))) as PortableExtension
}
