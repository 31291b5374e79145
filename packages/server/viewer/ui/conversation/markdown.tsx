// Markdown goes from the lexer's tokens to elements. No HTML is made, and a session's own stays text.
import { characterEntities } from "character-entities"
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked"
import { type ComponentChildren, h, type VNode } from "preact"
import { useMemo } from "preact/hooks"
import { Clipped } from "../text.tsx"
import { Code } from "./code.tsx"

/** The lexer takes quadratic time for some texts, so a longer one is shown from its start, with a button. */
const MAX_CHARS = 20_000
/** Quotes, lists or emphasis that nest deeper than this are no prose, and would overflow the stack. */
const MAX_DEPTH = 40

/** Throws at `MAX_DEPTH`. */
class ShallowLexer extends Lexer {
  #depth = 0

  override blockTokens<List extends Array<Token>>(source: string, tokens?: List, isClipped?: boolean): List {
    return this.#nested(() => super.blockTokens(source, tokens, isClipped) as List)
  }

  override inlineTokens(source: string, tokens?: Array<Token>): Array<Token> {
    return this.#nested(() => super.inlineTokens(source, tokens))
  }

  #nested<A>(lex: () => A): A {
    if (++this.#depth > MAX_DEPTH) throw new RangeError("The text nests too deeply.")
    const tokens = lex()
    this.#depth--
    return tokens
  }
}

/** A reply's text, rendered. */
export const Markdown = ({ text }: { readonly text: string }): VNode =>
  useMemo(
    () => (
      <div class="markdown">
        <Clipped text={text} limit={MAX_CHARS} paint={paint} />
      </div>
    ),
    [text],
  )

const paint = (text: string): ComponentChildren => {
  try {
    return all(new ShallowLexer().lex(text))
  } catch {
    return <pre>{text}</pre>
  }
}

const all = (tokens: ReadonlyArray<Token>): ComponentChildren => tokens.map((token) => one(token as MarkedToken))

const one = (token: MarkedToken): ComponentChildren => {
  switch (token.type) {
    case "paragraph":
      return <p>{all(token.tokens)}</p>
    case "heading":
      return h(`h${Math.min(6, token.depth + 1)}`, {}, all(token.tokens))
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, {}, all(token.tokens))
    case "hr":
    case "br":
      return h(token.type, {})
    case "list":
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>
    case "list_item":
      return <li>{all(token.tokens)}</li>
    case "checkbox":
      return token.checked ? "☑ " : "☐ "
    case "table":
      return table(token)
    case "code":
      return <Code text={token.text} language={token.lang?.split(/\s/)[0]?.toLowerCase() ?? ""} />
    case "codespan":
      return <code>{token.text}</code>
    case "link":
      return token.autolink ? link(token.href, token.text) : link(decoded(token.href), all(token.tokens))
    case "image":
      // Loading it would tell its server what the model put in the address.
      return link(decoded(token.href), `Image: ${token.text || token.href}`)
    case "text":
      return token.tokens ? all(token.tokens) : decoded(token.text)
    case "escape":
      return token.text
    case "html":
      return token.block ? <p class="verbatim">{token.raw.trimEnd()}</p> : token.raw
    case "space":
    case "def":
      return null
  }
}

const decoded = (text: string): string =>
  text.replace(
    /&(\w+);/g,
    (entity, name) => (Object.hasOwn(characterEntities, name) && characterEntities[name]) || entity,
  )

/** Any other address, such as a file's path or a script, is shown and cannot be followed. */
const link = (href: string, label: ComponentChildren): VNode =>
  /^(https?|mailto):/i.test(href) ? (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  ) : (
    <span>
      {label} (<code>{href}</code>)
    </span>
  )

const table = ({ header, rows }: Tokens.Table): VNode => {
  const row = (cells: ReadonlyArray<Tokens.TableCell>): VNode => (
    <tr>{cells.map((cell) => h(cell.header ? "th" : "td", { style: { textAlign: cell.align } }, all(cell.tokens)))}</tr>
  )
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  )
}
