"""Terms of several words, in builds, in queries and in the glossary."""

import importlib.util
import os
import re
import subprocess
import unittest
from xml.etree import ElementTree

import pds
import planted
from planted import PlantedTest, built, records, rows, run

FOUND = {
    "red blood cell/NOUN",
    "balance of payments/NOUN",
    "t-cell/NOUN",
    "non-coding gene/NOUN",
    "give up/VERB",
    "new york/PROPN",
}


def phrases(thesaurus):
    return {str(word) for word in thesaurus.words() if re.search("[ -]", word.lemma)}


def written(pattern):
    return len(re.findall(pattern, "".join(planted.documents().values())))


class FoundTermsTest(PlantedTest):
    def test_finds_each_kind_and_removes_no_word(self):
        self.assertLessEqual(FOUND, phrases(self.thesaurus))
        self.assertNotIn("red blood/NOUN", phrases(self.thesaurus))
        plain = planted.build(self.folder, terms="none")
        self.assertFalse(FOUND & phrases(plain))
        counts = {str(word): word.frequency for word in self.thesaurus.words()}
        for word in plain.words():
            self.assertEqual(counts.get(str(word)), word.frequency, word)
        [on_demand] = plain.similar("red blood cell")
        self.assertEqual(on_demand.sampled, counts["red blood cell/NOUN"])

    def test_takes_a_term_in_any_inflection_and_spelling(self):
        typed = {
            "Red Blood Cells": "red blood cell/NOUN",
            "red_blood_cell/noun": "red blood cell/NOUN",
            "T cells": "t-cell/NOUN",
            "T\u2011cell": "t-cell/NOUN",
            "gave  up": "give up/VERB",
            "balances of payments": "balance of payments/NOUN",
        }
        for text, token in typed.items():
            self.assertEqual([str(word) for word in self.thesaurus.readings(text)], [token])
        for word in self.thesaurus.words():
            self.assertEqual(str(self.thesaurus.readings(str(word))[0]), str(word))
        with self.assertRaisesRegex(pds.UnknownWord, "near spellings: red blood cell"):
            self.thesaurus.neighbors("red blod cell")

    def test_a_term_works_in_every_query(self):
        thesaurus = self.thesaurus
        nearest = dict(thesaurus.most_similar("red blood cells", topn=8))
        self.assertEqual(
            thesaurus.similarity("erythrocyte", "red blood cell"), nearest["erythrocyte"]
        )
        self.assertIn("give up", dict(thesaurus.most_similar("abandoned", topn=4)))
        lines = thesaurus.concordance("t cell")
        self.assertEqual(len(lines), written("T[ -]cell"))
        self.assertEqual({line.word for line in lines}, {"T-cell", "T cell"})
        for context in thesaurus.explain("balance of payments", "loan").a_to_b.shared:
            self.assertIn("balance of payments", context.sentence)
        forms = dict(thesaurus.substitute("The lender [abandoned] the loan.", inflect=True))
        self.assertIn("gave up", forms)
        forms = dict(thesaurus.substitute("The [red blood cells] attacked it.", 20, inflect=True))
        self.assertLessEqual({"t-cells", "erythrocytes"}, set(forms))
        senses = thesaurus.senses("stock markets")
        self.assertEqual(sum(sense.occurrences for sense in senses), written("stock market"))
        parts = thesaurus.compare_word("gave up", planted.EARLY, planted.LATE).parts
        self.assertEqual(sum(part.frequency for part in parts), written("g[ai]ves? up"))

    def test_a_word_inside_a_term_is_not_its_neighbor_but_keeps_its_lines(self):
        of_term = dict(self.thesaurus.most_similar("red blood cell", topn=100))
        self.assertFalse({"cell", "blood"} & set(of_term))
        self.assertNotIn("red blood cell", dict(self.thesaurus.most_similar("cell", topn=100)))
        self.assertIn("blood", dict(self.thesaurus.most_similar("erythrocyte", topn=100)))
        self.assertEqual(len(self.thesaurus.concordance("blood")), written("blood"))

    def test_every_method_has_them_if_asked(self):
        for method, settings in (
            ("pds", {}),
            ("pds", {"model": "count-ratio", "window": 1}),
            ("ifv", {}),
            ("cbow", {"dimensions": 8, "passes": 2}),
        ):
            with self.subTest(method=method, settings=settings):
                options = {"method": method, "set": settings, "terms": "auto"}
                whole = planted.build(self.folder / "whole", **options)
                cut = planted.build(self.folder / "cut", neighbors=1, **options)
                word, score = whole.most_similar("stock market", topn=3)[2]
                if method != "cbow":
                    self.assertAlmostEqual(cut.similarity("stock market", word), score, places=4)
                self.assertIsNone(whole.neighbors("stock market")[0].confidence)
        self.assertFalse(FOUND & phrases(planted.build(self.folder / "paper", method="pds")))

    def test_untagged_text_has_them_by_association(self):
        thesaurus = planted.build(self.folder, tagging=False)
        self.assertLessEqual({"stock market", "balance of payments", "t-cell"}, phrases(thesaurus))
        self.assertIn("loan", dict(thesaurus.most_similar("Stock Market")))

    def test_tags_in_the_text_are_no_part_of_a_term(self):
        text = "the/DET stock/NOUN market/NOUN (/PUNCT SM/NOUN )/PUNCT fall/VERB\n" * 20
        file = self.write("text.tokens", text + "it/PRON be/VERB so/ADV\n" * 200)
        for terms in ("auto", self.write("list", "stock market")):
            thesaurus = pds.build(file, self.folder / "out", method="cfv", terms=terms)
            self.assertEqual(phrases(thesaurus), {"stock market/NOUN"})
            variants = {term.word.lemma: term.variants for term in thesaurus.terms()}
            self.assertEqual(variants["stock market"], ["SM"])

    def test_tagged_text_of_another_language_has_them_in_its_own_order(self):
        nouns = [f"chose{i}" for i in range(20)]
        kinds = [[("vin", "vin", "NOUN"), ("rouge", "rouge", "ADJ")]] * 6
        kinds += [[("vins", "vin", "NOUN"), ("rouges", "rouge", "ADJ")]] * 6
        kinds += [[(noun, noun, "NOUN")] for noun in nouns] * 6
        text = "".join(
            "".join(
                f"{i}\t{form}\t{lemma}\t{tag}\t_\t_\t_\t_\t_\t_\n"
                for i, (form, lemma, tag) in enumerate([("voici", "voici", "VERB"), *words], 1)
            )
            + "\n"
            for words in kinds
        )
        file = self.write("text.conllu", text)
        thesaurus = pds.build(file, self.folder / "out", min_count=5, language="fr")
        self.assertEqual([word.frequency for word in thesaurus.readings("vins rouges")], [12])
        with self.assertWarnsRegex(UserWarning, "no general text"):
            self.assertIn("vin rouge", [term.word.lemma[:9] for term in thesaurus.terms()])


class ListedTermsTest(PlantedTest):
    def test_takes_a_list_as_text_or_from_a_spreadsheet(self):
        terms = ["Red blood cell", "red blood cells", "T cell", "give up", "non-coding gene"]
        terms += ["CD4+ receptor", "non-coding", "river", "white whale", "narwhal"]
        sheet = "".join(f'{i};"{term}";a, b\r\n' for i, term in enumerate(terms))
        files = {
            "list.txt": "\n".join(terms),
            "list.csv": f"\ufeffOurs;;\r\nNo;Term;Note\r\n{sheet}",
        }
        for name, text in files.items():
            out = self.folder / "out"
            arguments = ["--method=pds", "--terms", self.write(name, text)]
            messages = run("build", planted.text_folder(), "-o", out, *arguments).stderr
            self.assertIn("1 of the listed terms do not occur: white whale\n", messages)
            self.assertRegex(messages, "1 of the listed terms are single words .*: narwhal\n")
            found = {w.lemma: w.frequency for w in pds.Thesaurus(out).words() if " " in w.lemma}
            expected = {
                "red blood cell": written("red blood cell"),
                "t cell": written("T[ -]cell"),
                "give up": written("g[ai]ves? up"),
                "non-coding gene": written("non-coding gene"),
                "cd4+ receptor": written(r"CD4\+ receptor"),
            }
            self.assertEqual(found, expected)

    def test_refuses_a_missing_list_before_any_work(self):
        with self.assertRaisesRegex(pds.UsageError, "auto, none or a list.*no file"):
            planted.build(self.folder / "out", terms=self.folder / "absent.txt")
        self.assertFalse((self.folder / "out").exists())


class TerminologyTest(PlantedTest):
    def test_ranks_terms_against_english_with_their_variants(self):
        table = rows("terms", built(), "--top=0")
        self.assertEqual(list(table[0])[:5], ["term", "score", "frequency", "pos", "variants"])
        terms = self.thesaurus.terms(None)
        self.assertEqual([row["term"] for row in table], [term.word.lemma for term in terms])
        self.assertEqual([t.score for t in terms], sorted((t.score for t in terms), reverse=True))
        variants = {row["term"]: row["variants"] for row in table}
        self.assertEqual(variants["adenosine triphosphate"], "ATP")
        self.assertEqual(variants["tumor"], "tumour")
        self.assertEqual(variants["t-cell"], "T cell")
        self.assertEqual(variants["red blood cell"], "red blood cells")
        self.assertFalse({"atp", "tumour", "the", "near"} & set(variants))
        tumor = next(term for term in terms if term.word.lemma == "tumor")
        self.assertEqual(tumor.word.frequency, written("tumou?r"))
        self.assertRegex(tumor.example, "tumou?r")
        self.assertEqual({t.word.pos for t in self.thesaurus.terms(pos="verb")}, {"VERB"})

    def test_ranks_against_a_reference_in_each_form(self):
        text = "".join(planted.documents().values())
        lines = [line for line in text.splitlines(True) if not re.search("violin|tractor", line)]
        reference = self.write("general.txt", "".join(lines))
        run("corpus", "prepare", reference, "-o", self.folder / "corpus")
        run("build", reference, "-o", self.folder / "thesaurus", "--method=cfv")
        for name in ("general.txt", "corpus", "thesaurus"):
            terms = self.thesaurus.terms(None, pos="NOUN", reference=self.folder / name)
            self.assertEqual({term.word.lemma for term in terms[:2]}, {"violin", "tractor"}, name)
            self.assertNotIn("erythrocyte", [term.word.lemma for term in terms])
        with self.assertWarnsRegex(UserWarning, "the reference has only 4 tokens"):
            self.thesaurus.terms(reference=self.write("little.txt", "It is little."))
        with self.assertRaisesRegex(pds.Error, "absent"):
            self.thesaurus.terms(reference=self.folder / "absent")

    def test_a_symbol_is_no_term_and_no_part_of_one(self):
        text = "•/PROPN éclair/NOUN melt/VERB\n" * 20 + "the/DET be/VERB so/ADV\n" * 200
        file = self.write("text", text)
        options = {"input_format": "tokens", "method": "cfv", "terms": "auto", "min_count": 2}
        thesaurus = pds.build(file, self.folder / "out", **options)
        self.assertEqual([t.word.lemma for t in thesaurus.terms(pos="NOUN")], ["éclair"])
        self.assertEqual(thesaurus.terms(pos="PROPN"), [])

    def awkward(self):
        sentences = [f'=The {noun} said "a\\b", <é> & é.' for noun in ("zebra", "okapi")]
        return pds.build(documents=sentences * 9, output=self.folder / "awkward", min_count=2)

    def test_exports_a_glossary_for_a_spreadsheet(self):
        text = run("terms", built(), "--format=csv", "--top=0").stdout
        self.assertEqual(text, self.thesaurus.glossary("csv", None))
        glossary = {row["term"]: row for row in records(text)}
        self.assertEqual(glossary["tumor"]["variants"], "tumour")
        self.assertIn("balance of payments", glossary["balance of payments"]["example"])
        self.assertEqual(glossary["T-cell"]["lemma"], "t-cell")
        self.assertEqual(glossary["red blood cell"]["broader"], "cell")
        for row in glossary.values():
            near = set(filter(None, row["near_synonyms"].split("; ")))
            self.assertFalse(near & {*row["variants"].split("; "), row["broader"], row["term"]})
        listed = {n.word.display for n in self.thesaurus.neighbors("river", 100)}
        self.assertLessEqual(
            set(glossary["stream"]["near_synonyms"].split("; ")), listed | {"river", ""}
        )
        examples = {row["term"]: row["example"] for row in records(self.awkward().glossary())}
        self.assertEqual(examples["okapi"], '\'=The okapi said "a\\b", <é> & é.')

    @unittest.skipUnless(importlib.util.find_spec("rdflib"), "needs rdflib")
    def test_exports_a_glossary_as_skos(self):
        from rdflib import RDF, SKOS, Graph, Literal

        graph = Graph().parse(data=run("terms", built(), "--format=skos", "--top=0").stdout)
        concepts = set(graph.subjects(RDF.type, SKOS.Concept))
        terms = self.thesaurus.terms(None)
        labels = {term.word.display for term in terms} | {t.broader for t in terms if t.broader}
        self.assertEqual({str(graph.value(one, SKOS.prefLabel)) for one in concepts}, labels)
        [scheme] = graph.subjects(RDF.type, SKOS.ConceptScheme)
        self.assertEqual(graph.value(scheme, SKOS.prefLabel), Literal("thesaurus", "en"))
        narrower = set(graph.subjects(SKOS.broader))
        self.assertTrue(narrower)
        self.assertEqual(set(graph.objects(scheme, SKOS.hasTopConcept)), concepts - narrower)
        for one in concepts:
            above = set(graph.transitive_objects(one, SKOS.broader))
            self.assertLessEqual(above, concepts)
            self.assertFalse(above & set(graph.objects(one, SKOS.related)))
        self.assertLessEqual(set(graph.objects(None, SKOS.related)), concepts)
        concept = graph.value(None, SKOS.prefLabel, Literal("adenosine triphosphate", "en"))
        self.assertEqual(graph.value(concept, SKOS.altLabel), Literal("ATP", "en"))
        graph = Graph().parse(data=self.awkward().glossary("skos"))
        self.assertIn(
            '=The okapi said "a\\b", <é> & é.', map(str, graph.objects(None, SKOS.example))
        )

    def reviewed_tbx(self):
        sheet = 'decision,term,synonyms,definition\nyes,tumor,growth,"A <b> & ""c""\x01."\n'
        return self.thesaurus.glossary("tbx", None, review=self.write("r.csv", sheet))

    def test_exports_a_glossary_as_tbx_basic(self):
        root = ElementTree.fromstring(self.reviewed_tbx())
        tbx = {"": "urn:iso:std:iso:30042:ed-2"}
        self.assertEqual((root.get("type"), root.get("style")), ("TBX-Basic", "dca"))
        entries = {
            e.findtext(".//term", namespaces=tbx): e for e in root.findall(".//conceptEntry", tbx)
        }
        terms = {name: [t.text for t in e.findall(".//term", tbx)] for name, e in entries.items()}
        self.assertEqual(terms["tumor"], ["tumor", "tumour", "growth"])
        self.assertEqual(terms["red blood cell"], ["red blood cell"])
        acronym = entries["adenosine triphosphate"].findall(".//termNote[@type='termType']", tbx)
        self.assertEqual([note.text for note in acronym], ["acronym"])
        definition = entries["tumor"].findtext(".//descrip[@type='definition']", namespaces=tbx)
        self.assertEqual(definition, 'A <b> & "c"\\x01.')
        links = {link.get("target") for link in root.findall(".//ref", tbx)}
        self.assertTrue(links)
        self.assertLessEqual(
            links, {entry.get("id") for entry in root.findall(".//conceptEntry", tbx)}
        )

    @unittest.skipUnless(os.getenv("PDS_TBX_SCHEMA"), "set PDS_TBX_SCHEMA to TBXcoreStructV03.rng")
    def test_the_tbx_fits_its_schema(self):
        file = self.write("glossary.tbx", self.reviewed_tbx())
        command = ["xmllint", "--noout", "--relaxng", os.environ["PDS_TBX_SCHEMA"], file]
        self.assertEqual(subprocess.run(command).returncode, 0)
