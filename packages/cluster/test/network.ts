// A loopback network between a store and its PostgreSQL, which can go wrong on demand.
import { once } from "node:events"
import { connect, createServer } from "node:net"
import { onTestFinished } from "vitest"

export const faultyNetwork = async (url) => {
  const target = new URL(url)
  const sockets = new Set()
  let trap
  let silent = false

  const proxy = createServer((client) => {
    const server = connect(Number(target.port), "127.0.0.1")
    let mode = "open"
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}))
    client.on("close", () => mode === "delayed" || server.destroy())
    server.on("close", () => client.destroy())

    client.on("data", (bytes) => {
      if (silent) return
      if (!trap || !bytes.includes(trap.text)) return void server.write(bytes)
      const { fault, sprung } = trap
      trap = undefined
      mode = fault
      if (fault === "unanswered") server.write(bytes)
      else client.destroy()
      // The server's answer ends with a "ready for query" message, which is six bytes that begin with Z.
      const answered = new Promise((done) => server.on("data", (data) => data.at(-6) === 0x5a && done(undefined)))
      if (fault === "unanswered") answered.then(() => client.destroy())
      sprung(() => server.write(bytes) && answered)
    })
    server.on("data", (bytes) => mode === "open" && !silent && client.write(bytes))
  }).listen(0, "127.0.0.1")
  await once(proxy, "listening")

  onTestFinished(() => {
    proxy.close()
    for (const socket of sockets) socket.destroy()
  })
  const set = (fault, text) =>
    new Promise((sprung) => {
      trap = { fault, text, sprung }
    })

  return {
    url: url.replace(`:${target.port}/`, `:${proxy.address().port}/`),
    /** The next statement with this text is run, and the connection breaks before its answer. */
    loseAnswerTo: (text) => set("unanswered", text),
    /** The connection breaks before the next statement with this text arrives. Gives a way to deliver it late. */
    delay: (text) => set("delayed", text),
    /** While it is on, all bytes vanish and no connection closes. */
    silence: (on) => {
      silent = on
    },
  }
}
