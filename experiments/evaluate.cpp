#include "experiments/evaluate.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

/// Without a list of examples, the report shows so many words of each part of speech.
constexpr std::size_t kExampleWords = 6;
constexpr std::size_t kExampleNeighbors = 10;
constexpr int kMaxRank = 1000;

template <class T>
void add_once(std::vector<T>& values, const T& value) {
  if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
}

/// Checks the settings, and puts the ranks in order.
void normalize(WordNetEvaluation& wordnet) {
  if (wordnet.pos.empty() || wordnet.at.empty() || wordnet.sample == 0) {
    throw Error("the WordNet evaluation needs a 'pos', an 'at' and a 'sample' above 0");
  }
  for (const Pos pos : wordnet.pos) {
    if (wordnet_covers(pos)) continue;
    throw Error("WordNet has no {}; its 'pos' can be VERB, NOUN, ADJ or ADV", pos_name(pos));
  }
  std::sort(wordnet.at.begin(), wordnet.at.end());
  wordnet.at.erase(std::unique(wordnet.at.begin(), wordnet.at.end()), wordnet.at.end());
  if (wordnet.at.front() < 1 || wordnet.at.back() > kMaxRank) {
    throw Error("the WordNet evaluation's 'at' must be from 1 to {}", kMaxRank);
  }
}

std::string describe(const WordNetEvaluation& wordnet) {
  std::string text = fmt::format("sample={} dev={} instances={}", wordnet.sample,
                                 wordnet.split == Split::kDev, wordnet.instance_links);
  for (const Pos pos : wordnet.pos) text += fmt::format(" pos={}", pos_name(pos));
  for (const int n : wordnet.at) text += fmt::format(" at={}", n);
  for (const std::string& word : wordnet.examples) text += fmt::format(" example={}", word);
  return text;
}

std::string describe(const SubstitutionInstance& instance) {
  std::string text = fmt::format("{} {}", instance.id, instance.word.index);
  for (const std::string& token : instance.word.tokens) text += " " + token;
  for (std::size_t i = 0; i < instance.candidates.size(); ++i) {
    text += fmt::format("\t{} {}", instance.candidates[i], instance.votes[i]);
  }
  return text;
}

void check_task_name(const std::string& name) {
  if (name != "synonyms" && name != "neighbors") return;
  throw Error("'{}' is a task of the WordNet evaluation; give this one another name", name);
}

bool names_word(std::string_view name, const Vocabulary& vocabulary, WordId word) {
  const TaggedLemma wanted = split_token(name);
  return (wanted.pos == Pos::kNone || wanted.pos == vocabulary.pos(word)) &&
         to_lower(wanted.lemma) == to_lower(vocabulary.lemma(word));
}

std::vector<TargetIndex> named_targets(std::span<const std::string> names,
                                       const Vocabulary& vocabulary, const TargetSet& targets) {
  std::vector<TargetIndex> found;
  for (const std::string& name : names) {
    for (TargetIndex target = 0; target < targets.size(); ++target) {
      if (names_word(name, vocabulary, targets.words[target])) add_once(found, target);
    }
  }
  return found;
}

/// The middle word of each of some equal stretches of the sample, which is in order of frequency.
std::vector<TargetIndex> spread_over(std::span<const TargetIndex> sample) {
  std::vector<TargetIndex> picked;
  for (std::size_t i = 0; i < kExampleWords; ++i) {
    add_once(picked, sample[(2 * i + 1) * sample.size() / (2 * kExampleWords)]);
  }
  return picked;
}

}  // namespace

GoldData::GoldData(EvaluationSettings settings, Observer& observer)
    : settings_(std::move(settings)) {
  fingerprint_ = pds::fingerprint(
      fmt::format("seed={} targets={}", settings_.seed, static_cast<int>(settings_.targets)));
  if (settings_.wordnet) {
    normalize(*settings_.wordnet);
    fingerprint_ = pds::fingerprint(describe(*settings_.wordnet), fingerprint_);
    for (const Pos pos : settings_.wordnet->pos) {
      add_once(parts_of_speech_, pos);
      load_wordnet(pos);
    }
  }
  for (const PairsEvaluation& evaluation : settings_.pairs) load_pairs(evaluation, observer);
  for (const auto& evaluation : settings_.substitution) load_substitution(evaluation);
  if (parts_of_speech_.empty()) {
    throw Error("there is nothing to evaluate: {}",
                not_run_.empty() ? "add a WordNet or a word-pair evaluation" : not_run_[0].remedy);
  }
}

bool GoldData::is_there(const std::string& task, const std::filesystem::path& file, bool optional) {
  if (std::filesystem::exists(file)) return true;
  constexpr std::string_view kRemedy =
      "scripts/fetch-data downloads the public sets into the folder that PDS_DATA names";
  if (!optional)
    throw Error("{}: this file of '{}' is not there; {}", file.string(), task, kRemedy);
  not_run_.push_back({task, fmt::format("{} is not there; {}", file.filename().string(), kRemedy)});
  return false;
}

void GoldData::load_pairs(const PairsEvaluation& evaluation, Observer& observer) {
  check_task_name(evaluation.name);
  if (evaluation.top < 1) throw Error("{}: 'top' must be at least 1", evaluation.name);
  fingerprint_ =
      pds::fingerprint(fmt::format("{} top={}", evaluation.name, evaluation.top), fingerprint_);
  if (!is_there(evaluation.name, evaluation.file, evaluation.optional)) return;
  pair_sets_.push_back({evaluation, read_word_pairs(evaluation.file, evaluation.pos, observer)});
  for (const WordPair& pair : pair_sets_.back().pairs) {
    fingerprint_ = pds::fingerprint(
        fmt::format("{}\t{}\t{}\t{}", pair.first, pair.second, pair.gold, pos_name(pair.pos)),
        fingerprint_);
    add_part_of_speech(pair.pos);
  }
}

void GoldData::load_substitution(const SubstitutionEvaluation& evaluation) {
  check_task_name(evaluation.name);
  fingerprint_ = pds::fingerprint(evaluation.name, fingerprint_);
  std::vector<std::filesystem::path> files = {evaluation.files.sentences, evaluation.files.gold};
  files.insert(files.end(), evaluation.files.pool.begin(), evaluation.files.pool.end());
  for (const auto& file : files) {
    if (!is_there(evaluation.name, file, evaluation.optional)) return;
  }
  SubstitutionTask task{evaluation.name, read_substitution_set(evaluation.files), 0};
  for (const SubstitutionInstance& instance : task.set.instances) {
    task.fingerprint = pds::fingerprint(describe(instance), task.fingerprint);
    add_part_of_speech(instance.word.pos);
  }
  fingerprint_ = pds::fingerprint(std::to_string(task.fingerprint), fingerprint_);
  substitution_tasks_.push_back(std::move(task));
}

void GoldData::add_part_of_speech(Pos pos) {
  add_once(parts_of_speech_, pos);
  if (settings_.targets == TargetRule::kWordNet && wordnet_covers(pos)) load_wordnet(pos);
}

void GoldData::load_wordnet(Pos pos) {
  if (wordnets_.contains(pos)) return;
  const std::filesystem::path file = wordnet_file(settings_.wordnet_folder, pos);
  wordnets_.emplace(pos, WordNet(file, settings_.wordnet && settings_.wordnet->instance_links));
  fingerprint_ = fingerprint_file(file, fingerprint_);
}

Evaluator::Evaluator(const GoldData& gold, const Vocabulary& vocabulary, const Runtime& runtime)
    : gold_(gold), vocabulary_(vocabulary) {
  const EvaluationSettings& settings = gold.settings_;
  for (const Pos pos : gold.parts_of_speech_) {
    const bool restricted = settings.targets == TargetRule::kWordNet && wordnet_covers(pos);
    TargetSet targets =
        select_targets(vocabulary, pos, restricted ? &gold.wordnets_.at(pos) : nullptr);
    if (targets.size() < 2 && pos == Pos::kNone) {
      throw Error("the corpus is tagged, so a word-pair evaluation needs a 'pos', such as VERB");
    }
    if (targets.size() < 2) {
      throw Error(
          "the corpus has fewer than two words tagged {}{}; use more text or a lower "
          "min_count, or leave that part of speech out of the evaluations",
          pos_name(pos), restricted ? " that WordNet knows" : "");
    }
    targets_.push_back(std::move(targets));
    if (settings.wordnet &&
        std::count(settings.wordnet->pos.begin(), settings.wordnet->pos.end(), pos) > 0) {
      add_sample(targets_.size() - 1, *runtime.observer);
    }
  }
  check_examples(*runtime.observer);
  for (const auto& set : gold.pair_sets_) {
    runtime.observer->note(
        fmt::format("{}: both words are targets in {} of {} pairs", set.settings.name,
                    count_target_pairs(set.pairs, vocabulary, targets_), set.pairs.size()));
  }
}

void Evaluator::add_sample(std::size_t target_set, Observer& observer) {
  const WordNetEvaluation& settings = *gold_.settings_.wordnet;
  const TargetSet& targets = targets_[target_set];
  Sample sample{.target_set = target_set};
  sample.words =
      draw_sample(vocabulary_, targets, settings.sample, settings.split, gold_.settings_.seed);
  sample.sampled = sample.words.size();
  if (sample.sampled == 0) {
    throw Error(
        "the test sample takes all {} {} targets, which leaves none for the dev split; "
        "lower 'sample'",
        targets.size(), pos_name(targets.pos));
  }
  if (sample.sampled < settings.sample) {
    observer.warning(fmt::format("only {} {} targets for a sample of {}; using them all",
                                 sample.sampled, pos_name(targets.pos), settings.sample));
  }
  if (settings.split == Split::kDev) {
    observer.note(fmt::format("the {} dev sample lies outside any test sample of up to {} words",
                              pos_name(targets.pos),
                              kept_for_testing(targets.size(), settings.sample)));
  }
  const auto examples = settings.examples.empty()
                            ? spread_over(sample.words)
                            : named_targets(settings.examples, vocabulary_, targets);
  sample.words.insert(sample.words.end(), examples.begin(), examples.end());
  for (const TargetIndex word : sample.words) {
    sample.gold.push_back(
        gold_.wordnets_.at(targets.pos).gold(vocabulary_.lemma(targets.words[word])));
  }
  samples_.push_back(std::move(sample));
}

void Evaluator::check_examples(Observer& observer) const {
  if (!gold_.settings_.wordnet) return;
  for (const std::string& name : gold_.settings_.wordnet->examples) {
    const auto has_it = [&](const Sample& sample) {
      return !named_targets({&name, 1}, vocabulary_, targets_[sample.target_set]).empty();
    };
    if (std::any_of(samples_.begin(), samples_.end(), has_it)) continue;
    observer.warning(fmt::format("the example '{}' is not a target, so it is not shown", name));
  }
}

WordNetResult Evaluator::evaluate_sample(const Sample& sample, const Similarity& similarity,
                                         const Runtime& runtime) const {
  const WordNetEvaluation& settings = *gold_.settings_.wordnet;
  const TargetSet& targets = targets_[sample.target_set];
  const auto depth = static_cast<std::size_t>(settings.at.back());
  auto lists = judge_neighbors(similarity, vocabulary_, targets, sample.words, sample.gold,
                               std::max(depth, kExampleNeighbors), runtime);

  WordNetResult result{.pos = std::string(pos_name(targets.pos)),
                       .split = settings.split == Split::kDev ? "dev" : "test",
                       .targets = targets.size(),
                       .at = settings.at};
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const WordId word = targets.words[sample.words[i]];
    const std::string lemma(vocabulary_.lemma(word));
    const bool is_example = i >= sample.sampled;
    lists[i].resize(std::min(lists[i].size(), is_example ? kExampleNeighbors : depth));
    if (is_example) {
      result.examples.push_back({lemma, std::move(lists[i])});
      continue;
    }
    result.words.push_back({lemma, vocabulary_.count(word), {}});
    for (const auto& neighbor : lists[i]) result.words.back().ranked.push_back(neighbor.relation);
  }
  return result;
}

Scores Evaluator::evaluate(const Similarities& similarities, const Runtime& runtime) const {
  Scores scores{.not_run = gold_.not_run_};
  for (const Sample& sample : samples_) {
    scores.wordnet.push_back(evaluate_sample(sample, *similarities[sample.target_set], runtime));
  }
  for (const auto& [settings, pairs] : gold_.pair_sets_) {
    for (PairRanks& ranks :
         rank_pairs(pairs, vocabulary_, targets_, similarities, settings.top, runtime)) {
      scores.pairs.push_back({settings.name, settings.top, std::move(ranks)});
    }
  }
  return scores;
}

void Evaluator::evaluate_ranker(const std::string& name, const ContextRanker& ranker,
                                const Runtime& runtime, Scores& scores) const {
  for (const auto& task : gold_.substitution_tasks_) {
    std::vector<double> gaps = evaluate_substitution(ranker, task.set.instances, runtime);
    for (double& gap : gaps) gap = std::round(gap * 1e4) / 1e4;
    scores.substitution.push_back(
        {task.name, name, task.fingerprint, task.set.left_out, std::move(gaps)});
  }
}

CorpusFacts corpus_facts(const Corpus& corpus) {
  return {corpus.fingerprint(), corpus.word_count(), corpus.sentence_count(),
          corpus.vocabulary().size()};
}

}  // namespace pds
