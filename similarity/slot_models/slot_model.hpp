#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/settings/settings_reader.hpp"
#include "base/stages/stage.hpp"
#include "base/store/container.hpp"
#include "base/table.hpp"
#include "corpus/corpus.hpp"
#include "lm/kernel/group_sums.hpp"

namespace pds {

struct UseSample;
struct UseSpace;

/// What suits a kind of slot model. The values here are for one that is counted from the corpus.
struct SlotModelDefaults {
  /// In substitution, a candidate b gains `context` times log p(b|c), less `frequency` times log
  /// p(b).
  struct FitWeights {
    double context;
    double frequency;
  };

  /// So many uses of a word are drawn to find its senses, and to describe it in parts of a corpus.
  std::size_t uses_for_senses = 1000;
  std::size_t uses_for_parts = 2400;
  /// When uses are told apart, p(b|c) is divided by this power of b's frequency. Otherwise an
  /// n-gram model would give the same common words for all of them.
  double frequency_power = 1;
  /// How much the topic and the word's own list count, beside the model, for a sense's neighbours.
  float weight_of_hints = 1;
  /// As the only model, and beside another. Chosen on the trial set of SemEval-2007 task 10 and
  /// CoInCo's development set.
  FitWeights fit_alone{0.6, 0.6};
  FitWeights fit_together{0.8, 0.8};
  /// Whether it can finish a language's prompts, such as "hot versus _", which help to tell
  /// opposites.
  bool answers_prompts = false;
  /// Whether its UseSpace is the same for all words, and reads a written text once for all the uses
  /// in it. Such reading is slow, so `compare` chooses little text for it.
  bool reads_passages = false;
};

/// A model of p(b|c), the probability that the word b fills the slot of an occurrence c. It is all
/// that PDS knows of a language model. All calls are safe from several threads at once.
class SlotModel {
 public:
  virtual ~SlotModel() = default;

  /// Sets `weights[b]` to log10 p(b|slot) plus any one constant, for every word b of the corpus;
  /// to minus infinity for a word that cannot fill the slot.
  virtual void log10_weights(const Slot& slot, std::span<double> weights) const = 0;
  virtual std::size_t vocabulary_size() const = 0;
  /// Writes the sections that its type's `open` reads.
  virtual void write(ContainerWriter& writer) const = 0;

  // The next two are made from `log10_weights`. A model overrides them only to be faster.

  /// The weights of a few `fillers` alone: a row of them for each slot.
  virtual std::vector<double> log10_weights_of(std::span<const Slot> slots,
                                               std::span<const WordId> fillers,
                                               const Runtime& runtime) const;
  virtual void sum_distributions(const Corpus& corpus, const SumRequest& request,
                                 const Runtime& runtime, const GroupSink& sink) const;

  virtual SlotModelDefaults defaults() const { return {}; }
  /// How it tells the uses of the sample's word apart. By default that is by `three_views`.
  virtual UseSpace use_space(const UseSample& sample, const Runtime& runtime) const;
  /// The name of what it learned from other text than the corpus; empty if there is none.
  virtual std::string_view outside_source() const { return {}; }
  /// Throws unless it can read, here and now, slots that it has not worked out before.
  virtual void check_can_read() const {}
  /// Works out together some slots that are about to be asked, and keeps the results in them.
  virtual void read_ahead(std::span<Slot> /*slots*/, const Runtime& /*runtime*/) const {}

  /// The occurrences of a word that it has worked out, if others cost it much more.
  virtual std::span<const Position> known_occurrences(WordId /*word*/) const { return {}; }
  /// Whether it knows the word only in pieces.
  virtual bool cuts(WordId /*word*/) const { return false; }
  /// The mean of the vectors that it gives to a word's slots, if it has such.
  virtual std::vector<float> mean_vector(WordId /*word*/) const { return {}; }

  /// Writes the model in another program's `format`; false if it has no such form.
  virtual bool export_to(std::string_view /*format*/, const TextSink& /*sink*/,
                         const Runtime& /*runtime*/) const {
    return false;
  }
};

/// The contexts that a model will be asked about.
struct ContextsWanted {
  std::span<const WordId> words;
  /// For each of them.
  std::uint32_t contexts;
  std::uint64_t seed;
  /// For the pieces of a long fitting.
  StageCache& cache;
  /// Between how many processes those may be shared out.
  int shares = 0;
};

/// A slot model whose settings are fixed, before it has seen a corpus.
struct SlotModelRecipe {
  std::function<std::unique_ptr<SlotModel>(const Corpus&, const ContextsWanted&, const Runtime&)>
      fit;
  /// What it is fitted and gives its sums in, beyond the corpus.
  std::function<Bytes(const Vocabulary&)> size;
  /// If given, throws when something that it needs is not there.
  std::function<void()> check{};
  /// What it holds beside `size` for each context that is wanted.
  std::uint64_t bytes_a_context = 0;
  /// If given, the pieces of `fit` that other processes may do ahead.
  std::function<std::vector<std::shared_ptr<const Stage>>(const Corpus&, const ContextsWanted&)>
      pieces{};
};

/// A kind of slot model: one file in this folder, and one line in registry.cpp.
struct SlotModelType {
  /// The value of the key `model`.
  std::string_view name;
  /// Its file, for the version of the code.
  std::string_view source;
  /// Declares its keys by reading them. `window` is how many words a side it should see.
  SlotModelRecipe (*read)(SettingsReader& settings, int window);
  /// Null for a model that cannot be stored.
  std::unique_ptr<SlotModel> (*open)(const Container& file, int window, const Runtime& runtime);
  /// Values for the keys of the method `pds` that suit it better than the paper's.
  std::span<const std::pair<const char*, const char*>> defaults{};
  /// Whether it is fitted to the ContextsWanted, as they were written. Its `known_occurrences` are
  /// then the sample.
  bool reads_sample = false;
  /// Whether it gives the same numbers on every machine.
  bool rounds_alike = true;
  /// Whether it has learned from more than the corpus.
  bool saw_other_text = false;
};

}  // namespace pds
