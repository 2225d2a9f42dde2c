"""The units that themes are found among: short documents, and passages of long ones.

They are measured in bytes of text, so that no word list or filter moves their edges.
"""

from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array, vstack

from semnet.batches import Batch, Prepared
from semnet.counting.tally import Tally, places_in_runs
from semnet.readers.document import KEYWORD_COUNT
from semnet.terms import Terms, TermSettings
from semnet.terms.entries import Entries
from semnet.text.folding import fold
from semnet.text.hashes import Hashes
from semnet.text.tokens import PARAGRAPH, SENTENCE, Booleans, Integers, Tokens, unit_numbers

SAMPLE_SIZE, SAMPLE_CELLS = 2000, 100_000
"""The sample's passages, of which up to half are left out if they hold more terms than this."""
MOST_COPIES = 100
"""Of one text in the sample, which a much repeated text would otherwise fill."""
WHOLE = 2**31
"""As a length of passages, this leaves documents whole."""
MANY_DOCUMENTS = 50
LONGEST_ARTICLE = 12_000
"""Many documents that are typically shorter (some 2,000 words) have one subject each."""
PASSAGE, LONGEST_PASSAGE = 550, 800
"""Three or four sentences; more where the passages would not all fit in the sample."""
SHORTEST_PASSAGE, WANTED_PASSAGES = 200, 100
"""A short text is cut more finely, to have enough to compare."""
MOST_KEYWORDS = 256
"""Of one record, whose words are kept together. Any further ones count as loose words."""
LONGEST_EMBEDDED = 3000
"""More of a passage than a model reads."""

_LOWER = bytes(range(256)).lower()
_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_MARKS += "‘’“”–—".encode()


def passage_length(prepared: Prepared) -> int:
    """A document is cut into as many passages of about this length as it holds."""
    lengths = np.concatenate(list(prepared.map(_piece_lengths)))
    total, typical = int(lengths.sum()), int(np.median(lengths)) if len(lengths) else 0
    if len(lengths) >= MANY_DOCUMENTS and typical <= LONGEST_ARTICLE:
        return max(PASSAGE, 3 * typical)
    if total < PASSAGE * WANTED_PASSAGES:
        return max(SHORTEST_PASSAGE, total // WANTED_PASSAGES)
    return int(np.clip(total // SAMPLE_SIZE, PASSAGE, LONGEST_PASSAGE))


def _pieces(batch: Batch) -> tuple[Integers, Integers, Integers]:
    """For each document or piece of one that has words: its first token, start and end."""
    tokens = batch.tokens
    first = np.searchsorted(tokens.start, tokens.piece_starts)
    has_words = np.diff(first) > 0
    starts = tokens.piece_starts.astype(np.int64)
    return first[:-1][has_words], starts[:-1][has_words], starts[1:][has_words]


def _piece_lengths(batch: Batch) -> Integers:
    _, starts, ends = _pieces(batch)
    return ends - starts


@dataclass(frozen=True)
class Passages:
    """Those of one batch."""

    batch: Batch
    first: Integers
    """Each one's first token."""
    start: Integers
    end: Integers
    """Byte offsets in the batch's text."""

    @classmethod
    def of(cls, batch: Batch, length: int) -> "Passages":
        tokens = batch.tokens
        first, starts, ends = _pieces(batch)
        parts = np.maximum(np.rint((ends - starts) / length), 1).astype(np.int64)
        piece = np.repeat(np.arange(len(first)), parts)
        aim = starts[piece] + (ends - starts)[piece] * places_in_runs(piece) // parts[piece]
        # A cut waits for the next sentence, unless the text runs on without one.
        word = np.searchsorted(tokens.start, aim)
        sentences = np.append(np.flatnonzero(tokens.boundary >= SENTENCE), len(tokens))
        opening = sentences[np.searchsorted(sentences, word)]
        offsets = np.append(tokens.start, [len(tokens.text)])
        cuts = np.where(offsets[opening] - aim < length, opening, word)
        following = np.append(first[1:], len(tokens))[piece]
        cuts = Tally.of(np.append(first, cuts[cuts < following])).keys
        piece = np.searchsorted(first, cuts, "right") - 1
        start = np.where(cuts == first[piece], starts[piece], offsets[cuts])
        return cls(batch, cuts, start, np.minimum(np.append(start[1:], ends[-1:]), ends[piece]))

    @property
    def documents(self) -> Integers:
        """Each one's document, by its number in the corpus."""
        starts = self.batch.tokens.documents.starts
        return np.searchsorted(starts, self.first, "right") - 1 + self.batch.place.first_document

    def hashes(self) -> Hashes:
        """Of their letters, since exports of one record differ in case, spaces and punctuation."""
        text = self.batch.tokens.text
        digests = (
            blake2b(text[start:end].translate(_LOWER, _MARKS), digest_size=8).digest()
            for start, end in zip(self.start.tolist(), self.end.tolist(), strict=True)
        )
        return np.frombuffer(b"".join(digests), "<u8")

    def presence(self, counted: Booleans, vocabulary: int) -> csr_array:
        """Passages by terms: 1 where a `counted` token of the passage is that term."""
        places = np.flatnonzero(counted)
        terms = self.batch.place.numbers.take(self.batch.tokens.term.take(places))
        return self._table(places, terms, vocabulary)

    def keyword_words(self, counted: Booleans, vocabulary: int) -> csr_array:
        """The same for the words of records' keywords, in column keyword × vocabulary + term."""
        tokens, documents = self.batch.tokens, self.batch.tokens.documents
        listed = np.array([int(fields.get(KEYWORD_COUNT, 0)) for fields in documents.fields])
        width = MOST_KEYWORDS * vocabulary
        if not listed.any():
            return csr_array((len(self.first), width), dtype=np.float32)
        paragraph, document = unit_numbers(tokens.boundary, PARAGRAPH), documents.of_tokens()
        keyword = (paragraph[documents.starts[document + 1] - 1] - paragraph).astype(np.int64)
        places = np.flatnonzero(counted & (keyword < np.minimum(listed[document], MOST_KEYWORDS)))
        return self._table(places, keyword[places] * vocabulary + self.batch.term[places], width)

    def _table(self, places: Integers, columns: Integers, width: int) -> csr_array:
        sizes = np.diff(np.searchsorted(places, np.append(self.first, len(self.batch.tokens))))
        distinct = Tally.of(np.repeat(np.arange(len(sizes)) * width, sizes) + columns).keys
        starts = np.searchsorted(distinct, np.arange(len(sizes) + 1) * width)
        cells = np.ones(len(distinct), np.float32), distinct % width, starts
        return csr_array(cells, (len(sizes), width))


@dataclass(frozen=True)
class Sample:
    """Passages in the order of their hashes, which no file's name or place has a part in."""

    hashes: Hashes
    documents: Integers
    presence: csr_array
    """Passages by the terms that count for themes."""
    keyword_words: csr_array

    def take(self, rows: Integers | slice) -> "Sample":
        return Sample(
            self.hashes[rows], self.documents[rows], self.presence[rows], self.keyword_words[rows]
        )

    def expressions(self) -> tuple[Integers, csr_array]:
        """Each keyword and each other term of each passage: its passage, and its row of terms."""
        size, cells = self.presence.shape[1], self.keyword_words.tocoo()
        keyword, word = np.divmod(cells.col, size)
        keys, row = np.unique(cells.row * MOST_KEYWORDS + keyword, return_inverse=True)
        in_keywords = csr_array((cells.data, (cells.row, word)), self.presence.shape)
        loose = (self.presence > in_keywords).tocoo()
        rows = np.concatenate((row, len(keys) + np.arange(loose.nnz)))
        places = rows, np.concatenate((word, loose.col))
        terms = csr_array((np.ones(len(rows), np.float32), places), (len(keys) + loose.nnz, size))
        return np.concatenate((keys // MOST_KEYWORDS, loose.row)), terms


def draw_sample(prepared: Prepared, length: int) -> Sample:
    """The passages of lowest hash."""
    size = len(prepared.vocabulary)
    sample = prepared.reduce(_sample, _merge_samples, length, size, label="Sampling")
    rows = len(sample.hashes)
    if sample.presence.nnz > SAMPLE_CELLS:
        # In hundreds, so that a small edit leaves the same sample.
        rows = max(SAMPLE_SIZE // 2, rows * SAMPLE_CELLS // sample.presence.nnz // 100 * 100)
    return sample.take(slice(rows))


def sampled_texts(terms: Terms, length: int, hashes: Hashes) -> list[str]:
    """The start of the passage with each hash. Of copies that differ in case, the same one."""
    found = terms.map(_texts, length, hashes, terms.settings, label="Sampling")
    texts = dict(sorted(pair for pairs in found for pair in pairs))
    return [texts[one] for one in hashes.tolist()]


def _texts(
    batch: Batch, length: int, wanted: Hashes, settings: TermSettings
) -> set[tuple[int, str]]:
    passages = Passages.of(batch, length)
    hashes, text = passages.hashes(), _without_excluded(batch.tokens, settings)
    ends = np.minimum(passages.end, passages.start + LONGEST_EMBEDDED)
    return {
        (
            int(hashes[at]),
            " ".join(text[passages.start[at] : ends[at]].decode(errors="ignore").split()),
        )
        for at in np.flatnonzero(np.isin(hashes, wanted))
    }


def _without_excluded(tokens: Tokens, settings: TermSettings) -> bytes:
    """The text, with spaces for what the user has excluded."""
    lower = fold(tokens.forms, *settings.main.spellings)[1]
    every = replace(tokens, kept=np.ones_like(tokens.kept))
    stays = Entries(settings.entries).apply(every, lower, lower).kept
    dropped = np.flatnonzero(~stays & ~tokens.counts_for_themes)
    starts, text = tokens.start[dropped], np.frombuffer(tokens.text, np.uint8).copy()
    word = np.repeat(np.arange(len(dropped)), tokens.end(dropped) - starts)
    text[starts[word] + places_in_runs(word)] = ord(" ")
    return text.tobytes()


def _sample(batch: Batch, length: int, vocabulary: int) -> Sample:
    passages = Passages.of(batch, length)
    hashes, counted = passages.hashes(), batch.tokens.counts_for_themes
    if len(distinct := Tally.of(hashes.copy()).keys) > SAMPLE_SIZE:
        lengths = np.diff(passages.first, append=len(counted))
        counted = counted & np.repeat(hashes < distinct[SAMPLE_SIZE], lengths)
    presence = passages.presence(counted, vocabulary)
    keyword_words = passages.keyword_words(counted, vocabulary)
    return _merge_samples([Sample(hashes, passages.documents, presence, keyword_words)])


def _merge_samples(parts: list[Sample]) -> Sample:
    hashes = np.concatenate([part.hashes for part in parts])
    presence = vstack([part.presence for part in parts], format="csr")
    # Passages with the same letters may still hold different terms.
    sums = np.append(0, np.cumsum(presence.indices, dtype=np.int64))[presence.indptr]
    rows = np.lexsort((np.diff(sums), hashes))
    rows = rows[places_in_runs(hashes[rows]) < MOST_COPIES][:SAMPLE_SIZE]
    documents = np.concatenate([part.documents for part in parts])
    keyword_words = vstack([part.keyword_words for part in parts], format="csr")
    return Sample(hashes, documents, presence, keyword_words).take(rows)
