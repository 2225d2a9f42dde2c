"""A study's folder, for a program that keeps one up to date, as the workbench does."""

from semnet.folder.archive import archive
from semnet.folder.command import command_line
from semnet.folder.keeping import INPUT_FOLDER, StudyFolder, free_name, is_study, new_folder
from semnet.folder.lists import list_files, read_list
from semnet.folder.opening import StoredStudy

__all__ = [
    "INPUT_FOLDER",
    "StoredStudy",
    "StudyFolder",
    "archive",
    "command_line",
    "free_name",
    "is_study",
    "list_files",
    "new_folder",
    "read_list",
]
