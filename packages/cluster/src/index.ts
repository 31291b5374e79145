// wakeline/cluster: sessions in PostgreSQL, and nodes that share them out.
export { type PostgresOptions, postgres } from "./postgres.ts"
