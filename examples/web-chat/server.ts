import { serve } from "@hono/node-server"
import { Hono } from "hono"
import { parse } from "hono/utils/cookie"
import { anthropic, createRuntime, tool } from "wakeline"
import { chatHandler } from "wakeline/server"
import { z } from "zod"
import { page } from "./page.ts"
import { scripted } from "./scripted.ts"

const book = tool({
  name: "book",
  description: "Books a table at the restaurant.",
  input: z.object({ day: z.string(), guests: z.number() }),
  approval: ({ day, guests }) => `Book a table for ${guests} on ${day}?`,
  run: ({ day, guests }) => `Booked for ${guests} on ${day}.`,
})

const runtime = await createRuntime({
  db: process.env.DB ?? "web-chat.db",
  model: process.env.ANTHROPIC_API_KEY ? anthropic() : scripted,
  agents: {
    host: ({ user }) => ({ system: `You take a restaurant's bookings. The guest is ${user}.`, tools: [book] }),
  },
  resume: true,
})

const chat = chatHandler({
  runtime,
  definition: "host",
  // Anyone can set this cookie. A real app asks its own sign-in.
  authenticate: (request) => parse(request.headers.get("cookie") ?? "").user,
  mayApprove: (ask) => ask.tool === "book",
})

const app = new Hono().all("/api/chat/*", (c) => chat(c.req.raw)).route("/", page)
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`Open http://127.0.0.1:${port}`),
)
