"""A pretrained model's vectors of uses, and their map. These need the extra `pretrained`."""

import importlib.util
import os
import random
import unittest
from unittest import mock

import pds

if importlib.util.find_spec("transformers") is None:
    raise unittest.SkipTest("needs pip install '.[pretrained]'")

import numpy
import planted
import tiny_models
import torch
from pds import _masked, _plug_ins, _semcor, _sense_maps


def semcor_file(draw):
    """Twelve words, whose sense goes with the word before them."""
    sentences = []
    for _ in range(600):
        word, sense = f"w{draw.randrange(12)}", draw.randrange(2)
        sentences.append(
            f"<s snum=1>\n<wf cmd=ignore pos=DT>{('red', 'old')[sense]}</wf>\n"
            f"<wf cmd=done pos=NN lemma={word} lexsn=1:0{sense}:00::>{word}</wf>\n"
            f"<wf cmd=ignore>w{draw.randrange(12)}</wf>\n<punc>.</punc>\n</s>\n"
        )
    return "".join(sentences)


class SenseMapsTest(planted.PlantedTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder / "home")))
        self.enterContext(mock.patch.dict(tiny_models.SIZES, num_hidden_layers=3))
        self.model = self.folder / "model"
        self.lines = ["red old a . " + " ".join(f"w{i}" for i in range(12))] * 2

    def test_states_are_those_of_a_plain_pass(self):
        for architecture, kind in (("bert", "wordpiece"), ("roberta", "bpe")):
            model, tokenizer = tiny_models.save(self.model / kind, architecture, kind, self.lines)
            encoder = _masked.Encoder(self.model / kind, "tiny", exact=True)
            text = "old w1w2w3 red w4 ."
            slots = [(0, 3), (4, 10), (11, 17)]
            inputs = tokenizer(text, return_tensors="pt")
            with torch.no_grad():
                hidden = model.base_model(inputs["input_ids"], output_hidden_states=True)
            for layers in (encoder.layers, [1]):
                found = encoder.states([(text.encode(), slots)], layers, 2)
                for row, (begin, end) in zip(found, slots, strict=True):
                    pieces = slice(inputs.char_to_token(begin), inputs.char_to_token(end - 1) + 1)
                    plain = [hidden.hidden_states[n][0, pieces].mean(dim=0) for n in layers]
                    numpy.testing.assert_allclose(row, torch.stack(plain), atol=1e-4)

    def test_the_map_finds_the_direction_of_senses_among_louder_ones(self):
        draw = numpy.random.RandomState(1)
        senses = draw.randint(40, size=4000)
        states = draw.normal(size=(4000, 6)) * [0.1, 5, 1, 1, 1, 1]
        states[:, 0] += senses % 2
        states[:, 2] += senses // 2
        first = _sense_maps.discriminants(states.astype("f4"), senses // 2, senses)[:, 0]
        self.assertGreater(abs(first[0]) / numpy.linalg.norm(first), 0.98)

    def test_a_fitted_map_is_found_by_the_weights_and_a_damaged_one_named(self):
        tiny_models.save(self.model, "bert", "wordpiece", self.lines)
        self.write("semcor/brown1/tagfiles/br-a01", semcor_file(random.Random(1)))

        def is_mapped():
            encoder = _masked.Encoder(self.model, "tiny", exact=False)
            return _plug_ins.encode_uses(encoder, [(b"red w1", [(4, 6)])], 1)[1]

        self.assertFalse(is_mapped())
        wrong = planted.run("fit-map", self.model, self.model, status=1).stderr
        self.assertIn("has no tagged files", wrong)
        printed = planted.run("fit-map", self.model, self.folder / "semcor").stdout
        self.assertRegex(printed, r"the map of layer \d is in .*home/pds/maps/\w+\.npz")
        self.model = self.model.rename(self.folder / "moved")
        self.assertTrue(is_mapped())
        next((self.folder / "home").rglob("*.npz")).write_bytes(b"PK")
        with self.assertRaisesRegex(pds.Error, "is not a map of this model"):
            is_mapped()

    def test_reads_semcor_without_its_names(self):
        self.write(
            "br-a01",
            "<s snum=1>\r\n<wf pos=NNP lemma=person lexsn=1:03:00:: pn=person>Ann_Lee</wf>\r\n"
            '<wf pos="VB" lemma="take_place" lexsn="2:30:00::">took_place</wf><punc>.</punc></s>',
        )
        use = _semcor.Use(8, 18, "take_place/V", "2:30:00::")
        self.assertEqual(_semcor.read_semcor(self.folder), [(b"Ann Lee took place.", [use])])
