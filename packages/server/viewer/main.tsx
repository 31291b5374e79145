import { render } from "preact"
import { followAddress } from "./address.ts"
import { restoreTheme } from "./theme.ts"
import { App } from "./ui/app.tsx"

restoreTheme()
followAddress()
render(<App />, document.body)
