// Runs before each test file. The next file may get the same worker, so none leaves its stubs behind.
import { afterAll, vi } from "vitest"

afterAll(() => void vi.unstubAllEnvs().unstubAllGlobals().useRealTimers())
