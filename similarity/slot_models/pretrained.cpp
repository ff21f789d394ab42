// A pretrained masked language model as the slot model (the paper's section 6). The weight of a
// word is the model's probability of its forms, summed. An occurrence in the corpus can be filled
// only by a target of its own part of speech.

#include <algorithm>
#include <any>
#include <atomic>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>
#include <numbers>
#include <numeric>
#include <type_traits>

#include "base/parallel.hpp"
#include "similarity/dense/matrices.hpp"
#include "similarity/dense/unit_length.hpp"
#include "similarity/masked/reading.hpp"
#include "similarity/plug_ins.hpp"
#include "similarity/senses/use_space.hpp"
#include "similarity/slot_models/slot_model.hpp"

namespace pds {
namespace {

constexpr double kCannotFill = -std::numeric_limits<double>::infinity();
/// PyTorch with a model of BERT's base size, at the least.
constexpr std::uint64_t kEncoderBytes = std::uint64_t{1} << 30;
/// A word collects about half as many contexts again as are wanted, each with 768 values.
constexpr std::uint64_t kValuesAContext = 1200;

/// The model's last layer, for some words alone.
class OutputLayer {
 public:
  OutputLayer(const WordVectors& vectors, std::span<const WordId> words)
      : starts_(starts_of(vectors, words)), pieces_(starts_.back(), vectors.coding().dimensions) {
    const std::size_t dimensions = vectors.coding().dimensions;
    for (const WordId word : words) {
      for (auto rest = vectors.of(word).outputs; !rest.empty();
           rest = rest.subspan(dimensions + 1)) {
        std::copy_n(rest.begin(), dimensions, pieces_[biases_.size()]);
        biases_.push_back(rest[dimensions]);
      }
    }
  }

  /// A row of the words' log10 weights for each slot.
  std::vector<double> weights(const DenseRows& slots) const {
    std::vector<float> products = dot_products(slots, pieces_);
    std::vector<double> weights;
    weights.reserve(slots.size() * (starts_.size() - 1));
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const auto logits = std::span(products).subspan(i * pieces_.size(), pieces_.size());
      std::ranges::transform(logits, biases_, logits.begin(), std::plus());
      for (std::size_t b = 0; b + 1 < starts_.size(); ++b)
        weights.push_back(log10_of_sum(logits.subspan(starts_[b], starts_[b + 1] - starts_[b])));
    }
    return weights;
  }

 private:
  static std::vector<std::size_t> starts_of(const WordVectors& vectors,
                                            std::span<const WordId> words) {
    std::vector<std::size_t> starts = {0};
    for (const WordId word : words) {
      starts.push_back(starts.back() +
                       vectors.of(word).outputs.size() / (vectors.coding().dimensions + 1));
    }
    return starts;
  }

  static double log10_of_sum(std::span<const float> logits) {
    if (logits.size() < 2) return logits.empty() ? kCannotFill : logits[0] * std::numbers::log10e;
    const float highest = std::ranges::max(logits);
    float sum = 0;
    for (const float logit : logits) sum += std::exp(logit - highest);
    return (highest + std::log(sum)) * std::numbers::log10e;
  }

  /// Where each word's pieces start, then their end.
  std::vector<std::size_t> starts_;
  DenseRows pieces_;
  std::vector<float> biases_;
};

/// The distinct texts of some slots, since one pass over a text serves all its slots.
struct SharedTexts {
  explicit SharedTexts(std::span<const Slot> given) : places(given.size()) {
    using Mark = std::pair<std::uint32_t, std::uint32_t>;
    std::map<std::string, std::map<Mark, std::vector<std::size_t>>> found;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!given[i].written) throw Error("a pretrained model needs the sentence as it was written");
      const auto [left, inside, right] = given[i].written();
      found[left + inside + right][{left.size(), left.size() + inside.size()}].push_back(i);
    }
    for (const auto& [text, marks] : found) {
      texts.push_back({text, {}});
      for (const auto& [bytes, alike] : marks) {
        texts.back().slots.push_back(bytes);
        for (const std::size_t i : alike) places[i] = slots;
        ++slots;
      }
    }
  }

  std::vector<MarkedText> texts;
  /// How many they have in all, and the place among those of each given slot.
  std::size_t slots = 0;
  std::vector<std::size_t> places;
};

class PretrainedModel final : public SlotModel {
 public:
  PretrainedModel(MaskedModel model, WordVectors vectors, std::vector<Pos> tags,
                  const Runtime& runtime)
      : model_(std::move(model)),
        vectors_(std::move(vectors)),
        tags_(std::move(tags)),
        runtime_(runtime) {}

  std::size_t vocabulary_size() const override { return vectors_.size(); }
  bool cuts(WordId word) const override { return vectors_.is_cut(word); }
  std::string_view outside_source() const override { return model_.name; }
  std::span<const Position> known_occurrences(WordId word) const override {
    return vectors_.of(word).positions;
  }
  std::vector<float> mean_vector(WordId word) const override {
    return pds::mean_vector(vectors_.coding(), vectors_.of(word).slots);
  }
  void write(ContainerWriter& writer) const override {
    writer.add("masked.name", model_.name);
    writer.add("masked.revision", model_.revision);
    writer.add("masked.tags", tags_);
    vectors_.write(writer);
  }

  /// It is slower than a counted model, needs fewer uses, and knows by itself what suits a sense.
  SlotModelDefaults defaults() const override {
    return {.uses_for_senses = 300,
            .uses_for_parts = 800,
            .frequency_power = 0,
            .weight_of_hints = 0.3F,
            .fit_alone = {2.5, 1.5},
            .fit_together = {2.5, 1.5},
            .answers_prompts = true,
            .reads_passages = true};
  }
  /// The figures were chosen on Senseval-3, and on DWUG's lemmas outside SemEval-2020.
  UseSpace use_space(const UseSample& /*sample*/, const Runtime& runtime) const override {
    const bool has_map =
        with_encoder([](const Encoder& encoder) { return encoder.encode_uses({}, 1).are_mapped; });
    if (!has_map && !has_told_of_map_.exchange(true)) {
      runtime.observer->note(fmt::format(
          "{} has no map of senses, so it tells uses apart less well; 'pds fit-map' makes one",
          model_.name));
    }
    return {[this](std::span<const Slot> uses, const Runtime& now) {
              return use_vectors(uses, now.threads);
            },
            0.15,
            {0.2F, 0.35F, 0.5F},
            has_map};
  }

  void log10_weights(const Slot& slot, std::span<double> weights) const override {
    std::vector<WordId> all(vocabulary_size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::copy(log10_weights_of({&slot, 1}, all, runtime_), weights.begin());
  }

  std::vector<double> log10_weights_of(std::span<const Slot> slots, std::span<const WordId> fillers,
                                       const Runtime& /*runtime*/) const override {
    std::vector<double> rows = OutputLayer(vectors_, fillers).weights(slot_vectors(slots));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Slot& slot = slots[i / fillers.size()];
      if (slot.position && tags_[fillers[i % fillers.size()]] != tags_[slot.sentence[slot.begin]])
        rows[i] = kCannotFill;
    }
    return rows;
  }

  void sum_distributions(const Corpus& corpus, const SumRequest& request, const Runtime& runtime,
                         const GroupSink& sink) const override {
    std::map<Pos, std::vector<std::size_t>> groups_by_tag;
    for (std::size_t i = 0; i < request.groups.size(); ++i)
      groups_by_tag[tags_[request.groups[i].word]].push_back(i);
    Progress progress(runtime, "slot distributions", request.groups.size());
    for (const auto& of_tag : groups_by_tag) {
      std::vector<WordId> fillers;
      for (WordId word = 0; word < tags_.size(); ++word) {
        if (tags_[word] == of_tag.first) fillers.push_back(word);
      }
      const OutputLayer layer(vectors_, fillers);
      parallel_for(of_tag.second.size(), runtime.threads, [&](std::size_t i, int) {
        sum_group(corpus, request, of_tag.second[i], fillers, layer, sink);
        progress.advance();
      });
    }
  }

  void check_can_read() const override {
    with_encoder([](const Encoder& /*encoder*/) {});
  }

  void read_ahead(std::span<Slot> slots, const Runtime& runtime) const override {
    const SharedTexts shared(slots);
    const std::vector<float> vectors = with_encoder(
        [&](const Encoder& encoder) { return encoder.encode(shared.texts, runtime.threads); });
    const std::size_t dimensions = vectors_.coding().dimensions;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const float* own = &vectors[shared.places[i] * dimensions];
      slots[i].reading = Reading{this, {own, own + dimensions}};
    }
  }

 private:
  struct Reading {
    const PretrainedModel* reader;
    std::vector<float> vector;
  };

  /// The model is loaded when it is first needed, and serves one caller at a time.
  template <class Use>
  std::invoke_result_t<Use, const Encoder&> with_encoder(const Use& use) const {
    const std::scoped_lock lock(mutex_);
    if (!encoder_) encoder_ = plug_ins().encoder(model_);
    if (encoder_->dimensions() != vectors_.coding().dimensions)
      throw Error("{} is not the model that this was built with; build it again", model_.name);
    return use(*encoder_);
  }

  DenseRows use_vectors(std::span<const Slot> uses, int threads) const {
    const SharedTexts shared(uses);
    const UseVectors found = with_encoder(
        [&](const Encoder& encoder) { return encoder.encode_uses(shared.texts, threads); });
    const std::size_t dimensions = found.values.size() / std::max<std::size_t>(1, shared.slots);
    DenseRows rows(uses.size(), dimensions);
    for (std::size_t i = 0; i < uses.size(); ++i) {
      std::copy_n(&found.values[shared.places[i] * dimensions], dimensions, rows[i]);
      scale_to_length(rows.row(i));
    }
    return rows;
  }

  std::vector<float> new_vector(const Slot& slot) const {
    const auto* reading = std::any_cast<Reading>(&slot.reading);
    if (reading != nullptr && reading->reader == this) return reading->vector;
    Slot alone = slot;
    read_ahead({&alone, 1}, runtime_);
    return std::any_cast<Reading>(alone.reading).vector;
  }

  DenseRows slot_vectors(std::span<const Slot> slots) const {
    const SlotCoding coding = vectors_.coding();
    DenseRows rows(slots.size(), coding.dimensions);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Slot& slot = slots[i];
      const auto known = slot.position && slot.end == slot.begin + 1
                             ? vectors_.of(slot.sentence[slot.begin])
                             : WordVectors::OfWord{};
      const std::size_t place =
          std::ranges::find(known.positions, slot.position.value_or(0)) - known.positions.begin();
      if (place < known.positions.size()) {
        coding.unpack(known.slots.subspan(place * coding.length()), rows[i]);
      } else {
        std::ranges::copy(new_vector(slot), rows[i]);
      }
    }
    return rows;
  }

  void sum_group(const Corpus& corpus, const SumRequest& request, std::size_t index,
                 std::span<const WordId> fillers, const OutputLayer& layer,
                 const GroupSink& sink) const {
    const auto place_of = [&](WordId word) -> std::size_t {
      return std::ranges::lower_bound(fillers, word) - fillers.begin();
    };
    const Group& group = request.groups[index];
    std::vector<Slot> slots;
    for (std::size_t c = 0; c < group.size(); ++c)
      slots.push_back(corpus.slot(group[c].start, group[c].length));
    std::vector<double> rows = layer.weights(slot_vectors(slots));
    std::vector<double> of_fillers(fillers.size());
    std::vector<float> log10_observed;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const auto row = std::span(rows).subspan(i * fillers.size(), fillers.size());
      log10_observed.push_back(
          static_cast<float>(normalize_seen(row, place_of(group.word), request.normalization)));
      std::ranges::transform(row, of_fillers, of_fillers.begin(), std::plus());
    }
    std::vector<double> sums;
    for (const WordId b : request.columns)
      sums.push_back(tags_[b] == tags_[group.word] ? of_fillers[place_of(b)] : 0);
    sink({index, sums, log10_observed});
  }

  MaskedModel model_;
  WordVectors vectors_;
  /// By word.
  std::vector<Pos> tags_;
  Runtime runtime_;
  mutable std::atomic<bool> has_told_of_map_ = false;
  mutable std::mutex mutex_;
  mutable std::unique_ptr<Encoder> encoder_;
};

SlotModelRecipe read_pretrained(SettingsReader& reader, int window) {
  MaskedModel model{reader.folder_or_name("name")};
  if (model.name.empty()) reader.fail("name", "give a pretrained model's name or folder");
  model.exact = reader.choice("precision", {"int8", "float"}, 0) == 1;
  // A model that cannot be had must not stop the other methods of an experiment file.
  std::string missing;
  try {
    if (!reader.has("revision")) reader.offer("revision", plug_ins().revision(model.name));
  } catch (const Error& error) {
    missing = error.what();
  }
  model.revision = reader.text("revision", "");
  return {.fit =
              [=](const Corpus& corpus, const ContextsWanted& wanted, const Runtime& runtime) {
                const auto stretches =
                    cover_words(corpus, wanted.words, wanted.contexts, window, wanted.seed);
                std::vector<Pos> tags(corpus.vocabulary().size());
                for (WordId word = 0; word < tags.size(); ++word)
                  tags[word] = corpus.vocabulary().pos(word);
                return std::make_unique<PretrainedModel>(
                    model, read_stretches(model, corpus, stretches, wanted.cache, runtime),
                    std::move(tags), Runtime{runtime.threads});
              },
          .size = [](const Vocabulary& /*vocabulary*/) { return Bytes{kEncoderBytes}; },
          .check =
              [=] {
                if (!missing.empty()) throw Error("{}", missing);
                plug_ins();
              },
          .bytes_a_context = kValuesAContext * (model.exact ? sizeof(float) : 1)};
}

std::unique_ptr<SlotModel> open_pretrained(const Container& file, int /*window*/,
                                           const Runtime& runtime) {
  WordVectors vectors(file);
  const auto tags = file.read<Pos>("masked.tags");
  file.require(tags.size() == vectors.size(), "the tags do not fit the words");
  MaskedModel model{std::string(file.read_text("masked.name")),
                    std::string(file.read_text("masked.revision")), vectors.coding().exact != 0};
  return std::make_unique<PretrainedModel>(std::move(model), std::move(vectors),
                                           std::vector(tags.begin(), tags.end()),
                                           Runtime{runtime.threads});
}

/// The model sees the word, and would give it nearly all the probability.
constexpr std::pair<const char*, const char*> kPretrainedDefaults[] = {
    {"window", "8"}, {"contexts", "16"}, {"exclude_observed", "true"}, {"temperature", "2"}};

}  // namespace

extern const SlotModelType kPretrainedModel{.name = "pretrained",
                                            .source = "similarity/slot_models/pretrained.cpp",
                                            .read = read_pretrained,
                                            .open = open_pretrained,
                                            .defaults = kPretrainedDefaults,
                                            .reads_sample = true,
                                            .rounds_alike = false,
                                            .saw_other_text = true};

}  // namespace pds
