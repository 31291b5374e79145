const PROVIDERS = "ANTHROPIC|CLAUDE|OPENAI|AZURE_OPENAI|DEEPSEEK|OPENROUTER|GEMINI|GROQ|MISTRAL|XAI|WAKELINE"
const SECRET = new RegExp(`^(${PROVIDERS})_(.*_)?(KEY|TOKEN|SECRET|HEADERS)$`, "i")

// A shorter key is a placeholder for a local server, such as "ollama", and may well be another variable's value.
const MIN_KEY_LENGTH = 16

/** Nobody is there to page through output, close an editor or type a password. */
const UNATTENDED = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  MANPAGER: "cat",
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_SEQUENCE_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  TERM: "dumb",
  NO_COLOR: "1",
}

/** The host's environment as commands get it: without its keys, under any name, and with nothing that waits. */
export const commandEnvironment = (host: NodeJS.ProcessEnv): NodeJS.ProcessEnv => {
  const variables = Object.entries(host)
  const keys = variables.flatMap(([name, value = ""]) =>
    SECRET.test(name) && value.length >= MIN_KEY_LENGTH ? [value] : [],
  )
  const harmless = variables.filter(([name, value]) => !SECRET.test(name) && !keys.some((key) => value?.includes(key)))
  return { ...Object.fromEntries(harmless), ...UNATTENDED }
}
