#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>

#include "baselines/embeddings.hpp"
#include "corpus/store/sources.hpp"
#include "thesaurus/store/evidence.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// An open thesaurus folder. Each part is read and checked when it is first needed, from any
/// thread.
class StoredThesaurus {
 public:
  StoredThesaurus(const std::filesystem::path& folder, const Runtime& runtime);

  const Runtime& runtime() const { return runtime_; }
  const ThesaurusIndex& index() const { return index_; }
  const Corpus& corpus() const;
  Sources sources() const;
  const StoredEvidence& evidence(const StoredTerm& term) const;
  const Embeddings& vectors(const StoredTerm& term) const;

  /// Throws unless every part that the index names is there.
  void check_parts() const;

  /// The term of PDS itself. For another method it throws an Error that says `what` needs PDS.
  const StoredTerm& pds_term(std::string_view what) const;
  /// How many of `top` neighbours of `word` are stored. Warns if a longer list would have more.
  std::size_t available(WordId word, std::size_t top) const;
  void warn_of_short_lists() const;

 private:
  Container open_part(FileKind kind, std::uint64_t fingerprint) const;

  std::filesystem::path folder_;
  Runtime runtime_;
  ThesaurusIndex index_;
  mutable std::mutex mutex_;
  mutable std::optional<Corpus> corpus_;
  mutable std::map<std::uint64_t, StoredEvidence> evidence_;
  mutable std::map<std::uint64_t, Embeddings> vectors_;
};

}  // namespace pds
