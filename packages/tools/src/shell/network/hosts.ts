// Which hosts a sandboxed command may reach, and at which addresses.
import { BlockList, isIP, isIPv6 } from "node:net"

/** A host and a port. The host is in lower case, and an address is in its usual form, without brackets. */
export interface Target {
  readonly host: string
  readonly port: number
}

/** An entry of `allowHosts`. Its host may start with `*.`. Without a port, it covers all ports. */
export interface HostRule {
  readonly host: string
  readonly port: number | undefined
}

const ENTRY = /^(\*\.)?(\[[\da-f:.]+\]|[^\s/\\:@*?#,[\]]+)(?::(\d+))?$/i

/** Reads `host`, `host:port` or `*.domain`. `undefined` for anything else. */
export const parseHost = (entry: string): HostRule | undefined => {
  const [, wildcard = "", name, port] = ENTRY.exec(isIPv6(entry) ? `[${entry}]` : entry.trim()) ?? []
  const url = `http://${name}:${port ?? 80}`
  if (name === undefined || !URL.canParse(url)) return undefined

  const host = new URL(url).hostname.replace(/^\[|[\].]$/g, "")
  if (host === "" || (wildcard && isIP(host))) return undefined
  return { host: wildcard + host, port: port === undefined ? undefined : Number(port) }
}

/** The rules that cover a target. */
export const rulesFor = (rules: ReadonlyArray<HostRule>, target: Target): ReadonlyArray<HostRule> =>
  rules.filter(
    ({ host, port = target.port }) =>
      port === target.port && (host.startsWith("*.") ? target.host.endsWith(host.slice(1)) : host === target.host),
  )

const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4")

const within = (...subnets: ReadonlyArray<string>): ((address: string) => boolean) => {
  const list = new BlockList()
  for (const [network = "", bits] of subnets.map((subnet) => subnet.split("/"))) {
    list.addSubnet(network, Number(bits), familyOf(network))
  }
  return (address) => list.check(address, familyOf(address))
}

const isLoopback = within("127.0.0.0/8", "::1/128")
const isPrivate = within("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
/** Unspecified, link-local and multicast addresses, and the metadata services of clouds. */
const isSpecial = within(
  ...["0.0.0.0/8", "::/128", "169.254.0.0/16", "fe80::/10", "224.0.0.0/3", "ff00::/8"],
  ...["100.100.100.200/32", "168.63.129.16/32", "192.0.0.0/24", "fd00:ec2::/32", "64:ff9b::a9fe:0/112"],
)

/** Whether a rule names this machine. */
export const isLocal = ({ host }: HostRule): boolean => host === "localhost" || (isIP(host) > 0 && isLoopback(host))

/**
 * Whether a target that has resolved to `address` may be reached there. Whoever owns a name chooses its address, so a
 * name never opens this machine or a metadata service, and a wildcard does not open a private network either.
 */
export const allowsAddress = (rules: ReadonlyArray<HostRule>, target: Target, address: string): boolean => {
  if (rulesFor(rules, { ...target, host: address }).length > 0) return true
  return rulesFor(rules, target).some(({ host }) => {
    if (isLoopback(address)) return host === "localhost"
    return !isSpecial(address) && !(isPrivate(address) && host.startsWith("*."))
  })
}
