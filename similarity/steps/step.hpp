#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/settings/settings_reader.hpp"
#include "base/store/container.hpp"
#include "corpus/corpus.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/steps/weighted_sum.hpp"

// A score is made in steps. The first adds up the opinions of one or more plain methods, and each
// later one changes what it is given. docs/method.md has the table, and tells how to add a step.
namespace pds {

class SlotModel;

/// Opens a slot model when it is first asked for.
using SlotModelSource = std::function<std::shared_ptr<const SlotModel>()>;

/// What the steps keep in the index of a thesaurus, by the name of the section.
using StepSections = std::map<std::string, std::vector<std::byte>>;

/// The scores of another Similarity, each row changed as it is asked for.
class Rescored : public Similarity {
 public:
  /// Changes `row`, the scores of the target `a` with every target.
  using Change = std::function<void(TargetIndex a, std::span<float> row)>;

  Rescored(std::unique_ptr<Similarity> plain, Change change)
      : plain_(std::move(plain)), change_(std::move(change)) {}

  std::size_t size() const override { return plain_->size(); }
  bool covers(TargetIndex target) const override { return plain_->covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override;
  std::shared_ptr<const OutsideView> outside() const override { return plain_->outside(); }

 private:
  std::unique_ptr<Similarity> plain_;
  Change change_;
};

/// What other text says of a target set.
struct OutsideOpinion {
  /// It need not cover every target.
  Opinion opinion;
  /// Empty unless it comes from a slot model.
  SlotModelSource model{};
};

/// One target set on its way through the steps.
struct Scoring {
  const Corpus& corpus;
  const TargetSet& targets;
  const Runtime& runtime;
  /// The leading one comes first.
  std::vector<Opinion> opinions;
  /// Gives the slot model of the leading one of those, or null.
  SlotModelSource model;
  /// Null unless a thesaurus is being built.
  StepSections* sections = nullptr;
  /// What the steps so far have made.
  std::unique_ptr<Similarity> scores;
  bool are_rows_stored = false;
  /// No part of the sum. Only the step `outside` reads it.
  std::optional<OutsideOpinion> outside{};

  /// The `top` nearest of every target, by `scores`.
  std::vector<std::vector<Neighbor>> nearest(std::size_t top);
  void rescore(Rescored::Change change);

  /// Keeps equally many `values` for each target, for PairScoring::stored. A word that is no target
  /// of any set gets `of_others`.
  template <class T>
  void store(const std::string& section, const std::vector<T>& values, T of_others = {}) const {
    if (sections == nullptr || values.empty()) return;
    const std::size_t width = values.size() / targets.size();
    if (!sections->contains(section))
      store_whole(section, std::vector(corpus.vocabulary().size() * width, of_others));
    for (TargetIndex target = 0; target < targets.size(); ++target) {
      std::ranges::copy(std::as_bytes(std::span(values).subspan(target * width, width)),
                        &sections->at(section)[targets.words[target] * width * sizeof(T)]);
    }
  }
  /// Keeps values that belong to no word.
  template <class Range>
  void store_whole(const std::string& section, const Range& values) const {
    const auto bytes = std::as_bytes(std::span(values));
    if (sections != nullptr) (*sections)[section].assign(bytes.begin(), bytes.end());
  }
};

/// What Scoring::store kept for a word. Empty if the thesaurus was built without that step.
template <class T>
std::span<const T> stored_for(const Container& index, std::string_view section,
                              std::size_t vocabulary_size, WordId word) {
  if (!index.has(section)) return {};
  const auto all = index.read<T>(section);
  index.require(all.size() % vocabulary_size == 0, "a section has the wrong length");
  const std::size_t width = all.size() / vocabulary_size;
  return all.subspan(word * width, width);
}

/// What adds up to a score, by name.
using ScoreParts = std::vector<std::pair<std::string, double>>;

/// Two words of a thesaurus on their way through the steps.
struct PairScoring {
  struct Opinion {
    std::string name;
    Weighting weighting;
    float score;
  };

  WordId a;
  WordId b;
  const Container& index;
  std::size_t vocabulary_size;
  std::vector<Opinion> opinions;
  /// Those of the steps so far.
  ScoreParts parts;
  /// As in Scoring.
  std::optional<Opinion> outside{};
  /// Set by the step `outside`; see Explanation.
  std::optional<double> outside_share{};

  /// What a step stored for `a` and for `b`. Both are empty if the thesaurus was built without it.
  template <class T>
  std::pair<std::span<const T>, std::span<const T>> stored(std::string_view section) const {
    return {stored_for<T>(index, section, vocabulary_size, a),
            stored_for<T>(index, section, vocabulary_size, b)};
  }
};

/// One file in this folder, and one line in registry.cpp.
struct Step {
  /// Applies the step to one target set, and stores what `explain` needs.
  using Apply = std::function<void(Scoring& scoring)>;

  std::string_view name;
  /// Reads its keys. The result is empty if they switch it off.
  Apply (*read)(SettingsReader& settings);
  /// Adds what the step gives to the score of a pair, listed or not. Null for a step that changes
  /// no score of a thesaurus, and only chooses what the lists hold.
  void (*explain)(PairScoring& pair) = nullptr;
  /// The key that says how many nearest words of each target it holds, if it has one.
  std::string_view nearest_key{};
  /// How many it holds whatever its keys are.
  std::size_t nearest = 0;
};

/// In the order in which they apply.
std::span<const Step* const> all_steps();
/// Null for an unknown name.
const Step* find_step(std::string_view name);

/// The most that any weight of an opinion or a step may be.
inline constexpr double kMaxWeight = 1000;
/// The most nearest words of each target that a step may look at.
inline constexpr int kMaxNearest = 1000;

}  // namespace pds
