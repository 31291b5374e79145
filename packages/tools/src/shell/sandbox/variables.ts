// The variables that point a sandboxed command's programs to what they may use.
import { type HostRule, isLocal } from "../network/hosts.ts"

/** Variables by name. */
export type Variables = Readonly<Record<string, string>>

/** Caches that a program must write to even when it downloads nothing. */
const CACHES = ["npm_config_cache", "PIP_CACHE_DIR", "UV_CACHE_DIR", "GOCACHE", "CCACHE_DIR"]
/** Stores of downloads. With no network, the user's own are of more use, though they are read-only. */
const STORES = [
  ...["PNPM_HOME", "pnpm_config_cache_dir", "YARN_GLOBAL_FOLDER", "BUN_INSTALL_CACHE_DIR", "DENO_DIR"],
  ...["POETRY_CACHE_DIR", "CARGO_HOME", "GOPATH", "GOMODCACHE", "GRADLE_USER_HOME", "COMPOSER_CACHE_DIR"],
]

/** Gives package managers folders under `temp`. A command that could write to the user's own could poison them. */
export const cacheVariables = (temp: string, isOnline: boolean): Variables => ({
  ...Object.fromEntries([...CACHES, ...(isOnline ? STORES : [])].map((name) => [name, `${temp}/.cache/${name}`])),
  // Go makes its modules read-only, and the temp folder could then not be removed.
  ...(isOnline && { GOFLAGS: `${process.env.GOFLAGS ?? ""} -modcacherw`.trim() }),
})

/** Sends programs to the proxy on this port. Loopback means the command's own, unless the host's is allowed. */
export const proxyVariables = (port: number, rules: ReadonlyArray<HostRule>): Variables => {
  const url = `http://127.0.0.1:${port}`
  const direct = rules.some(isLocal) ? "" : "localhost,127.0.0.1,::1"
  const common = Object.entries({ http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: direct })
  return {
    ...Object.fromEntries(common.flatMap(([name, value]) => [name, name.toUpperCase()].map((as) => [as, value]))),
    ...{ npm_config_proxy: url, npm_config_https_proxy: url, npm_config_noproxy: direct },
    ...{ YARN_HTTP_PROXY: url, YARN_HTTPS_PROXY: url, NODE_USE_ENV_PROXY: "1" },
  }
}
