#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "corpus/settings.hpp"

namespace pds::cli {

/// The arguments of every command that reads users' text. Must outlive the parse.
class CorpusOptions {
 public:
  /// Adds INPUT..., and an option for each corpus setting.
  void add_to(Command& command);

  /// As typed: pass them to `expand_inputs`.
  const std::vector<std::string>& inputs() const { return inputs_; }
  /// Throws UsageError for a wrong value, and for options that contradict each other.
  CorpusSettings settings() const;

 private:
  std::vector<std::string> inputs_;
  // By flag.
  std::map<std::string, bool> switches_;
  std::map<std::string, std::string> values_;
  std::map<std::string, std::vector<std::string>> lists_;
};

}  // namespace pds::cli
