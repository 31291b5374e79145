/**
 * An extension that prints a line for each commit, and kills the process after the given one. The events of one commit
 * reach listeners in one go, before anything acts on them.
 */
export const countCommits = (killAfter) => {
  let commits = 0
  let counted = false
  return (ctx) =>
    ctx.on((event) => {
      if (event.seq === undefined || counted) return
      counted = true
      queueMicrotask(() => {
        counted = false
      })
      if (++commits === killAfter) process.kill(process.pid, "SIGKILL")
      console.log("committed")
    })
}
