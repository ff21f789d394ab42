#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "corpus/prepare/encoder.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/written_tokens.hpp"

namespace pds {

/// A corpus in provisional ids, while it is being read.
class Draft {
 public:
  explicit Draft(const Runtime& runtime) : runtime_(runtime) {}

  /// Batches must come in the order of the text.
  void append(const EncodedBatch& batch);

  /// What the tokens hold and, if the text is kept, what its pages will.
  std::uint64_t bytes() const { return token_count_ * (citations_.empty() ? 4 : 6); }

  /// Replaces the rare words, and numbers the others by falling count, then by spelling, which
  /// leaves no trace of the provisional ids. Empties the draft.
  PreparedCorpus finish(SeenStrings& seen, CorpusSettings settings, Preprocessor preprocessor);

  /// The size of the pieces in which the tokens are held. One a thread exists twice in `finish`.
  static constexpr std::size_t kChunkTokens = 1 << 20;

 private:
  void add_tokens(std::span<const WordId> tokens);
  /// Replaces each id that is a key with its values.
  void expand(const std::map<WordId, std::vector<WordId>>& expansions);
  /// The same for the written tokens of such words, whose parts are added to `written`.
  void expand_written(const std::map<WordId, std::vector<WordId>>& expansions,
                      std::vector<WrittenToken>& written);
  BigVector<WordId> renumber(const std::vector<WordId>& final_ids);

  Runtime runtime_;
  std::vector<BigVector<WordId>> chunks_;
  std::vector<std::uint32_t> counts_;       ///< By provisional id.
  std::vector<std::uint32_t> form_counts_;  ///< By id in SeenStrings::forms.
  PassageKinds kinds_;
  Citations citations_;
  std::uint64_t token_count_ = 0;
  std::string overlong_;
};

}  // namespace pds
