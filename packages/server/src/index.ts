// wakeline/server: a runtime's sessions over HTTP, in a web app's chat, and for editors over ACP.
export type { ServeAcpOptions } from "./acp/options.ts"
export { serveAcpEffect } from "./acp/run.ts"
export { chatHandler } from "./chat/handler.ts"
export type { ChatHandler, ChatOptions } from "./chat/options.ts"
export type { ServeOptions } from "./options.ts"
export { serve, serveAcp } from "./promise.ts"
export { type Server, serveEffect } from "./server.ts"
