// The context window, where a server tells it. OpenAI's does not, and no two others agree on how.
import type { OpenAI } from "openai"
import type { JsonObject } from "../../log/content.ts"
import { isFinal } from "../discovery.ts"
import { fieldOf } from "../http.ts"
import { isTokenCount } from "../options.ts"
import { hostHas } from "../quirks/models.ts"

/** The window that is served, never the one that a model was trained for, which may be far larger. */
const WINDOW_PATHS: ReadonlyArray<ReadonlyArray<string>> = [
  ["max_model_len"], // vLLM
  ["meta", "n_ctx"], // llama.cpp
  ["default_generation_settings", "n_ctx"], // llama.cpp's /props
  ["context_length"], // OpenRouter, Ollama's /api/ps
  ["context_window"], // Groq
  ["max_context_length"], // Mistral
  ["max_input_tokens"], // gateways
]

const listIn = (value: unknown, name: string): ReadonlyArray<unknown> => [fieldOf(value, name) ?? []].flat()

const windowIn = (info: unknown): number | undefined =>
  WINDOW_PATHS.map((path) => path.reduce(fieldOf, info)).find(isTokenCount)

const named = (models: ReadonlyArray<unknown>, id: string): unknown =>
  models.find((model) =>
    ["id", "name", "aliases"]
      .flatMap((key) => listIn(model, key))
      .some((name) => name === id || name === `${id}:latest`),
  )

/** What is logged as `discovered`. */
export const lookUp = async (client: OpenAI, id: string, signal: AbortSignal): Promise<JsonObject> => {
  if (hostHas(new URL(client.baseURL), "openai")) return {}
  const get = (path: string): Promise<unknown> =>
    client.get(path, { signal }).catch((error) => (isFinal(error) ? undefined : Promise.reject(error)))
  const root = client.baseURL.replace(/(\/v1)?\/*$/, "")

  const askFurther = async (owner: unknown): Promise<unknown> => {
    if (owner === "llamacpp") return get(`${root}/props?model=${encodeURIComponent(id)}`)
    // Ollama knows a window only while the model is loaded.
    if (owner === "library") return named(listIn(await get(`${root}/api/ps`), "models"), id)
    return get(`/models/${encodeURIComponent(id)}`)
  }

  // llama.cpp serves its one model under any name.
  const models = listIn(await get("/models"), "data")
  const listed =
    named(models, id) ?? (models.length === 1 && fieldOf(models[0], "owned_by") === "llamacpp" && models[0])
  const contextWindow = windowIn(listed) ?? windowIn(await askFurther(fieldOf(listed, "owned_by")))
  return contextWindow ? { contextWindow } : {}
}
