// The bot as its test runs it, with a scripted model in place of a real one.
import { textOf } from "wakeline"
import { scriptedModel } from "wakeline/testing"
import { serve } from "./bot.ts"

const [db = "support.db", shop = "http://127.0.0.1:8081", port = "8080"] = process.argv.slice(2)

const model = scriptedModel(({ latest }) => {
  const heard = latest.map(({ content }) => textOf(content)).join("\n")
  if (heard.includes("broken")) return { calls: [{ name: "refund", input: { order: "A7", dollars: 40 } }] }
  if (heard.includes("is paid")) return "Your $40 is on its way."
  return heard.includes("did not approve") ? "I cannot refund this order." : "You are welcome."
})

await serve({ db, model, shop, port: Number(port) })
