#include "eval/pairs/vector_evaluation.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "baselines/imported/vector_file.hpp"
#include "eval/wordnet/targets.hpp"

namespace pds {
namespace {

/// So many of the file's first keys compete to be a word's nearest. Files list frequent words
/// first, and the millions of rare phrases in the largest would take most of the time.
constexpr std::size_t kMaxCandidates = 100'000;

/// Also takes "acquire_VERB".
TaggedLemma split_key(std::string_view key) {
  const std::size_t mark = key.find_last_of("_/");
  const auto pos = mark == std::string_view::npos ? std::nullopt : parse_pos(key.substr(mark + 1));
  return pos ? TaggedLemma{key.substr(0, mark), *pos} : TaggedLemma{key, Pos::kNone};
}

void add_word(Vocabulary& vocabulary, std::string_view lemma, Pos pos) {
  vocabulary.add(
      fmt::format("{}{}{}", to_lower(lemma), pos == Pos::kNone ? "" : "/", pos_name(pos)), 1);
}

}  // namespace

Scores evaluate_vector_file(const std::filesystem::path& vectors, const std::string& name,
                            std::span<const WordPair> gold, int top, const Runtime& runtime) {
  const std::vector<Pos> parts = parts_of_speech(gold);
  const Embeddings embeddings = read_vector_file(vectors, runtime);

  Vocabulary vocabulary;
  bool tagged = false;
  for (std::size_t row = 0; row < std::min(embeddings.size(), kMaxCandidates); ++row) {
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
  if (embeddings.size() > kMaxCandidates) {
    runtime.observer->note(fmt::format(
        "a word's {} nearest are sought among the first {} of the {} vectors, and the pairs' words",
        top, kMaxCandidates, embeddings.size()));
  }

  std::vector<TargetSet> targets;
  for (const Pos pos : parts) targets.push_back(select_targets(vocabulary, pos, nullptr));
  const Similarities similarities = cosine_similarities(embeddings, vocabulary, targets);
  Scores scores;
  for (PairRanks& ranks : rank_pairs(gold, vocabulary, targets, similarities, top, runtime)) {
    scores.pairs.push_back({name, top, std::move(ranks)});
  }
  const std::size_t covered = scores.pairs.front().ranks.covered();
  if (covered == 0) {
    throw Error("{}: none of the {} pairs has a vector for both words{}", vectors.string(),
                gold.size(),
                tagged && parts.front() == Pos::kNone
                    ? "; its keys have tags, so give the pairs' one, as in --pos VERB"
                    : "");
  }
  runtime.observer->note(
      fmt::format("{}: both words have a vector in {} of {} pairs", name, covered, gold.size()));
  return scores;
}

}  // namespace pds
