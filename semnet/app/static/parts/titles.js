// What the figures are called, by the names of their files.

import { t } from "../words.js";

const titles = () => ({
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
});

// A figure of several pages has their numbers in its names.
export function figureTitle(name) {
  const [, stem, page] = name.match(/^(.*?)(?:_(\d+))?$/);
  return (titles()[stem] ?? stem) + (page ? ` (${page})` : "");
}
