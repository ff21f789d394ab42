#pragma once

#include <deque>
#include <exception>
#include <filesystem>
#include <optional>
#include <string_view>

#include "corpus/store/stored_corpus.hpp"
#include "methods/method.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// An open thesaurus folder, for any number of threads. Every file is mapped at once, so it goes on
/// answering while the folder is rebuilt or removed. Each is read and checked when first needed.
class StoredThesaurus {
 public:
  StoredThesaurus(const std::filesystem::path& folder, const Runtime& runtime);

  const Runtime& runtime() const { return runtime_; }
  const ThesaurusIndex& index() const { return *index_; }
  const StoredCorpus& corpus() const;
  /// Of one of the manifest's terms; null for imported lists, which are all that there is.
  const PairScorer* scorer(std::size_t term) const;
  /// That of PDS. For another method it throws an Error that says `what` needs PDS.
  const Evidence& evidence(std::string_view what) const;

  /// Throws unless every part that the index names is there.
  void check_parts() const;

  /// How many of `top` neighbours of `word` are stored. Warns if a longer list would have more.
  std::size_t available(WordId word, std::size_t top) const;
  void warn_of_short_lists() const;

 private:
  /// A part that cannot be opened fails only the queries that need it.
  struct Part {
    std::optional<Container> file;
    std::exception_ptr failure;
    Lazy<std::unique_ptr<PairScorer>> scorer;

    const Container& get() const;
  };

  void open_part(const std::filesystem::path& folder, FileKind kind, std::uint64_t fingerprint);

  Runtime runtime_;
  std::optional<ThesaurusIndex> index_;
  /// One for each term, then the corpus.
  std::deque<Part> parts_;
  Lazy<std::unique_ptr<StoredCorpus>> corpus_;
};

}  // namespace pds
