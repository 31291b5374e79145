// wakeline/server: a runtime's sessions over HTTP, and for editors over ACP.
export type { AcpOptions } from "./acp/options.ts"
export { runAcp } from "./acp/run.ts"
export { Problem } from "./api.ts"
export { Command, type Execute, executeLocally, Reply } from "./command.ts"
export { type ServeOptions, type Serving, serve, serveAcp } from "./promise.ts"
export { makeServer, type Server, type ServerOptions } from "./server.ts"
