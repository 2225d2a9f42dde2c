"""Tagged words to terms: lemmas, merged variants, the user's word lists and concepts, filters."""

from semnet.terms.corpus import Merge, Terms
from semnet.terms.making import find_variants, make_terms
from semnet.terms.recipe import TermSettings
from semnet.terms.variants.groups import Variants

__all__ = ["Merge", "TermSettings", "Terms", "Variants", "find_variants", "make_terms"]
