// Processes for students' programs, all in one Python that holds no rubric. A process is a copy of that Python's
// memory, so starting one costs a few milliseconds. grader/run/backends/browser.py gives the orders.

const ENTRY = "grader.run.worker.browser";
const SIGVTALRM = 26;
const SIGPROF = 27;
const SLOWNESS = 4; // a program gets this many times its usual time, for WebAssembly on a modest machine
const LONGEST_GAP_MS = 2000; // between two looks at the clock: more is a tab that slept
const PULSE_MS = 500;
const MOST_OUTPUT_BYTES = 32_000_000;
const ITEMS_BETWEEN_SIGNALS = 4096;
const NEXT_ITEM_SLOT = 112; // tp_iternext, in a PyTypeObject of 32 bits

/** A process's CPU time and its two timers. Python reads `this[0]` to ask for a signal. */
class Clock {
  seconds = 0;
  #stopAt = Infinity;
  #killAt = Infinity;
  #lookedAt = 0;
  #pulseAt = 0;

  constructor(pulse) {
    this.pulse = pulse;
  }

  resume() {
    this.#lookedAt = this.#pulseAt = performance.now();
  }

  look() {
    const now = performance.now();
    this.seconds += Math.min(now - this.#lookedAt, LONGEST_GAP_MS) / 1000 / SLOWNESS;
    this.#lookedAt = now;
    if (now - this.#pulseAt > PULSE_MS) {
      this.#pulseAt = now;
      this.pulse(true);
    }
    return this.seconds;
  }

  setTimers(stopAfter, killAfter) {
    this.#stopAt = this.look() + stopAfter;
    this.#killAt = this.seconds + killAfter;
  }

  get 0() {
    if (this.look() >= this.#stopAt) {
      this.#stopAt = Infinity;
      return SIGPROF;
    }
    if (this.seconds < this.#killAt) return 0;
    this.#killAt = Infinity;
    return SIGVTALRM;
  }

  set 0(cleared) {}
}

class Processes {
  #images = new Map(); // by the libraries that are loaded in them
  #processes = new Map(); // by folder
  #current = null; // the one whose memory is in place
  #input = new Pipe();
  #output = new Pipe();

  /** `pulse(isInProgram)` is called as a program starts and stops, and now and then while it heeds signals. */
  constructor(python, libraries, graderFs, pulse) {
    Object.assign(this, { python, module: python.module, fs: python.fs, graderFs, pulse });
    // Loading one changes more than the memory, so it cannot wait for a program's import.
    for (const path of libraries) this.module._dlopen(this.module.stringToNewUTF8(path), 2);
    this.#addDevices();
    this.#confine();
    this.#heedSignalsIn(python.ask(ENTRY, "endless_iterators", null));
    this.stackPointer = this.module.stackSave();
    this.bare = this.#copyMemory();
  }

  prepare(preloaded) {
    this.#switchTo(this.#newProcess({ memory: this.bare }));
    const answer = this.python.call(ENTRY, "prepare", JSON.stringify(preloaded));
    this.#images.set(String(preloaded), { answer, memory: this.#copyMemory() });
    this.#drop(this.#current);
  }

  start(folder, preloaded, memoryMb, mostFileBytes) {
    const image = this.#images.get(String(preloaded));
    const mostBytes = this.module._emscripten_stack_get_base() + image.memory[1].length + memoryMb * 2 ** 20;
    this.#processes.set(folder, this.#newProcess({ ...image, mostBytes, mostFileBytes }));
  }

  /** Have it answer this input. The result is how that went, and its output. */
  run(folder, input) {
    const process = this.#processes.get(folder);
    this.#switchTo(process);
    this.#asOwner(() => {
      copyFolder(this.graderFs, this.fs, folder);
      this.fs.chmod(`${folder}/..`, 0o555);
    });
    this.fs.chdir(folder);
    this.#input.write(input);
    this.pulse(true);
    process.clock.resume();
    const ending = this.#answerAll(process);
    const ran = { cpu_seconds: process.clock.look(), ...ending };
    this.pulse(false);
    this.#input.read();
    this.fs.chdir("/");
    this.#asOwner(() => {
      copyFolder(this.fs, this.graderFs, folder);
      removeAll(this.fs, folder);
    });
    if (ending) this.#drop(process);
    return [ran, this.#output.read()];
  }

  end(folder) {
    this.#drop(this.#processes.get(folder));
    this.#processes.delete(folder);
  }

  #answerAll(process) {
    try {
      while (this.#input.size) {
        if (this.module._PyObject_CallNoArgs(process.answer)) continue;
        this.module._PyErr_Clear();
        this.module._Py_FinalizeEx();
        return { exit_code: 0 };
      }
      return null;
    } catch (error) {
      return error instanceof Exit ? { exit_code: error.code } : { exit_code: 1, fault: String(error?.message) };
    } finally {
      this.module.stackRestore(this.stackPointer);
    }
  }

  #newProcess(parts) {
    return { mostBytes: Infinity, mostFileBytes: Infinity, ...parts, clock: new Clock(this.pulse), streams: null };
  }

  #drop(process) {
    if (process === this.#current) this.#current = null;
  }

  #switchTo(process) {
    if (process === this.#current) return;
    const { module, fs } = this;
    if (this.#current) this.#current.memory = this.#copyMemory();
    module.HEAPU8.set(process.memory[0]);
    module.HEAPU8.set(process.memory[1], module._emscripten_stack_get_base());
    module.HEAPU8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    module.Py_EmscriptenSignalBuffer = process.clock;
    this.python.mostBytes = process.mostBytes;
    this.#current = process;
    const isNew = !process.streams;
    fs.streams = process.streams ??= [];
    if (isNew) for (const name of ["null", "null", "null", "in", "out", "timers"]) fs.open(`/dev/${name}`, "r+");
  }

  /** What lies below and above the stack, which is empty between two messages. */
  #copyMemory() {
    const { HEAPU8: memory, _emscripten_stack_get_end: low, _emscripten_stack_get_base: high, _sbrk } = this.module;
    return [memory.slice(0, low()), memory.slice(high(), _sbrk(0))];
  }

  #addDevices() {
    const nothing = { read: () => new Uint8Array(), write() {} };
    this.python.addDevice("/dev/in", { ...nothing, read: (size) => this.#input.read(size) });
    this.python.addDevice("/dev/out", {
      ...nothing,
      write: (bytes) => {
        if (this.#output.size > MOST_OUTPUT_BYTES) throw new Exit(1);
        this.#output.write(bytes);
      },
    });
    this.python.addDevice("/dev/timers", {
      read: () => new Uint8Array(Float64Array.of(this.module._sbrk(0) / 2 ** 20).buffer),
      write: (bytes) => this.#current.clock.setTimers(...new Float64Array(bytes.buffer)),
    });
  }

  /** As on Linux, a program may write only in its folder, and only files of a limited size. */
  #confine() {
    const { fs } = this;
    const lock = (node) => {
      if (!fs.isChrdev(node.mode)) node.mode &= ~0o222;
      if (fs.isDir(node.mode)) Object.values(node.contents).forEach(lock);
    };
    lock(fs.root);
    const memoryFs = fs.filesystems.MEMFS;
    for (const name of ["expandFileStorage", "resizeFileStorage"]) {
      const resize = memoryFs[name];
      memoryFs[name] = (node, size) => {
        if (!fs.ignorePermissions && size > this.#current.mostFileBytes) throw new fs.ErrnoError(ERRNO.EFBIG);
        return resize(node, size);
      };
    }
    fs.symlink = () => {
      throw new fs.ErrnoError(ERRNO.EPERM);
    };
  }

  #asOwner(work) {
    this.fs.ignorePermissions = this.graderFs.ignorePermissions = true;
    work();
    this.fs.ignorePermissions = this.graderFs.ignorePermissions = false;
  }

  /** Python looks for no signal during `sum(range(10**12))`, and nothing here can stop it from outside. */
  #heedSignalsIn(types) {
    const { module } = this;
    let items = 0;
    for (const type of types) {
      const slot = (type + NEXT_ITEM_SLOT) >> 2;
      const next = module.wasmTable.get(module.HEAPU32[slot]);
      const heeding = (iterator) => (++items % ITEMS_BETWEEN_SIGNALS || !module._PyErr_CheckSignals() ? next(iterator) : 0);
      module.HEAPU32[slot] = module.addFunction(heeding, "ii");
    }
  }
}

const entriesOf = (fs, folder) => fs.readdir(folder).filter((name) => name !== "." && name !== "..");

/** Make the folder in `to` equal to that in `from`, with its files' times, by which the grader tells what was written. */
function copyFolder(from, to, folder) {
  if (to.analyzePath(folder).exists) removeAll(to, folder);
  to.mkdirTree(folder);
  for (const path of entriesOf(from, folder).map((name) => `${folder}/${name}`)) {
    const { mode, mtime } = from.lstat(path);
    if (from.isDir(mode)) copyFolder(from, to, path);
    else if (from.isFile(mode)) {
      to.writeFile(path, from.readFile(path), { canOwn: true });
      to.utime(path, +mtime, +mtime);
    }
  }
}

function removeAll(fs, path) {
  if (!fs.isDir(fs.lstat(path).mode)) return fs.unlink(path);
  for (const name of entriesOf(fs, path)) removeAll(fs, `${path}/${name}`);
  fs.rmdir(path);
}
