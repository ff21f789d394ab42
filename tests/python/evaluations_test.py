"""The evaluations of terms, opposites, confidence, senses and change, through an experiment."""

import json
import os
import random
import statistics
from unittest import mock

import pds
import planted
from planted import PlantedTest, rows


def dwug_files(uses):
    """From (word, sentence, period, sense), in the layout of DWUG."""
    files, last = {}, {}
    for number, (word, text, period, sense) in enumerate(uses):
        place = f"{text.index(word)}:{text.index(word) + len(word)}"
        header = "identifier\tgrouping\tindexes_target_token\tcontext\n"
        name = f"dwug/data/{word}_nn/uses.csv"
        files[name] = files.get(name, header) + f"{number}\t{period}\t{place}\t{text}\n"
        name = f"dwug/clusters/opt/{word}_nn.csv"
        files[name] = files.get(name, "identifier\tcluster\n") + f"{number}\t{sense}\n"
        if word in last:
            name, (other, its_sense) = f"dwug/data/{word}_nn/judgments.csv", last[word]
            row = f"{other}\t{number}\t{4 if sense == its_sense else 1}\n"
            files[name] = files.get(name, "identifier1\tidentifier2\tjudgment\n") + row
        last[word] = number, sense
    return files


def fresh_uses():
    """Sentences that the corpus lacks, each with the number of its topic as the sense."""
    draw = random.Random(3)
    for period in (1, 2) * 500:
        text = planted.sentence(draw, late=period == 2)
        verbs = [verbs.replace("|", ", ").split(", ") for _, verbs in planted.TOPICS]
        topic = next(i for i, own in enumerate(verbs) if any(verb in text for verb in own))
        for word in ("violin", "bank", "river"):
            if word in text:
                yield word, text, period, topic


class EvaluationsTest(PlantedTest):
    def experiment(self, evaluations, terms="auto", methods=None, **more):
        corpus = {"inputs": [str(planted.text_folder())], "min_count": 5, "terms": terms}
        methods = methods or {"pds-plus": {"cbow.weight": 0}}
        keys = {"corpus": corpus, "methods": methods, "evaluations": evaluations, **more}
        return self.write("e.yaml", json.dumps(keys))

    def scores(self, *arguments, **options):
        file = self.experiment(*arguments, **options)
        table = rows("run", file, "--out", self.folder / "out", "--no-cache")
        return {(r["task"], r["metric"]): (float(r["value"]), int(r["n"])) for r in table}

    def test_scores_terms(self):
        self.write("gold.tsv", "Red blood cells\tterm\r\nerythrocyte\nnear the\nwhite whale\n")
        marked = {"type": "terms", "file": "gold.tsv"}
        scores = self.scores({"marked": marked, "phrases": {"type": "phrases"}})
        precision, recall = scores["marked", "precision"][0], scores["marked", "recall"][0]
        self.assertEqual(recall, 0.5)
        self.assertAlmostEqual(scores["marked", "F1"][0], 2 / (1 / precision + 1 / recall), 5)
        # "near the" is common and has no entry, and "white whale" does not occur.
        self.assertAlmostEqual(scores["marked", "coverage"][0], 2 / 3, 5)
        self.assertGreater(scores["phrases", "terms-P@5"][0], 0)
        self.assertEqual(scores["phrases", "terms-P@5"][1], scores["phrases", "single-P@5"][1])
        self.assertIn("coverage", (self.folder / "out" / "report.html").read_text())

        self.write("list.txt", "stock market\n")
        listed = self.scores({"marked": marked}, terms="list.txt", methods={"spelling": {}})
        self.assertEqual(listed["marked", "recall"][0], 0.25)
        with self.assertRaisesRegex(pds.Error, "terms: auto"):
            pds.run(
                self.experiment({"marked": marked}, "none"), out=self.folder / "no", cache=False
            )

    def test_scores_confidence_as_the_thesaurus_gives_it(self):
        verbs = [word for word in self.thesaurus.words() if word.pos == "VERB"]
        lemmas = [verb.lemma.replace(" ", "_") for verb in verbs]
        given = [
            float(row["confidence"])
            for verb in verbs
            for row in rows("similar", planted.built(), verb.token, "--top=2")
        ]

        def error_if(synsets):
            lines = [
                f"{number:08} 29 v {len(synset):02x} {' 0 '.join(synset)} 0 000 | \n"
                for number, synset in enumerate(synsets, 1)
            ]
            wordnet = self.write("wordnet/data.verb", "".join(lines)).parent
            task = {"lists": {"type": "calibration", "pos": "VERB", "top": 2}}
            with mock.patch.dict(os.environ, WNSEARCHDIR=str(wordnet)):
                methods = {"pds-plus": {"cbow.weight": 0, "background": "auto"}}
                scores = self.scores(task, methods=methods, targets="vocabulary")
                error, count = scores["lists", "error"]
            self.assertEqual(count, len(given))
            return error

        # If no neighbour is right, the error is the mean confidence. If all are, it is the rest.
        none_right = error_if([[lemma] for lemma in lemmas])
        self.assertAlmostEqual(error_if([lemmas]), 1 - none_right, 5)
        # A thesaurus rounds confidences, and gives none to the opposites that WordNet lists.
        self.assertAlmostEqual(none_right, statistics.mean(given), delta=0.1 * none_right)

    def test_scores_opposites(self):
        # Only "increase" and "decrease" are taken for antonyms, and the last pair is not covered.
        pairs = ["increase decrease 1", "decrease increase 0", "cross reach 1", "play pull 1"]
        self.write("pairs", "\n".join([*pairs, "absorb attack 0", "soar plummet 1"]))
        scores = self.scores({"pairs": {"type": "opposites", "verbs": "pairs"}})
        self.assertEqual(scores["pairs", "precision"], (1 / 2, 5))
        self.assertAlmostEqual(scores["pairs", "recall"][0], 1 / 3, 5)
        self.assertAlmostEqual(scores["pairs", "F1"][0], 2 / 5, 5)

        self.write("pairs", "good\tbad\t1\nhot\tcold\n")
        file = self.experiment({"pairs": {"type": "opposites", "adjectives": "pairs"}})
        with self.assertRaisesRegex(pds.Error, "pairs:2: expected two words"):
            pds.run(file, out=self.folder / "no", cache=False)

    def test_scores_senses_and_change(self):
        for name, text in dwug_files(fresh_uses()).items():
            self.write(name, text)
        self.write("gold.txt", "violin_nn\t0.9\nbank_nn\t0.1\nriver_nn\t0.1\n")
        self.write("bank.txt", "bank_nn\t0.1\n")
        scores = self.scores(
            {
                "senses": {"type": "senses", "data": "dwug", "format": "dwug"},
                "change": {"type": "change", "data": "dwug", "gold": "gold.txt"},
                "pairs": {"type": "judged-uses", "data": "dwug", "test_words": "bank.txt"},
            }
        )
        self.assertGreater(scores["pairs", "spearman"][0], 0.6)
        self.assertIn(("pairs", "spearman-of-other-words"), scores)
        self.assertGreater(scores["senses", "adjusted-Rand"][0], 0.6)
        self.assertGreater(scores["senses", "accuracy-from-5-examples"][0], 0.8)
        nmi, b_cubed = scores["senses", "fuzzy-NMI"][0], scores["senses", "fuzzy-B-cubed"][0]
        self.assertGreater(min(nmi, b_cubed), 0.5)
        self.assertAlmostEqual(scores["senses", "geometric-mean"][0] ** 2, nmi * b_cubed, 5)
        self.assertGreater(scores["change", "spearman"][0], 0.85)
