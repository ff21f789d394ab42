"""Every registered query gives the same answer in the shell, in Python and over HTTP."""

import ast
import inspect
import json
import math
import pickle
import shutil
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pandas
import pds
import planted
from planted import EARLY, LATE, PlantedTest, built, run

QUERIES = {query.name: query for query in pds._core.queries()}
CHANGE = "word pos change q frequency_a frequency_b"
COLLOCATION = "word pos relation frequency log_dice"
EDIT = "word sense kind uses lost text source"
MARK = "decision word synonym"
PARTS = f"{CHANGE} part tokens frequency sense share words neighbors example"


def rows_of_lists(lists):
    return [
        {**entry, "query": found.word.lemma, "inflected": entry.inflected}
        | {"statement": entry.statement, "agreement": found.agreement}
        | {"query_frequency": found.word.frequency, "sampled": found.sampled}
        for found in lists
        for entry in found.entries
    ]


def rows_of_contexts(answer):
    return [
        {"kind": kind, "word": str(way.word), "other": str(way.other), **context}
        for kind in ("shared", "exclusive")
        for way in answer.directions
        for context in getattr(way, kind)
    ]


def rows_of_senses(answer):
    word = {"pos": answer.word.pos, "query": answer.word.lemma, "sampled": answer.sampled}
    return [{**sense, **word, "sense": sense.number} for sense in answer.senses]


def rows_of_terms(answer):
    return [
        {**t, "term": t.word.lemma, "variants": "; ".join(t.variants)}
        | {"synonyms": "; ".join(stated.synonym.display for stated in t.synonyms)}
        for t in answer.terms
    ]


def rows_of_parts(answer):
    return [
        {**sense, **part, **part.change, "part": part.name, "sense": sense.number, "share": share}
        | {"words": ", ".join(words), "name": sense.name}
        for part in answer.parts
        for sense, share, words in zip(answer.senses, part.shares, part.sense_words, strict=True)
    ]


def cases():
    """A query, its options, its first columns, and its rows from Python's answer.

    The rows of a query that gives one list are that list, and a text has none.
    """
    cited = planted.text_folder() / "old" / "1905.txt"
    lists = "word score frequency pos query"
    return [
        (
            "similar",
            {"word": "Banks", "top": 4, "pos": "noun", **sense},
            f"{lists} support confidence relation",
            lambda answer: rows_of_lists(answer.readings),
        )
        for sense in ({}, {"sense": 2})
    ] + [
        ("score", {"a": "river", "b": "loans"}, "a b score pos", None),
        (
            "explain",
            {"a": "river", "b": "loan", "top": 2},
            "kind word other share probability odds times context file line sentence half year",
            rows_of_contexts,
        ),
        (
            "substitute",
            {"sentence": "The [boats] crossed the river."},
            f"{lists} inflected",
            lambda answer: rows_of_lists([answer]),
        ),
        (
            "concordance",
            {"word": "bank", "where": [LATE, "year<1950"], "sense": 2, "sort": "left", "offset": 3},
            "left word right file line half year",
            None,
        ),
        ("concordance", {"word": "bank", "where": [LATE], "count": True}, "left word right", None),
        ("concordance", {"word": '[pos="NOUN"] []', "sort": "random", "seed": 7}, "left", None),
        (
            "frequency",
            {"word": ['[lemma="bank" & pos="NOUN"]', "river|loan"], "by": "year", "step": 10},
            "pattern part frequency tokens per_million low high documents",
            None,
        ),
        ("collocations", {"word": "bank", "where": [LATE]}, COLLOCATION, None),
        ("collocations", {"word": "river", "other": "bank"}, f"{COLLOCATION} kind", None),
        ("keywords", {"a": [LATE]}, "word pos frequency_a frequency_b log_ratio q", None),
        ("terms", {"top": 20}, "term score frequency pos variants", rows_of_terms),
        ("unusual", {"top": 3}, "word pos agreement frequency here elsewhere sentence file", None),
        ("stated", {"word": "ATP"}, "word synonym kind sentence file line", None),
        ("glossary", {"format": "skos", "top": 5}, None, None),
        (
            "senses",
            {"word": "bank", "top": 3},
            "sense share occurrences words example neighbors pos query",
            rows_of_senses,
        ),
        ("compare", {"a": [EARLY], "b": [LATE], "pos": "NOUN"}, CHANGE, None),
        (
            "compare-word",
            {"word": "bank", "a": [EARLY], "b": [LATE], "top": 5},
            PARTS,
            rows_of_parts,
        ),
        ("follow", {"word": "violin", "by": "half", "top": 5}, PARTS, rows_of_parts),
        ("candidates", {"min_confidence": 0.01, "offset": 1}, "word synonym pos confidence", None),
        ("synonyms", {"format": "review", "min_confidence": 0.2}, None, None),
        ("edit", {"word": "barn", "sense": "near", "pattern": ["near the barn"]}, EDIT, None),
        ("edits", {}, EDIT, None),
        (
            "decide",
            {"rows": '[{"decision": "no", "word": "barn", "synonym": "fence"}]'},
            MARK,
            None,
        ),
        ("decisions", {}, MARK, None),
        ("overview", {}, "name method tokens sentences documents entries", lambda answer: [answer]),
        ("complete", {"text": "b", "top": 3}, "lemma pos frequency", None),
        ("document", {"file": cited, "line": 9, "top": 4}, "line text", lambda a: a.sentences),
    ]


def as_json(value):
    """Records by their members, and numbers to the seven digits of JSON."""
    if isinstance(value, dict):
        members = vars(value) if hasattr(value, "__dict__") else value
        return {name: as_json(item) for name, item in members.items() if name != "_page"}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    return value


def in_shell(query, options):
    arguments = [] if "format" in options else ["--format=json"]
    for option in query.options:
        given = options.get(option.name, [])
        for value in given if isinstance(given, list) else [given]:
            flag = option.flag if value is True else f"{option.flag}={value}"
            arguments.append(value if option.is_positional else flag)
    return run(query.command, built(), *arguments).stdout


class FacesTest(PlantedTest):
    @classmethod
    def setUpClass(cls):
        command = ["pds", "serve", built(), "--port=0"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        cls.enterClassContext(server)
        cls.addClassCleanup(server.terminate)
        cls.url = server.stdout.readline().decode().strip()

    def over_http(self, name, options):
        body = json.dumps(options, default=str).encode()
        request = urllib.request.Request(
            urljoin(self.url, f"/api/{name}?{urlencode(options, doseq=True)}"),
            data={"synonyms": b"[]", "edit": body, "decide": body}.get(name),
            headers={"Content-Type": "application/json"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while True:
            with direct.open(request) as response:
                if response.status == 200:
                    return json.load(response)

    def test_every_query_answers_alike(self):
        self.assertEqual({case[0] for case in cases()}, set(QUERIES))
        self.addCleanup(shutil.rmtree, planted.built() / "edits")
        for name, options, columns, rows_of in cases():
            with self.subTest(name, **options):
                query = QUERIES[name]
                keywords = {o.keyword: options[o.name] for o in query.options if o.name in options}
                answer = self.thesaurus.ask(name, **keywords)
                served = self.over_http(name, options)
                del served["warnings"]
                self.assertEqual(served, as_json(answer))
                printed = in_shell(query, options)
                if columns is None:
                    self.assertGreater(printed.count("\n"), 2)
                    self.assertEqual(printed, answer.text)
                    continue
                printed = json.loads(printed)
                self.assertEqual(list(printed[0])[: len(columns.split())], columns.split())
                rows = rows_of(answer) if rows_of else getattr(answer, query.gives)
                expected = [{column: as_json(row[column]) for column in printed[0]} for row in rows]
                self.assertEqual(printed, expected)

    def test_a_missing_value_is_missing_everywhere(self):
        neighbor = self.thesaurus.similar("bank", sense=1)[0].entries[0]
        served = self.over_http("similar", {"word": "bank", "sense": 1})["readings"][0]["entries"]
        row = planted.rows("similar", built(), "bank", "--sense=1")[0]
        for name in ("support", "confidence", "relation"):
            self.assertEqual((getattr(neighbor, name), served[0][name]), (None, None))
            self.assertEqual(row[name], "NA")

    def test_each_face_refuses_in_its_own_words(self):
        with self.assertRaisesRegex(pds.UsageError, "'topn' must be a whole number"):
            self.thesaurus.senses("bank", -1)
        with self.assertRaisesRegex(pds.UsageError, "takes no 'top'; it takes word, topn"):
            self.thesaurus.ask("senses", word="bank", top=1)
        self.assertIn("'--top' must be", run("senses", built(), "bank", "--top=0", status=2).stderr)
        with self.assertRaises(urllib.error.HTTPError) as refused:
            self.over_http("senses", {"word": "bank", "top": 201})
        self.assertIn(
            "'top' must be a whole number from 0 to 200", refused.exception.read().decode()
        )

    def test_senses_are_numbered_from_one(self):
        for name in ("similar", "concordance"):
            with self.assertRaisesRegex(pds.UsageError, "has no sense 0"):
                self.thesaurus.ask(name, word="bank", sense=0)
            self.assertIn(
                "has no sense 0", run(name, built(), "bank", "--sense=0", status=2).stderr
            )

    def test_the_server_reads_no_file_for_a_caller(self):
        sheet = self.write("sheet.csv", "decision,word,synonym\nyes,zebra,quagga\n")
        self.assertIn("quagga", self.thesaurus.synonyms(review=sheet))
        self.assertNotIn("quagga", self.over_http("synonyms", {"review": sheet})["text"])
        self.assertEqual(self.over_http("terms", {"reference": sheet}), self.over_http("terms", {}))


class RecordsTest(PlantedTest):
    def test_a_list_of_records_is_a_data_frame(self):
        thesaurus = self.thesaurus
        for records, columns in (
            (thesaurus.neighbors("river"), "word score frequency pos support confidence relation"),
            (thesaurus.words(), "lemma pos frequency"),
            (thesaurus.terms(), "word score frequency pos variants example"),
            (thesaurus.senses("bank"), "number share occurrences words example neighbors name"),
        ):
            first = list(pandas.DataFrame(records).columns)[: len(columns.split())]
            self.assertEqual(first, columns.split())
        frame = pandas.DataFrame(thesaurus.neighbors("river"))
        self.assertEqual(
            list(zip(frame.word, frame.score, strict=True)), thesaurus.most_similar("river")
        )
        lines = pandas.DataFrame(thesaurus.concordance("river", where=LATE))
        self.assertEqual((set(lines.half), lines.line.dtype), ({"new"}, "int64"))

    def test_records_compare_by_value_and_survive_pickling(self):
        found = self.thesaurus.explain("river", "loan")
        self.assertEqual(repr(pickle.loads(pickle.dumps(found))), repr(found))
        self.assertIn(found.a_to_b.word, set(self.thesaurus.words()))
        self.assertAlmostEqual(sum(dict(found.terms).values()), found.score)

    def test_records_with_the_same_row_may_differ(self):
        short, long = (self.thesaurus.explain("river", "loan", topn) for topn in (1, 2))
        self.assertEqual(dict(short), dict(long))
        self.assertFalse(short == long)
        self.assertTrue(short != long)

    def test_a_comparison_keeps_its_page_when_pickled(self):
        found = self.thesaurus.follow("violin", "half")
        again = pickle.loads(pickle.dumps(found))
        self.assertEqual(again, found)
        self.assertIn("violin", again.html())
        self.assertNotEqual(found, self.thesaurus.follow("violin", "year"))

    def test_a_context_without_sources_has_no_place(self):
        thesaurus = planted.build(self.folder, method="pds", sources=False)
        context = thesaurus.explain("river", "loan").a_to_b.shared[0]
        self.assertEqual((context.file, context.line), (None, None))

    def test_records_have_the_members_that_their_classes_declare(self):
        seen = set()

        def check(value):
            if isinstance(value, pds._records.Record):
                seen.add(type(value))
                self.assertLessEqual(set(inspect.get_annotations(type(value))), set(vars(value)))
                value = list(vars(value).values())
            for item in value if isinstance(value, list) else ():
                check(item)

        self.addCleanup(shutil.rmtree, planted.built() / "edits")
        for name, options, _, _ in cases():
            keywords = {"topn" if key == "top" else key: value for key, value in options.items()}
            check(self.thesaurus.ask(name, **keywords))
        self.assertLessEqual(set(pds._records.Record.__subclasses__()), seen)

    def test_the_stub_has_the_arguments_and_defaults_of_each_query(self):
        stub = ast.parse(Path(pds.__file__).with_name("_core.pyi").read_text())
        [thesaurus] = [node for node in stub.body if getattr(node, "name", "") == "Thesaurus"]
        declared = {
            method.name: method.args for method in thesaurus.body if hasattr(method, "args")
        }
        for name in (name.replace("-", "_") for name in QUERIES):
            for argument in declared[name].args + declared[name].kwonlyargs:
                argument.annotation = None
            present = inspect.signature(getattr(pds.Thesaurus, name))
            bare = present.replace(
                parameters=[p.replace(annotation=p.empty) for p in present.parameters.values()],
                return_annotation=present.empty,
            )
            self.assertEqual(f"({ast.unparse(declared[name])})", str(bare))
