// Precision of a word's nearest neighbours against WordNet (the paper's section 4.2).

#include <algorithm>

#include "base/text.hpp"
#include "eval/evaluation.hpp"
#include "eval/wordnet/precision.hpp"
#include "eval/wordnet/targets.hpp"

namespace pds {
namespace {

/// Without a list of examples, the report shows so many words of each part of speech.
constexpr std::size_t kExampleWords = 6;
constexpr std::size_t kExampleNeighbors = 10;
constexpr int kMaxRank = 1000;

/// The sampled words of one part of speech, followed by the examples.
struct Sample {
  Pos pos;
  std::size_t sampled;
  std::vector<TargetIndex> words;

  void add_example(TargetIndex word) {
    if (std::ranges::count(std::span(words).subspan(sampled), word) == 0) words.push_back(word);
  }
};

class WordNetTask final : public Task {
 public:
  WordNetTask(const std::string& name, SettingsReader& settings)
      : Task(name), pos_(read_wordnet_tags(settings, {"VERB", "NOUN"})) {
    size_ = settings.number<std::uint64_t>("sample", 1000, 1, UINT32_MAX);
    at_ = settings.numbers<int>("at", {1, 5, 10}, 1, kMaxRank);
    std::ranges::sort(at_);
    split_ = settings.choice("split", {"test", "dev"}, Split::kTest);
    instance_links_ = settings.flag("instance_links", false);
    examples_ = settings.texts("examples", {});
  }

  std::vector<std::string> score_names() const override { return {"synonyms", "neighbors"}; }
  SourcePaths sources() const override { return {"eval/wordnet/wordnet_task.cpp"}; }

  std::string describe() const override {
    std::string text =
        fmt::format("sample={} dev={} instances={}", size_, split_ == Split::kDev, instance_links_);
    for (const Pos pos : pos_) text += fmt::format(" pos={}", pos_name(pos));
    for (const int n : at_) text += fmt::format(" at={}", n);
    for (const std::string& word : examples_) text += fmt::format(" example={}", word);
    return text;
  }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    for (const Pos pos : pos_) {
      wordnets_[pos] = &evaluation.wordnet(pos, instance_links_);
      evaluation.add_targets(pos);
    }
  }

  void prepare(const Evaluation& evaluation, const Vocabulary& vocabulary,
               Observer& observer) override {
    std::vector<std::string> unknown = examples_;
    for (const TargetSet& targets : evaluation.targets()) {
      if (!wordnets_.contains(targets.pos)) continue;
      const auto words = draw_sample(vocabulary, targets, size_, split_, evaluation.seed());
      check_size(words.size(), targets, observer);
      samples_.push_back({targets.pos, words.size(), words});
      add_examples(samples_.back(), vocabulary, targets, unknown);
    }
    for (const std::string& name : unknown) {
      observer.warning(fmt::format("the example '{}' is not a target, so it is not shown", name));
    }
  }

  void evaluate(const TaskInput& input, Scores& scores) const override {
    for (const Sample& sample : samples_) scores.wordnet.push_back(judge(sample, input));
  }

 private:
  void check_size(std::size_t drawn, const TargetSet& targets, Observer& observer) const {
    const std::string_view pos = pos_name(targets.pos);
    if (drawn == 0) {
      throw Error(
          "the test sample takes all {} {} targets, which leaves none for the dev split; lower "
          "'sample'",
          targets.size(), pos);
    }
    if (drawn < size_) {
      observer.warning(
          fmt::format("only {} {} targets for a sample of {}; using them all", drawn, pos, size_));
    }
    if (split_ == Split::kDev) {
      observer.note(fmt::format("the {} dev sample lies outside any test sample of up to {} words",
                                pos, kept_for_testing(targets.size(), size_)));
    }
  }

  /// The named examples ("acquire" or "acquire/VERB"), which it strikes from `unknown`. Without
  /// any, the middle word of each of some equal stretches of the sample, which is by frequency.
  void add_examples(Sample& sample, const Vocabulary& vocabulary, const TargetSet& targets,
                    std::vector<std::string>& unknown) const {
    for (std::size_t i = 0; examples_.empty() && i < kExampleWords; ++i) {
      sample.add_example(sample.words[(2 * i + 1) * sample.sampled / (2 * kExampleWords)]);
    }
    for (const std::string& name : examples_) {
      const auto [lemma, pos] = split_token(name);
      if (pos != Pos::kNone && pos != targets.pos) continue;
      for (TargetIndex target = 0; target < targets.size(); ++target) {
        if (to_lower(lemma) != to_lower(vocabulary.lemma(targets.words[target]))) continue;
        sample.add_example(target);
        std::erase(unknown, name);
      }
    }
  }

  WordNetResult judge(const Sample& sample, const TaskInput& input) const {
    const Vocabulary& vocabulary = input.vocabulary();
    const TargetSet& targets = input.targets(sample.pos);
    const auto depth = static_cast<std::size_t>(at_.back());
    auto lists = judge_neighbors(input.similarity(sample.pos), vocabulary, targets, sample.words,
                                 *wordnets_.at(sample.pos), std::max(depth, kExampleNeighbors),
                                 input.context.runtime);
    WordNetResult result{std::string(pos_name(targets.pos)), split_ == Split::kDev ? "dev" : "test",
                         targets.size(), at_};
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const WordId word = targets.words[sample.words[i]];
      const std::string lemma(vocabulary.lemma(word));
      const bool is_example = i >= sample.sampled;
      lists[i].resize(std::min(lists[i].size(), is_example ? kExampleNeighbors : depth));
      if (is_example) {
        result.examples.push_back({lemma, std::move(lists[i])});
        continue;
      }
      result.words.push_back({lemma, vocabulary.count(word), {}});
      for (const auto& neighbor : lists[i]) result.words.back().ranked.push_back(neighbor.relation);
    }
    return result;
  }

  std::vector<Pos> pos_;
  std::size_t size_;
  std::vector<int> at_;
  Split split_;
  bool instance_links_;
  std::vector<std::string> examples_;
  std::map<Pos, const WordNet*> wordnets_;
  std::vector<Sample> samples_;
};

}  // namespace

std::unique_ptr<Task> make_wordnet_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<WordNetTask>(name, settings);
}

}  // namespace pds
