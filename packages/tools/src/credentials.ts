// Where well-known programs keep the user's keys and passwords.
import { homedir } from "node:os"
import * as Path from "node:path"

const IN_HOME = [
  ...[".ssh", ".gnupg", ".netrc", ".git-credentials", ".password-store", ".pgpass", ".my.cnf", ".vault-token"],
  ...[".aws", ".azure", ".oci", ".kube", ".docker/config.json", ".terraform.d/credentials.tfrc.json", ".s3cfg"],
  ...[".npmrc", ".pypirc", ".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials"],
  ...[".claude/.credentials.json", ".claude.json", ".codex/auth.json", ".gemini/oauth_creds.json"],
  ...[".cache/huggingface/token", ".local/share/keyrings", "Library/Keychains"],
  ...[".bash_history", ".zsh_history", ".mozilla"],
]

const IN_CONFIG = [
  ...["gh", "hub", "glab-cli", "git/credentials", "github-copilot", "gcloud", "doctl", "op", "rclone", "sops"],
  ...["containers/auth.json", "google-chrome", "chromium"],
]

/** Variables that move such a file or directory. KUBECONFIG holds a list. */
const MOVED_BY = [
  ...["AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "GOOGLE_APPLICATION_CREDENTIALS", "KUBECONFIG"],
  ...["AZURE_CONFIG_DIR", "CLOUDSDK_CONFIG", "GH_CONFIG_DIR", "GNUPGHOME", "NETRC", "PGPASSFILE"],
]

/** The absolute paths at which credentials may be. Most do not exist. */
export const credentialPaths = (env: NodeJS.ProcessEnv): ReadonlyArray<string> => {
  const home = homedir()
  const configs = [Path.join(home, ".config"), ...(env.XDG_CONFIG_HOME ? [env.XDG_CONFIG_HOME] : [])]
  return [
    ...IN_HOME.map((name) => Path.join(home, name)),
    ...configs.flatMap((config) => IN_CONFIG.map((name) => Path.join(config, name))),
    ...MOVED_BY.flatMap((name) => env[name]?.split(Path.delimiter) ?? []),
  ].filter((path) => Path.isAbsolute(path))
}
