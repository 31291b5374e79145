#!/usr/bin/env node
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as NodeTerminal from "@effect/platform-node/NodeTerminal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { dispatch } from "./dispatch.ts"
import { runProcess } from "./process/lifecycle.ts"

// NodeContext would bring workers and the cluster into every start.
const platform = Layer.mergeAll(NodeFileSystem.layer, NodePath.layer, NodeTerminal.layer)

runProcess(Effect.provide(dispatch(process.argv.slice(2)), platform))
