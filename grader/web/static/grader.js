// The grader in one Python, joined to the processes in another.

/** A function that answers a question of grader/web/service.py. */
async function startGrader(packs, pulse) {
  const files = await unpack(packs);
  const wasm = await WebAssembly.compile(files.get(WASM));
  const libraries = [...files].filter(([path]) => path.startsWith("/lib/"));
  const grader = await Python.start(wasm, files, [SITE_PACKAGES, REQUIRED_PACKAGES]);
  const runner = await Python.start(wasm, libraries, [REQUIRED_PACKAGES, SITE_PACKAGES]);
  const compiled = libraries.map(([path]) => path).filter((path) => path.endsWith(".so"));
  const processes = new Processes(runner, compiled, grader.fs, pulse);

  const reply = new Pipe();
  grader.addDevice("/dev/processes", {
    read: (size) => reply.read(size),
    write(bytes) {
      const end = bytes.indexOf(10);
      const [order, ...details] = JSON.parse(decode(bytes.subarray(0, end)));
      if (order !== "run") return processes[order](...details);
      const [ran, output] = processes.run(...details, bytes.subarray(end + 1));
      reply.write(encode(`${JSON.stringify(ran)}\n`));
      reply.write(output);
    },
  });
  return (question) => grader.ask("grader.web.service", "answer", question);
}
