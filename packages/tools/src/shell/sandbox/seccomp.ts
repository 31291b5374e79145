// A system call filter for what namespaces leave open. It cannot see a socket's address, so it allows either all Unix
// sockets, which leaves the host's to sockets.ts, or none but connected pairs.
import { constants } from "node:os"

/** Each architecture's name in the kernel's audit.h, and its numbers for the calls that matter here. */
const ARCHITECTURES = new Map([
  ["x64", { audit: 0xc000003e, socket: 41, socketpair: 53, umount2: 166, pivotRoot: 155 }],
  ["arm64", { audit: 0xc00000b7, socket: 198, socketpair: 199, umount2: 39, pivotRoot: 41 }],
])
const IO_URING_SETUP = 425
const X32_CALLS = 0x40000000

/** These families end at the network namespace. */
const FAMILIES = { inet: 2, inet6: 10, netlink: 16 }
/** One of a pair of datagram sockets can still send to any address. */
const PAIR_TYPES = { stream: 1, seqpacket: 5 }
const UNIX = 1
const TYPE_MASK = 0xf

/** Offsets in the kernel's `seccomp_data`. */
const FIELD = { call: 0, architecture: 4, firstArgument: 16, secondArgument: 24 }

/** Classic BPF. A jump skips `ifTrue` or `ifFalse` instructions. */
type Instruction = readonly [code: number, ifTrue: number, ifFalse: number, operand: number]
type Code = ReadonlyArray<Instruction>

const load = (offset: number): Instruction => [0x20, 0, 0, offset]
const mask = (bits: number): Instruction => [0x54, 0, 0, bits]
const when = (value: number, ...then: Code): Code => [[0x15, 0, then.length, value], ...then]
const unless = (value: number, ...then: Code): Code => [[0x15, then.length, 0, value], ...then]
const whenAtLeast = (value: number, ...then: Code): Code => [[0x35, 0, then.length, value], ...then]
const allow: Instruction = [0x06, 0, 0, 0x7fff0000]
const refuse: Instruction = [0x06, 0, 0, 0x00050000 | constants.errno.EPERM]

const allowOnly = (values: Record<string, number>): Code => [
  ...Object.values(values).flatMap((value) => when(value, allow)),
  refuse,
]

/** The filter as bubblewrap takes it. `undefined` for an architecture whose calls are not known. */
export const seccompFilter = (architecture: string, unixSockets: boolean): Buffer | undefined => {
  const calls = ARCHITECTURES.get(architecture)
  if (calls === undefined) return undefined

  const program: Code = [
    load(FIELD.architecture),
    ...unless(calls.audit, refuse),
    load(FIELD.call),
    ...whenAtLeast(X32_CALLS, refuse),
    // A ring makes sockets without a call. The others would let a nested namespace shed the sandbox's mounts.
    ...[IO_URING_SETUP, calls.umount2, calls.pivotRoot].flatMap((call) => when(call, refuse)),
    ...when(calls.socket, load(FIELD.firstArgument), ...allowOnly(unixSockets ? { ...FAMILIES, UNIX } : FAMILIES)),
    ...(unixSockets
      ? []
      : when(calls.socketpair, load(FIELD.secondArgument), mask(TYPE_MASK), ...allowOnly(PAIR_TYPES))),
    allow,
  ]
  return Buffer.concat(program.map(encode))
}

const encode = ([code, ifTrue, ifFalse, operand]: Instruction): Buffer => {
  const bytes = Buffer.of(code, 0, ifTrue, ifFalse, 0, 0, 0, 0)
  bytes.writeUInt32LE(operand, 4)
  return bytes
}
