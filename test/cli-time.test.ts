import { expect, test } from "vitest"
import { jsonLines, stage } from "./support/cli.ts"

test("run names what it leaves waiting, and serve wakes it", async () => {
  const { ok, cli, start, provider } = await stage(() => "done")
  const env = { TZ: "Asia/Tokyo" }
  await ok(["run", "--session", "s", "hello"])
  await ok(["send", "s", "--followup", "far off", "--at", "2999-01-31 09:00", "--id", "far"], { env })
  await ok(["schedules", "s", "--set", "yearly", "--cron", "0 0 1 1 *", "--followup", "new year"])

  const bad = await cli(["send", "s", "--followup", "never", "--at", "2999-02-30"])
  expect([bad.code, bad.stderr]).toEqual([2, expect.stringContaining('not "2999-02-30"')])
  const { stderr } = await ok(["run", "--session", "s"], { env: { TZ: "UTC" } })
  expect(stderr).toMatch(
    /Left waiting:\n {2}followup far at 2999-01-31 00:00:00: far off\n {2}schedule "yearly".*\nTo wake/,
  )

  await ok(["signal", "s", "shipped", "--value", '{"parcel":9}'])
  await ok(["send", "s", "--followup", "soon", "--at", "2s"])
  start(["serve", "--port", "0"])
  await expect.poll(() => provider.requests.length, { timeout: 30_000 }).toBe(2)

  expect(jsonLines((await ok(["schedules", "s", "--remove", "yearly", "--json"])).stdout)).toEqual([])
  expect((await ok(["log", "s"])).stdout).toMatch(
    /is set for .*signal "shipped" arrives with {"parcel":9}.*removed schedule/s,
  )
})
