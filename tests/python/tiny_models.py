"""Masked models with random weights and vocabularies learned from a few sentences."""

from string import ascii_lowercase

import tokenizers
import torch
import transformers
from tokenizers import models, pre_tokenizers, processors, trainers

SPECIAL = {
    "cls_token": "<s>",
    "pad_token": "<pad>",
    "sep_token": "</s>",
    "unk_token": "<unk>",
    "mask_token": "<mask>",
}
CHINESE = ["我们", "喜欢", "学校", "医院"]
SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
    "max_position_embeddings": 40,
    "initializer_range": 0.3,
    "pad_token_id": 1,
}


def tokenizer_of(kind, sentences):
    options = {"vocab_size": 1000, "special_tokens": list(SPECIAL.values()), "show_progress": False}
    words = sorted({word for line in sentences for word in line.split()})
    if kind == "wordpiece":
        pieces = [*SPECIAL.values(), *words, ".", *("##" + letter for letter in ascii_lowercase)]
        numbers = {piece: number for number, piece in enumerate(pieces)}
        inner = tokenizers.Tokenizer(models.WordPiece(numbers, unk_token="<unk>"))
        inner.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    elif kind == "bpe":
        inner = tokenizers.Tokenizer(models.BPE())
        inner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        inner.train_from_iterator(
            sentences, trainers.BpeTrainer(initial_alphabet=alphabet, **options)
        )
    else:
        pieces = [*SPECIAL.values(), *("▁" + word for word in words), "▁", *ascii_lowercase]
        pieces += CHINESE
        inner = tokenizers.Tokenizer(models.Unigram([(piece, -1) for piece in pieces], unk_id=3))
        inner.pre_tokenizer = pre_tokenizers.Metaspace()
    inner.post_processor = processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return transformers.PreTrainedTokenizerFast(tokenizer_object=inner, **SPECIAL)


def save(folder, architecture, kind, sentences, seed=0):
    tokenizer = tokenizer_of(kind, sentences)
    sizes = dict(SIZES)
    if architecture == "mobilebert":
        sizes |= {"embedding_size": 8, "intra_bottleneck_size": 8, "num_feedforward_networks": 1}
        sizes["normalization_type"] = "layer_norm"
    if architecture == "deberta-v2":
        sizes |= {"legacy": False, "relative_attention": True, "share_att_key": True}
        sizes |= {"pos_att_type": ["p2c", "c2p"], "position_buckets": 8}
    config = transformers.AutoConfig.for_model(architecture, vocab_size=len(tokenizer), **sizes)
    torch.manual_seed(seed)
    model = transformers.AutoModelForMaskedLM.from_config(config).eval()
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if name.endswith("bias"):
                parameter.normal_(std=0.3)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model, tokenizer
