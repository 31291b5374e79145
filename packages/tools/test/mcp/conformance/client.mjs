// The runner starts this for each scenario. It hands the scenario to the test, which has the library loaded already.
const { CLIENT_URL, MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env
const body = JSON.stringify({ scenario, url: process.argv.at(-1), context: JSON.parse(context) })
const response = await fetch(CLIENT_URL, { method: "POST", body })
console.error(await response.text())
process.exitCode = response.ok ? 0 : 1
