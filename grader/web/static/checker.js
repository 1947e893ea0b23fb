// The grader, in Web Workers. One that is busy cannot be told to stop, so it is ended and a new one takes its place.

const TICK_MS = 250;
const SILENT_PROGRAM_MS = 10_000;
const SILENT_GRADER_MS = 60_000;
const USE_INSTALLED = "If you see no mistake, use the installed `playgrade check`. You lose nothing here.";

class Superseded extends Error {}

class Helper {
  isReady = false;
  #waiting = null;
  #isInProgram = false;
  #silentMs = 0;

  constructor(address, packs) {
    // A data: address gives it an origin of its own, with no way to the page or to what that has stored.
    this.worker = new Worker(address, { type: "module" });
    this.worker.onmessage = ({ data }) => this.#hear(data);
    this.worker.onerror = (event) => this.#hear({ fault: event.message ?? "it did not start" });
    // Ticks are counted, since a clock would go on while the machine sleeps.
    this.timer = setInterval(() => this.#tick(), TICK_MS);
    this.ready = this.ask({ ask: "start" }, packs).then(() => (this.isReady = true));
    this.ready.catch(() => {});
  }

  get isBusy() {
    return this.isReady && this.#waiting !== null;
  }

  ask(question, packs) {
    this.#silentMs = 0;
    this.worker.postMessage({ question, packs });
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  end(error) {
    this.worker.terminate();
    clearInterval(this.timer);
    this.hasEnded = true;
    this.#waiting?.reject(error);
    this.#waiting = null;
  }

  #hear({ answer, fault, isInProgram = false }) {
    this.#silentMs = 0;
    this.#isInProgram = isInProgram;
    if (fault !== undefined) {
      const what = this.isReady ? "This page could not finish the check" : "This browser could not start Python";
      const advice = this.isReady ? USE_INSTALLED : "Try a newer browser, or the installed `playgrade check`.";
      this.end(new Error(`${what} (${fault}). ${advice}`));
    } else if (answer) {
      const { resolve, reject } = this.#waiting;
      this.#waiting = null;
      if (answer.refusal) reject(new Error(answer.refusal));
      else resolve(answer);
    }
  }

  #tick() {
    this.#silentMs += this.isBusy ? TICK_MS : 0;
    if (this.#isInProgram && this.#silentMs > SILENT_PROGRAM_MS) {
      const what = `Your program spent over ${SILENT_PROGRAM_MS / 1000} seconds on a single step, so it was stopped.`;
      this.end(new Error(`${what} Look for a huge number, text or list. ${USE_INSTALLED}`));
    } else if (this.#silentMs > SILENT_GRADER_MS) {
      this.#hear({ fault: "it took too long" });
    }
  }
}

/** One question at a time. */
class Checker {
  #helper = null;
  #latest = null;

  constructor(runtime) {
    this.runtime = runtime;
  }

  async start() {
    const { address, packs } = await this.runtime;
    if (!this.#helper || this.#helper.hasEnded) this.#helper = new Helper(address, packs);
    return this.#helper.ready;
  }

  /** The answer to a question of service.py. An earlier one that is still open fails with Superseded. */
  async ask(question) {
    this.giveUp();
    this.#latest = question;
    await this.start();
    if (this.#latest !== question) throw new Superseded();
    return this.#helper.ask(question);
  }

  giveUp() {
    this.#latest = null;
    if (this.#helper?.isBusy) this.#helper.end(new Superseded());
  }
}

/** What a Checker starts from. The parts are the worker's script and then the packs. */
async function runtimeOf([script, ...packs]) {
  const code = await new Response(new Blob([script]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  // A worker inherits the page's policy, so from here on no program can reach even the page's own server.
  document.head.append(element("meta", { httpEquiv: "Content-Security-Policy", content: "connect-src 'none'" }));
  return { packs, address: `data:text/javascript;base64,${await base64Of(code)}` };
}
