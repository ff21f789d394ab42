#include "experiments/vector_evaluation.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "baselines/imported/vector_file.hpp"

namespace pds {
namespace {

/// So many of the file's first keys compete to be a word's nearest. Files list frequent words
/// first, and the millions of rare phrases in the largest would take most of the time.
constexpr std::size_t kMaxRivals = 100'000;

/// Also takes "acquire_VERB".
TaggedLemma split_key(std::string_view key) {
  const std::size_t mark = key.find_last_of("_/");
  const auto pos = mark == std::string_view::npos ? std::nullopt : parse_pos(key.substr(mark + 1));
  return pos ? TaggedLemma{key.substr(0, mark), *pos} : TaggedLemma{key, Pos::kNone};
}

void add_word(Vocabulary& vocabulary, std::string_view lemma, Pos pos) {
  vocabulary.add(
      fmt::format("{}{}{}", to_lower(lemma), pos == Pos::kNone ? "" : "/", pos_name(pos)));
}

}  // namespace

Results evaluate_vector_file(const std::filesystem::path& vectors, const PairsEvaluation& pairs,
                             const Runtime& runtime) {
  const std::vector<WordPair> gold = read_word_pairs(pairs.file, pairs.pos, *runtime.observer);
  const std::vector<Pos> parts = parts_of_speech(gold);
  const Embeddings embeddings = read_vector_file(vectors, runtime);

  Vocabulary vocabulary;
  bool tagged = false;
  for (std::size_t row = 0; row < std::min(embeddings.size(), kMaxRivals); ++row) {
    const TaggedLemma key = split_key(embeddings.keys()[row]);
    tagged = tagged || key.pos != Pos::kNone;
    for (const Pos pos : parts) {
      if (key.pos == pos || key.pos == Pos::kNone) add_word(vocabulary, key.lemma, pos);
    }
  }
  for (const WordPair& pair : gold) {
    add_word(vocabulary, pair.first, pair.pos);
    add_word(vocabulary, pair.second, pair.pos);
  }
  if (embeddings.size() > kMaxRivals) {
    runtime.observer->note(fmt::format(
        "a word's {} nearest are sought among the first {} of the {} vectors, and the pairs' words",
        pairs.top, kMaxRivals, embeddings.size()));
  }

  std::vector<TargetSet> targets;
  for (const Pos pos : parts) targets.push_back(select_targets(vocabulary, pos, nullptr));
  const Similarities similarities = cosine_similarities(embeddings, vocabulary, targets);
  Cell cell{.id = {vectors == "-" ? "vectors" : vectors.filename().string()}};
  for (PairRanks& ranks : rank_pairs(gold, vocabulary, targets, similarities, pairs.top, runtime)) {
    cell.scores.pairs.push_back({pairs.name, pairs.top, std::move(ranks)});
  }
  const std::size_t covered = cell.scores.pairs.front().ranks.covered();
  if (covered == 0) {
    throw Error("{}: none of the {} pairs has a vector for both words{}", vectors.string(),
                gold.size(),
                tagged && parts.front() == Pos::kNone
                    ? "; its keys have tags, so give the pairs' one, as in --pos VERB"
                    : "");
  }
  runtime.observer->note(fmt::format("{}: both words have a vector in {} of {} pairs", pairs.name,
                                     covered, gold.size()));
  return {.cells = {std::move(cell)}};
}

}  // namespace pds
