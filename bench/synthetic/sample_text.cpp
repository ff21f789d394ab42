// pds_sample MODEL WORDS writes at least so many words of synthetic text, drawn from a model of
// `pds lm train`.

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "bench/synthetic/text_sampler.hpp"
#include "lm/ngram/stored_model.hpp"

namespace pds {
namespace {

struct Piece {
  std::string text;
  std::uint64_t words = 0;
};

Piece piece_of(const std::vector<WordId>& sentences, const Vocabulary& vocabulary) {
  Piece piece;
  for (const WordId word : sentences) {
    if (word == kSentenceEnd) {
      piece.text += '\n';
      continue;
    }
    if (!piece.text.empty() && piece.text.back() != '\n') piece.text += ' ';
    piece.text += vocabulary.token(word);
    ++piece.words;
  }
  return piece;
}

void write_sample(const char* path, std::uint64_t wanted) {
  constexpr std::size_t kPiecesAtOnce = 16;
  constexpr std::size_t kLinesInPiece = 2000;
  const Runtime runtime{.threads = available_threads()};
  const LanguageModel model = StoredModel(path, runtime.threads).plain(runtime);
  const TextSampler sampler(model, runtime);
  for (std::uint64_t words = 0, first = 0; words < wanted; first += kPiecesAtOnce) {
    std::vector<Piece> pieces(kPiecesAtOnce);
    parallel_for(pieces.size(), runtime.threads, [&](std::size_t i, int) {
      pieces[i] =
          piece_of(sampler.sentences(kLinesInPiece, Random(1, first + i)), model.vocabulary());
    });
    for (const Piece& piece : pieces) {
      if (std::fwrite(piece.text.data(), 1, piece.text.size(), stdout) != piece.text.size())
        throw Error("cannot write the text");
      words += piece.words;
    }
  }
}

}  // namespace
}  // namespace pds

int main(int count, char** arguments) try {
  if (count != 3) throw pds::Error("usage: pds_sample MODEL WORDS");
  pds::write_sample(arguments[1], std::stoull(arguments[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
