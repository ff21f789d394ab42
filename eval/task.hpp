#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "eval/scores.hpp"
#include "methods/blend.hpp"

namespace pds {

class Evaluation;

/// A method that has been computed, as a task is given it.
struct TaskInput {
  const Blend& method;
  const MethodContext& context;
  /// One for each of `context.targets`.
  const Similarities& similarities;
  /// Its slot models, if it has any; the leading one first.
  const std::vector<SlotModelSource>& models;
  /// Treats a sentence as the corpus's text was treated.
  const Preprocessor& preprocessor;

  const Vocabulary& vocabulary() const { return context.corpus.vocabulary(); }
  /// Of a part of speech that the task has asked for with `Evaluation::add_targets`.
  const TargetSet& targets(Pos pos) const;
  const Similarity& similarity(Pos pos) const;
};

/// A way to judge methods against a gold standard. Each is a folder of eval/ and one line in
/// eval/registry.cpp. Like a method, it declares its keys by reading them from a SettingsReader
/// when it is made. It is then loaded once, prepared once, and asked to evaluate each method.
class Task {
 public:
  /// `name` is that of the entry in the experiment file.
  explicit Task(std::string name) : name_(std::move(name)) {}
  virtual ~Task() = default;

  const std::string& name() const { return name_; }
  /// What its scores have in the column `task`. No two tasks of an experiment may share one.
  virtual std::vector<std::string> score_names() const { return {name_}; }
  /// Its own source file. A change to that, or to what it uses, puts stored results out of date.
  virtual SourcePaths sources() const = 0;
  /// The settings that bear on its scores, paths aside.
  virtual std::string describe() const { return name_; }

  /// Whether it reads the corpus as it was written.
  virtual bool needs_sources() const { return false; }

  /// Reads the gold standard, before there is a corpus. It tells `evaluation` what it has read
  /// and which parts of speech it needs.
  virtual void load(Evaluation& evaluation, Observer& observer) = 0;
  /// Does what all methods have in common, once `evaluation` has its targets.
  virtual void prepare(const Evaluation& /*evaluation*/, const Vocabulary& /*vocabulary*/,
                       Observer& /*observer*/) {}
  /// Adds to `scores`; a new task adds to `scores.measures`.
  virtual void evaluate(const TaskInput& input, Scores& scores) const = 0;

 private:
  std::string name_;
};

/// A task, with what the registry knows of it.
struct ConfiguredTask {
  std::unique_ptr<Task> task;
  /// The place of its type in the registry.
  std::size_t type;
  /// The files that it reads. They are there, unless its key `optional` says that they need not be.
  std::vector<std::filesystem::path> files;
};

/// The task of an entry of `evaluations`. It reads and checks the settings, and opens no file.
ConfiguredTask make_task(const std::string& name, SettingsReader& settings);

struct Findings {
  std::size_t right;
  std::size_t given;
  std::size_t gold;
};
/// Adds the precision, the recall and F1 of a test on so many `items`.
void add_f1(Scores& scores, MeasureId id, const Findings& found, std::size_t items);

/// The key `pos`: Universal POS tags, in any letter case.
std::vector<Pos> read_tags(SettingsReader& settings, const std::vector<std::string>& fallback);
/// The same, of those that WordNet covers.
std::vector<Pos> read_wordnet_tags(SettingsReader& settings,
                                   const std::vector<std::string>& fallback);

}  // namespace pds
