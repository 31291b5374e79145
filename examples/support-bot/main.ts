import { anthropic } from "wakeline"
import { serve } from "./bot.ts"

await serve({ db: "support.db", model: anthropic(), shop: "http://127.0.0.1:8081", port: 8080 })
