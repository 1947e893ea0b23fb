// Reading the files and folders that a student chooses or drops. A file is {path, content}, with content in base 64.

const MOST_FILES = 1000;
const MOST_BYTES = 50_000_000;
const TOO_MUCH = `That is more than ${MOST_FILES} files or ${MOST_BYTES / 1e6} MB, the limit here. Give only this assignment's files.`;

async function readFiles(pathsAndFiles) {
  const size = pathsAndFiles.reduce((sum, [, file]) => sum + file.size, 0);
  if (pathsAndFiles.length > MOST_FILES || size > MOST_BYTES) throw new Error(TOO_MUCH);
  const read = async ([path, file]) => {
    try {
      return { path, content: await base64Of(file) };
    } catch {
      throw new Error(`${path} could not be read. Is it still there, and saved?`);
    }
  };
  return Promise.all(pathsAndFiles.map(read));
}

/** The files of a drop, and whether they are a whole piece of work, as a single folder is. */
async function readDrop(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) {
    return { files: await readFiles([...transfer.files].map((file) => [file.name, file])), isWhole: false };
  }
  const isWhole = entries.length === 1;
  const found = [];
  const walk = async (inside, prefix) => {
    for (const entry of inside.filter(({ name }) => !/^(\.|__pycache__$|node_modules$)/.test(name))) {
      if (found.length > MOST_FILES) throw new Error(TOO_MUCH);
      if (entry.isFile) found.push([prefix + entry.name, await new Promise((...ends) => entry.file(...ends))]);
      else await walk(await entriesIn(entry), `${prefix}${entry.name}/`);
    }
  };
  await walk(isWhole ? await entriesIn(entries[0]) : entries, "");
  return { files: await readFiles(found), isWhole };
}

/** What a folder holds, or nothing if it is a virtual environment. */
async function entriesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (let more; (more = await new Promise((...ends) => reader.readEntries(...ends))).length; ) entries.push(...more);
  const isEnvironment = entries.some(({ name }) => name === "pyvenv.cfg");
  return isEnvironment ? entries.filter((entry) => entry.isFile) : entries;
}

function base64OfText(text) {
  return btoa(Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}

function saveToDisk({ content, savedAs }) {
  const blob = new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: savedAs });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
