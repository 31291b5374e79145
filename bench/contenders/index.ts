/** Each is loaded alone, so that no process pays for another's imports. */
export const CONTENDERS = {
  wakeline: () => import("./wakeline.ts").then(({ wakeline }) => wakeline),
  floor: () => import("./floor.ts").then(({ floor }) => floor),
  "log-only": () => import("./log-only.ts").then(({ logOnly }) => logOnly),
  sdk: () => import("./sdk.ts").then(({ sdk }) => sdk),
  pi: () => import("./pi.ts").then(({ pi }) => pi),
  "langgraph-delta": () => import("./langgraph.ts").then(({ delta }) => delta),
  "langgraph-default": () => import("./langgraph.ts").then(({ standard }) => standard),
}

export type Name = keyof typeof CONTENDERS
