import { postgres } from "wakeline/cluster"
import { freePort, usePostgres } from "../../../test/support/postgres.ts"
import { anyProcess } from "../../runtime/test/any-process.ts"

const server = usePostgres()

anyProcess("PostgreSQL", async () => {
  const url = await server.database()
  return () => postgres(url)
})

anyProcess("a cluster", async () => {
  const url = await server.database()
  const ports = [await freePort(), await freePort()]
  return () => postgres(url, { runner: `127.0.0.1:${ports.pop()}` })
})
