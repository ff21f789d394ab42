#include "corpus/languages/tagger/training.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <unordered_map>

#include "base/random.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// The right tag must lead by this much, or the weights are updated.
constexpr int kMargin = 60;
/// The share of a token's features that each step leaves out, so that none is relied on alone.
constexpr double kDropout = 0.2;
/// A feature is kept if one of its 8-bit weights is at least this large.
constexpr int kLeastWeight = 7;
constexpr int kLeastWeightOfSmall = 7;
/// A word seen this often, with one tag all but a 500th of the time, always gets that tag.
constexpr int kSureCount = 40;
constexpr int kFolds = 10;

using TagCounts = std::array<int, kUniversalTags>;

int total_of(const TagCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0);
}
int commonest(const TagCounts& counts) {
  return static_cast<int>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

TagSet tag_set(const TagCounts& counts) {
  const int total = total_of(counts);
  if (total == 0) return 0;
  TagSet tags = commonest(counts) << kUniversalTags;
  for (int tag = 0; tag < kUniversalTags; ++tag) {
    if (counts[tag] * 10 >= total) tags |= 1U << tag;
  }
  return tags;
}

Pos only_tag(const TagCounts& counts) {
  const int total = total_of(counts);
  const int tag = commonest(counts);
  return total >= kSureCount && (total - counts[tag]) * 500 <= total ? static_cast<Pos>(tag)
                                                                     : Pos::kNone;
}

/// How often each word has each tag in a stretch of the treebank.
class TagCounter {
 public:
  void count(std::span<const AnnotatedWord> words, int step) {
    for (const AnnotatedWord& word : words) {
      const std::string form = plain_spelling(word.form);
      for (const Feature key : {cased_key(form), caseless_key(form)}) {
        counts_[key][static_cast<int>(word.pos)] += step;
      }
    }
  }
  void count(std::span<const TreebankSentence> sentences, int step) {
    for (const TreebankSentence& sentence : sentences) count(sentence.words, step);
  }
  const TagCounts& of(Feature key) const { return counts_.at(key); }
  std::vector<TaggerModel::Word> lexicon() const {
    std::vector<TaggerModel::Word> words;
    for (const auto& [key, counts] : counts_) {
      words.push_back({key, tag_set(counts), static_cast<std::uint32_t>(only_tag(counts))});
    }
    return words;
  }

 private:
  std::map<Feature, TagCounts> counts_;
};

class Perceptron {
 public:
  std::uint32_t row_of(Feature feature) {
    const auto [found, added] = rows_.try_emplace(feature, features_.size());
    if (added) {
      features_.push_back(feature);
      weights_.emplace_back();
      lags_.emplace_back();
    }
    return found->second;
  }

  /// Learns from one token, and returns the tag that it would have given.
  Pos learn(std::span<const std::uint32_t> rows, Pos right_tag) {
    TagCounts scores{};
    for (const std::uint32_t row : rows) {
      for (int tag = 0; tag < kUniversalTags; ++tag) scores[tag] += weights_[row][tag];
    }
    const int guess = commonest(scores);
    const int right = static_cast<int>(right_tag);
    scores[right] -= kMargin;
    ++steps_;
    if (const int rival = commonest(scores); rival != right) {
      for (const std::uint32_t row : rows) {
        ++weights_[row][right];
        --weights_[row][rival];
        lags_[row][right] += steps_;
        lags_[row][rival] -= steps_;
      }
    }
    return static_cast<Pos>(guess);
  }

  /// Puts each weight's mean over all steps into the model, scaled to 8 bits.
  void average_into(TaggerModel& model, int least_weight) const {
    const auto sum = [&](std::size_t row, int tag) {
      return weights_[row][tag] * (steps_ + 1) - lags_[row][tag];
    };
    std::int64_t largest = 1;
    for (std::size_t row = 0; row < features_.size(); ++row) {
      for (int tag = 0; tag < kUniversalTags; ++tag) {
        largest = std::max(largest, std::abs(sum(row, tag)));
      }
    }
    for (std::size_t row = 0; row < features_.size(); ++row) {
      std::array<std::int8_t, kUniversalTags> scaled{};
      bool keep = false;
      for (int tag = 0; tag < kUniversalTags; ++tag) {
        scaled[tag] = static_cast<std::int8_t>(
            std::lround(127.0 * static_cast<double>(sum(row, tag)) / static_cast<double>(largest)));
        keep = keep || std::abs(scaled[tag]) >= least_weight;
      }
      if (!keep) continue;
      model.features.push_back(features_[row]);
      model.weights.insert(model.weights.end(), scaled.begin(), scaled.end());
    }
  }

 private:
  std::unordered_map<Feature, std::uint32_t> rows_;
  std::vector<Feature> features_;
  std::vector<TagCounts> weights_;
  /// The sum of each weight's changes, each times the step that made it.
  std::vector<std::array<std::int64_t, kUniversalTags>> lags_;
  std::int64_t steps_ = 0;
};

/// A sentence, with the features that do not depend on the tags chosen.
struct Example {
  std::vector<WordTraits> traits;                ///< With kReach more at each end.
  std::vector<std::vector<std::uint32_t>> rows;  ///< Empty for a word that has only one tag.
  std::vector<Pos> tags;
};

Example make_example(const TreebankSentence& sentence, const TagCounter& counter,
                     const Morphology* morphology, Perceptron& perceptron) {
  std::vector<WordFeatures> words(sentence.words.size() + 2 * kReach);
  for (int place = 0; place < kReach; ++place) {
    describe_word("", 0, 0, morphology, words[place]);
    describe_word("", 0, 0, morphology, words[words.size() - 1 - place]);
  }
  std::vector<bool> sure;
  Example example;
  for (const AnnotatedWord& word : sentence.words) {
    const std::string form = plain_spelling(word.form);
    const TagCounts& cased = counter.of(cased_key(form));
    describe_word(form, tag_set(cased), tag_set(counter.of(caseless_key(form))), morphology,
                  words[kReach + sure.size()]);
    sure.push_back(only_tag(cased) != Pos::kNone);
    example.tags.push_back(word.pos);
  }
  for (const WordFeatures& word : words) example.traits.push_back(word.traits);
  example.rows.resize(sure.size());
  for (std::size_t index = 0; index < sure.size(); ++index) {
    for (int place = 0; place < kWindow && !sure[index]; ++place) {
      for (const Feature feature : words[index + place].by_place[place]) {
        example.rows[index].push_back(perceptron.row_of(feature));
      }
    }
  }
  return example;
}

void learn_sentence(const Example& example, Perceptron& perceptron, Random& random) {
  TagHistory history;
  std::vector<std::uint32_t> rows;
  for (std::size_t index = 0; index < example.tags.size(); ++index) {
    if (example.rows[index].empty()) {
      history.push(example.tags[index]);
      continue;
    }
    rows = example.rows[index];
    const WordTraits* word = &example.traits[index + kReach];
    for (const Feature feature : history_features(word, history)) {
      rows.push_back(perceptron.row_of(feature));
    }
    for (const Feature feature : joint_features(word)) rows.push_back(perceptron.row_of(feature));
    std::erase_if(rows, [&](std::uint32_t /*row*/) { return random.uniform() < kDropout; });
    history.push(perceptron.learn(rows, example.tags[index]));
  }
}

}  // namespace

Tagger train_tagger(std::span<const TreebankSentence> sentences,
                    std::span<const AnnotatedWord> listed,
                    const std::shared_ptr<const Morphology>& morphology,
                    const TaggerTraining& settings, const Runtime& runtime) {
  Progress progress(runtime, "training the tagger", sentences.size() * (settings.epochs + 1));
  TagCounter counter;
  counter.count(sentences, 1);
  counter.count(listed, 1);
  Perceptron perceptron;
  std::vector<Example> examples;
  // Each tenth is described by a lexicon of the other nine, so that training meets unseen words
  // and unseen uses about as often as tagging will.
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    const std::size_t end = sentences.size() * (fold + 1) / kFolds;
    const auto held_out = sentences.subspan(examples.size(), end - examples.size());
    counter.count(held_out, -1);
    for (const TreebankSentence& sentence : held_out) {
      examples.push_back(make_example(sentence, counter, morphology.get(), perceptron));
      progress.advance();
    }
    counter.count(held_out, 1);
  }
  Random random(settings.seed);
  for (int epoch = 0; epoch < settings.epochs; ++epoch) {
    for (std::size_t left = examples.size(); left > 0; --left) {
      std::swap(examples[left - 1], examples[random.below(left)]);
      learn_sentence(examples[left - 1], perceptron, random);
      progress.advance();
    }
  }
  TaggerModel model{.lexicon = counter.lexicon(), .english = !morphology, .morphology = morphology};
  perceptron.average_into(model, morphology ? kLeastWeightOfSmall : kLeastWeight);
  return Tagger(std::move(model));
}

}  // namespace pds
