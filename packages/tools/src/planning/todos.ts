import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type Agent, extension, type Memory, type PortableExtension, tool } from "wakeline/effect"
import { forTree } from "../agent-tree.ts"
import * as Argument from "../arguments.ts"

const MAX_TODOS = 100
const MAX_TODO_CHARS = 500

const Todo = Schema.Struct({
  content: Schema.String.pipe(Schema.maxLength(MAX_TODO_CHARS, { description: "What is to be done" })),
  status: Schema.Literal("pending", "in_progress", "completed"),
})
type Todos = ReadonlyArray<typeof Todo.Type>

const todosOf = (agent: Agent): Memory<Todos> => agent.ctx.memory("todos")

const todoWrite = tool({
  name: "todo_write",
  description:
    "Keep a plan for work that takes several steps. Each call replaces the whole list, so send it again as you " +
    "start and finish items. The user sees it, it survives a summary of the conversation, and it ends with the turn.",
  input: Argument.all({
    todos: Schema.Array(Todo).pipe(Schema.maxItems(MAX_TODOS, { description: "The whole list, in order" })),
  }),
  idempotent: true,
  writes: false,
  run: ({ todos }, { agent }) => {
    const done = todos.filter(({ status }) => status === "completed").length
    return Effect.as(todosOf(agent).set({ list: todos }, { until: "turn" }), {
      content: todos.length === 0 ? "The list is empty." : `${done} of ${todos.length} completed.`,
      details: { todos },
    })
  },
})

const render = (todos: Todos = []): string | undefined =>
  todos.length === 0
    ? undefined
    : ["Your todo list, as you last wrote it:", ...todos.map((todo) => `- [${todo.status}] ${todo.content}`)].join("\n")

/** An extension that offers `todo_write`. Each agent has its own list, which lasts a turn and survives compaction. */
export const todoTool = (): PortableExtension =>
  extension((ctx) => {
    ctx.tool(todoWrite)
    forTree(ctx, ({ agent, context }) =>
      context({ name: "todos", afterCompaction: true, render: () => render(todosOf(agent).get("list")) }),
    )
  })
