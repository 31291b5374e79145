type Paint = (text: string) => string

/** The colours of the output. Without colour, each leaves its text as it is. */
export type Style = Readonly<
  Record<"bold" | "dim" | "italic" | "underline" | "struck" | "red" | "green" | "yellow" | "cyan", Paint>
>

/** The width to fit the output to, on a terminal or not. */
export const widthOf = (stream: { readonly columns?: number }): number => stream.columns || 120

/** Colour on a terminal, unless `NO_COLOR` is set or the terminal is dumb. */
export const styleFor = (stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): Style => {
  const coloured = stream.isTTY && !env.NO_COLOR && env.TERM !== "dumb"
  // Line by line, so that a prefix put before each line keeps its own colour.
  const paint =
    (on: number, off: number): Paint =>
    (text) =>
      coloured ? text.replace(/.+/g, (line) => `\x1b[${on}m${line}\x1b[${off}m`) : text

  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    italic: paint(3, 23),
    underline: paint(4, 24),
    struck: paint(9, 29),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
  }
}
