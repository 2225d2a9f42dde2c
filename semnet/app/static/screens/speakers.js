// Correcting who speaks: in one turn, in one file or everywhere.

import { showForm, suggestionsFor, textInput } from "../parts/dialogs.js";
import { field, select } from "../parts/elements.js";
import { showFailure } from "../parts/messages.js";
import { read, tryEdit } from "../store.js";
import { optionLabel, t } from "../words.js";

// `turn` is the record from which the user came, if any.
export async function correctSpeaker(speaker, turn) {
  const heard = await read("speakers").catch(showFailure);
  if (!heard) return;
  const own = heard.filter(([name]) => name.toLowerCase() === speaker.toLowerCase());
  const n = own.reduce((sum, [, , turns]) => sum + turns, 0);
  const inFiles = own.filter(([, file]) => own.length > 1 && (!turn || file === turn.file));
  const scopes = [
    ...(turn ? [[{ turn: turn.document }, t("This turn alone")]] : []),
    [{}, t("Their {n} turn|All their {n} turns", { n })],
    ...inFiles.map(([, file, n]) => [
      { file },
      t("Their {n} turn in {file}|Their {n} turns in {file}", { n, file }),
    ]),
  ];
  const scope = select(scopes.map(([, label], at) => [at, label]));
  const name = textInput(speaker);
  const fields = [
    field(optionLabel("speakers"), name, t("Give another speaker's name to join the two.")),
    suggestionsFor(name, [...new Set(heard.map(([one]) => one))]),
    field(t("Change it for"), scope),
  ];
  const submit = () =>
    tryEdit("name_speaker", { speaker, name: name.value, ...scopes[scope.value][0] });
  await showForm(speaker || t("No speaker"), fields, t("Save"), submit);
}
