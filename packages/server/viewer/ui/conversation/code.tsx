import bash from "highlight.js/lib/languages/bash"
import c from "highlight.js/lib/languages/c"
import css from "highlight.js/lib/languages/css"
import diff from "highlight.js/lib/languages/diff"
import go from "highlight.js/lib/languages/go"
import java from "highlight.js/lib/languages/java"
import javascript from "highlight.js/lib/languages/javascript"
import json from "highlight.js/lib/languages/json"
import python from "highlight.js/lib/languages/python"
import rust from "highlight.js/lib/languages/rust"
import sql from "highlight.js/lib/languages/sql"
import typescript from "highlight.js/lib/languages/typescript"
import xml from "highlight.js/lib/languages/xml"
import yaml from "highlight.js/lib/languages/yaml"
import { createLowlight } from "lowlight"
import type { ComponentChildren, VNode } from "preact"
import { useMemo } from "preact/hooks"

const languages = { bash, c, css, diff, go, java, javascript, json, python, rust, sql, typescript, xml, yaml }
const lowlight = createLowlight(languages)

type Node = ReturnType<typeof lowlight.highlight>["children"][number]

const paint = (node: Node): ComponentChildren => {
  if (node.type !== "element") return "value" in node ? node.value : null
  return <span class={[node.properties.className].flat().join(" ")}>{node.children.map(paint)}</span>
}

/** A block of code, coloured if its language is known. */
export const Code = ({ text, language }: { readonly text: string; readonly language: string }): VNode => {
  const content = useMemo(
    () => (lowlight.registered(language) ? lowlight.highlight(language, text).children.map(paint) : text),
    [text, language],
  )
  return (
    <pre class="code">
      <code>{content}</code>
    </pre>
  )
}
