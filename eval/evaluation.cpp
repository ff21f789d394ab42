#include "eval/evaluation.hpp"

#include <algorithm>
#include <set>

#include "base/fingerprint.hpp"
#include "corpus/languages/language.hpp"
#include "eval/wordnet/targets.hpp"

namespace pds {

Evaluation::Evaluation(EvaluationSettings settings, Observer& observer)
    : settings_(std::move(settings)),
      fingerprint_(pds::fingerprint(
          fmt::format("seed={} targets={}", settings_.seed, static_cast<int>(settings_.targets)))) {
  std::ranges::stable_sort(settings_.tasks, {}, &ConfiguredTask::type);
  std::set<std::string> names;
  for (auto& [task, type, files] : settings_.tasks) {
    for (const std::string& name : task->score_names()) {
      if (names.insert(name).second) continue;
      throw Error("two evaluations have scores named '{}'; rename or remove '{}'", name,
                  task->name());
    }
    add_to_fingerprint(task->describe());
    const auto absent = std::ranges::find_if_not(
        files, [](const std::filesystem::path& file) { return std::filesystem::exists(file); });
    if (absent == files.end()) {
      task->load(*this, observer);
      continue;
    }
    not_run_.push_back({task->name(), absent->filename().string() +
                                          " is not there; scripts/fetch-data downloads the public "
                                          "sets into the folder that PDS_DATA names"});
    observer.note(fmt::format("{} is not run: {}", task->name(), not_run_.back().remedy));
    task.reset();
  }
  std::erase_if(settings_.tasks, [](const ConfiguredTask& entry) { return !entry.task; });
  if (settings_.tasks.empty()) throw Error("there is nothing to evaluate: no task has its files");
  if (!settings_.multilingual_wordnet.empty()) translate_wordnets(observer);
}

void Evaluation::translate_wordnets(Observer& observer) {
  // Some published files have a few stray rows. One for another version of WordNet has little else.
  constexpr double kMostUnknown = 0.1;
  const std::filesystem::path& file = settings_.multilingual_wordnet;
  auto rows = read_multilingual_wordnet(file);
  fingerprint_ = fingerprint_file(file, fingerprint_);
  for (auto& [pos, wordnet] : wordnets_) {
    const std::vector<WordNetRow> unknown = wordnet.translate(rows[pos]);
    if (unknown.empty()) continue;
    const std::string cause =
        fmt::format("{}:{}: {} of {} {} rows, from this one on, name a synset that is not in {}",
                    file.string(), unknown[0].line, unknown.size(), rows[pos].size(), pos_name(pos),
                    wordnet_file(settings_.wordnet_folder, pos).string());
    if (static_cast<double>(unknown.size()) > kMostUnknown * static_cast<double>(rows[pos].size()))
      throw Error("{}; both files must be of WordNet 3.0", cause);
    observer.warning(cause + ", and are left out");
  }
}

SourcePaths Evaluation::sources() const {
  SourcePaths paths = {"eval/evaluation."};
  for (const ConfiguredTask& entry : settings_.tasks) {
    std::ranges::copy(entry.task->sources(), std::back_inserter(paths));
  }
  return paths;
}

void Evaluation::add_to_fingerprint(std::string_view gold) {
  fingerprint_ = pds::fingerprint(gold, fingerprint_);
}

bool Evaluation::needs_wordnet(Pos pos) const {
  return settings_.targets == TargetRule::kWordNet && wordnet_covers(pos);
}

void Evaluation::add_targets(Pos pos) {
  if (std::ranges::count(targets_, pos, &TargetSet::pos) == 0) targets_.push_back({pos, {}});
  if (needs_wordnet(pos)) wordnet(pos);
}

const WordNet& Evaluation::wordnet(Pos pos, bool instance_links) {
  if (!wordnets_.contains(pos)) {
    const std::filesystem::path file = wordnet_file(settings_.wordnet_folder, pos);
    wordnets_.emplace(pos, WordNet(file, instance_links));
    fingerprint_ = fingerprint_file(file, fingerprint_);
  }
  return wordnets_.at(pos);
}

void Evaluation::use_language(const Language& language, Observer& observer) {
  if (!settings_.multilingual_wordnet.empty()) {
    for (auto& [pos, wordnet] : wordnets_) wordnet.fold(language);
  } else if (language.code() != "en" && !wordnets_.empty()) {
    observer.warning(fmt::format(
        "the corpus is in the language '{}', but WordNet is English; name that language's wordnet "
        "with the key 'wordnet'",
        language.code()));
  }
}

void Evaluation::prepare(const Vocabulary& vocabulary, Observer& observer) {
  for (TargetSet& targets : targets_) {
    const Pos pos = targets.pos;
    targets = select_targets(vocabulary, pos, needs_wordnet(pos) ? &wordnets_.at(pos) : nullptr);
    if (targets.size() >= 2) continue;
    if (pos == Pos::kNone) {
      throw Error(
          "the corpus is tagged, so a word-pair evaluation needs a 'pos', such as VERB or [NOUN, "
          "VERB, ADJ]");
    }
    throw Error(
        "the corpus has fewer than two words tagged {}{}; use more text or a lower min_count, or "
        "leave that part of speech out of the evaluations",
        pos_name(pos), needs_wordnet(pos) ? " that WordNet knows" : "");
  }
  for (const ConfiguredTask& entry : settings_.tasks) {
    entry.task->prepare(*this, vocabulary, observer);
  }
}

Scores Evaluation::evaluate(const TaskInput& input) const {
  Scores scores{.not_run = not_run_};
  for (const ConfiguredTask& entry : settings_.tasks) entry.task->evaluate(input, scores);
  return scores;
}

}  // namespace pds
