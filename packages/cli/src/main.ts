#!/usr/bin/env node
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { dispatch } from "./dispatch.ts"
import { runProcess } from "./process/lifecycle.ts"

runProcess(Effect.provide(dispatch(process.argv.slice(2)), NodeFileSystem.layer))
