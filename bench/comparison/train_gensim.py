"""train_gensim.py TOKENS VECTORS cbow|skip WINDOW THREADS: prints the seconds of training alone."""

import sys
import time

from gensim.models import Word2Vec  # type: ignore


def main(tokens: str, vectors: str, kind: str, window: str, threads: str) -> None:
    model = Word2Vec(
        sg=int(kind == "skip"),
        alpha=0.025 if kind == "skip" else 0.05,
        window=int(window),
        workers=int(threads),
        vector_size=600,
        negative=15,
        sample=1e-3,
        min_count=1,
    )
    model.build_vocab(corpus_file=tokens)
    start = time.monotonic()
    model.train(corpus_file=tokens, total_words=model.corpus_total_words, epochs=1)
    print(time.monotonic() - start)
    model.wv.save_word2vec_format(vectors, binary=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
