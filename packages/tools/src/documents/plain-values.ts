// People write front matter as "key: the rest of the line", which is often not YAML. This quotes such values.

/** A top-level field with the lines that continue it. The lines before the first field have no key. */
interface Entry {
  readonly key: string | undefined
  readonly value: string
  readonly more: Array<string>
}

const FIELD = /^([\w-]+)[ \t]*:(?!\/\/)(.*)$/s
const YAML_SYNTAX = /^(?:["'[{|>&!]|\*[\w-]+$)/
const COMMENT = /(?:^|\s)#.*/s

// Descriptions quote sample conversations without indenting them.
const SPEAKER = /^(?:context|user|assistant|examples?|commentary)$/i

/** A key as schemas spell it, so that `disallowedTools`, `disallowed-tools` and `disallowed_tools` are one. */
export const normalKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, "")

/** The front matter as YAML, with each field on the line that it had. `isField` tells the keys that have a meaning. */
export const quotePlainValues = (
  head: string,
  isYaml: (text: string) => boolean,
  isField: (key: string) => boolean,
): string =>
  entriesOf(head)
    .flatMap(({ key, value, more }) => {
      if (key === undefined) return more

      const asWritten = [`${key}: ${value}`, ...more]
      const isProse = isDescription(key)
      const first = isProse ? value : value.replace(COMMENT, "")
      const rest = more.filter((line) => !/^\s*(?:#|$)/.test(line))
      if (first === "" || (first.startsWith("#") && rest.length > 0)) return asWritten
      if (YAML_SYNTAX.test(first) && isYaml(asWritten.join("\n"))) return asWritten

      // A field that is badly indented may be a restriction, so it must fail and not become part of another's text.
      const hidesField = rest.some((line) => isField(/^\s*["']?([\w-]+)["']?\s*[:=]/.exec(line)?.[1] ?? ""))
      if (hidesField || (!isProse && rest.length > 0)) return asWritten

      const text = [first, ...rest].map((line) => line.trim()).join(" ")
      return [`${key}: ${JSON.stringify(text)}`, ...more.map(() => "")]
    })
    .join("\n")

const isDescription = (key: string | undefined): boolean => key?.toLowerCase() === "description"

const entriesOf = (head: string): ReadonlyArray<Entry> => {
  let entry: Entry = { key: undefined, value: "", more: [] }
  const entries = [entry]

  for (const line of head.split("\n")) {
    const [, key, value = ""] = FIELD.exec(line) ?? []
    const isQuoted = isDescription(entry.key) && !YAML_SYNTAX.test(entry.value) && SPEAKER.test(key ?? "")
    if (key === undefined || isQuoted) entry.more.push(line)
    else {
      entry = { key, value: value.trim(), more: [] }
      entries.push(entry)
    }
  }
  return entries
}
