import type { VNode } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { linkTo } from "../../address.ts"
import { counted } from "../../derive/format.ts"
import { cancel } from "../../net/routes.ts"
import { useAction } from "../action.ts"
import { Command } from "../command.tsx"
import { Problem } from "../notice.tsx"
import type { ViewProps } from "../view.ts"

/** The descendants that have work under way, in the background too, each with its own Cancel. */
export const BusySubagents = ({ view: { overview, refresh } }: ViewProps): VNode | null => {
  const action = useAction()
  const { subagents } = overview
  useLayoutEffect(action.dismiss, [subagents.length])
  if (subagents.length === 0) return null

  return (
    <section class="tray" aria-label="Subagents at work">
      <header>
        <h2>{counted(subagents.length, "subagent")} at work</h2>
      </header>
      <ul>
        {subagents.map(({ id, title, state }, index) => (
          <li key={id}>
            <span class="label child">{state}</span>
            <a class="text" href={linkTo({ session: id })}>
              {title || id}
            </a>
            <Command key={index} action={action} class="small" work={() => cancel(id).finally(refresh)}>
              Cancel
            </Command>
          </li>
        ))}
      </ul>
      <Problem text={action.problem} />
    </section>
  )
}
