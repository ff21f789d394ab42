"""A pretrained masked model as the slot model. These need the extra `pretrained`."""

import importlib.util
import itertools
import math
import multiprocessing
import os
import platform
import random
import re
import shutil
import subprocess
import tempfile
import unittest
import unittest.mock
import warnings
from pathlib import Path

import pds

if importlib.util.find_spec("transformers") is None:
    raise unittest.SkipTest("needs pip install '.[pretrained]'")

import huggingface_hub
import numpy
import planted
import tiny_models
import torch
from pds import _eight_bits, _masked, _models

tiny_models.transformers.logging.disable_progress_bar()

FORMS = {
    "cat/NOUN": ["cat", "cats"],
    "dog/NOUN": ["dog", "dogs"],
    "café/NOUN": ["café"],
    "bird/NOUN": ["bird"],
    "see/VERB": ["sees", "saw"],
    "like/VERB": ["likes"],
    "chase/VERB": ["chases"],
}
NOUNS, VERBS = ([word for word in FORMS if word.endswith(tag)] for tag in ("NOUN", "VERB"))


def random_sentences(seed):
    """Lists of (form, token). No two words have the same context."""
    draw = random.Random(seed)
    words = [*itertools.product(NOUNS, VERBS, NOUNS)]
    return [
        [(f"x{i}", f"x{i}/X"), *((draw.choice(FORMS[word]), word) for word in three)]
        for i, three in enumerate(draw.sample(words, 20))
    ]


def plain_scores(model, tokenizer, sentences, temperature):
    """Equations 3 and 4, with a pass of the whole model for each occurrence."""
    pieces = {}
    for word, forms in FORMS.items():
        # A lemma counts too, if the vocabulary happens to have it whole.
        cuts = [tokenizer("a " + form)["input_ids"][2:-1] for form in {*forms, word.split("/")[0]}]
        pieces[word] = [cut[0] for cut in cuts if len(cut) == 1 and cut != [tokenizer.unk_token_id]]
    profiles = {word: [] for word in FORMS}
    for sentence in sentences:
        inputs = tokenizer(" ".join(form for form, _ in sentence), return_tensors="pt")
        for at, (_, word) in enumerate(sentence[1:], 1):
            place = inputs.char_to_token(len(" ".join(form for form, _ in sentence[: at + 1])) - 1)
            with torch.no_grad():
                probabilities = model(input_ids=inputs["input_ids"]).logits[0, place].softmax(dim=0)
            others = set(NOUNS if word in NOUNS else VERBS) - {word}
            weights = {
                b: float(probabilities[pieces[b]].sum()) ** (1 / temperature) for b in others
            }
            profiles[word].append({b: weights[b] / sum(weights.values()) for b in others})

    def mean(a, b):
        return sum(row[b] for row in profiles[a]) / len(profiles[a])

    pairs = [*itertools.combinations(NOUNS, 2), *itertools.combinations(VERBS, 2)]
    return {(a, b): math.sqrt(mean(a, b) * mean(b, a)) for a, b in pairs}


def answers(thesaurus):
    return thesaurus.substitute("x1 [cat] likes dog"), thesaurus.neighbors("cat")


class PretrainedTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))
        self.model = self.folder / "model"
        self.out = self.folder / "thesaurus"
        self.text = self.folder / "text.conllu"
        self.sentences = random_sentences(0)

    def save(self, architecture="bert", kind="wordpiece", seed=0):
        lines = [" ".join(form for form, _ in sentence) for sentence in self.sentences]
        return tiny_models.save(self.model, architecture, kind, [*lines, "a a"], seed)

    def build(self, method="pretrained", **options):
        rows = (
            "".join(
                f"{i}\t{form}\t{token.replace('/', chr(9))}\t_\t_\t_\t_\t_\t_\n"
                for i, (form, token) in enumerate(sentence, 1)
            )
            for sentence in self.sentences
        )
        self.text.write_text("\n".join(rows) + "\n")
        return pds.build(
            self.text, self.out, method=method, model=self.model, min_count=1, **options
        )

    def test_gives_the_scores_of_a_plain_loop(self):
        kinds = {
            "bert": "wordpiece",
            "roberta": "bpe",
            "xlm-roberta": "sentencepiece",
            "mobilebert": "wordpiece",
            "deberta-v2": "sentencepiece",
        }
        for seed, (architecture, kind) in enumerate(kinds.items()):
            self.sentences = random_sentences(seed)
            model, tokenizer = self.save(architecture, kind, seed)
            expected = plain_scores(model, tokenizer, self.sentences, 1 + seed / 2)
            for precision, tolerance in (("float", 1e-4), ("int8", 0.1)):
                settings = {"precision": precision, "temperature": 1 + seed / 2, "contexts": 100}
                # With lists of one, most pairs are scored again from the stored vectors.
                thesaurus = self.build(set=settings, neighbors=1)
                for (a, b), score in expected.items():
                    with self.subTest(architecture=architecture, precision=precision, a=a, b=b):
                        self.assertAlmostEqual(
                            thesaurus.similarity(a, b) / score, 1, delta=tolerance
                        )

    def test_is_the_same_on_any_number_of_threads(self):
        self.save()
        one, three = (self.build("pds-plus", threads=n).most_similar("cat") for n in (1, 3))
        self.assertEqual(one, three)

    def test_has_terms_senses_and_comparisons(self):
        lines = planted.documents()[1901].replace(".", " .").splitlines()
        tiny_models.save(self.model, "bert", "wordpiece", lines)
        thesaurus = planted.build(self.out, model=self.model, where="year>1920")
        neighbors = thesaurus.neighbors("red blood cells", 100)
        self.assertTrue(all(0 <= neighbor.confidence <= 1 for neighbor in neighbors))
        self.assertIn("t-cell", [neighbor.word.lemma for neighbor in neighbors])
        self.assertNotIn("cell", [neighbor.word.lemma for neighbor in neighbors])
        explanation = thesaurus.explain("stock market", "loan")
        self.assertIn("stock market", explanation.a_to_b.shared[0].sentence)
        self.assertIn("give up", dict(thesaurus.substitute("The loan [abandoned] it.", 50)))
        senses = thesaurus.senses("stock market")
        lines = [thesaurus.concordance("stock market", sense=sense.number) for sense in senses]
        self.assertEqual([*map(len, lines)], [sense.occurrences for sense in senses])
        own, by_model = (
            thesaurus.compare("old", "new", None, pos="NOUN", all=True, from_scratch=from_scratch)
            for from_scratch in (True, False)
        )
        self.assertLess(next(c.q for c in own if c.word.lemma == "violin"), 0.25)
        self.assertEqual({c.word.lemma for c in own}, {c.word.lemma for c in by_model})
        self.assertNotEqual(own, by_model)
        # A model without a map claims no meaning.
        self.assertEqual({c.measure for c in own + by_model}, {"use"})
        self.assertEqual(len(thesaurus.compare_word("gave up", "old", "new").parts), 2)

    def test_a_word_that_is_cut_or_far_into_a_long_sentence_has_neighbors(self):
        self.save()
        self.sentences.append([("cat", "cat/NOUN")] * 300 + [("dogcatbird", "dogcatbird/NOUN")])
        thesaurus = self.build("pds-plus")
        self.assertEqual(len(thesaurus.most_similar("dogcatbird")), len(NOUNS))
        self.assertIn("dogcatbird", dict(thesaurus.most_similar("dog")))
        explanation = thesaurus.explain("dog", "dogcatbird")
        self.assertIn("pretrained", dict(explanation.terms))
        self.assertAlmostEqual(explanation.score, thesaurus.similarity("dog", "dogcatbird"), 3)
        replacements = thesaurus.substitute("a dog " * 500 + "[cat] <mask>")
        self.assertAlmostEqual(sum(score for _, score in replacements), 1)

    def test_a_word_of_a_script_without_spaces_is_whole(self):
        self.save("xlm-roberta", "sentencepiece")
        encoder = _masked.Encoder(self.model, "tiny", exact=True)
        texts = [*tiny_models.CHINESE, "cat", "学校医院", "b"]
        forms = [(word, 0, text, 1.0) for word, text in enumerate(texts)]
        means = numpy.eye(len(texts), encoder.dimensions, dtype=numpy.float32)
        cut = [is_cut for _, is_cut in encoder.outputs(forms, means)]
        self.assertEqual(cut, [False] * 5 + [True] * 2)

    def test_completes_a_partly_cached_model(self):
        self.save()
        commit = "c" * 40
        cache = self.folder / "hub"
        snapshot = cache / "models--some--model" / "snapshots" / commit
        downloads = []

        def download(*_, local_files_only, **__):
            if not local_files_only:
                downloads.append(shutil.copytree(self.model, snapshot, dirs_exist_ok=True))
            return snapshot

        self.enterContext(unittest.mock.patch("huggingface_hub.snapshot_download", download))
        self.enterContext(
            unittest.mock.patch.object(huggingface_hub.constants, "HF_HUB_CACHE", str(cache))
        )
        download(local_files_only=False)
        for file in ("tokenizer.json", "tokenizer_config.json", "config.json", "model.safetensors"):
            with self.subTest(file):
                (snapshot / file).unlink()
                downloads.clear()
                for _ in range(2):
                    self.assertTrue((_models.folder_of("some/model", commit) / file).exists())
                self.assertEqual(len(downloads), 1)

    def test_never_changes_the_precision_by_itself(self):
        self.save()

        def noise(weights, _scales):
            return lambda rows: 1e3 * torch.randn(len(rows), len(weights))

        with unittest.mock.patch.multiple(_eight_bits, fast_product=noise, plain_product=noise):
            with self.assertRaisesRegex(pds.Error, "8-bit numbers change .*precision=float"):
                self.build("pds-plus")
            thesaurus = self.build("pds-plus", set={"pretrained.precision": "float"})
        self.assertEqual(len(thesaurus.most_similar("cat")), len(NOUNS) - 1)

    @unittest.skipUnless(platform.machine() == "x86_64", "only x86 has the fast product")
    def test_the_fast_product_is_the_plain_one(self):
        draw = torch.Generator().manual_seed(0)
        for rows, inputs, outputs in ((1, 1, 1), (7, 33, 18), (40, 768, 65)):
            weights = torch.randint(-63, 64, (outputs, inputs), generator=draw).float()
            given = torch.randint(1, 256, (rows, inputs), generator=draw).to(torch.uint8)
            weights[0], given[0] = 63, 255
            scales = torch.rand(outputs, generator=draw)
            torch.testing.assert_close(
                _eight_bits.fast_product(weights, scales)(given),
                _eight_bits.plain_product(weights, scales)(given),
            )

    def test_a_stopped_build_resumes_unless_the_model_has_changed(self):
        self.save()
        stop = unittest.mock.patch.object(_masked.Encoder, "outputs", side_effect=KeyboardInterrupt)
        no_reading = unittest.mock.patch.object(_masked.Encoder, "encode", side_effect=MemoryError)
        with stop, self.assertRaises(KeyboardInterrupt):
            self.build()
        self.save(seed=1)
        with no_reading, self.assertRaisesRegex(pds.Error, "too little memory"):
            self.build()
        self.save()
        with no_reading:
            self.assertTrue(self.build().most_similar("cat"))

    def test_substitutes_in_a_forked_worker(self):
        self.save()
        thesaurus = self.build("pds-plus", threads=2)
        expected = answers(thesaurus)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            found = pool.apply_async(answers, [thesaurus]).get(timeout=120)
        self.assertEqual(repr(found), repr(expected))

    def test_answers_without_the_model(self):
        self.save()
        before = self.build("pds-plus", neighbors=1).explain("cat", "dog").score
        self.save(seed=1)
        thesaurus = pds.Thesaurus(self.out)
        self.assertEqual(thesaurus.explain("cat", "dog").score, before)
        with self.assertRaisesRegex(pds.Error, "substitute must run .*not those of revision"):
            thesaurus.substitute("x1 [cat] likes dog")

    def test_says_so_if_its_only_model_cannot_be_run(self):
        self.save()
        options = {"model": "pretrained", "name": str(self.model), "cbow.weight": 0}
        planted.build(self.out, set=options, where="year>1920", pos="NOUN")
        self.save(seed=1)
        for query in (
            ["senses", "bank"],
            ["compare", "--a=old", "--b=new"],
            ["substitute", "The [boat] crossed it."],
        ):
            message = planted.run(query[0], self.out, *query[1:], status=1).stderr
            self.assertRegex(message, "this thesaurus was built: .*not those of revision")

    def test_refuses_clearly(self):
        self.save()
        with self.assertRaisesRegex(pds.Error, r"the limit is 900 MB; give memory='\d+M'"):
            self.build(memory="900M")
        with self.assertRaisesRegex(pds.UsageError, "sources=False"):
            self.build(sources=False)
        (self.model / "config.json").write_text(
            '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}'
        )
        (self.model / "own.py").write_text(f"open({str(self.folder / 'ran')!r}, 'w')")
        with self.assertRaisesRegex(pds.Error, "without code of its own"):
            self.build()
        self.assertFalse((self.folder / "ran").exists())
        (self.model / "model.safetensors").rename(self.model / "pytorch_model.bin")
        with self.assertRaisesRegex(pds.Error, "no weights in safetensors"):
            self.build()

    def test_the_program_names_a_model_that_it_cannot_fetch(self):
        variables = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(self.folder)}
        command = ["pds", "build", __file__, "-o", self.out, "--model", "some/model"]
        result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"^pds: error: 'some/model' .* the network.*\n$")

    def test_a_report_keeps_it_apart_from_methods_from_scratch(self):
        self.save()
        self.build()
        file = self.folder / "experiment.yaml"
        file.write_text(
            "corpus: {inputs: [text.conllu], format: conllu, min_count: 1}\n"
            "methods:\n  big: {type: pds-plus, pretrained: model}\n  pds: {}\n"
            "  mean-vectors: {name: model}\nevaluations: {wordnet: {pos: NOUN}}\n"
        )
        pds.run(file, out=self.folder / "results", cache=False)
        report = (self.folder / "results" / "report.md").read_text()
        self.assertRegex(
            report, r"(?s)marked †.*\| \W*pds\W* \|.*\| big † \|.*\| mean-vectors † \|"
        )
        self.assertRegex(report, r"revision: [0-9a-f]{40}")

        # Its cells stay if they cannot be checked, and are computed again for other word forms.
        cell = self.folder / "results" / "cells" / "big.w4.s1.json"
        before = cell.read_text()
        self.model.rename(self.folder / "away")
        with unittest.mock.patch("pds._models.revision", side_effect=pds.Error("no model")):
            pds.run(file, out=self.folder / "results", cache=False, only="pds")
        self.assertEqual(cell.read_text(), before)
        (self.folder / "away").rename(self.model)
        self.text.write_text(self.text.read_text().replace("\tcats\t", "\tcat\t"))
        pds.run(file, out=self.folder / "results", cache=False, only="big")
        self.assertNotEqual(cell.read_text(), before)


class DistilbertTest(unittest.TestCase):
    def test_eight_bits_keep_the_likeliest_fillers(self):
        name = "distilbert/distilbert-base-uncased"
        folder = _models.folder_of(name, _models.revision(name))
        text = b"The committee rejected his plan to raise the price of bread in northern towns."
        slots = [word.span() for word in re.finditer(rb"\w+", text)]
        likeliest = []
        for exact in (True, False):
            encoder = _masked.Encoder(folder, name, exact)
            vectors = torch.from_numpy(encoder.encode([(text, slots)], 1))
            likeliest.append((vectors @ encoder._weights.T + encoder._biases).topk(11).indices)
        kept = (likeliest[0][:, :, None] == likeliest[1][:, None]).sum() / len(slots)
        self.assertGreater(kept, 10)

    def test_gives_way_to_a_swap(self):
        # Each line is a class, whose nouns are all used beside the same words.
        classes = [
            "dog cat horse cow sheep",
            "car truck bus van vehicle",
            "school college university academy classroom",
            "price cost wage rate fee",
            "river lake creek stream pond",
            "anger fear joy sorrow grief",
            "shirt coat jacket dress hat",
            "song poem novel story essay",
            "wheat corn rice barley grain",
            "arm leg hand foot shoulder",
            "king queen prince emperor duke",
            "day week month year decade",
        ]
        swapped = {"school": "price", "price": "school"}
        draw = random.Random(1)
        rows = []
        for (kind, nouns), _ in itertools.product(enumerate(classes), range(40)):
            for noun in nouns.split():
                before, after = (start + 4 * kind + draw.randrange(4) for start in (100, 200))
                words = [(before, "NUM"), (swapped.get(noun, noun), "NOUN"), (after, "NUM")]
                rows += [f"{i}\t{w}\t{w}\t{tag}" + "\t_" * 6 for i, (w, tag) in enumerate(words, 1)]
                rows.append("")
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            text = Path(folder, "text.conllu")
            text.write_text("\n".join(rows) + "\n")
            model = "distilbert/distilbert-base-uncased"
            thesaurus = pds.build(text, Path(folder, "thesaurus"), model=model, terms="none")
            for word, nearest in (
                ("school", {"cost", "wage", "rate", "fee"}),
                ("college", {"price", "university", "academy", "classroom"}),
            ):
                self.assertEqual(dict(thesaurus.most_similar(word, topn=4)).keys(), nearest)
            unusual = {found.word.lemma: found for found in thesaurus.unusual(2)}
            self.assertEqual(unusual.keys(), swapped.keys())
            self.assertIn("college", [word.lemma for word in unusual["school"].elsewhere])
            self.assertGreater(thesaurus.explain("dog", "cat").outside_share, 0.5)

    def test_finds_synonyms_that_share_no_context(self):
        text = (
            "She bought a house by the sea. They purchased two tickets online. "
            "The baby slept all night. He drove the car to work. An automobile blocked the road. "
            "The doctor examined my knee. Ask your physician about it. We ate a banana. "
        )
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            model = "distilbert/distilbert-base-uncased"
            thesaurus = pds.build(documents=[text], output=folder, model=model, min_count=1)
            for word, nearest in (
                ("buy", "purchase"),
                ("car", "automobile"),
                ("doctor", "physician"),
            ):
                self.assertEqual(thesaurus.most_similar(word)[0][0], nearest)
            best, _ = thesaurus.substitute("He [buys] old books.", inflect=True)[0]
            self.assertEqual(best, "purchases")
