/** A fraction as a CSS length. */
export const percentage = (fraction: number): string => `${(100 * fraction).toFixed(3)}%`

/** How far across its element a pointer is, from 0 to 1. */
export const fractionOf = ({ clientX, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): number => {
  const { left, width } = currentTarget.getBoundingClientRect()
  return Math.max(0, Math.min(1, (clientX - left) / width))
}
