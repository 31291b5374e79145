// Takes in the mail of a root session that nobody holds, without its definition or a model.
import * as Effect from "effect/Effect"
import * as HashMap from "effect/HashMap"
import { amendMail, amendUnder } from "../agent/closed-children.ts"
import type { Host } from "../agent/host.ts"
import { SUBSCRIPTIONS } from "../agent/subscription.ts"
import type { WakelineError } from "../errors.ts"
import { withLease } from "../log/lease.ts"
import { handled, inputOf, isCommand } from "../log/mail.ts"
import { requireSession } from "../log/read.ts"
import { commandKey, messageKey } from "../log/rows.ts"
import type { Lease } from "../log/store.ts"
import { Writer } from "../log/writer.ts"
import { flatten, loadUnfinished, type Unfinished } from "../session/children.ts"
import { changeIn } from "../session/commands.ts"
import { admit } from "../session/inbox.ts"
import { Journal, load } from "../session/journal.ts"
import { isDue } from "../session/moves.ts"

/** Claims the session, moves its mail into the log and releases it. Fails with `SessionBusy` if it has an owner. */
export const collectUnownedMail = (host: Host, root: string): Effect.Effect<void, WakelineError> =>
  withLease(host.store, root, (lease) => Effect.uninterruptible(collect(host, lease)))

const collect = Effect.fnUntraced(function* (
  { store, now, fork }: Host,
  lease: Lease,
): Effect.fn.Return<void, WakelineError> {
  const { root } = lease
  const mail = yield* store.mail(root)
  let { due } = yield* requireSession(store, root)
  const writer = new Writer({ store, lease, wasDue: undefined, isDue: () => due, onLost: () => {}, now, run: fork })
  const journal = new Journal(root, yield* load(store, root), writer)

  const takeAll = Effect.gen(function* () {
    for (const letter of mail) {
      const input = inputOf(letter)
      if (yield* journal.find(isCommand(input) ? commandKey(letter.id) : messageKey(letter.id))) continue
      if (!isCommand(input)) {
        const commit = journal.append(admit(journal.state, input, now()).events)
        due ||= isDue(journal.state)
        yield* commit
        continue
      }

      const children = yield* loadUnfinished(store, journal.state)
      const tree: Unfinished = { id: root, state: journal.state, tailBytes: 0, call: undefined, children }
      const change = changeIn([tree], input)
      const applied = flatten(tree).some((session) => change(session).length > 0)
      journal.append(change(tree))
      for (const child of children) amendUnder(journal, writer, child, change)

      // A subscription has yet to hear of what was logged here.
      if (applied && HashMap.has(journal.state.memory, SUBSCRIPTIONS)) due = true
      else if (applied && input.command === "cancel") due = input.session !== root
      else if (applied) due ||= letter.wakes || isDue(journal.state)
      yield* journal.append([handled(letter.id, applied || (yield* amendMail(store, input)))])
    }
    yield* store.dropMail(
      root,
      mail.map(({ id }) => id),
    )
  })
  yield* Effect.ensuring(takeAll, Effect.ignore(writer.release()))
})
