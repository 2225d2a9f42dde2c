// The open study as the server last described it. The page keeps nothing else that matters.

import { saveAs } from "../report/network/dom.js";
import { withCounts } from "./parts/counts.js";
import { showFailure, showJob, working } from "./parts/messages.js";
import { ask, send } from "./server.js";
import { useWordsOf } from "./words.js";

const POLL_MS = 500;

// `pending` counts the edits that have no answer yet. `lost` says that one never got an answer,
// and `refused` that one of the latest run of edits was turned down.
export const store = {
  study: null,
  status: null,
  reachable: true,
  pending: 0,
  lost: false,
  refused: false,
};
// A study that was removed stays in the store, for the requests that are still on their way.
export const openStudy = () => (store.study?.isClosed ? null : store.study);

const changes = new EventTarget();
let queue = Promise.resolve();
let announced = null;
let [polls, answered] = [0, 0];

// "study": it has been edited or has got its stability. "status": saving or reachability changed.
export const on = (kind, listener, { signal } = {}) =>
  changes.addEventListener(kind, listener, { signal });
const announce = (kind) => changes.dispatchEvent(new Event(kind));

function adopt(study) {
  const now = store.study;
  const progress = ({ revision, settled }) => 2 * revision + settled;
  if (now?.id === study.id && progress(study) <= progress(now)) return;
  store.study = study;
  useWordsOf(study);
}

// The screens wait for the last of several quick edits, or they would show the others as undone.
function announceStudy() {
  if (store.pending || announced === store.study) return;
  announced = store.study;
  announce("study");
}

export async function poll() {
  const mine = (polls += 1);
  try {
    const status = await ask("status");
    const isBehind = status.stamp && status.stamp !== store.study?.stamp;
    if (isBehind && !store.pending) adopt(await ask("study"));
    if (!status.stamp && mine > answered && openStudy())
      store.study = { ...store.study, isClosed: true };
    // An answer that a later one has overtaken may call an edit saved that is not.
    if (mine > answered) [answered, store.status, store.reachable] = [mine, status, true];
    announceStudy();
    showJob({ ...status, job: withCounts(status.job) });
  } catch (error) {
    if (!error.unreachable) throw error;
    store.reachable = false;
  }
  announce("status");
}

export async function keepPolling() {
  await poll().finally(() => setTimeout(keepPolling, store.reachable ? POLL_MS : 6 * POLL_MS));
}

// A browser slows the timers of a tab that is out of sight.
addEventListener("focus", poll);

export const read = (path, query) => ask(`study/${path}`, { study: store.study.id, ...query });

export async function fetchFile(path, query) {
  return (await working(send(`study/${path}`, { study: store.study.id, ...query }))).blob();
}

export function download(path, query, name) {
  return fetchFile(path, query).then((blob) => saveAs(blob, name), showFailure);
}

// Changes go one at a time. Each is refused if another tab has got ahead of this one.
function change(path, query, how) {
  const study = store.study.id;
  if (!store.pending) store.refused = false;
  store.pending += 1;
  announce("status");
  const attempt = async () => {
    try {
      const { revision } = store.study;
      const answer = await working(ask(`study/${path}`, { study, revision, ...query }, how));
      adopt(answer);
      store.lost = false;
      return answer;
    } catch (error) {
      Object.assign(store, { refused: true, lost: Boolean(error.unreachable) });
      throw error;
    } finally {
      await poll().finally(() => (store.pending -= 1));
      announceStudy();
      announce("status");
    }
  };
  const done = queue.then(attempt);
  queue = done.catch(() => {});
  return done;
}

// For a form that shows the refusal itself.
export const tryEdit = (action, given = {}) =>
  change("edit", {}, { json: { action, arguments: given } });

// Resolves to whether it worked.
export const edit = (action, given) => tryEdit(action, given).then(() => true, showFailure);

// Resolves to the notes on how it was read.
export async function sendList(name, file) {
  return (await change(`lists/${name}`, { name: file.name }, { method: "PUT", body: file })).imported;
}

export const addUpload = (upload) => change("files", {}, { json: { upload } });

export async function idle() {
  while (store.pending) await queue;
}

// The server finishes an edit that it has got, but those behind it would go with the page.
addEventListener("beforeunload", (event) => store.pending > 1 && event.preventDefault());
