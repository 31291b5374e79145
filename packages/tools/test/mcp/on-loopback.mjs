// Preloaded into the reference server, which would listen on every interface. It prints the port.
import { Server } from "node:http"

const { listen } = Server.prototype
Server.prototype.listen = function () {
  return listen.call(this, Number(process.env.PORT), "127.0.0.1", () => console.log(`port ${this.address().port}`))
}
