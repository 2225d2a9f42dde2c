// Getting files, and whole folders of them, from the browser to the server.

import { Refusal, ask } from "../server.js";
import { addUpload, sendList, store } from "../store.js";
import { documents, language, t } from "../words.js";
import { megabytes } from "./counts.js";
import { showDialog } from "./dialogs.js";
import { paragraphs } from "./links.js";
import { showFailure, showMessage, showProgress, working } from "./messages.js";

const AT_ONCE = 4;

async function filesUnder(entry) {
  const call = (owner, method) => new Promise((done, fail) => owner[method](done, fail));
  if (entry.isFile) return [[entry.fullPath.slice(1), await call(entry, "file")]];
  const [reader, found] = [entry.createReader(), []];
  // A folder's entries come in batches, until one is empty.
  for (let batch; (batch = await call(reader, "readEntries")).length;) {
    for (const child of batch) found.push(await filesUnder(child));
  }
  return found.flat();
}

// Pairs of a path and its file.
export async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return [...files].map((file) => [file.name, file]);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

export const pickedFiles = (files) =>
  files.map((file) => [file.webkitRelativePath || file.name, file]);

// Unlike fetch, this tells how much has been sent.
function put(key, name, body, signal, onsent) {
  return new Promise((done, fail) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `api/uploads/${key}?${new URLSearchParams({ name, language })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onsent(loaded);
    const abort = () => request.abort();
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      const refusal = new Refusal(request.response?.error ?? t("The workbench doesn't answer."));
      if (request.status === 200) done();
      else fail(Object.assign(refusal, { cancelled: signal.aborted }));
    };
    signal.addEventListener("abort", abort);
    request.send(body);
  });
}

// Resolves to the key under which the server holds them.
export async function upload(files) {
  files = files.filter(([path]) => !/(^|\/)\.(?!workbench\.json$)/.test(path));
  const size = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (!files.length)
    throw new Refusal(t("No file arrived. Choose some files, or a folder that has some."));
  const { limits } = await ask("start");
  if (size > limits.bytes || files.length > limits.files) {
    const most = { size: limits.bytes / 1e9, n: limits.files };
    throw new Refusal(
      t(
        "The workbench takes up to {size} GB and {n} files at a time. Add the rest later, under Data.",
        most,
      ),
    );
  }
  const [key, stop, waiting] = [crypto.randomUUID(), new AbortController(), [...files]];
  let sent = 0;
  const show = () =>
    showProgress(`${t("Copying the files")} · ${megabytes(sent, size)}`, sent, size);
  async function sendSome() {
    while (waiting.length) {
      const [name, body] = waiting.pop();
      let before = 0;
      await put(key, name, body, stop.signal, (loaded) => {
        [sent, before] = [sent + loaded - before, loaded];
        show();
      });
    }
  }
  show();
  await working(Promise.all(Array.from({ length: AT_ONCE }, sendSome)), stop).catch((error) => {
    stop.abort();
    ask(`uploads/${key}`, {}, { method: "DELETE" }).catch(() => {});
    throw error;
  });
  return key;
}

export async function importList(name, file) {
  const notes = await sendList(name, file);
  if (notes.length) showDialog(t("How the list was read"), paragraphs(notes));
}

export async function addFiles(files) {
  const before = store.study.facts.documents;
  try {
    await addUpload(await upload(files));
    const n = store.study.facts.documents - before;
    showMessage(t("Added {records}.", { records: documents(store.study, n) }));
  } catch (error) {
    showFailure(error);
  }
}
