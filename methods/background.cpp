// The opinion of general language: how near a background finds two of the corpus's words.

#include "similarity/background/background.hpp"

#include <algorithm>
#include <optional>

#include "base/parallel.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/preprocessor.hpp"
#include "methods/method.hpp"
#include "similarity/stored_lists.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr FileKind kBackgroundFile{"background", 1};

struct ClosePair {
  TargetIndex other;
  float closeness;
  KnownRelation relation;
};

/// Every pair that is in neither word's list scores 0.
class BackgroundScores final : public Similarity {
 public:
  /// Null is a background that knows no word.
  BackgroundScores(const Background* background, const Vocabulary& vocabulary,
                   const TargetSet& targets, int threads)
      : rows_(targets.size()) {
    if (background == nullptr) return;
    std::vector<std::optional<WordId>> word_of(targets.size());
    std::vector<std::optional<TargetIndex>> target_of(background->vocabulary().size());
    for (TargetIndex a = 0; a < targets.size(); ++a) {
      word_of[a] = background->vocabulary().find(vocabulary.token(targets.words[a]));
      if (word_of[a]) target_of[*word_of[a]] = a;
    }
    std::vector<std::vector<Listed>> listed(targets.size());
    parallel_for(targets.size(), threads, [&](std::size_t a, int) {
      if (!word_of[a]) return;
      for (std::uint16_t place = 0;
           const auto [other, relation] : background->nearest(*word_of[a])) {
        if (const auto b = target_of.at(other)) listed[a].push_back({*b, place, relation});
        ++place;
      }
    });
    std::vector<std::size_t> own_lengths(targets.size());
    for (TargetIndex a = 0; a < targets.size(); ++a) own_lengths[a] = listed[a].size();
    for (TargetIndex a = 0; a < targets.size(); ++a) {
      for (std::size_t i = 0; i < own_lengths[a]; ++i) {
        const auto [b, place, relation] = listed[a][i];
        listed[b].push_back({a, place, relation});
      }
    }
    parallel_for(targets.size(), threads,
                 [&](std::size_t a, int) { rows_[a] = merged(std::move(listed[a])); });
  }

  /// By rising target.
  std::span<const ClosePair> row(TargetIndex a) const { return rows_[a]; }

  std::size_t size() const override { return rows_.size(); }
  bool covers(TargetIndex target) const override { return !rows_[target].empty(); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    std::ranges::fill(scores.first(rows.size() * size()), 0.0F);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const ClosePair& pair : rows_[rows[i]]) scores[i * size() + pair.other] = pair.closeness;
    }
  }
  KnownRelation relation(TargetIndex a, TargetIndex b) const override {
    const auto found = std::ranges::lower_bound(rows_[a], b, {}, &ClosePair::other);
    return found != rows_[a].end() && found->other == b ? found->relation : KnownRelation();
  }

 private:
  /// One of a word's pairs, in the list of either of the two.
  struct Listed {
    TargetIndex other;
    std::uint16_t place;
    KnownRelation relation;
  };

  static std::vector<ClosePair> merged(std::vector<Listed> listed) {
    std::ranges::sort(listed, {}, &Listed::other);
    std::vector<ClosePair> row;
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const Listed one = listed[i];
      const bool is_mutual = i + 1 < listed.size() && listed[i + 1].other == one.other;
      const Listed two = is_mutual ? listed[++i] : Listed{0, Background::kListLength, {}};
      row.push_back({one.other,
                     background_closeness(one.place, two.place),
                     {std::max(one.relation.confidence, two.relation.confidence),
                      one.relation.opposite || two.relation.opposite}});
    }
    return row;
  }

  std::vector<std::vector<ClosePair>> rows_;
};

/// Reads the scores that the build stored, so the background itself is no longer needed.
class BackgroundScorer final : public PairScorer {
 public:
  explicit BackgroundScorer(const StoredPart& part) : lists_(part.file, part.vocabulary.size()) {}

  float score(WordId a, WordId b) const override {
    if (a == b) return background_closeness(0, 0);
    const auto list = lists_.of(std::min(a, b));
    const auto found = std::ranges::find(list, std::max(a, b), &StoredNeighbor::word);
    return found == list.end() ? 0 : found->score;
  }

 private:
  StoredLists lists_;
};

/// A user's thesaurus, or else what is built in.
struct BackgroundChoice {
  std::string name;
  std::optional<Container> index;

  /// Throws unless it can say something of these targets.
  void check(const MethodContext& context) const {
    // A corpus without tokens is a guess, whose language and words are made up.
    if (!index || context.corpus.tokens().empty()) return;
    const Preprocessor preprocessor = Preprocessor::read(*index);
    const Language& language = preprocessor.language();
    if (!is_same_language(language, context.corpus.language())) {
      throw Error(
          "the background {} is in the language '{}', and the corpus in '{}'; give a thesaurus of "
          "the corpus's language, or leave the background out",
          name, language.code(), context.corpus.language().code());
    }
    const Vocabulary general = Vocabulary::read(*index);
    const StoredLists lists(*index, general.size());
    for (const TargetSet& set : context.targets) {
      for (const WordId word : set.words) {
        const auto found = general.find(context.corpus.vocabulary().token(word));
        if (found && lists.has(*found)) return;
      }
    }
    throw Error(
        "the background {} has none of the corpus's words; build both with tags or both without, "
        "and for the same parts of speech",
        name);
  }

  std::unique_ptr<Background> open(const MethodContext& context) const {
    if (index) return thesaurus_background(*index);
    const Corpus& corpus = context.corpus;
    if (const auto* built_in = built_in_background(corpus.language(), corpus.vocabulary()))
      return built_in->unpack();
    context.runtime.observer->warning(
        "no background is built in for this corpus's language and tags, so none is used");
    return nullptr;
  }
};

Similarities background_scores(const BackgroundChoice& choice, const MethodContext& context) {
  const std::unique_ptr<Background> background = choice.open(context);
  const Vocabulary& vocabulary = context.corpus.vocabulary();
  Similarities similarities;
  // Each pair is stored once, with the word that has the lower id.
  std::vector<std::vector<StoredNeighbor>> stored(context.part.empty() ? 0 : vocabulary.size());
  for (const TargetSet& set : context.targets) {
    auto scores = std::make_unique<BackgroundScores>(background.get(), vocabulary, set,
                                                     context.runtime.threads);
    for (TargetIndex a = 0; !stored.empty() && a < set.size(); ++a) {
      for (const ClosePair& pair : scores->row(a)) {
        if (pair.other > a) stored[set.words[a]].push_back({set.words[pair.other], pair.closeness});
      }
    }
    similarities.push_back(std::move(scores));
  }
  if (!context.part.empty()) {
    ContainerWriter part(context.part, kBackgroundFile, {"", context.corpus.fingerprint()});
    write_lists(part, stored);
    part.commit();
  }
  return similarities;
}

BackgroundChoice read_background_choice(SettingsReader& settings) {
  const std::string name = settings.text("background", "auto");
  if (name == "auto") return {name};
  const fs::path folder = settings.folder_or_name("background");
  if (!fs::is_regular_file(folder / kIndexName)) {
    settings.fail("background",
                  fmt::format("'{}' is no thesaurus; give auto, none, or a folder that 'pds build' "
                              "made of general text",
                              name));
  }
  const Container index(folder / kIndexName, kThesaurusFile);
  // So that results go out of date when the thesaurus is built again.
  settings.give({"background.fingerprint", {fmt::format("{:016x}", index.fingerprint())}, {}});
  settings.text("background.fingerprint", "");
  return {name, index};
}

Method make_background(SettingsReader& settings) {
  const BackgroundChoice choice = read_background_choice(settings);
  const auto stages = [=](const MethodContext& context) {
    // A word has at most about so many pairs, each held twice while they are merged and stored.
    constexpr std::uint64_t kBytesAWord = 120 * sizeof(ClosePair);
    constexpr std::uint64_t kUnpacked = 16 << 20;
    choice.check(context);
    std::uint64_t bytes = 0;
    for (const TargetSet& set : context.targets) bytes += set.size() * kBytesAWord;
    return scores_stage(context, {.size = {{kUnpacked + 2 * bytes, 2 * bytes}, {bytes}}},
                        std::bind_front(background_scores, choice));
  };
  return {.sources = {"methods/background.cpp", "similarity/background/"},
          .stages = stages,
          .saw_other_text = true};
}

}  // namespace

extern const MethodType kBackgroundMethod{"background", make_background, kBackgroundFile,
                                          open_scorer<BackgroundScorer>};

}  // namespace pds
