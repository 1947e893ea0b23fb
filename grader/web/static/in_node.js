// What the export asks of the browser's Python: node THIS JOB PLACE PACK...
// "ask" replaces a file's question by its answer. "compile" compiles a folder, and "shrink" does so without docstrings.

const { readFileSync, writeFileSync } = await import("node:fs");
const [job, place, ...packPaths] = process.argv.slice(2);
const packs = packPaths.map((path) => readFileSync(path));

if (job !== "ask") {
  const files = await unpack(packs);
  const python = await Python.start(await WebAssembly.compile(files.get(WASM)), files, []);
  python.fs.mkdir("/sources");
  python.fs.mount(python.fs.filesystems.NODEFS, { root: place }, "/sources");
  python.run(`
from compileall import compile_dir
from py_compile import PycInvalidationMode as Mode
level = ${job === "shrink" ? 2 : 0}
compile_dir("/sources", ddir="/", quiet=2, legacy=True, optimize=level, invalidation_mode=Mode.UNCHECKED_HASH)`);
} else {
  const ask = await startGrader(packs, () => {});
  writeFileSync(place, JSON.stringify(ask(JSON.parse(readFileSync(place, "utf8")))));
}
process.exit(0);
