"""Times the plain way to ask a masked model about some contexts: one pass and one softmax each.

Reads a JSON list of [left, word, right] from standard input, and prints the seconds that it took.
"""

import json
import sys
import time

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForMaskedLM.from_pretrained(sys.argv[1]).eval()
contexts = json.load(sys.stdin)
start = time.monotonic()
with torch.inference_mode():
    for left, word, right in contexts:
        inputs = tokenizer(f"{left} {word} {right}", return_tensors="pt")
        place = inputs.char_to_token(len(left) + len(word)) or 0
        model(**inputs).logits[0, place].softmax(dim=0)
print(time.monotonic() - start)
