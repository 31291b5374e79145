/**
 * How active a task is, from least to most:
 * - `idle`: nothing is under way.
 * - `waiting`: something is, and only a person's answer or another input will move it.
 * - `paused`: it could go on, and will at the next open if not before.
 * - `busy`: it is going on.
 */
export type Activity = "idle" | "waiting" | "paused" | "busy"

const RANK: Readonly<Record<Activity, number>> = { idle: 0, waiting: 1, paused: 2, busy: 3 }

/** The more active of the two. */
export const mostOf = (one: Activity, other: Activity): Activity => (RANK[one] < RANK[other] ? other : one)

/** Whether opening the session again would set something going. */
export const marksDue = (activity: Activity): boolean => RANK[activity] >= RANK.paused

/** A task that waits for another has that one's activity. If that is idle, the wait is about to end, so it is busy. */
export const waiterActivity = (activity: Activity): Activity => (activity === "idle" ? "busy" : activity)
