// The options of the network, in plain words. The rarer ones are folded away.

import { box, button, folded } from "../parts/elements.js";
import { isText, optionControls } from "../parts/options.js";
import { edit } from "../store.js";
import { t } from "../words.js";

const within = (n) => [n, t("Within {n} words of each other", { n })];

const USUAL = [
  {
    name: "nodes",
    number: { min: 0, step: 10 },
    help: t("0 shows all of them."),
  },
  {
    name: "links_per_node",
    choices: [
      [2, t("Few: its best 2")],
      [3, t("Some: its best 3")],
      [6, t("Many: its best 6")],
      [0, t("All")],
    ],
  },
  {
    name: "resolution",
    choices: [
      [0.7, t("Fewer and broader")],
      [1, t("As found")],
      [1.5, t("More and narrower")],
      [2, t("Many and narrow")],
    ],
  },
  {
    name: "window",
    when: isText,
    choices: [
      [1, t("Side by side")],
      within(2),
      within(5),
      within(10),
      ["sentence", t("In the same sentence")],
      ["paragraph", t("In the same paragraph")],
      ["document", t("In the same document")],
    ],
  },
  {
    name: "measure",
    choices: [
      ["llr", t("Surely attract (log-likelihood)")],
      ["count", t("Meet often (count)")],
      ["cosine", t("Share their uses (cosine, Ochiai)")],
      ["jaccard", t("Seldom occur apart (Jaccard)")],
      ["association", t("Beat chance (association strength)")],
      ["npmi", t("Are exclusive (normalised PMI)")],
      ["pmi", "PMI"],
      ["dice", "Dice"],
      ["chi2", "χ²"],
      ["phi2", "φ²"],
      ["t", t("t-score")],
      ["equivalence", t("Equivalence index")],
      ["inclusion", t("Inclusion index")],
    ],
  },
  {
    name: "pos",
    when: isText,
    choices: [
      ["content", t("Nouns, names and adjectives")],
      ["noun,propn", t("Nouns and names")],
      ["noun,propn,adj,verb", t("Nouns, names, adjectives and verbs")],
      ["all", t("All words")],
    ],
  },
  { name: "phrases", isSwitch: true, when: isText },
];

const RARE = [
  { name: "around" },
  {
    name: "min_frequency",
    choices: [
      [1, t("Any")],
      ...[2, 3, 5, 10, 20, 50].map((n) => [n, String(n)]),
      ["price", t("By Price's rule")],
      ["donohue", t("By Donohue's rule")],
    ],
  },
  { name: "min_count", number: { min: 1 } },
  { name: "min_score", number: { step: "any" } },
  { name: "ordered", isSwitch: true, when: isText },
  {
    name: "normalize",
    choices: [
      ["lemma", t("Merge plurals and inflections")],
      ["stem", t("Merge words with one stem")],
      ["lower", t("Merge only upper and lower case")],
      ["none", t("Keep all apart")],
    ],
  },
  {
    name: "merge",
    choices: [
      ["all", t("Merge with their long forms")],
      ["basic", t("Keep apart")],
    ],
  },
  {
    name: "stopwords",
    when: (study) => isText(study) && study.stopwords !== "list",
    choices: [
      ["builtin", t("Built-in list")],
      ["none", t("None")],
    ],
    value: (study) => study.stopwords,
  },
  {
    name: "themes",
    choices: [
      ["corpus", t("All terms of the documents")],
      ["links", t("The links on the map")],
    ],
  },
  {
    name: "communities",
    choices: [
      ["leiden", "Leiden"],
      ["louvain", "Louvain"],
      ["walktrap", "Walktrap"],
      ["infomap", "Infomap"],
    ],
  },
  {
    name: "layout",
    choices: [
      ["forceatlas2", "ForceAtlas2"],
      ["spring", "Fruchterman–Reingold"],
      ["kamada-kawai", "Kamada–Kawai"],
      ["mds", t("Multidimensional scaling")],
    ],
  },
  {
    name: "resamples",
    number: { min: 0, max: 10000, step: 50 },
  },
  { name: "seed", number: { min: 0 } },
];

export function settingsPane() {
  const [usual, rare] = [optionControls(...USUAL), optionControls(...RARE)];
  const arrange = button(t("Arrange the map afresh"), () => edit("arrange"), "action wide");
  function refresh(study) {
    usual.sync(study);
    rare.sync(study);
  }
  return {
    element: box("scrolling padded", usual, arrange, folded(t("More options"), rare)),
    refresh,
  };
}
