"""A word's senses, and comparisons between parts of a corpus."""

import html.parser
import os
from pathlib import Path

import pds
import planted
from planted import EARLY, LATE, PlantedTest, built, rows, run

STORED = Path(__file__).resolve().parent.parent / "stored"


class SensesTest(PlantedTest):
    def test_gives_each_sense_with_its_lines(self):
        senses = self.thesaurus.senses("banks", 4)
        self.assertIn(len(senses), (2, 3))
        self.assertAlmostEqual(sum(sense.share for sense in senses), 1)
        for sense in senses:
            lines = self.thesaurus.concordance("bank", sense=sense.number)
            self.assertEqual(len(lines), sense.occurrences)
            self.assertIn(repr(sense.examples[0]), map(repr, lines))
            self.assertEqual(len(sense.neighbors), 4)

    def test_the_commands_take_a_sense(self):
        table = rows("senses", built(), "bank")
        self.assertEqual(list(table[0])[:5], ["sense", "share", "occurrences", "words", "example"])
        second = self.thesaurus.senses("bank")[1]
        self.assertEqual(int(table[1]["occurrences"]), second.occurrences)
        similar = rows("similar", built(), "bank", "--sense=2")
        self.assertEqual([row["word"] for row in similar], [n.word.lemma for n in second.neighbors])
        lines = rows("concordance", built(), "bank", "--sense=2", "--where", LATE, "--top=0")
        expected = self.thesaurus.concordance("bank", sense=2)
        expected = [line.left for line in expected if int(line.fields["year"]) > 1930]
        self.assertEqual([row["left"] for row in lines], expected)
        cut = run("concordance", built(), "bank", "--sense=2", "--top=3")
        self.assertIn("there are more lines", cut.stderr)
        for command in ("similar", "concordance"):
            message = run(command, built(), "bank", "--sense=9", status=2).stderr
            self.assertIn("has no sense 9; its senses go from 1 to", message)


class CompareTest(PlantedTest):
    def test_ranks_swapped_words_first(self):
        changes = self.thesaurus.compare(EARLY, LATE, None)
        self.assertEqual({change.word.lemma for change in changes[:2]}, {"violin", "tractor"})
        self.assertLess(changes[0].q, 0.05)
        every = self.thesaurus.compare(EARLY, LATE, None, all=True)
        self.assertEqual([change for change in every if change.stands_out], changes)
        self.assertGreater(len(every), 3 * len(changes))
        self.assertEqual(self.thesaurus.compare(EARLY, LATE, 2, divide=200)[0].measure, "use")
        self.assertEqual(changes[0].frequency_a + changes[0].frequency_b, changes[0].word.frequency)

    def test_takes_folders_by_their_paths(self):
        expected = rows("compare", built(), "--a", EARLY, "--b", LATE)
        self.assertEqual(
            " ".join(expected[0]),
            "word pos change q frequency_a frequency_b "
            "display measure typical stands_out lost gained",
        )
        for a, b in (("old", "./new/"), (planted.text_folder() / "old", "text/new")):
            self.assertEqual(rows("compare", built(), "--a", a, "--b", b), expected)

    def test_shows_what_one_word_gained_and_lost(self):
        comparison = self.thesaurus.compare_word("violins", EARLY, [LATE, "half=new"], 3)
        early, late = comparison.parts
        self.assertEqual(late.name, f"{LATE} and half=new")
        self.assertLess(late.change.q, 0.01)
        self.assertEqual(early.tokens + late.tokens, pds.corpus_info(built())["tokens"])
        self.assertEqual({line.fields["half"] for line in late.examples}, {"new"})
        printed = run("compare", built(), "violin", "--a=old", "--b=new").stdout
        self.assertRegex(printed, r"(?s)\nold: .*lost .*melody.*\nnew: .*gained .*barn")

    def test_follows_a_word_over_a_field(self):
        parts = self.thesaurus.follow("violin", "year").parts
        self.assertEqual(
            [part.name for part in parts], [f"{y}\u2013{y + 4}" for y in planted.YEARS[::5]]
        )
        table = rows("compare", built(), "violin", "--by=year", "--where=year<1904")
        self.assertEqual({row["part"] for row in table}, {"1901", "1902", "1903"})

    def test_says_what_is_wrong_with_the_parts(self):
        for arguments, status, message in (
            (["--a=half=middle", "--b=half=new"], 1, "'new', 'old'"),
            (["--a=middle", "--b=new"], 1, "no document lies in 'middle'"),
            (["--a=old", "--a", LATE, "--b=new"], 1, "no document meets all of 'old', 'year>"),
            (["--a=old", "--b=new", "--pos=DET"], 1, "no entries of the tag DET"),
            (["--a=decade=1", "--b=new"], 1, "decade"),
            (["violin", "--a=year=1901", "--b=new"], 1, "too little.*values of year are '1901'"),
            (["--a=year<1940", "--b=new"], 2, "1931.txt is in both parts"),
            (["--a=old", "--b=new", "--divide=zebra"], 2, "no sentence starts with 'zebra'"),
            (["--a=old"], 2, "one of these ways:.*\n.*--a CONDITION --b CONDITION"),
            (["--by=year"], 2, "DIR WORD --by FIELD"),
            (["violin", "--by=yaer"], 1, "year"),
            (["violin", "--by=half", "--where", LATE], 1, "only the value new"),
            (["--a=old", "--b=new", "--pretrained"], 2, "no pretrained model"),
            (["--a=old", "--b=new", "--pretrained", "cell"], 2, "no pretrained model"),
        ):
            self.assertRegex(run("compare", built(), *arguments, status=status).stderr, message)
        thesaurus = planted.build(self.folder, method="ifv")
        with self.assertRaisesRegex(pds.Error, "needs PDS's slot model"):
            thesaurus.senses("bank")

    def test_warns_once_of_few_documents(self):
        result = run("compare", built(), "--a=year<1907", "--b=new", "--format=html")
        self.assertEqual(result.stderr.count("year<1907 has only 6 documents"), 1)

    def test_gives_the_same_on_any_number_of_threads(self):
        planted.build(self.folder, threads=3)
        for command in (
            ["export"],
            ["export", "--format=review", "--min-confidence=0.01"],
            ["terms", "--format=csv"],
            ["senses", "bank"],
            ["compare", "--a=old", "--b=new", "--format=html"],
        ):
            one = run(command[0], built(), *command[1:], "--threads=1").stdout
            self.assertEqual(run(command[0], self.folder, *command[1:], "--threads=3").stdout, one)


class Page(html.parser.HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


class PageTest(PlantedTest):
    def test_has_plots_and_keeps_markup_as_text(self):
        word, neighbor, value = "<script>x</script>", '"><img/src=x>', "a<iframe onload=x>&amp;"
        for year, text in planted.documents(20).items():
            text = text.lower().replace(".", " .").replace(",", " ,")
            text = text.replace("violin", word).replace("melody", neighbor)
            self.write(f"text/{value if year > 1930 else 'old'}/{year}.txt", text)
        out = self.folder / "out"
        options = {"input_format": "tokens", "path_pattern": "{half}/{year}.txt", "min_count": 5}
        thesaurus = pds.build(self.folder / "text", out, method="pds", **options)
        sides = ["--a=half=old", f"--b=half={value}"]
        pages = [
            run("compare", out, *arguments, "--format=html").stdout
            for arguments in (sides, [word, *sides], [word, "--by=half"])
        ]
        self.assertEqual(thesaurus.follow(word, "half", 20).html(), pages[2])
        # The one script is the page's own, which saves a chart as PNG.
        self.assertEqual([text.count("<script") for text in pages], [1, 1, 1])
        for page in map(Page, pages):
            self.assertIn("download", page.attributes)
            self.assertIn("svg", page.tags)
            self.assertFalse(page.tags & {"img", "iframe", "link"})
            self.assertFalse(page.attributes & {"src", "onload"})
            for text in (word, neighbor, value):
                self.assertIn(text, page.text)


class OldThesauriTest(PlantedTest):
    def test_answer_new_questions_or_say_what_to_build(self):
        for folder in (STORED / "1/thesaurus", STORED / "2/thesaurus", STORED / "2/pretrained"):
            with self.subTest(folder=os.fspath(folder)):
                thesaurus = pds.Thesaurus(folder)
                nearest = thesaurus.neighbors("buy")[0]
                self.assertEqual((nearest.confidence, nearest.relation), (None, None))
                self.assertEqual(rows("similar", folder, "buy")[0]["relation"], "NA")
                self.assertIn("rival", [term.word.lemma for term in thesaurus.terms()])
                for form in ("solr", "review"):
                    message = run("export", folder, f"--format={form}", status=1).stderr
                    self.assertIn("build it again with --method pds-plus", message)
                self.assertIn("too rare", run("similar", folder, "the firm", status=1).stderr)
        for folder in (STORED / "1/thesaurus", STORED / "2/thesaurus", STORED / "2/counted"):
            self.assertEqual(
                [sense.occurrences for sense in pds.Thesaurus(folder).senses("buy")], [8]
            )
        with self.assertRaisesRegex(pds.Error, "too little text.*'1990', '2001'"):
            pds.Thesaurus(STORED / "2/thesaurus").compare("year=1990", "year=2001")
