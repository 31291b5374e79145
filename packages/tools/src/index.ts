export { type CodingToolsOptions, codingTools } from "./coding-tools.ts"
