// pds_sample MODEL WORDS writes at least so many words of synthetic text, drawn from a model of
// `pds lm train`. On standard error it shows how their distinct n-grams grow.

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <exception>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "lm/ngram/stored_model.hpp"
#include "lm/ngram/text_sampler.hpp"

namespace pds {
namespace {

constexpr std::size_t kLongestCounted = 5;
/// Distinct n-grams are counted among those whose hash is a multiple of this.
constexpr std::uint64_t kOneIn = 1024;

struct Piece {
  std::string text;
  std::uint64_t words = 0;
  std::array<std::vector<std::uint64_t>, kLongestCounted> hashes;
};

Piece piece_of(const std::vector<WordId>& sentences, const Vocabulary& vocabulary) {
  constexpr std::size_t kAhead = 8;
  Piece piece;
  std::vector<std::string_view> spellings;
  spellings.reserve(sentences.size());
  for (const WordId word : sentences) spellings.push_back(vocabulary.token(word));
  std::array<std::uint64_t, kLongestCounted + 1> ending{};  // By length.
  std::size_t in_line = 0;
  for (std::size_t at = 0; at < sentences.size(); ++at) {
    __builtin_prefetch(spellings[std::min(at + kAhead, sentences.size() - 1)].data());
    if (sentences[at] == kSentenceEnd) {
      piece.text += '\n';
      piece.words += std::exchange(in_line, 0);
      continue;
    }
    if (in_line++ > 0) piece.text += ' ';
    piece.text += spellings[at];
    for (std::size_t length = std::min(in_line, kLongestCounted); length > 0; --length) {
      ending[length] = mix_bits(ending[length - 1] + sentences[at]);
      if (ending[length] % kOneIn == 0) piece.hashes[length - 1].push_back(ending[length]);
    }
  }
  return piece;
}

void write_sample(const char* path, std::uint64_t wanted) {
  constexpr std::size_t kPiecesAtOnce = 16;
  constexpr std::size_t kLinesInPiece = 2000;
  const Runtime runtime{.threads = available_threads()};
  const LanguageModel model = StoredModel(path, runtime.threads).plain(runtime);
  const TextSampler sampler(model, runtime);
  std::array<std::unordered_set<std::uint64_t>, kLongestCounted> seen;
  fmt::print(stderr, "words\tdistinct 1-grams to {}-grams\n", kLongestCounted);
  std::uint64_t next_report = wanted / 8;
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
      for (std::size_t i = 0; i < seen.size(); ++i)
        seen[i].insert(piece.hashes[i].begin(), piece.hashes[i].end());
    }
    if (words < std::min(next_report, wanted)) continue;
    next_report *= 2;
    fmt::print(stderr, "{}", words);
    for (const auto& hashes : seen) fmt::print(stderr, "\t{}", hashes.size() * kOneIn);
    fmt::print(stderr, "\n");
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
