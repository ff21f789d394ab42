#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "corpus/settings.hpp"

namespace pds::cli {

/// The arguments of every command that reads users' text. Must outlive the parse.
class CorpusOptions {
 public:
  /// Adds INPUT..., --input-format, --min-count, --encoding, --line-ends, --no-tagging, --tagger
  /// and --no-sources.
  void add_to(Command& command);

  /// As typed: pass them to `expand_inputs`.
  const std::vector<std::string>& inputs() const { return inputs_; }
  /// Throws UsageError for options that contradict each other.
  CorpusSettings settings() const;

 private:
  std::vector<std::string> inputs_;
  std::string format_ = "auto";
  std::string min_count_ = "auto";
  std::string encoding_ = "UTF-8";
  std::string line_ends_ = "auto";
  std::string tagger_;
  bool no_tagging_ = false;
  bool no_sources_ = false;
};

}  // namespace pds::cli
