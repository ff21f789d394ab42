#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "lm/kernel/template_model.hpp"
#include "lm/ngram/stored_model.hpp"

namespace pds {

/// A stored model or an ARPA file, opened for queries from any number of threads.
class ModelFile {
 public:
  ModelFile(const std::filesystem::path& path, const Runtime& runtime);

  const StoredModel& model() const { return model_; }
  /// Loads or makes the plain layout and the slot index on first use.
  const TemplateModel& templates() const;
  /// By word id, the distribution of the slot in a context such as "the _ of". Warns of tokens that
  /// the model lacks.
  std::vector<double> fill(std::string_view context) const;

 private:
  std::filesystem::path path_;
  Runtime runtime_;
  bool is_stored_;
  StoredModel model_;
  mutable std::mutex mutex_;
  mutable std::optional<LanguageModel> plain_;
  mutable std::optional<TemplateModel> templates_;
};

}  // namespace pds
