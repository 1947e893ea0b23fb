// What the browser keeps between visits: the packs, and the student's files.

const SAVED_FORMAT = 1;

/** The content of each [address, size], from the cache or else the network. `progress` gets the share that is there. */
async function download(parts, progress) {
  const total = parts.reduce((sum, [, size]) => sum + size, 0);
  const cache = await openCache();
  let done = 0;
  const one = async ([address, size]) => {
    const isEmbedded = address.startsWith("data:");
    const kept = isEmbedded ? null : await cache?.match(address);
    const response = kept ?? (await fetch(address));
    const chunks = [];
    for (let reader = response.body.getReader(), next; !(next = await reader.read()).done; ) {
      chunks.push(next.value);
      progress((done += next.value.length) / total);
    }
    const content = new Blob(chunks);
    if (!response.ok || content.size !== size) throw new Error(`${address} is missing or incomplete`);
    if (!kept && !isEmbedded) await cache?.put(address, new Response(content)).catch(() => {});
    return content.arrayBuffer();
  };
  const contents = await Promise.all(parts.map(one));
  for (const request of (await cache?.keys()) ?? []) {
    const isOutdated = request.url.endsWith(".bin") && !parts.some(([address]) => request.url.endsWith(address));
    if (isOutdated) await cache.delete(request);
  }
  return contents;
}

async function workOffline(script) {
  try {
    await navigator.serviceWorker.register(script);
  } catch {
    // It needs https. Without it the page still works, as long as there is a network.
  }
}

async function openCache() {
  try {
    return location.protocol.startsWith("http") ? await caches.open(new URL(".", location).href) : null;
  } catch {
    return null; // plain http has none, and nor has a private window in some browsers
  }
}

/** The student's files, each under its own key, so that a second tab changes only those that are changed in it. */
class SavedFiles {
  #known = new Map();

  constructor(assignment) {
    this.place = `${new URL(".", location).pathname} ${assignment}`;
    this.earlierPlace = `earlier ${this.place}`;
  }

  async load() {
    const opening = indexedDB.open("playgrade", SAVED_FORMAT);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    this.database = await SavedFiles.#finished(opening);
    const store = this.database.transaction("files").objectStore("files");
    const allIn = (place) => SavedFiles.#finished(store.getAll(IDBKeyRange.bound([place], [place, []])));
    const [files, earlier] = await Promise.all([this.place, this.earlierPlace].map(allIn));
    this.#known = new Map(files.map((file) => [file.path, file]));
    return { files, earlier };
  }

  /** `rescue(file)` gets each that another tab had saved, and that this takes the place of. */
  save(files, rescue) {
    const [known, now] = [this.#known, new Map(files.map((file) => [file.path, file]))];
    this.#known = now;
    return this.#change((store) => {
      for (const path of new Set([...known.keys(), ...now.keys()])) {
        const [before, file] = [known.get(path), now.get(path)];
        if (file?.content === before?.content && file?.savedAs === before?.savedAs) continue;
        store.get([this.place, path]).onsuccess = ({ target: { result } }) => {
          if (result && result.content !== before?.content && result.content !== file?.content) rescue(result);
        };
        if (file) store.put(file, [this.place, path]);
        else store.delete([this.place, path]);
      }
    });
  }

  saveEarlier(version) {
    return this.#change((store) => store.put(version, [this.earlierPlace, version.id]));
  }

  deleteEarlier(version) {
    return this.#change((store) => store.delete([this.earlierPlace, version.id]));
  }

  async #change(work) {
    const transaction = this.database.transaction("files", "readwrite");
    work(transaction.objectStore("files"));
    transaction.commit();
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  }

  static #finished(request) {
    return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
  }
}
