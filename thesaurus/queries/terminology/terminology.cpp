// Thesaurus::terms: the ranking of corpus/terms/termhood.hpp, with one entry for each concept.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/readers/remarks.hpp"
#include "corpus/terms/termhood.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"
#include "thesaurus/queries/terminology/concepts.hpp"
#include "thesaurus/queries/terminology/reference.hpp"

namespace pds {
namespace {

constexpr double kFewestReferenceTokens = 50'000;
constexpr double kAmpleReferenceTokens = 1'000'000;

std::vector<RankedTerm> ranked_terms(const StoredThesaurus& thesaurus, const TermOptions& options) {
  const ThesaurusIndex& index = thesaurus.index();
  const auto rank = [&](const LemmaCounts& general) {
    return rank_terms(index.vocabulary(), index.terms().table(), general);
  };
  if (!options.reference.empty()) {
    const LemmaCounts general = reference_counts(thesaurus, options.reference);
    if (general.tokens() < kFewestReferenceTokens) {
      thesaurus.runtime().observer->warning(
          fmt::format("the reference has only {} tokens, so everyday words may rank as terms; give "
                      "{} or more",
                      general.tokens(), kFewestReferenceTokens));
    }
    return rank(general);
  }
  // An earlier release took tagged text of any language for English.
  const LemmaCounts here(index.vocabulary(), index.terms().first());
  const Language& language = index.preprocessor().language();
  const LemmaCounts& general = language.general_counts();
  double commonest = 0;
  for (const std::string_view word : language.function_words().commonest)
    commonest += here.share(word);
  Observer& observer = *thesaurus.runtime().observer;
  if (general.tokens() > 0 && (commonest > 0.01 || language.function_words().commonest.empty())) {
    if (general.tokens() < kAmpleReferenceTokens) {
      observer.note(fmt::format(
          "the general language that terms are compared with is a treebank of only {} words, so "
          "everyday words may rank as terms; for a better ranking, give more as --reference",
          general.tokens()));
    }
    return rank(general);
  }
  observer.warning(
      "no general text of the corpus's language is built in, so its terms are ranked by frequency "
      "alone; give some, such as novels or news, as --reference");
  return rank({});
}

/// Gathers the families into concepts, as the text states and the reviewer decides.
class ConceptMaker {
 public:
  /// Of two rows on one term, the first counts.
  ConceptMaker(const StoredThesaurus& thesaurus, const Families& families,
               std::span<const ReviewedEntry> rows)
      : thesaurus_(thesaurus), index_(thesaurus.index()), families_(families) {
    std::set<std::string> unknown_keys;
    for (const ReviewedEntry& row : rows) {
      std::vector<WordId> heads = heads_named(row.term, row.pos);
      if (heads.empty() && !row.decision.empty() &&
          unknown_keys.insert(phrase_key(row.term)).second)
        unknown_.push_back(&row);
      if (row.decision == "yes" && heads.size() > 1) heads.resize(1);
      for (const WordId head : heads) {
        const ReviewedEntry*& known = rows_.try_emplace(head, &row).first->second;
        if (known->decision.empty()) known = &row;
      }
    }
    for (const auto& [head, row] : rows_) {
      for (const WordId synonym : given_synonyms(*row).value_or(std::vector<WordId>())) {
        if (decision_on(synonym) != "yes") taken_.insert(synonym);
      }
    }
  }

  std::string_view decision_on(WordId head) const {
    const auto row = rows_.find(head);
    return row == rows_.end() ? std::string_view() : row->second->decision;
  }
  const std::map<WordId, const ReviewedEntry*>& rows() const { return rows_; }
  /// Those with a decision on a term that the vocabulary lacks.
  std::span<const ReviewedEntry* const> unknown() const { return unknown_; }

  /// None if the family is in an earlier concept, or a reviewer has put it into another.
  std::optional<Concept> make(WordId head, double score) {
    if (!taken_.insert(head).second) return std::nullopt;
    Concept made{{index_.word(head), score}, head};
    if (const auto row = rows_.find(head); row != rows_.end()) made.row = row->second;
    for (const WordId member : families_.of(head).members) {
      if (member != head) made.term.word.frequency += index_.vocabulary().count(member);
    }
    add_stated(made, head);
    // Only the acronyms of its synonyms follow, so that no chain leads to another concept.
    for (const WordId synonym : std::vector(made.synonyms)) add_stated(made, synonym);
    if (made.row != nullptr) made.synonyms = given_synonyms(*made.row).value_or(made.synonyms);
    std::erase_if(made.synonyms, [&](WordId synonym) { return decision_on(synonym) == "yes"; });
    if (decision_on(head) != "no") taken_.insert(made.synonyms.begin(), made.synonyms.end());
    return made;
  }

 private:
  /// Commonest first. A word that is spelled so hides those that it is a form of.
  std::vector<WordId> heads_named(std::string_view written, std::string_view pos) const {
    const Vocabulary& vocabulary = index_.vocabulary();
    const Pos wanted = parse_pos(pos).value_or(Pos::kNone);
    std::vector<WordId> words;
    for (const std::string& token : tokens_of(index_, written, "")) {
      const auto id = vocabulary.find(token);
      if (id && (pos.empty() || vocabulary.pos(*id) == wanted ||
                 (is_nominal(wanted) && is_nominal(vocabulary.pos(*id)))))
        words.push_back(*id);
    }
    const auto is_inflected = [&](WordId id) {
      return phrase_key(vocabulary.lemma(id)) != phrase_key(written);
    };
    if (!std::ranges::all_of(words, is_inflected)) std::erase_if(words, is_inflected);
    std::ranges::stable_sort(words, std::greater(),
                             [&](WordId id) { return vocabulary.count(id); });
    for (WordId& word : words) word = families_.head_of(word);
    return words;
  }

  std::optional<std::vector<WordId>> given_synonyms(const ReviewedEntry& row) const {
    const auto names = row.list("synonyms");
    if (row.decision != "yes" || !names) return std::nullopt;
    std::vector<WordId> heads;
    for (const std::string& name : *names) {
      if (const auto named = heads_named(name, row.pos); !named.empty()) heads.push_back(named[0]);
    }
    return heads;
  }

  void add_stated(Concept& made, WordId head) const {
    const bool is_own = head == made.head;
    for (const auto& [pair, is_second] : families_.of(head).stated) {
      const bool is_synonym = pair->kind == StatedKind::kSynonym;
      if (is_synonym && !is_own) continue;
      StatedSynonym stated = stated_synonym(thesaurus_, *pair, is_second);
      const WordId other = families_.head_of((is_second ? pair->first : pair->second).entry);
      if (is_own && (!is_synonym || other == head)) {
        made.term.variants.push_back(stated.synonym.display);
      } else if (std::ranges::count(shown_synonyms(made.term), stated.synonym.display) == 0) {
        made.term.synonyms.push_back(std::move(stated));
        if (is_synonym && other != kUnknownWord) made.synonyms.push_back(other);
      }
    }
  }

  const StoredThesaurus& thesaurus_;
  const ThesaurusIndex& index_;
  const Families& families_;
  /// By head.
  std::map<WordId, const ReviewedEntry*> rows_;
  std::vector<const ReviewedEntry*> unknown_;
  std::set<WordId> taken_;
};

void warn_of_terms(const StoredThesaurus& thesaurus, std::string_view fault,
                   const std::vector<std::string>& terms) {
  FirstFew few(5);
  for (const std::string& term : terms) few.add(term);
  if (!terms.empty())
    thesaurus.runtime().observer->warning(fmt::format("{}: {}", fault, few.names()));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): its terms are moved.
std::vector<Term> as_reviewed(const StoredThesaurus& thesaurus, std::vector<Concept> concepts) {
  std::vector<Term> terms;
  std::vector<std::string> unmarked;
  for (auto& [term, head, synonyms, row] : concepts) {
    if (row != nullptr && row->decision.empty() && !is_as_found(*row, term))
      unmarked.push_back(row->term);
    if (row != nullptr && !row->decision.empty()) correct_entry(*row, term);
    terms.push_back(std::move(term));
  }
  warn_of_terms(thesaurus,
                "these rows differ from what the text gives, and count only with a 'yes' under "
                "'decision'",
                unmarked);
  return terms;
}

}  // namespace

std::vector<Term> list_terms(const StoredThesaurus& thesaurus, const std::filesystem::path& folder,
                             const TermOptions& options, Beyond beyond) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const Pos wanted = options.pos.empty() ? Pos::kNone : parse_typed_pos(options.pos);
  std::vector<ReviewedEntry> rows = read_entry_review(options.review);
  if (!options.review.empty() &&
      std::ranges::count(rows, "", &ReviewedEntry::decision) == std::ssize(rows)) {
    thesaurus.runtime().observer->warning(fmt::format(
        "{}: no row is marked; write yes or no in the column 'decision'", options.review.string()));
  }
  for (ReviewedEntry& row : read_entry_review(edits_file(folder, "glossary"))) {
    if (!row.decision.empty()) rows.push_back(std::move(row));
  }
  const Families families(thesaurus);
  ConceptMaker maker(thesaurus, families, rows);
  std::vector<Concept> concepts;
  const auto is_wanted = [&](std::string_view decision, Pos pos) {
    return (decision != "no" || options.rejected) && (wanted == Pos::kNone || pos == wanted) &&
           (concepts.size() < options.top || (beyond == Beyond::kAccepted && !decision.empty()));
  };
  const auto offer = [&](WordId head, double score) {
    if (!is_wanted(maker.decision_on(head), vocabulary.pos(head))) return;
    if (auto made = maker.make(head, score)) concepts.push_back(std::move(*made));
  };
  for (const auto [id, score] : ranked_terms(thesaurus, options))
    offer(families.head_of(id), score);
  for (const auto& [head, row] : maker.rows()) {
    if (!row->decision.empty()) offer(head, NAN);
  }
  std::vector<std::string> idle;
  for (const ReviewedEntry* row : maker.unknown()) {
    if (row->decision == "no") idle.push_back(row->term);
    if (is_wanted(row->decision, parse_pos(row->pos).value_or(Pos::kNoun))) {
      const Word word{to_lower(row->term), row->pos.empty() ? "NOUN" : row->pos, 0, row->term};
      concepts.push_back({.term = {word, NAN}, .row = row});
    }
  }
  warn_of_terms(thesaurus, "a 'no' changes nothing for a term that this thesaurus lacks", idle);
  describe_concepts(thesaurus, families, concepts);
  return as_reviewed(thesaurus, std::move(concepts));
}

std::vector<Term> Thesaurus::terms(const TermOptions& options) const {
  return list_terms(*stored_, folder_, options, Beyond::kNone);
}

}  // namespace pds
