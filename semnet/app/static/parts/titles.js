// What the figures and tables are called, by the names of their files.

import { t } from "../words.js";

const FIGURES = new Map(
  Object.entries({
    network: t("Network"),
    strategic: t("Strategic diagram"),
    years: t("Network by year"),
    citations: t("Network by citations"),
    dendrogram: t("Dendrogram"),
    timeline: t("Timeline of the themes"),
    bars: t("Bars"),
    cloud: t("Word cloud"),
    scatter: t("TF-IDF against TextRank"),
    heatmap: t("Heat map"),
    correspondence: t("Correspondence map"),
    networks: t("Each group's network"),
    differences: t("Terms that differ"),
    differences_edges: t("Links that differ"),
    flows: t("Flow of themes"),
    trends: t("Trends"),
    bursts: t("Bursts"),
    shares: t("Shares of themes"),
    annual: t("Records by year"),
  }),
);
const TABLES = new Map(
  Object.entries({
    nodes: t("Terms on the map"),
    edges: t("Links"),
    communities: t("Themes"),
    subthemes: t("Subthemes"),
    keywords: t("Keywords"),
    frequencies: t("All terms"),
    matrix_coword: t("Co-word matrix"),
    matrix_ochiai: t("Ochiai matrix"),
    matrix_dissimilarity: t("Dissimilarity matrix"),
    records: t("Typical records"),
    merges: t("Merged spellings"),
    by_year: t("Records by year"),
    by_type: t("Records by type"),
    by_source: t("Records by source"),
    most_cited: t("Most cited"),
    documents: t("Documents and their themes"),
    excluded: t("Left out"),
    groups: t("Groups"),
    differences: t("Differences"),
    keyness: t("Keyness"),
    similarity: t("The networks as wholes"),
    annual: t("Annual output"),
    timeline: t("Timeline of the themes"),
    shares: t("Shares of themes"),
    flows: t("Flow of themes"),
    bursts: t("Bursts"),
    trends: t("Trends"),
    themes: t("Themes of all groups"),
    crosstab: t("Terms by group"),
  }),
);

// A figure of several pages has their numbers in its names.
export function figureTitle(name) {
  const [, stem, page] = name.match(/^(.*?)(?:_(\d+))?$/);
  return (FIGURES.get(stem) ?? stem) + (page ? ` (${page})` : "");
}

export const tableTitle = (name) => TABLES.get(name) ?? name;
