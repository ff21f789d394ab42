import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from clean_gcide import clean


def lines(dictionary):
    return [line for line in clean(dictionary).splitlines() if line]


class CleanGcide(unittest.TestCase):
    def test_drops_the_head_and_splits_at_semicolons(self):
        entry = r"""
Blorf \Blorf\, v. t. [imp. & p. p. {Blorfed}; p.
   pr. {Blorfing}.] [From an older word of the
   same meaning.]
   1. (Naut.) To tie a rope to a {mast}; to fasten; to make
      a loose thing firm. [Obs.] --B. Smith.
      [1913 Webster]
"""
        self.assertEqual(lines(entry), ["To tie a rope to a mast", "to make a loose thing firm."])

    def test_keeps_quotations_and_spells_out_accents(self):
        entry = """
            The a["e]rial host of C[ae]sar came down.     --Smith.
      [1913 Webster]
"""
        self.assertEqual(lines(entry), ["The aerial host of Caesar came down."])

    def test_drops_synonym_lists_and_other_sources(self):
        entries = """
   Syn: To tie up a thing; to bind a thing fast.
        [1913 Webster]

   2. a sense that was taken from the gold standard.
      [WordNet 1.5]

   3. A sense that was changed to follow it.
      [1913 Webster + WordNet 1.5]

   4. A sense that a later editor wrote.
      [PJC]
   5. The only sense to be kept. See {Other}.
      [1913 Webster]

   6. A sense that names no source.
"""
        self.assertEqual(lines(entries), ["The only sense to be kept."])
