"""Documents from word processors, slide programs and e-book shops."""

from semnet.readers.files.archives import zip_directory
from semnet.readers.files.blobs import Blob, UnusableFile
from semnet.readers.formats import word
from semnet.readers.formats.source import Format
from semnet.translation import say


def recognise(head: bytes, blob: Blob) -> Format | None:
    if head.startswith(b"{\\rtf"):
        raise UnusableFile(say("it is in Rich Text Format; save it as DOCX or plain text"))
    if head.startswith(b"PK\x03\x04"):
        if word.is_word([entry.filename for entry in zip_directory(blob)]):
            return word.DOCX
        raise UnusableFile("it is neither a Word nor an Excel file; save it as DOCX, PDF or text")
    return None
