// wakeline/server: a runtime's sessions over HTTP, and for editors over ACP.
export type { ServeAcpOptions } from "./acp/options.ts"
export { serveAcpEffect } from "./acp/run.ts"
export type { ServeOptions } from "./options.ts"
export { serve, serveAcp } from "./promise.ts"
export { type Server, serveEffect } from "./server.ts"
