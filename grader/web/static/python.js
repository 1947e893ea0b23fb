// Pyodide's build of Python, started without its bridge to JavaScript: it starts sooner, and has no `import js`.
// These are private parts of Pyodide, which is why its version is pinned.

const STANDARD = "/lib/python3.14";
const SITE_PACKAGES = `${STANDARD}/site-packages`;
const REQUIRED_PACKAGES = `${STANDARD}/required/site-packages`;
const WASM = "/python.wasm";
const ERRNO = { EFBIG: 22, ENOSYS: 52, EPERM: 63 };
const encode = (text) => new TextEncoder().encode(text);
const decode = (bytes) => new TextDecoder().decode(bytes);

class Exit {
  constructor(code) {
    this.code = code;
  }
}

/** The files of these packs by path. The format is that of packs.py. */
async function unpack(packs) {
  const files = new Map();
  for (const pack of packs) {
    const plain = new Blob([pack]).stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(plain).arrayBuffer());
    let at = bytes.indexOf(10) + 1;
    for (const [path, size] of JSON.parse(decode(bytes.subarray(0, at)))) {
      files.set(path, bytes.subarray(at, (at += size)));
    }
  }
  return files;
}

class Python {
  /** A new interpreter with these files, and with `path` after the standard library. */
  static async start(wasm, files, path) {
    const python = new Python();
    await _createPyodideModule({
      API: { config: { env: {}, args: [] }, runtimeEnv: {} },
      thisProgram: "python",
      arguments: ["-S"],
      preRun: [(module) => python.#furnish(module, files)],
      instantiateWasm(imports, done) {
        python.#cutOff(imports);
        WebAssembly.instantiate(wasm, imports).then((instance) => done(instance, wasm));
        return {};
      },
    });
    python.run(`import sys; sys.path += ${JSON.stringify(path)}; del sys`);
    return python;
  }

  mostBytes = Infinity;

  get fs() {
    return this.module.FS;
  }

  run(code) {
    if (this.#withText(code, this.module._PyRun_SimpleString)) throw new Error("Python could not start.");
  }

  /** The address of what a function returns for one text. */
  call(moduleName, functionName, text) {
    const { module } = this;
    const owner = this.#withText(moduleName, module._PyImport_ImportModule);
    const callable = owner && this.#withText(functionName, (name) => module._PyObject_GetAttrString(owner, name));
    const argument = callable && this.#withText(text, module._PyUnicode_FromString);
    const result = argument && module._PyObject_CallOneArg(callable, argument);
    module._Py_DecRef(argument);
    if (result) return result;
    const error = module._PyErr_GetRaisedException();
    module._PyErr_DisplayException(error);
    throw new Error(module.UTF8ToString(module._PyUnicode_AsUTF8(module._PyObject_Repr(error))));
  }

  /** What a function returns as JSON, given its argument as JSON. */
  ask(moduleName, functionName, question) {
    const answer = this.call(moduleName, functionName, JSON.stringify(question));
    const text = this.module.UTF8ToString(this.module._PyUnicode_AsUTF8(answer));
    this.module._Py_DecRef(answer);
    return JSON.parse(text);
  }

  /** Make a device. `write` gets the bytes written, and `read(size)` gives at most that many. */
  addDevice(path, { read, write }) {
    const number = this.fs.makedev(this.fs.createDevice.major++, 0);
    this.fs.registerDevice(number, {
      read(stream, memory, offset, size) {
        const bytes = read(size);
        memory.set(bytes, offset);
        return bytes.length;
      },
      write(stream, memory, offset, size) {
        write(new Uint8Array(memory.buffer, offset, size).slice());
        return size;
      },
    });
    this.fs.mkdev(path, number);
  }

  #withText(text, use) {
    const address = this.module.stringToNewUTF8(text);
    const result = use(address);
    this.module._free(address);
    return result;
  }

  #furnish(module, files) {
    const { FS, ENV } = (this.module = module);
    const folders = new Set();
    for (const [path, content] of files) {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      if (!folders.has(folder)) FS.mkdirTree(folder);
      folders.add(folder);
      FS.writeFile(path, content, { canOwn: true });
    }
    FS.mkdirTree(`${STANDARD}/lib-dynload`);
    Object.assign(ENV, { PYTHONPATH: STANDARD, PYTHONHASHSEED: "0", PYTHONUTF8: "1", MPLBACKEND: "Agg" });
  }

  /** Replace what would reach beyond this interpreter, or differ from one student's machine to the next. */
  #cutOff({ env, wasi_snapshot_preview1: wasi }) {
    const { emscripten_resize_heap: grow, _gmtime_js: inUtc } = env;
    const exit = (code) => {
      throw new Exit(code & 0xff);
    };
    const replacements = {
      Jsv_GetError_import: () => null,
      JsvError_Check: () => false,
      exit,
      emscripten_resize_heap: (size) => size >>> 0 <= this.mostBytes && grow(size),
      __syscall_socket: () => -ERRNO.EPERM,
      _emscripten_system: () => -ERRNO.ENOSYS,
      _mktime_js: env._timegm_js,
      _localtime_js: (time, fields) => {
        const failure = inUtc(time, fields);
        this.module.HEAP32.fill(0, (fields >> 2) + 8, (fields >> 2) + 10); // tm_isdst and tm_gmtoff
        return failure;
      },
      _tzset_js: (offset, hasSummer, ...names) => {
        this.module.HEAP32[offset >> 2] = this.module.HEAP32[hasSummer >> 2] = 0;
        for (const name of names) this.module.HEAPU8.set(encode("UTC\0"), name);
      },
    };
    for (const [name, replacement] of Object.entries(replacements)) {
      env[name] = Object.assign(replacement, { sig: env[name]?.sig });
    }
    wasi.proc_exit = Object.assign(exit, { sig: "vi" });
  }
}

/** Bytes that wait to be read. */
class Pipe {
  #chunks = [];
  size = 0;

  write(bytes) {
    if (bytes.length) this.#chunks.push(bytes);
    this.size += bytes.length;
  }

  read(most = this.size) {
    const bytes = new Uint8Array(Math.min(most, this.size));
    let at = 0;
    let used = 0;
    while (at < bytes.length) {
      const chunk = this.#chunks[used];
      const part = chunk.subarray(0, bytes.length - at);
      bytes.set(part, at);
      at += part.length;
      if (part.length < chunk.length) this.#chunks[used] = chunk.subarray(part.length);
      else used += 1;
    }
    this.#chunks.splice(0, used);
    this.size -= bytes.length;
    return bytes;
  }
}
