// The options of the network, in plain words. The rarer ones are folded away.

import { box, button, folded } from "../parts/elements.js";
import { hasCorpus, optionControls } from "../parts/options.js";
import { edit } from "../store.js";
import { optionChoices, t } from "../words.js";

// The field that a map of each kind is made from.
const NEEDS = {
  authors: "authors",
  institutions: "institutions",
  countries: "countries",
  sources: "references",
  references: "references",
  "cited-authors": "references",
  "cited-sources": "references",
};
const itemKinds = ({ fieldUses = [] }) =>
  optionChoices("items").filter(([kind]) => !NEEDS[kind] || fieldUses.some(({ name }) => name === NEEDS[kind]));

export const isOfTerms = ({ hasCorpus, options }) => hasCorpus && !NEEDS[options.items];
export const isOfWords = (study) => isOfTerms(study) && study.facts.mode === "text";
const menu = (name, when) => ({ name, when, choices: () => optionChoices(name) });

export const ITEMS = {
  name: "items",
  choices: itemKinds,
  when: (study) => itemKinds(study).length > 1,
  changes: (items) => ({ items, around: null, depth: null, counting: null }),
};

const USUAL = [
  { name: "nodes", number: { min: 0, step: 10 }, help: t("0 shows all of them.") },
  menu("links_per_node"),
  menu("resolution"),
  menu("window", isOfWords),
  menu("measure", hasCorpus),
  menu("counting", (study) => study.hasCorpus && !isOfTerms(study)),
  menu("pos", isOfWords),
  { name: "phrases", isSwitch: true, when: isOfWords },
  { name: "dissimilarities", isSwitch: true, when: (study) => !study.hasCorpus },
];

const [any, ...rules] = optionChoices("min_frequency");
const RARE = [
  { name: "around", when: hasCorpus },
  { name: "depth", number: { min: 1, max: 10 }, when: ({ options }) => Boolean(options.around) },
  {
    name: "min_frequency",
    when: hasCorpus,
    choices: [any, ...[2, 3, 5, 10, 20, 50].map((n) => [n, String(n)]), ...rules],
  },
  { name: "min_count", number: { min: 1 }, when: hasCorpus },
  { name: "min_score", number: { step: "any" } },
  { name: "ordered", isSwitch: true, when: (study) => isOfWords(study) || !study.hasCorpus },
  { name: "negation", isSwitch: true, when: isOfWords, help: t("“not clean” is not “clean”.") },
  { name: "keep_references", isSwitch: true, when: isOfWords },
  menu("normalize", isOfTerms),
  menu("merge", isOfTerms),
  {
    ...menu("stopwords", (study) => isOfWords(study) && study.stopwords !== "list"),
    value: (study) => study.stopwords,
  },
  menu("themes", isOfTerms),
  menu("meaning", (study) => isOfTerms(study) && study.options.themes === "corpus"),
  menu("communities"),
  menu("layout"),
  { name: "resamples", number: { min: 0, max: 10000, step: 50 }, when: hasCorpus },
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
