// Preloaded into the conformance runner, whose servers would listen on every interface.
import { register } from "node:module"
import net, { Server } from "node:net"

const { listen } = Server.prototype
Server.prototype.listen = function (_port, ...rest) {
  // It reads the port at once, and listening on a host binds only after a look-up.
  if (typeof rest.at(-1) === "function") this.once("listening", rest.at(-1))
  const handle = net._createServerHandle("127.0.0.1", 0, 4)
  return listen.call(this, handle)
}

// For another of its commands it imports globSync, which Node 20 lacks.
const fs = `export * from "node:fs"; export const globSync = undefined`
const hooks = `export const resolve = (name, context, next) =>
  name === "fs" && context.parentURL.endsWith("/conformance/dist/index.js")
    ? { url: ${JSON.stringify(`data:text/javascript,${fs}`)}, shortCircuit: true }
    : next(name, context)`
register(`data:text/javascript,${encodeURIComponent(hooks)}`)
