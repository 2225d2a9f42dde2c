// How far long work has got, in words.

import { t } from "../words.js";

export function megabytes(done, total) {
  const [shown, all] = [done, total].map((bytes) => (bytes / 1e6).toFixed(total < 1e7 ? 1 : 0));
  return t("{shown} of {all} MB", { shown, all });
}

export function withCounts(job) {
  if (!(job?.total > 1)) return job;
  const { label, unit, done, total } = job;
  const counts = { shown: Math.min(done, total), n: total };
  const words = {
    bytes: megabytes(done, total),
    documents: t("{shown} of {n} records", counts),
  };
  return { ...job, label: `${label} · ${words[unit] ?? t("{shown} of {n}", counts)}` };
}
