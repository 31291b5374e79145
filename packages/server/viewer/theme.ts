const KEY = "wakeline.theme"
const root = document.documentElement

const systemTheme = (): string => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")

/** Applies the theme that was chosen on an earlier visit. */
export const restoreTheme = (): void => {
  const chosen = localStorage.getItem(KEY)
  if (chosen) root.dataset.theme = chosen
}

/** Switches between light and dark. Back at the system's choice, the page follows the system again. */
export const switchTheme = (): void => {
  const theme = (root.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark"
  if (theme === systemTheme()) {
    delete root.dataset.theme
    localStorage.removeItem(KEY)
  } else {
    root.dataset.theme = theme
    localStorage.setItem(KEY, theme)
  }
}
