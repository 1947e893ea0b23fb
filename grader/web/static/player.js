// The dialog in which a student plays a failing game by hand.

/** `ask(lines)` gives the whole game so far, for these typed lines. */
function openPlayer(ask, onClose) {
  const log = byId("player-log");
  const line = byId("player-line");
  let lines = [];
  let turns = Promise.resolve(); // a line that is typed early waits for the one before

  const play = (change) => {
    turns = turns.then(async () => {
      lines = change(lines);
      const { pieces, isWaiting } = await ask(lines).catch((error) => ({ pieces: [["b", error.message]] }));
      // Only what is new is added, so that a screen reader says only that.
      const isSame = [...log.children].every((shown, number) => shown.textContent === pieces[number]?.[1]);
      if (!isSame) log.replaceChildren();
      log.append(...pieces.slice(log.children.length).map(([tag, text]) => element(tag, {}, text)));
      log.scrollTop = log.scrollHeight;
      for (const id of ["player-line", "player-send", "player-end"]) byId(id).disabled = !isWaiting;
      (isWaiting ? line : byId("player-again")).focus();
    });
  };

  byId("player-form").onsubmit = (event) => {
    event.preventDefault();
    const typed = line.value.toWellFormed();
    line.value = "";
    play((before) => [...before, typed]);
  };
  byId("player-end").onclick = () => play((before) => [...before, null]);
  byId("player-again").onclick = () => play(() => []);
  byId("player-close").onclick = () => byId("player").close();
  byId("player").onclose = onClose;
  log.replaceChildren(element("span", {}, "Starting…"));
  byId("player").showModal();
  play(() => []);
}
