// Puts tool calls together from their fragments. Servers leave out, repeat and reuse both `index` and `id`.
import type { CallBlock, Json } from "../../log/content.ts"
import { parseArguments } from "../arguments.ts"

export interface Fragment {
  readonly index?: number | null
  readonly id?: string | null
  readonly function?: { readonly name?: string | null; readonly arguments?: string | object | null } | null
  /** Holds Gemini's thought signature. */
  readonly extra_content?: Json
}

export interface OpenCall {
  readonly index: number | undefined
  id: string
  name: string
  json: string
  extra: Json
}

const pieceOf = ({ index, id, function: called, extra_content }: Fragment): OpenCall => {
  const json = called?.arguments ?? ""
  return {
    index: index ?? undefined,
    id: id ?? "",
    name: called?.name ?? "",
    json: typeof json === "string" ? json : JSON.stringify(json),
    extra: extra_content ?? null,
  }
}

const isComplete = ({ json }: OpenCall): boolean => !parseArguments(json, true).malformed

const differ = (one: string, other: string): boolean => one !== "" && other !== "" && one !== other

/** Whether a piece opens a call, although its place is that of an earlier one. */
const opensAnother = (call: OpenCall, piece: OpenCall): boolean => {
  if (differ(call.id, piece.id)) return piece.name !== "" || isComplete(call)
  if (differ(call.name, piece.name)) return true
  return piece.name !== "" && piece.json.trimStart().startsWith("{") && isComplete(call)
}

/** Adds a fragment to the call that it belongs to, or opens one. */
export const addFragment = (calls: Array<OpenCall>, fragment: Fragment): void => {
  const piece = pieceOf(fragment)
  const atIndex = calls.filter(({ index }) => piece.index === undefined || index === piece.index)
  const call = atIndex.findLast(({ id }) => id !== "" && id === piece.id) ?? atIndex.at(-1)

  // A last fragment that says the whole call again must not make it run twice.
  if (call?.id && !differ(call.id, piece.id) && !differ(call.name, piece.name)) {
    if (call.json === piece.json && isComplete(call)) piece.json = ""
  }

  if (call === undefined || opensAnother(call, piece)) {
    if (piece.id || piece.name || piece.json) calls.push(piece)
    return
  }
  call.id ||= piece.id
  call.name ||= piece.name
  call.json += piece.json
  call.extra ??= piece.extra
}

/** The runtime replaces an id that some provider would refuse, but Kimi reads the tool's name from its own. */
const FITS_ANY_PROVIDER = /^[\w-]{0,40}$/

/** A call as a block of the reply. */
export const callBlock = ({ id, name, json, extra }: OpenCall, truncated: boolean): CallBlock => {
  const meta = { ...(!FITS_ANY_PROVIDER.test(id) && { id }), ...(extra !== null && { extra_content: extra }) }
  return { type: "call", id, name, ...parseArguments(json, truncated), ...(Object.keys(meta).length > 0 && { meta }) }
}
