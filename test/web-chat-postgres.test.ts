import { lastAssistantMessageIsCompleteWithApprovalResponses } from "ai"
import { expect, test } from "vitest"
import { postgres } from "wakeline/cluster"
import { call, define, gate, lines, site, until } from "../packages/server/test/chat/site.ts"
import { usePostgres } from "./support/postgres.ts"

const server = usePostgres()

test("on PostgreSQL, a runtime approves, streams, stops and deletes a chat that another holds", async () => {
  const url = await server.database()
  const agent = { tools: [define("book", { approval: true })] }
  const holder = await site([[call("book")], ["Half", gate()]], agent, { db: postgres(url) })
  const other = await site([], agent, { db: postgres(url), mayApprove: () => true })
  await holder.useChat().sendMessage({ text: "Hi" })
  const held = await holder.runtime.agent({ id: holder.session, definition: "support", params: { user: "ann" } })

  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses
  const chat = other.useChat({ messages: await other.history(), sendAutomaticallyWhen })
  await chat.addToolApprovalResponse({ id: (await held.asks())[0].id, approved: true })
  await until(() => expect(lines(chat.messages).at(-1)).toBe("assistant: [tool-book output-available]Half"))

  await other.request("POST", "/c/stop")
  await until(() => expect(chat.status).toBe("ready"))
  expect(lines(chat.messages)).toEqual(["user: Hi", "assistant: [tool-book output-available]"])
  expect((await other.request("DELETE", "/c")).status).toBe(204)
  expect([await holder.history(), other.requests]).toEqual([[], []])
})
