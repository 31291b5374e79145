// Builds dist/: the library, the command line, the viewer, the licence notices and, with --types, the declarations.
import { execFileSync } from "node:child_process"
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { build } from "esbuild"
import { noticesFor } from "./notices.mjs"

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"))
const manifest = readJson("package.json")
const { paths } = readJson("tsconfig.json").compilerOptions

const common = { bundle: true, splitting: true, format: "esm", platform: "node", target: "node20", logLevel: "warning" }

// Bundled CommonJS packages require Node's modules. A host's CommonJS bundle has no `import.meta.url`.
const banner = {
  js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url ?? process.execPath);',
}

// Effect warns at each operation that another version of it made. So the bundled copy takes the version of the
// installed one, which a host shares, and warns only where the package manager has installed two.
const installedEffectVersion = {
  name: "installed-effect-version",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/version\.js$/ }, ({ importer }) =>
      /node_modules.effect.dist/.test(importer) ? { path: "effect/ModuleVersion", external: true } : undefined,
    ),
}

// One build for all exports, so that they share one copy of each class. It carries all of `devDependencies` that it
// uses, and Effect too, which takes several times as long to load file by file.
const library = {
  ...common,
  entryPoints: Object.keys(manifest.exports).map((subpath) => ({
    in: paths[`wakeline${subpath.slice(1)}`][0],
    out: subpath.slice(2) || "index",
  })),
  external: Object.keys(manifest.dependencies).filter((name) => name !== "effect"),
  mainFields: ["module", "main"],
  plugins: [installedEffectVersion],
  banner,
  outdir: "dist/lib",
}

// The command line carries its dependencies, because loading them file by file takes seconds.
const commandLine = {
  ...common,
  entryPoints: ["packages/cli/src/main.ts"],
  external: ["better-sqlite3", "@vscode/ripgrep"],
  // Without `keepNames`, which adds a tenth to the start-up time. So no code here may rely on a function's name.
  minify: true,
  banner,
  outdir: "dist/cli",
}

// The thread that `run_code` starts, with QuickJS inside it. Both builds above look for it here.
const codeWorker = {
  ...common,
  entryPoints: ["packages/tools/src/code/code-worker.ts"],
  splitting: false,
  outfile: "dist/code-worker.js",
}

// The server reads these files from beside its own folder.
const viewer = {
  entryPoints: {
    page: "packages/server/viewer/index.html",
    icon: "packages/server/viewer/icon.svg",
    main: "packages/server/viewer/main.tsx",
    style: "packages/server/viewer/style.css",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  assetNames: "[name]",
  bundle: true,
  format: "esm",
  minify: true,
  logLevel: "warning",
  outdir: "dist/viewer",
}

for (const { outdir } of [library, commandLine, viewer]) rmSync(outdir, { recursive: true, force: true })
const builds = [library, commandLine, codeWorker, viewer].map((options) => build({ ...options, metafile: true }))
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor((await Promise.all(builds)).map(({ metafile }) => metafile)))
chmodSync(manifest.bin.wakeline, 0o755)

if (process.argv.includes("--types")) {
  rmSync("dist/types", { recursive: true, force: true })
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], { stdio: "inherit" })
}
