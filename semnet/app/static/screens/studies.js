// The stored studies: each can be opened, renamed, copied and removed.

import { showForm, textInput } from "../parts/dialogs.js";
import { box, button, element, field, hint, isolated, link } from "../parts/elements.js";
import { showMessage, working } from "../parts/messages.js";
import { ask } from "../server.js";
import { openStudy, poll } from "../store.js";
import { language, t } from "../words.js";

const manage = (action, json) => working(ask(`studies/${action}`, {}, { json })).finally(poll);

function askName(title, verb, action, { key }, first) {
  const name = textInput(first, { maxLength: 60 });
  const submit = () => manage(action, { study: key, name: name.value });
  return showForm(title, field(t("Name"), name), verb, submit);
}

const rename = (study) =>
  askName(t("Rename {name}", study), t("Rename"), "rename", study, study.name);
const copy = (study) =>
  askName(
    t("Make a copy of {name}", study),
    t("Make a copy"),
    "copy",
    study,
    t("{name} copy", study),
  );

function remove(study) {
  async function submit() {
    const { kept, total } = await manage("remove", { study: study.key });
    const files = kept.join(", ") + (total > kept.length ? ", …" : "");
    if (total)
      showMessage(t("Removed. Your own files stay in {folder}: {files}", { ...study, files }));
  }
  const about = study.isOurs
    ? t(
        "This deletes its edits and results, any pasted text, and the workbench's copies of your files. It can't be undone. Your own files, and any that you changed or put in its folder, stay.",
      )
    : t(
        "It was made outside the workbench, so it is only taken off this list. Its folder stays as it is.",
      );
  const fields = [element("p", {}, about), hint(isolated(study.folder))];
  return showForm(t("Remove {name}?", study), fields, t("Remove"), submit, "grave");
}

export function studyCard(study, open, refresh) {
  const { name, folder, documents, changed } = study;
  const when = new Date(changed * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const size = documents && t("{n} document|{n} documents", { n: documents });
  const isOpen = folder === openStudy()?.folder;
  const note = [size, isOpen ? t("open now") : when].filter(Boolean).join(" · ");
  const go = () => (isOpen ? (location.hash = "map") : open({ study: study.key }));
  const action = (label, run) =>
    link(label, () => run(study).then(() => refresh(true)), { ariaLabel: `${label}: ${name}` });
  return box(
    "card study",
    button([element("b", {}, isolated(name)), element("small", {}, note)], go, "", {
      title: folder,
    }),
    box(
      "buttons",
      action(t("Rename"), rename),
      action(t("Make a copy"), copy),
      action(t("Remove"), remove),
    ),
  );
}
