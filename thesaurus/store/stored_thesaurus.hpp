#pragma once

#include <any>
#include <exception>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <typeindex>

#include "corpus/store/stored_corpus.hpp"
#include "corpus/terms/joined_corpus.hpp"
#include "methods/method.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {

/// An open thesaurus folder, for any number of threads. Every file is mapped at once, so it goes on
/// answering while the folder is rebuilt or removed. Each is read and checked when first needed.
class StoredThesaurus {
 public:
  StoredThesaurus(const std::filesystem::path& folder, const Runtime& runtime);

  /// As an absolute path.
  const std::filesystem::path& folder() const { return folder_; }
  const Runtime& runtime() const { return runtime_; }
  const ThesaurusIndex& index() const { return *index_; }
  const StoredCorpus& corpus() const;
  /// Whether its file is in the folder, and belongs to the index.
  bool has_corpus() const;
  const JoinedCorpus& joined() const {
    return joined_.get([&] { return JoinedCorpus(corpus(), index_->terms().joins()); });
  }
  /// Calls `visit` with each occurrence of the words and terms, in the order of the plain text,
  /// while it returns true. `may_hold` is that of TokenPages::find.
  void find(std::span<const WordId> entries, const std::function<bool(WordId, Span)>& visit,
            const std::function<bool(std::uint64_t, std::uint64_t)>& may_hold = {}) const;
  /// Of one of the manifest's terms; null for imported lists, which are all that there is.
  const PairScorer* scorer(const StoredTerm& term) const;
  /// That of the leading slot model, which is the pretrained one if there are two. For a method
  /// without a slot model it throws an Error that says `what` needs PDS.
  const Evidence& evidence(std::string_view what) const;
  const SlotModel& leading_model(std::string_view what) const;
  /// The slot model that learned from the corpus alone, which may be the leading one. Null if there
  /// is none.
  const SlotModel* own_model() const;
  const Evidence* own_evidence() const;
  /// Whether scores are on the scale of a logarithm, and not that of a probability or a cosine.
  bool scores_are_logarithms() const;

  /// By word id.
  std::span<const TopicVector> topics() const;
  /// What a query works out once for the whole thesaurus: the first `make()` that gave a T.
  template <class T, class Make>
  const T& kept(const Make& make) const {
    std::unique_lock lock(kept_mutex_);
    const Lazy<std::any>& place = kept_[typeid(T)];
    lock.unlock();
    return std::any_cast<const T&>(place.get([&]() -> T { return make(); }));
  }
  /// Throws unless every part that the index names is there.
  void check_parts() const;
  /// The same, and unless all checksums hold.
  void verify() const;

  /// How many of `top` neighbours of `word` are stored. Warns if a longer list would have more.
  std::size_t available(WordId word, std::size_t top) const;
  void warn_of_short_lists() const;

 private:
  /// A part that cannot be opened fails only the queries that need it.
  struct Part {
    std::optional<Container> file;
    std::exception_ptr failure;
    Lazy<std::unique_ptr<PairScorer>> scorer;

    void open(const std::filesystem::path& folder, FileKind kind, std::uint64_t fingerprint);
    const Container& get() const;
  };

  /// Null unless the term stored a slot model.
  const Evidence* evidence_of(const StoredTerm& term) const;

  std::filesystem::path folder_;
  Runtime runtime_;
  std::optional<ThesaurusIndex> index_;
  /// That of each term under its name, and the corpus.
  std::map<std::string, Part> parts_;
  Lazy<std::unique_ptr<StoredCorpus>> corpus_;
  Lazy<JoinedCorpus> joined_;
  mutable std::mutex kept_mutex_;
  mutable std::map<std::type_index, Lazy<std::any>> kept_;
  Lazy<std::vector<TopicVector>> topics_;
};

}  // namespace pds
