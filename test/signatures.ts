// The public types as lines, one for each member, parameter and result. Only exported names appear in them. Any other
// type is spelled out, so moving or renaming it changes nothing.
import { API, ElementFlags, SymbolFlags, TypeFlags } from "typescript/sync"

const MAX_DEPTH = 12
/** Hosts only pass these on. */
const OPAQUE = ["type Database", "type Tool.bind"]
const OPTIONS = { strict: true, skipLibCheck: true, types: ["node"] }

/** Each entry has its declaration `file`, the names of its `values`, and a `prefix` for its names, such as "effect.". */
export const signaturesOf = (entries) => {
  const api = new API({ cwd: process.cwd() })
  try {
    const { checker } = api
      .createProgram(
        entries.map(({ file }) => file),
        OPTIONS,
      )
      .getProject()
    return describeAll(checker, entries)
  } finally {
    api.close()
  }
}

const describeAll = (checker, entries) => {
  const exported = entries.flatMap(({ prefix, file, values }) =>
    checker.getExportsOfModule(checker.getSymbolOfSourceFile(file)).map((alias) => ({
      name: prefix + alias.name,
      isValue: values.includes(alias.name),
      symbol: alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
    })),
  )
  const named = exported.flatMap(({ name, symbol, isValue }) => [
    ...(symbol.flags & SymbolFlags.Type
      ? [{ name, path: `type ${name}`, type: checker.getDeclaredTypeOfSymbol(symbol) }]
      : []),
    ...(isValue ? [{ name: `typeof ${name}`, path: `value ${name}`, type: checker.getTypeOfSymbol(symbol) }] : []),
  ])
  const names = new Map(named.toReversed().map(({ type, name }) => [type, name]))
  const membersOf = (type) => (type.isUnionType() ? type.getTypes() : [type])
  const isPrimitive = (type) => type.isIntrinsicType() || type.isBooleanLiteralType()
  const unions = [...names.keys()]
    .filter((type) => type.isUnionType() && !type.getTypes().every(isPrimitive))
    .sort((a, b) => membersOf(b).length - membersOf(a).length)
  const lines = []

  const isForeign = (symbol) => symbol?.flags & (SymbolFlags.Interface | SymbolFlags.Class) && isFromLibrary(symbol)
  const isFromLibrary = ({ declarations }) =>
    declarations.length > 0 && declarations.every(({ path }) => path.includes("/node_modules/"))

  /** What tells an object from the others of its union: a literal member, or else the name of its first. */
  const tagOf = (type) => {
    const members = checker.getPropertiesOfType(type).toSorted((a, b) => (a.name < b.name ? -1 : 1))
    const literal = members.map(checker.getTypeOfSymbol).find((member) => member.isStringLiteralType())
    return literal?.value ?? members[0]?.name ?? "function"
  }
  const isSpelledOut = (type) =>
    (type.isObjectType() || type.isIntersectionType()) && !names.has(type) && !isForeign(type.getSymbol())

  const union = (path, type, within, isOptional) => {
    let rest = membersOf(type).filter(({ flags }) => !(isOptional && flags & TypeFlags.Undefined))
    const parts = []
    for (const known of unions) {
      if (known === within[0] && within.length === 1) continue
      if (!membersOf(known).every((member) => rest.includes(member))) continue
      rest = rest.filter((member) => !membersOf(known).includes(member))
      parts.push(names.get(known))
    }
    const isMixed = rest.filter(isSpelledOut).length > 1
    for (const member of rest) {
      parts.push(summary(isMixed && isSpelledOut(member) ? `${path}{${tagOf(member)}}` : path, member, within))
    }
    if (parts.includes("true") && parts.includes("false")) parts.push("boolean")
    const isRedundant = (part) => parts.includes("boolean") && (part === "true" || part === "false")
    return [...new Set(parts.filter((part) => !isRedundant(part)))].sort().join(" | ") || "undefined"
  }

  const signatures = (path, all, within) => {
    for (const [n, signature] of all.entries()) {
      const call = n === 0 ? path : `${path}#${n + 1}`
      for (const [at, { type, isOptional, isRest }] of parametersOf(checker, signature).entries()) {
        line(`${call}(${isRest ? "..." : at + 1})`, type, within, isOptional)
      }
      line(`${call}()`, signature.getReturnType(), within)
    }
  }

  const object = (path, type, within) => {
    const calls = type.getCallSignatures()
    signatures(path, calls, within)
    signatures(`${path}.new`, type.getConstructSignatures(), within)
    for (const { valueType } of type.getIndexInfos()) line(`${path}[key]`, valueType, within)
    for (const member of checker.getPropertiesOfType(type)) {
      if (isFromLibrary(member) || member.name.startsWith("__@") || member.name === "prototype") continue
      line(`${path}.${member.name}`, checker.getTypeOfSymbol(member), within, member.flags & SymbolFlags.Optional)
    }
    return calls.length > 0 ? "function" : "object"
  }

  /** A few words for the type. What is inside it gets lines of its own. */
  const summary = (path, type, outer, isOptional = false) => {
    if (type.isIntrinsicType() || type.isLiteralType()) return checker.typeToString(type)
    if (OPAQUE.includes(path)) return "opaque"
    if (outer.length > 0 && names.has(type)) return names.get(type)
    if (outer.includes(type) || outer.length > MAX_DEPTH) return "recursive"
    const within = [...outer, type]
    if (type.isUnionType()) return union(path, type, within, isOptional)
    if (!type.isObjectType() && !type.isIntersectionType()) return "generic"

    const inner = () => (type.isTypeReference() ? checker.getTypeArguments(type) : [])
    const list = () =>
      inner()
        .map((each, n) => summary(`${path}<${n + 1}>`, each, within))
        .join(", ")
    if (checker.isTupleType(type)) return `[${list()}]`
    if (!isForeign(type.getSymbol())) return object(path, type, within)
    const { name } = type.getSymbol()
    return inner().length === 0 || outer.length === 0 ? name : `${name}<${list()}>`
  }
  const line = (path, type, within, isOptional = false) =>
    lines.push(`${path}${isOptional ? "?" : ""}: ${summary(path, type, within, isOptional)}`)

  for (const { name, path, type } of named) {
    if (names.get(type) === name) line(path, type, [])
    else lines.push(`${path}: ${names.get(type)}`)
  }
  // The lines of its parts say as much.
  return [...new Set(lines)].filter((each) => !/[^?]: function$/.test(each))
}

/** With a rest parameter of a tuple type taken apart, as a caller sees it. */
const parametersOf = (checker, signature) =>
  signature.getParameters().flatMap((symbol, at, all) => {
    const type = checker.getTypeOfSymbol(symbol)
    const isRest = signature.hasRestParameter && at === all.length - 1
    if (isRest && checker.isTupleType(type)) {
      const flags = type.getTarget().elementFlags
      return checker.getTypeArguments(type).map((type, n) => ({ type, isOptional: flags[n] === ElementFlags.Optional }))
    }
    return { type, isRest, isOptional: symbol.valueDeclaration?.resolve()?.questionToken !== undefined }
  })
