import type { VNode } from "preact"
import { useEffect, useMemo, useState } from "preact/hooks"
import type { Json } from "wakeline"
import { scrub } from "../../address.ts"
import { counted } from "../../derive/format.ts"
import type { RequestSpan } from "../../derive/history.ts"
import { messageOf } from "../../net/client.ts"
import { requestBody } from "../../net/routes.ts"
import { useAction } from "../action.ts"
import { JsonTree } from "../json-tree.tsx"
import { Problem } from "../notice.tsx"
import { LongText } from "../text.tsx"

/** The server rebuilds each body from the log, so none is asked for while the slider moves. */
const SETTLE_MS = 100

interface Loaded {
  readonly n: number
  readonly body?: string
  readonly problem?: string
}

/** The list of messages, and all of its last one: what is new in this request. */
const unfolds = ([field, ...inner]: ReadonlyArray<string>, isLast: boolean): boolean =>
  (field === "messages" || field === "input") && (inner.length !== 1 || isLast)

/** The exact body of a request, as a tree or byte for byte. */
export const Request = ({ id, request }: { readonly id: string; readonly request: RequestSpan }): VNode => {
  const { n, start } = request
  const [loaded, setLoaded] = useState<Loaded>()
  const [raw, setRaw] = useState(false)
  const copying = useAction()

  useEffect(() => {
    const stop = new AbortController()
    const load = (): Promise<unknown> =>
      requestBody(id, n, stop.signal).then(
        (body) => setLoaded({ n, body }),
        (error) => stop.signal.aborted || setLoaded({ n, problem: messageOf(error) }),
      )
    const timer = setTimeout(load, SETTLE_MS)
    return () => {
      clearTimeout(timer)
      stop.abort()
    }
  }, [id, n])

  const { body, problem } = loaded?.n === n ? loaded : { body: undefined, problem: undefined }
  const content = useMemo(() => {
    if (body === undefined) return undefined
    if (raw) return <LongText text={body} limit={100_000} />
    const value: Json = JSON.parse(body)
    return <JsonTree value={value} unfolds={unfolds} />
  }, [body, raw])
  const bytes = useMemo(() => new Blob([body ?? ""]).size, [body])

  return (
    <>
      <p class="facts">
        <button type="button" class="link" onClick={() => scrub(start.seq)}>
          Sent at #{start.seq}
        </button>
        <span>{body === undefined ? !problem && "Loading…" : counted(bytes, "byte")}</span>
        <span class="spacer" />
        <button type="button" class="small" aria-pressed={raw} onClick={() => setRaw(!raw)}>
          Raw
        </button>
        {window.isSecureContext && (
          <button
            type="button"
            class="small"
            disabled={!body}
            onClick={() => copying.run(() => navigator.clipboard.writeText(body ?? ""))}
          >
            Copy
          </button>
        )}
      </p>
      <Problem text={problem ?? copying.problem} />
      {content}
    </>
  )
}
