import { subagents, textOf } from "wakeline"
import { simpleTool, stage } from "./support.ts"

export const task = (prompt, more = {}) => ({ name: "task", input: { prompt, ...more } })
export const control = (action, id?, message?) => ({ name: "subagents", input: { action, id, message } })
export const never = () => new Promise(() => {})

/** The last id of a subagent that some text gives. */
export const idIn = (text) => [...text.matchAll(/\[subagent (\S+)\]/g)].at(-1)[1]

/** The word in capitals that an agent's messages have first. It tells a script which agent is asking. */
const nameOf = ({ messages }) => /[A-Z]{3,}/.exec(messages.map(({ content }) => textOf(content)).join())[0]

/**
 * A tree with a scripted model. Each agent plays the list under its name, by step, and then says "NAME done". An item
 * is a reply, a call, a list of calls, or a function of the request that gives one of those.
 */
export const family = async (scripts, delegation = {}, options = {}) => {
  const played = await stage(async (request) => {
    const name = nameOf(request)
    const item = scripts[name]?.[request.step] ?? `${name} done`
    const reply = typeof item === "function" ? await item(request) : item
    if (Array.isArray(reply)) return { calls: reply }
    return reply.name ? { calls: JSON.parse(JSON.stringify([reply])) } : reply
  })
  const tools = [simpleTool("look"), simpleTool("change"), simpleTool("deploy", () => "deployed", { approval: true })]
  const use = [subagents({ researchTools: ["look"], ...delegation })]
  const openRoot = (runtime, more = {}) => runtime.agent({ id: "root", tools, use, ...options, ...more })

  return {
    ...played,
    root: await openRoot(played.runtime),
    openRoot,
    /** The requests of the agents with this name. */
    of: (name) => played.requests.filter((request) => nameOf(request) === name),
  }
}
