#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>
#include <variant>

#include "base/runtime.hpp"
#include "lm/ngram/dense_model.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

inline constexpr FileKind kUnpackedModelKind{"unpacked model", 1};

/// A model in whichever layout its file has. Copies share the trie.
class StoredModel {
 public:
  /// Maps the file, after checking every checksum.
  explicit StoredModel(const std::filesystem::path& path, int threads = 1);
  /// One that has no file.
  explicit StoredModel(LanguageModel model) : model_(std::move(model)) {}

  /// Calls `action` with the LanguageModel or the DenseModel.
  template <class Action>
  decltype(auto) visit(const Action& action) const {
    return std::visit(action, model_);
  }
  /// Null if the layout is the plain one.
  const DenseModel* dense() const { return std::get_if<DenseModel>(&model_); }
  /// Null if it is the dense one.
  const LanguageModel* as_plain() const { return std::get_if<LanguageModel>(&model_); }
  int order() const;
  const Vocabulary& vocabulary() const;
  std::uint64_t bytes() const;
  void copy_to_huge_pages();

  /// The model in the plain layout, unpacked if need be.
  LanguageModel plain(const Runtime& runtime) const;
  /// The same, but a model of more than `largest_unkept` n-grams is unpacked only once, into the
  /// file "PATH.plain". That file is made again when it does not match.
  LanguageModel kept_plain(const Runtime& runtime, std::uint64_t largest_unkept = 1'000'000) const;

 private:
  StoredModel(const Container& container, int threads);

  std::variant<LanguageModel, DenseModel> model_;
  std::filesystem::path path_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace pds
