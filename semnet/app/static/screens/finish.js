// What the user leaves with: figures at the journal's width, files, and the methods paragraph.

import { box, button, commandBox, copyButton, element, fill, heading, hint } from "../parts/elements.js";
import { createExhibit } from "../parts/exhibit.js";
import { problem } from "../parts/links.js";
import { optionControls } from "../parts/options.js";
import { downloadButton, draftOffer, offer, reportOffer } from "../parts/viewers.js";
import { titleBar, workbookOffer } from "../parts/viewers.js";
import { download, fetchFile, store } from "../store.js";
import { fieldName, t } from "../words.js";

const COLUMNS = new Map(
  Object.entries({
    frequency: t("Frequency"),
    documents: t("Documents"),
    pagerank: "PageRank",
    degree: t("Number of links"),
    strength: t("Strength of links"),
    betweenness: t("Betweenness"),
    closeness: t("Closeness"),
    coreness: t("Coreness"),
    mean_year: t("Mean year"),
    citations: t("Mean citations"),
    citations_normalized: t("Citations for their year"),
  }),
);
const columnsOf = (study) => [...COLUMNS].filter(([name]) => study.columns.includes(name));
const fieldMeans = ({ fieldUses = [] }) =>
  fieldUses
    .filter(({ name, numeric }) => numeric && !["year", "citations"].includes(name))
    .map(({ name }) => [
      name.toLowerCase().replace(/[- ]/g, "_"),
      t("Mean of {field}", { field: fieldName(name) }),
    ]);

const LOOK = [
  {
    name: "width",
    choices: [
      ["", t("Automatic")],
      ["8.5cm", t("One column, 8.5 cm")],
      ["12cm", "12 cm"],
      ["14cm", t("One and a half, 14 cm")],
      ["16cm", "16 cm"],
      ["17.5cm", t("Two columns, 17.5 cm")],
    ],
  },
  { name: "width", label: t("Exact width"), placeholder: "85 mm" },
  { name: "size_by", choices: (study) => columnsOf(study).filter(([name]) => name !== "mean_year") },
  {
    name: "color_by",
    choices: (study) => [["community", t("Theme")], ...fieldMeans(study), ...columnsOf(study)],
  },
  {
    name: "wording",
    choices: [
      ["en", "English"],
      ["zh", "中文"],
    ],
  },
  { name: "greyscale", isSwitch: true },
];

const LISTS = new Map(
  Object.entries({
    thesaurus: t("Thesaurus"),
    dictionary: t("Phrases"),
    stopwords: t("Stop words"),
    only_terms: t("Listed terms"),
    concepts: t("Concepts"),
  }),
);

function filesPage(place, excerpts) {
  const file = (label, name) => downloadButton(label, place, name);
  const { name, folder, lists } = store.study;
  const archive = button("ZIP", () => download("archive", {}, `${name}.zip`));
  const wordLists = [...LISTS]
    .filter(([list]) => lists[list])
    .map(([list, title]) => file(title, `${list}.txt`));
  return [
    titleBar(t("Files to download"), element("small"), excerpts),
    box(
      "scrolling",
      draftOffer(place),
      reportOffer(place),
      offer(
        "Gephi",
        t("With your names, colours and positions. Untick Auto-scale when Gephi opens it."),
        file("GEXF", "network.gexf"),
        file("GraphML", "network.graphml"),
      ),
      offer(
        "VOSviewer",
        t("Map and network files, and JSON for VOSviewer Online."),
        file("VOSviewer", "vosviewer.zip"),
      ),
      offer("Pajek", t("The network and its themes, also for UCINET."), file("Pajek", "pajek.zip")),
      workbookOffer(place),
      wordLists.length > 0 &&
        offer(t("Your word lists"), t("To import into another study."), wordLists),
      offer(
        t("The whole study"),
        t("With your data in full. The study is also saved in {folder}", { folder }),
        archive,
      ),
    ),
  ];
}

function methodsPage(place) {
  const paper = box("reading paper", hint(t("Working")));
  let text = "";
  const show = async (blob) => {
    text = await blob.text();
    fill(paper, text.trim().split("\n\n").map((paragraph) => element("p", {}, paragraph)));
  };
  fetchFile(`${place.path}/files/methods.txt`, place.query).then(show, (error) =>
    fill(paper, problem(error.message)),
  );
  const actions = [copyButton(() => text), downloadButton(t("Download"), place, "methods.txt")];
  return [
    titleBar(t("Methods paragraph"), element("small"), actions),
    box("scrolling", paper),
  ];
}

function commandPage() {
  const { folder, name, command } = store.study;
  return [
    titleBar(t("Repeat this study")),
    box(
      "scrolling",
      hint(t("In a terminal, go to the study's folder:")),
      commandBox(`cd "${folder}"`),
      heading(t("Repeat it, and check that the tables are the same")),
      commandBox(`semnet rerun run.json -o "../${name}-again"`),
      heading(t("The equivalent command, to use on other data")),
      commandBox(command),
    ),
  ];
}

export function finishScreen() {
  const look = optionControls(...LOOK);
  const excerpts = optionControls({ name: "excerpts", isSwitch: true });
  const extras = [
    ["files", t("Files to download"), (place) => filesPage(place, excerpts)],
    ["methods", t("Methods paragraph"), methodsPage],
    ["command", t("Repeat this study"), commandPage],
  ];
  const exhibit = createExhibit({ kinds: ["figure"] });
  look.classList.add("two-columns");

  function refresh(study) {
    look.sync(study);
    excerpts.sync(study);
    exhibit.show("build", {}, extras);
  }

  const side = box("side padded", exhibit.list, heading(t("How figures look")), look);
  const screen = box("screen split", side, exhibit.view);
  screen.addEventListener("reveal", ({ detail }) => detail === "excerpts" && exhibit.choose("files"));
  return { element: screen, refresh };
}
