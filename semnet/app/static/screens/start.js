// The first screen: what the user wants to do, and with which files, sample or earlier study.

import { showDialog, showForm, textInput } from "../parts/dialogs.js";
import { box, button, element, field, filePicker, fill, heading, hint } from "../parts/elements.js";
import { primary, switcher } from "../parts/elements.js";
import { showFailure, showMessage, working } from "../parts/messages.js";
import { addFiles, droppedFiles, pickedFiles, upload } from "../parts/uploading.js";
import { ask } from "../server.js";
import { on, poll, store } from "../store.js";
import { t } from "../words.js";
import { draftCard } from "./draft.js";
import { studyCard } from "./studies.js";

const SAMPLES = new Map([
  ["records.csv", [t("Literature export"), t("120 records with keywords and years")]],
  ["libraries_en", [t("Essays in English"), t("12 short texts on libraries")]],
  ["libraries_zh", [t("Essays in Chinese"), t("12 short texts on libraries")]],
  ["survey.csv", [t("Survey answers"), t("150 answers with role and age")]],
]);
const PURPOSES = {
  coword: {
    card: [t("A co-word study"), t("The themes and trends of a field, from its papers' keywords")],
    files: t(
      "Exports of Web of Science, Scopus, PubMed, CNKI and others. Several are read as one.",
    ),
    samples: ["records.csv"],
  },
  texts: {
    card: [t("A map of texts"), t("What survey answers, interviews or articles are about")],
    files: t(
      "A spreadsheet with an answer in each row; transcripts and captions; Word, PDF and text files.",
    ),
    samples: ["survey.csv", "libraries_en", "libraries_zh"],
  },
  brief: {
    card: [t("A brief of a report"), t("Its main topics, each with a sentence and its page")],
    files: t("One report or several, as PDF, Word or text files."),
    samples: ["libraries_en", "libraries_zh"],
  },
  network: {
    card: [t("A network of your own"), t("Its groups, its centralities and a figure")],
    files: t("A file of Gephi, Pajek or VOSviewer, a list of links, or a square matrix."),
    samples: [],
  },
};
const ANY_PURPOSE = {
  files: t(
    "Exports of Web of Science, Scopus, PubMed, CNKI and others; spreadsheets; Word, PDF and text files.",
  ),
  samples: [...SAMPLES.keys()],
};

const cardText = ([title, note]) => [element("b", {}, title), element("small", {}, note)];

export function startScreen() {
  const [draft, earlier, samples, kinds, limit] = [box(""), box(""), box(""), element("p"), hint()];
  const cards = Object.entries(PURPOSES).map(([key, { card }]) => [key, cardText(card)]);
  const purpose = switcher("cards purposes", cards, showPurpose);
  let [tried, wasOpening, turn] = [{}, false, 0];

  function showPurpose() {
    const { files, samples: names } = PURPOSES[purpose.value] ?? ANY_PURPOSE;
    const card = (sample) => button(cardText(SAMPLES.get(sample)), () => open({ sample }), "card");
    kinds.textContent = files;
    fill(
      samples,
      names.length > 0 && [heading(t("Or try a sample")), box("cards", names.map(card))],
    );
  }

  function lead({ hasCorpus, facts }, wish) {
    location.hash = wish === "brief" && hasCorpus ? "brief" : "map";
    if (wish === "coword" && facts?.mode === "text")
      showMessage(t("These files have no lists of keywords, so the map is of their text."));
  }

  async function open(request) {
    const wish = request.study ? "" : purpose.value;
    fill(draft);
    tried = request.options ?? {};
    const json = { ...request, purpose: request.again ? "" : wish };
    const answer = await working(ask("start", {}, { json })).catch((error) => ({ error }));
    await poll();
    if (answer.opened) lead(store.study, wish);
    else if (!(await refresh()) && answer.error) showFailure(answer.error);
  }

  async function openFiles(files) {
    location.hash = "start";
    const key = await upload(files).catch(showFailure);
    if (key) await open({ upload: key });
  }

  function paste() {
    const [name, text] = [
      textInput(t("Pasted text")),
      element("textarea", { rows: 12, required: true, dir: "auto" }),
    ];
    const submit = () =>
      void openFiles([[`${name.value.replace(/[/\\]/g, " ")}.txt`, new Blob([text.value])]]);
    showForm(
      t("Paste text"),
      [field(t("Text"), text), field(t("Name"), name)],
      t("Make the map"),
      submit,
      "broad",
    );
  }

  // Resolves to whether there is a draft that needs the user.
  async function refresh(movesFocus) {
    const [mine, page] = [(turn += 1), await ask("start").catch(showFailure)];
    if (!page || mine !== turn) return Boolean(page?.draft);
    limit.textContent = t("Up to {size} GB and {n} files. They stay on this computer, in {home}.", {
      size: page.limits.bytes / 1e9,
      n: page.limits.files,
      home: page.home,
    });
    const none = hint(
      t(
        "Your studies will be listed here. To open one from elsewhere, drop its folder or archive on this page.",
      ),
    );
    const studies = page.studies.map((study) => studyCard(study, open, refresh));
    fill(earlier, studies.length ? box("cards tall", studies) : none);
    if (movesFocus === true) (earlier.querySelector("button") ?? purpose.firstChild).focus();
    const discard = () => ask("start", {}, { method: "DELETE" }).then(() => refresh(), showFailure);
    const card = page.draft && (await draftCard(page.draft, tried, open, discard));
    if (mine !== turn) return Boolean(card);
    fill(draft, card);
    card?.querySelector("select, input, button").focus();
    card?.scrollIntoView({ block: "nearest" });
    return Boolean(card);
  }

  const chosen = (files) => openFiles(pickedFiles(files));
  const zone = box(
    "dropzone",
    element("h2", {}, t("Drop files or a folder here")),
    kinds,
    box(
      "buttons",
      filePicker(t("Choose files"), chosen, { multiple: true, className: "action primary" }),
      filePicker(t("Choose a folder"), chosen, { webkitdirectory: true }),
      button(t("Paste text"), paste),
    ),
    limit,
  );
  const page = box(
    "start",
    draft,
    element("h1", {}, t("What would you like to do?")),
    purpose,
    box("columns", box("", zone, samples), box("", heading(t("Your studies")), earlier)),
  );
  const screen = box("screen scrolling", page);
  purpose.choose("");
  showPurpose();

  function askWhereTo(files) {
    const choose = (run) => () => {
      dialog.close();
      run(files);
    };
    const choices = [
      primary(t("Add them to this study"), choose(addFiles)),
      button(t("Start a new study"), choose(openFiles)),
    ];
    const dialog = showDialog(
      t("{n} file|{n} files", { n: files.length }),
      box("buttons", choices),
    );
    choices[0].focus();
  }

  // A file dropped anywhere would otherwise replace the page.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.remove("over");
    const files = await droppedFiles(event.dataTransfer);
    (screen.hidden && store.study.hasCorpus ? askWhereTo : openFiles)(files);
  });
  on("status", () => {
    const isOpening = Boolean(store.status?.opening);
    page.inert = isOpening;
    if (wasOpening && !isOpening) refresh();
    wasOpening = isOpening;
  });
  return { element: screen, refresh };
}
