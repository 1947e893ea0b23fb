// The desk's keys and forms. A control names its key in data-key, and pressing that key works the control.
"use strict";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const points = one("#points");
const comment = one("#comment");
const help = one("#help");
let sending = false;

function show(element, text) {
  element.textContent = text;
  element.hidden = !text;
}

// Forms are sent from here, so that a refusal leaves what was typed on the page.
async function send(event) {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  if (event.submitter?.dataset.points) points.value = Number(event.submitter.dataset.points);
  const body = new URLSearchParams(new FormData(form));
  body.set("action", event.submitter?.value || "save");
  let answer;
  try {
    const response = await fetch(form.getAttribute("action") || location.href, { method: "POST", body });
    answer = await response.json();
  } catch {
    answer = { error: "Not confirmed: the desk does not answer. Is `playgrade review` still running?" };
  }
  if (answer.error) {
    sending = false;
    show(form.querySelector("#form-error") || one("#trouble"), answer.error);
  } else if (answer.next) {
    location.assign(answer.next);
  } else {
    location.reload();
  }
}

function movePick(step) {
  const picks = all("a.pick");
  const index = picks.indexOf(document.activeElement) + step;
  picks[Math.max(0, Math.min(picks.length - 1, index))]?.focus();
}

function work(control) {
  if (!control.matches("textarea, [type=search]")) return control.click();
  control.focus();
  control.setSelectionRange(control.value.length, control.value.length);
}

// Earlier comments: typing narrows the list, and the arrows take one along with its points.
let pointsAreBorrowed = false;
let ownComment = comment?.value;

// With no item, it gives back what was typed.
function takeComment(item) {
  all("#earlier li").forEach((other) => other.classList.toggle("taken", other === item));
  comment.value = item?.dataset.comment ?? ownComment;
  if (!points.value || pointsAreBorrowed) {
    points.value = item?.dataset.points ?? "";
    pointsAreBorrowed = true;
  }
  item?.scrollIntoView({ block: "nearest" });
  comment.focus();
}

function fitsOwnComment(item) {
  const words = ownComment.toLowerCase().split(/\s+/);
  return words.every((word) => item.dataset.comment.toLowerCase().includes(word));
}

// The arrows move the caret wherever it can move, and so never replace a comment that is being edited.
function stepThroughComments(step) {
  const items = all("#earlier li").filter(fitsOwnComment);
  const index = items.indexOf(one("#earlier .taken"));
  const isEditing = comment.selectionStart < comment.value.length || (index < 0 && comment.value.includes("\n"));
  if (isEditing || index + step < -1 || index + step >= items.length) return false;
  takeComment(items[index + step]);
  return true;
}

function narrowComments() {
  ownComment = comment.value;
  for (const item of all("#earlier li")) {
    item.classList.remove("taken");
    item.hidden = !fitsOwnComment(item);
  }
}

// Each of these says whether it used the key.
function keyInComment({ key, shiftKey }) {
  if (key === "ArrowDown" || key === "ArrowUp") return stepThroughComments(key === "ArrowDown" ? 1 : -1);
  if (key !== "Enter" || shiftKey) return false;
  one("#save").click();
  return true;
}

// Letters in the field are text, or "3 half of it" would give full points. Only c leads on, straight after a number.
function keyInPoints({ key }) {
  if (key === "Enter") one("#save").click();
  else if (key === "c" && /^[\d.,+-]+$/.test(points.value)) work(comment);
  else return false;
  return true;
}

// A sentence that is typed outside the comment holds f, a, x and u too. So a key that decides waits a moment for the
// next letter, and does nothing if one comes, or if a letter that is no key came just before.
const DECIDING = "faxu";
const PAUSE_MS = 300;
const SENTENCE_MS = 1500;
let pending = null;
let sentenceUntil = 0;

function isInSentence(key, control) {
  if (!/^[\p{L} ]$/u.test(key) || key === pending?.key) return false;
  const isStray = points && !control && !"jk ".includes(key);
  if (!pending && !isStray && performance.now() > sentenceUntil) return false;
  clearTimeout(pending?.timer);
  pending = null;
  sentenceUntil = performance.now() + SENTENCE_MS;
  show(one("#trouble"), "Those letters did nothing. To write a comment, wait a moment and press c.");
  return true;
}

function workAfterPause(key, control) {
  const timer = pending ? pending.timer : setTimeout(() => ((pending = null), work(control)), PAUSE_MS);
  pending = { key, timer };
}

function keyOnPage({ key, target, repeat }) {
  if (points && /^[\d.,+-]$/.test(key) && performance.now() > sentenceUntil) {
    points.focus();
    points.select();
    return false;
  }
  if (key === "Enter" && points && !target.matches("a, button, summary")) {
    if (!pending && performance.now() > sentenceUntil) one("#save").click();
    return true;
  }
  const control = all("[data-key]").findLast((element) => element.dataset.key === key);
  if (isInSentence(key, control)) return true;
  if (control) {
    if (repeat && !control.matches("a")) return true; // a key held down must not decide a row of students
    if (DECIDING.includes(key)) workAfterPause(key, control);
    else work(control);
    return true;
  }
  if (key !== "j" && key !== "k") return false;
  movePick(key === "j" ? 1 : -1);
  return true;
}

function onKey(event) {
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || event.isComposing || help.open) return;
  if (event.key === "Escape") return event.target.blur();
  if (event.target.matches("[type=search], select, .words")) return;
  if (sending || (event.repeat && event.key === "Enter")) return event.preventDefault();
  const useKey = event.target === comment ? keyInComment : event.target === points ? keyInPoints : keyOnPage;
  if (useKey(event)) event.preventDefault();
}

async function watchPublishing() {
  const response = await fetch(document.body.dataset.status).catch(() => null);
  if (!response?.ok) return show(one("#published"), "The desk has stopped");
  const { busy, problem, notices } = await response.json();
  show(one("#published"), busy ? "Updating reports…" : problem ? "Reports are behind" : "Reports are up to date");
  if (problem && !busy) show(one("#trouble"), `Decisions are saved, but the reports are out of date. ${problem}`);
  if (notices.length) show(one("#set-aside"), notices.join(" "));
  if (busy) setTimeout(watchPublishing, 1000);
  else if (one("#regrading") && !problem && !sending) location.reload();
}

document.addEventListener("keydown", onKey);
document.addEventListener("submit", send);
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
one("#help-button").addEventListener("click", () => help.showModal());
help.addEventListener("click", () => help.close());
one("#lesson")?.addEventListener("input", () => one("#regrading")?.removeAttribute("id")); // a reload would undo it
points?.addEventListener("input", () => (pointsAreBorrowed = false));
comment?.addEventListener("input", narrowComments);
all("#earlier li").forEach((item) => item.addEventListener("click", () => takeComment(item)));
all(".exhibit img").forEach((image) => image.addEventListener("click", () => image.classList.toggle("whole")));
if (!points && !one("[autofocus]")) (one("a.pick:target") || one("a.pick"))?.focus();
watchPublishing();
