// The options that say how the input is read.

import { hasRecords, isText } from "../parts/options.js";
import { fieldName, language, t } from "../words.js";

const languageNames = new Intl.DisplayNames([language], { type: "language" });
export const languageName = (code) => (/^[a-z]{2}$/.test(code) ? languageNames.of(code) : code);

export const ENCODINGS = [
  ["", t("Automatic")],
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["gb18030", "GBK / GB18030"],
  ["big5", "Big5"],
  ["cp1252", "Windows-1252"],
  ["cp1256", "Windows-1256"],
  ["shift_jis", "Shift JIS"],
];

// One menu stands for two options. Its values are the changes themselves.
const asText = (...names) => JSON.stringify({ text_field: names });
const asKeywords = (...names) => JSON.stringify({ keyword_field: names });

function contents({ fields, options: { text_field: chosen } }) {
  const has = (name) => fields.includes(name);
  const keywords = (name) => [
    asKeywords(name),
    t("{field}, as lists of keywords", { field: fieldName(name) }),
  ];
  const text = (name) => [asText(name), t("{field}, as running text", { field: fieldName(name) })];
  const lists = ["keywords", "index_keywords"].filter(has);
  const others = fields.filter(
    (name) => !lists.includes(name) && !["year", "doi", "citations"].includes(name),
  );
  return [
    ["", t("Automatic")],
    ...lists.map(keywords),
    ...(has("title") && has("abstract")
      ? [[asText("title", "abstract"), t("Titles and abstracts")]]
      : []),
    ...(chosen.length > 1 && chosen.join() !== "title,abstract"
      ? [[asText(...chosen), chosen.map(fieldName).join(" + ")]]
      : []),
    ...others.map(text),
    ...others.map(keywords),
  ];
}

export const USUAL = [
  {
    name: "text_field",
    when: hasRecords,
    choices: contents,
    value: ({ options: { text_field: text, keyword_field: keywords } }) =>
      keywords.length ? asKeywords(...keywords) : text.length ? asText(...text) : "",
    changes: (value) => ({ text_field: null, keyword_field: null, ...JSON.parse(value) }),
  },
  {
    name: "language",
    choices: [
      ["auto", t("Automatic")],
      ..."en zh es fa ja ko de fr it pt ru".split(" ").map((code) => [code, languageName(code)]),
    ],
  },
  {
    name: "keyword_separator",
    when: (study) => !isText(study),
    choices: [
      ["", t("Automatic")],
      [";", ";"],
      [",", ","],
      ["|", "|"],
      ["/", "/"],
      ["space", t("Spaces")],
    ],
    value: ({ options }) => options.keyword_separator?.replace(/^ $/, "space"),
  },
  {
    name: "encoding",
    choices: ENCODINGS,
    help: t("Change it if letters look garbled."),
  },
  { name: "keep_duplicates", isSwitch: true, when: hasRecords },
  {
    name: "lines",
    isSwitch: true,
    when: (study) => !hasRecords(study),
  },
  {
    name: "split",
    when: (study) => !hasRecords(study) || study.options.split !== null,
    choices: [
      ["", t("No")],
      ["chapters", t("Into chapters")],
    ],
  },
];

export const RARE = [
  {
    name: "id_field",
    when: hasRecords,
    choices: ({ fields }) => [
      ["", t("Automatic")],
      ...fields.map((name) => [name, fieldName(name)]),
    ],
  },
  { name: "quoted", isSwitch: true, when: isText },
  {
    name: "tokenizer",
    when: isText,
    choices: [
      ["default", "semnet"],
      ["jieba", "jieba"],
      ["nltk", "NLTK"],
    ],
  },
];
