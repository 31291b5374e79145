const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/

/**
 * An ISO 8601 time in milliseconds, or nothing if it is none. Without an offset it counts only with `allowLocal`.
 * `Date.parse` alone would take "in 2" for a date, and February 30 for March 2.
 */
export const parseTime = (text: string, { allowLocal = false } = {}): number | undefined => {
  const [, day, time = "00:00", offset = ""] = ISO.exec(text.trim().toUpperCase()) ?? []
  if (day === undefined || !new Date(day).toJSON()?.startsWith(day) || (offset === "" && !allowLocal)) return undefined

  const ms = Date.parse(`${day}T${time}${offset}`)
  return Number.isNaN(ms) ? undefined : ms
}
