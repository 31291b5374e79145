import { postgres } from "wakeline/cluster"
import { usePostgres } from "../../../test/support/postgres.ts"
import { anyProcess } from "../../runtime/test/any-process.ts"

const server = usePostgres()

anyProcess("PostgreSQL", async () => {
  const url = await server.database()
  return () => postgres(url)
})
