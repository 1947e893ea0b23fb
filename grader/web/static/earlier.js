// The versions of files that were removed or replaced, here or in another tab, so that no work is lost.

const MOST_EARLIER = 100;

class EarlierVersions {
  #all = []; // the newest first, each { id, at, files }

  /** `restore(files)` puts files back among the student's. */
  constructor(saved, restore) {
    Object.assign(this, { saved, restore });
    byId("forget").onclick = () => {
      if (confirm("Delete all earlier versions? They cannot be brought back.")) this.#forget(this.#all);
    };
  }

  load(versions) {
    this.#all = versions.sort((one, other) => other.at - one.at);
    this.#show();
  }

  add(files) {
    const version = { id: `${Date.now()} ${Math.random()}`, at: Date.now(), files };
    this.#all.unshift(version);
    this.saved.saveEarlier(version).catch(warnOfUnsaved);
    this.#forget(this.#all.slice(MOST_EARLIER));
  }

  /** Unfold the list, and give the newest one's button. */
  open() {
    byId("earlier").open = true;
    return byId("earlier").querySelector("button");
  }

  #forget(versions) {
    this.#all = this.#all.filter((version) => !versions.includes(version));
    for (const version of versions) this.saved.deleteEarlier(version).catch(warnOfUnsaved);
    this.#show();
  }

  #show() {
    byId("earlier").hidden = !this.#all.length;
    byId("earlier-count").textContent = this.#all.length;
    byId("earlier-list").replaceChildren(...this.#all.map((version) => this.#rowOf(version)));
  }

  #rowOf({ at, files }) {
    const names = files.map(({ path }) => path).join(", ");
    const when = new Date(at).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    const onclick = () => this.restore(files);
    const button = element("button", { type: "button", ariaLabel: `Bring back ${names} of ${when}`, onclick }, "Bring back");
    return element("li", {}, element("bdi", {}, names), element("span", { className: "faint" }, when), button);
  }
}

const warnOfUnsaved = () => (byId("unsaved").hidden = false);
