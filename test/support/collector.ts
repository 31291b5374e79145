// An OTLP/HTTP receiver on loopback.
import { once } from "node:events"
import { createServer, type IncomingHttpHeaders } from "node:http"
import type { AddressInfo } from "node:net"
import { buffer } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/** A request that the collector got. */
export interface Export {
  readonly path: string | undefined
  readonly headers: IncomingHttpHeaders
  readonly body: string
}

const plain = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]))

const spansIn = ({ body }: Export) =>
  JSON.parse(body).resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map((span) => ({ ...span, attributes: plain(span.attributes), resource: plain(resource.attributes) })),
  )

/** Spans as an indented outline. Siblings are in the order in which they ended. */
export const outline = (spans, parent?: string): Array<string> =>
  spans
    .filter(({ parentSpanId }) => parentSpanId === parent)
    .flatMap(({ name, spanId }) => [name, ...outline(spans, spanId).map((line) => `  ${line}`)])

/** Starts a collector that lasts until the test ends. It answers with `status`, or with `"never"` not at all. */
export const startCollector = async (status: number | "never" = 200) => {
  const exports: Array<Export> = []
  const server = createServer(async (request, response) => {
    exports.push({ path: request.url, headers: request.headers, body: String(await buffer(request)) })
    if (status !== "never") response.writeHead(status).end()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" }
  return { url, env, exports, spans: () => exports.flatMap(spansIn) }
}
