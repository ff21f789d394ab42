#pragma once

#include "base/lazy.hpp"
#include "corpus/document.hpp"
#include "thesaurus/browse/word_order.hpp"
#include "thesaurus/queries/synonyms/review.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds {

struct FieldOutline {
  static constexpr std::size_t kMostValues = 300;

  std::string name;
  std::size_t distinct = 0;
  /// With their numbers of documents: numbers by size, and then text. Of many, some evenly spread
  /// ones, the first and the last among them.
  std::vector<std::pair<std::string, std::uint64_t>> values;
  /// Whether most values are numbers or dates.
  bool is_ordered = false;
  /// The value of the middle document.
  std::string median;
};

/// What a thesaurus is of, and what it can answer.
struct Outline {
  std::uint64_t documents = 0;
  std::uint64_t sentences = 0;
  std::vector<FieldOutline> fields;
  bool has_sources = false;
  bool has_confidence = false;
  /// Common words of each tag, and terms, that have good neighbours.
  std::vector<Word> suggestions;
};

struct Completion {
  std::vector<Word> words;
  /// Whether nothing starts with the text, so that these are near spellings.
  bool is_guess = false;
};

/// The bytes of a word in its sentence.
struct WordMark {
  std::size_t begin = 0;
  std::size_t size = 0;
};

struct MarkedExplanation {
  Explanation explanation;
  /// One for each context: those of `a_to_b` first, and the shared before the exclusive.
  std::vector<WordMark> marks;
};

enum class LineOrder { kCorpus, kLeft, kRight };

struct LineQuery {
  std::string word;
  std::vector<std::string> where;
  /// 0 for all.
  int sense = 0;
  /// Left and right go by the three nearest lemmas.
  LineOrder order = LineOrder::kCorpus;
  std::size_t offset = 0;
  std::size_t top = 25;
};

struct LinePage : Concordance {
  /// None if it would take long to count them.
  std::optional<std::uint64_t> total;
};

/// Some sentences of one document, as they were written.
struct DocumentPage {
  struct Sentence {
    std::uint64_t line = 0;
    std::string text;
  };

  Document document;
  /// Sentences are numbered from 0 in their document.
  std::uint64_t total = 0;
  std::uint64_t cited = 0;
  std::uint64_t offset = 0;
  std::vector<Sentence> sentences;
};

struct CandidatePage {
  std::vector<SynonymCandidate> candidates;
  std::size_t total = 0;
};

/// A thesaurus with the further calls of someone who leafs through it, a page at a time. It is not
/// public API. Safe to share between threads.
class BrowsableThesaurus : public Thesaurus {
 public:
  /// A concordance is sorted among so many occurrences, the first in the corpus.
  static constexpr std::size_t kMostSortedLines = 100'000;

  using Thesaurus::Thesaurus;

  /// Throws unless every file of the thesaurus is there.
  void check_parts() const;
  const Outline& outline() const;
  /// The readings of `typed`, and then the commonest entries with a word that starts with it.
  Completion complete(std::string_view typed, std::size_t top) const;
  MarkedExplanation explain_marked(std::string_view a, std::string_view b, std::size_t top) const;
  LinePage line_page(const LineQuery& query) const;
  /// The document that has the sentence which starts in this line of a file and holds `quote`,
  /// spaces aside. Without an `offset`, the page starts a little before that sentence.
  DocumentPage document_page(std::string_view file, std::uint64_t line, std::string_view quote,
                             std::optional<std::uint64_t> offset, std::size_t top) const;
  CandidatePage candidate_page(double min_confidence, std::size_t offset, std::size_t top) const;
  /// As `export_synonyms`, with decisions that are in no sheet yet.
  void export_decided(const TextSink& sink, std::string_view format, double min_confidence,
                      Decisions decisions) const;

 private:
  Lazy<Outline> outline_;
  Lazy<PrefixIndex> prefixes_;
  Lazy<std::vector<std::uint32_t>> alphabetical_ranks_;
};

}  // namespace pds
