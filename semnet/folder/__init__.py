"""A study's folder, for a program that keeps one up to date, as the workbench does."""

from semnet.folder.archive import archive
from semnet.folder.command import command_line
from semnet.folder.keeping import INPUT_FOLDER, StudyFolder, free_name, is_study
from semnet.folder.lists import list_files, list_notes, read_list
from semnet.folder.managing import (
    adding_input,
    clear_unfinished,
    copy_into,
    discard_withdrawn,
    files_under,
    mark_continuation,
    new_folder,
    provenance,
    remove_study,
    withdrawing_input,
    withdrawn_input,
)
from semnet.folder.opening import StoredStudy
from semnet.terms.concepts.rules import concept_mistakes

__all__ = [
    "INPUT_FOLDER",
    "StoredStudy",
    "StudyFolder",
    "adding_input",
    "archive",
    "clear_unfinished",
    "command_line",
    "concept_mistakes",
    "copy_into",
    "discard_withdrawn",
    "files_under",
    "free_name",
    "is_study",
    "list_files",
    "list_notes",
    "mark_continuation",
    "new_folder",
    "provenance",
    "read_list",
    "remove_study",
    "withdrawing_input",
    "withdrawn_input",
]
