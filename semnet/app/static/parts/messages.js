// What the page says in passing: that it is working, that something is done, or why it isn't.

import { button, element } from "../../report/network/dom.js";
import { Refusal, ask } from "../server.js";
import { t } from "../words.js";
import { linked } from "./links.js";

const PATIENCE_MS = 450;
const MESSAGE_MS = 5000;

const [label, bar] = [element("span"), element("progress", { ariaLabel: t("Progress") })];
const stop = button("plain", cancel, t("Cancel"));
const busy = element("div", { id: "busy", role: "status", hidden: true }, label, bar, stop);
const said = element("div", { role: "status" });
document.getElementById("messages").append(said, busy);

const state = { waiting: 0, opening: false, upload: null, timer: 0 };

function cancel() {
  stop.disabled = true;
  state.upload?.abort();
  ask("cancel", {}, { json: {} }).catch(showFailure);
}

function showBusy() {
  busy.hidden = !state.waiting && !state.opening;
  if (busy.hidden) stop.disabled = false;
}

export function showProgress(text, done, total) {
  label.textContent = stop.disabled ? t("Cancelling") : text;
  if (total > 1) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

export function showJob({ job, opening }) {
  if (!state.upload) showProgress(job?.label ?? t("Working"), job?.done, job?.total);
  if (state.opening === opening) return;
  state.opening = opening;
  showBusy();
}

// Shows progress and Cancel if the promise takes a while. `upload` is its AbortController.
export async function working(promise, upload = null) {
  state.waiting += 1;
  state.upload = upload ?? state.upload;
  document.body.ariaBusy = "true";
  const timer = setTimeout(showBusy, PATIENCE_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    state.waiting -= 1;
    if (upload) state.upload = null;
    document.body.ariaBusy = String(state.waiting > 0);
    if (!state.waiting) showBusy();
  }
}

export const clearMessage = () => said.replaceChildren();

export function showMessage(text, ...more) {
  clearTimeout(state.timer);
  said.replaceChildren(element("div", { className: "message" }, element("span", {}, text), more));
  state.timer = setTimeout(clearMessage, MESSAGE_MS);
}

// A refusal stays until it is closed, or the next thing succeeds.
export function showFailure(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.cancelled) showMessage(t("Cancelled. The study is as it was."));
  else {
    clearTimeout(state.timer);
    const parts = [element("span", {}, linked(error.message)), button("plain", clearMessage, t("Close"))];
    said.replaceChildren(element("div", { className: "message failure", role: "alert" }, parts));
  }
  return false;
}
