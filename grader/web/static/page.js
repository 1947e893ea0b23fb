// The page: the list of files, the editor and the result. A file is as `work.Listed` gives it.

const settings = JSON.parse(byId("self-check").textContent);
const saved = new SavedFiles(settings.id);
const earlier = new EarlierVersions(saved, (some) => add(Promise.resolve({ files: bare(some) })));
const documents = new Map(); // the editor's text and history, by path
let files = [];
let openPath = null;
let changes = Promise.resolve(); // to the files, one after another

const bare = (some) => some.map(({ path, content }) => ({ path, content }));
const say = (text) => (byId("status").textContent = text);

const editor = CodeMirror(byId("editor"), {
  theme: "page",
  lineNumbers: true,
  indentUnit: 4,
  extraKeys: {
    Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
    "Shift-Tab": "indentLess",
    Esc: () => byId("check").focus(),
    "Ctrl-Enter": () => check(),
    "Cmd-Enter": () => check(),
  },
});
editor.getInputField().setAttribute("aria-describedby", "editor-keys");

// Somebody who tabs through the page means to pass the editor, and not to indent.
let isPassing = false;
addEventListener("keydown", (event) => (isPassing ||= event.key === "Tab" && !editor.hasFocus()), { capture: true });
addEventListener("pointerdown", () => (isPassing = false), { capture: true });
editor.on("keydown", (_, event) => {
  isPassing &&= event.key === "Tab" || event.key === "Shift";
  event.codemirrorIgnore = isPassing;
});

async function load() {
  if (settings.offline) workOffline(settings.offline);
  const parts = await download(settings.parts, (share) => (byId("progress").value = share)).catch((error) => {
    throw new Error(`Python could not be loaded (${error.message}). Check your connection, and reload the page.`);
  });
  byId("progress").removeAttribute("value");
  byId("progress-label").textContent = "Starting Python";
  return runtimeOf(parts);
}

const runtime = load();
const checker = new Checker(runtime);
const searcher = new Checker(runtime); // a search for a fix is long, and must not hold up the next check
const ask = (question) => checker.ask(question);

function complain(error) {
  if (error instanceof Superseded) return;
  say("");
  const pieces = error.message.split("`").map((piece, number) => (number % 2 ? element("code", {}, piece) : piece));
  Object.assign(byId("problem"), { hidden: false }).replaceChildren(...pieces);
}

function keep(newFiles) {
  files = newFiles;
  byId("result").classList.add("outdated");
  saved.save(files, rescue).catch(warnOfUnsaved);
}

function rescue(file) {
  earlier.add([file]);
  earlier.open();
  say(`Another tab had changed ${file.path}. Its version is under "Earlier versions".`);
}

/** Put other files in place, and keep those that this would lose. */
function replaceFiles(newFiles) {
  const gone = files.filter((old) => !newFiles.some((file) => file.path === old.path && file.content === old.content));
  for (const { path } of gone) documents.delete(path);
  if (gone.length) earlier.add(gone);
  keep(newFiles);
  showFiles();
}

function showFiles() {
  const editable = files.filter((file) => file.text !== null);
  const open = editable.find((file) => file.path === openPath) ?? editable[0];
  openPath = open?.path;
  byId("files").replaceChildren(...files.map(rowOf));
  byId("check").hidden = !files.length;
  if (byId("starter")) byId("starter").hidden = files.length > 0;
  byId("editing").hidden = !open;
  if (!open) return;
  if (!documents.has(openPath)) documents.set(openPath, CodeMirror.Doc(open.text, "python"));
  if (editor.getDoc() !== documents.get(openPath)) editor.swapDoc(documents.get(openPath));
  editor.setOption("screenReaderLabel", `The code of ${openPath}`);
  editor.refresh();
}

function rowOf({ path, text, savedAs }) {
  const button = (word, onclick, label = `${word} ${path}`) => element("button", { type: "button", ariaLabel: label, onclick }, word);
  const isRenamed = path.split("/").pop() !== savedAs;
  const download = () => saveToDisk(files.find((file) => file.path === path));
  const remove = (event) => {
    if (event.detail > 1) return; // the second half of a double click lands on the next file
    replaceFiles(files.filter((file) => file.path !== path));
    earlier.open().focus();
    check();
  };
  const rename = () => {
    const name = prompt(`A new name for ${path}. The handout wants ${settings.wanted.join(", ")}.`, savedAs)?.trim();
    const { content } = files.find((file) => file.path === path);
    if (name) add(Promise.resolve({ files: [{ path: name, content }], inPlaceOf: path }));
  };
  return element(
    "li",
    { ariaCurrent: path === openPath ? "true" : null },
    element("bdi", {}, path),
    text === null ? "" : button("Edit", () => edit(path)),
    button(isRenamed ? `Download as ${savedAs}` : "Download", download, `Download ${isRenamed ? "as " : ""}${savedAs}`),
    text === null || settings.wanted.includes(savedAs) ? "" : button("Rename", rename),
    button("Remove", remove),
  );
}

function edit(path, line) {
  openPath = path;
  showFiles();
  byId("editor").scrollIntoView({ block: "nearest" });
  editor.focus();
  isPassing = false;
  if (line) editor.setSelection({ line: line - 1, ch: 0 }, { line: line - 1 });
  editor.scrollIntoView(null, 60);
}

/** Add what `reading` gives, and check. */
function add(reading) {
  reading.catch(() => {}); // it is reported in its turn
  changes = changes.then(async () => {
    const chosen = await reading;
    if (!chosen.files.length) throw new Error("There are no files in that.");
    say("Reading your files…");
    searcher.giveUp();
    byId("result").querySelector("[data-score]")?.removeAttribute("data-score");
    let answer;
    for (let before; before !== files; ) {
      before = files; // the student may type while Python starts
      const staying = before.filter(({ path }) => !chosen.isWhole && path !== chosen.inPlaceOf);
      answer = await ask({ ask: "add", files: bare(staying), new: chosen.files });
    }
    replaceFiles(answer.files);
    check();
  }).catch(complain);
}

async function check() {
  await changes;
  searcher.giveUp();
  const checked = files;
  byId("problem").hidden = true;
  byId("result").querySelector("[data-score]")?.removeAttribute("data-score");
  byId("result").classList.add("outdated");
  for (const button of byId("result").querySelectorAll("button")) button.disabled = true;
  byId("result").hidden ||= !checked.length;
  if (!checked.length) {
    checker.giveUp();
    return say("");
  }
  say("Checking…");
  try {
    const result = await ask({ ask: "check", files: bare(checked) });
    const open = result.pending ? `, with ${result.pending} not yet judged` : "";
    const summary = `${result.score} of ${result.most} points${open}.`;
    showResult(result, checked);
    say(result.failed ? `${summary} Looking for the lines to change…` : summary);
    if (result.failed) say(`${summary} ${await findFixes(checked)}`);
  } catch (error) {
    if (!(error instanceof Superseded)) byId("result").hidden = true;
    complain(error);
  }
}

/** Add the nudges to the result, and give a sentence on them. */
async function findFixes(checked) {
  try {
    const result = await searcher.ask({ ask: "check", files: bare(checked), fixes: true });
    if (result.hasFixes) showResult(result, checked);
    return result.hasFixes ? "The result says where to look." : "No small change was found, so go by the messages.";
  } catch (error) {
    if (error instanceof Superseded) throw error;
    return ""; // a fix is an extra
  }
}

function showResult(result, checked) {
  const report = new DOMParser().parseFromString(result.page, "text/html");
  const heading = element("h2", {}, "Your result");
  report.querySelector("h1").replaceWith(heading);
  report.querySelector(".score").dataset.score = result.score;
  for (const card of report.querySelectorAll(".check")) {
    const id = card.querySelector(".id")?.textContent;
    const game = (lines) => ask({ ask: "play", files: bare(checked), check: id, lines });
    const play = () => (checked === files ? openPlayer(game, () => focusOn(button)) : check()); // or old code would run
    const button = element("button", { type: "button", ariaLabel: `Play it yourself: ${id}`, onclick: play }, "Play it yourself");
    if (result.playable.includes(id)) card.append(element("p", {}, button));
  }
  if (byId("result").hidden && byId("handout")) byId("handout").open = false;
  const focused = byId("result").contains(document.activeElement) && document.activeElement;
  byId("result").replaceChildren(...report.querySelector("header").children, ...report.querySelector("main").children);
  byId("result").hidden = false;
  byId("result").classList.toggle("outdated", checked !== files);
  if (focused) focusOn(focused);
}

/** Give the focus to a control of the result, or to the one that has taken its place. */
function focusOn(old) {
  const isSame = (each) => each.ariaLabel === old.ariaLabel && each.textContent === old.textContent;
  [...byId("result").querySelectorAll(old.tagName)].find(isSame)?.focus({ preventScroll: true });
}

// A link to a line of the listing opens that line in the editor.
byId("result").onclick = (event) => {
  const line = byId(event.target.closest("a[href^='#']")?.hash.slice(1));
  const path = line?.closest(".listing").querySelector("figcaption").textContent.trim();
  const file = files.find((each) => each.text !== null && `/${each.path}`.endsWith(`/${path}`));
  if (!file) return;
  event.preventDefault();
  edit(file.path, Number(line.dataset.line));
};

editor.on("changes", () => {
  const text = editor.getValue();
  keep(files.map((file) => (file.path === openPath ? { ...file, text, content: base64OfText(text) } : file)));
});

byId("check").onclick = check;
byId("starter")?.addEventListener("click", () => add(Promise.resolve({ files: settings.starter })));
byId("choose").onchange = ({ target }) => {
  const reading = readFiles([...target.files].map((file) => [file.name, file]));
  if (target.files.length) add(reading.then((chosen) => ({ files: chosen })));
  target.value = ""; // or choosing the same file again would do nothing
};

for (const kind of ["dragover", "dragleave", "drop"]) {
  const onFiles = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // the editor would paste them
    document.body.classList.toggle("dragging", kind === "dragover");
    if (kind === "drop") add(readDrop(event.dataTransfer));
  };
  addEventListener(kind, onFiles, { capture: true });
}

checker.start().catch(complain).finally(() => (byId("loading").hidden = true));
changes = saved.load().then(
  (found) => {
    files = found.files;
    earlier.load(found.earlier);
    showFiles();
    check();
  },
  warnOfUnsaved,
);
