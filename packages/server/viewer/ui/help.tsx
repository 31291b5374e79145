import type { VNode } from "preact"
import { Dialog } from "./dialog.tsx"

const KEYS: ReadonlyArray<readonly [keys: string, meaning: string]> = [
  ["v", "The conversation, or the timeline"],
  ["j k", "Next or previous event"],
  ["] [", "Next or previous step"],
  ["} {", "Next or previous turn"],
  ["n p", "Next or previous error, retry, kill, compaction or ask"],
  ["o", "From arrival to delivery or call to result, and back"],
  ["g G", "The first event, or follow the newest"],
  ["e r", "Show the event, or the request"],
  ["$", "The most expensive step"],
  ["f", "Fork from here"],
  ["m", "Write a message"],
  ["c", "Start a session"],
  ["/", "Search sessions"],
  ["t", "Light or dark"],
  ["Esc", "Leave a text field"],
]

/** The list of keys. */
export const Help = ({ onClose }: { readonly onClose: () => void }): VNode => (
  <Dialog title="Keys" onClose={onClose}>
    <dl class="keys">
      {KEYS.map(([keys, meaning]) => (
        <div key={keys}>
          <dt>
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  </Dialog>
)
