#!/usr/bin/env node
process.stderr.write("wakeline: the commands are not built yet.\n")
process.exitCode = 2
