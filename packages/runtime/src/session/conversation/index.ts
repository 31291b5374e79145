// wakeline/conversation: the fold, for the other packages and the viewer's bundle. Users cannot import it.
export { Calls } from "./calls.ts"
export { Conversation } from "./conversation.ts"
export type * from "./types.ts"
