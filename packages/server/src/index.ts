// wakeline/server: a runtime's sessions over HTTP.
export { Problem } from "./api.ts"
export { Command, type Execute, executeLocally, Reply } from "./command.ts"
export { type ServeOptions, type Serving, serve } from "./promise.ts"
export { makeServer, type Server, type ServerOptions } from "./server.ts"
