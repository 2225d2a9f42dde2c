"""What every reader produces."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

# A longer text arrives in pieces. The size is fixed so that no result depends on --batch-size.
PIECE_SIZE = 1_000_000
# A field of a record whose keywords follow its text, each as a paragraph: how many they are.
KEYWORD_COUNT = "keyword count"


@dataclass(slots=True)
class Document:
    """One document, or one piece of a long one.

    It holds running `text`, or `keywords`, or the `tokens` that a caller has cut already.
    `fields` has `file` and `folder`, and those of columns.SHORT_FIELDS that a record has: `title`,
    `year`, `citations` and so on. Documents may share one mapping.
    """

    id: str
    text: str = ""
    keywords: tuple[str, ...] | None = None
    tokens: tuple[str, ...] | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    continues: bool = False
    """This piece carries on the document before it. The pieces' texts join into the whole."""


class Part(Protocol):
    """A share of a corpus that any process can read: picklable, and of whole documents."""

    @property
    def size(self) -> int:
        """About how many bytes of input it covers."""

    def documents(self) -> Iterator[Document]: ...
