// Tells a command that polls from one that is merely slow, for the guard against loops.

/** A shorter wait is a busy loop. */
export const SHORTEST_WAIT_MS = 500

const SLEEP = /(?:^|[\s;&|(])sleep\s+(\d*\.?\d+)([smh]?)/g
const UNIT_MS: Readonly<Record<string, number>> = { m: 60_000, h: 3_600_000 }

/** Whether the command's `sleep`s account for most of the time that it took. */
export const mostlySlept = (command: string, tookMs: number): boolean => {
  const sleeps = [...command.matchAll(SLEEP)].map(([, amount, unit = ""]) => Number(amount) * (UNIT_MS[unit] ?? 1000))
  const sleptMs = Math.min(
    tookMs,
    sleeps.reduce((sum, ms) => sum + ms, 0),
  )
  return sleptMs >= Math.max(SHORTEST_WAIT_MS, tookMs / 2)
}
