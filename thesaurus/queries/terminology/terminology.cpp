// Thesaurus::terms: the ranking of corpus/terms/termhood.hpp, with variants under one head.

#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/termhood.hpp"
#include "corpus/terms/variants.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/terminology/acronyms.hpp"
#include "thesaurus/queries/terminology/reference.hpp"

namespace pds {
namespace {

/// Spellings and an example are sought among about so many occurrences of each word.
constexpr std::uint64_t kSampledOccurrences = 300;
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

/// The words and terms that are one term.
struct Family {
  std::vector<WordId> members;
  /// Acronyms and long forms, which may be too rare to be members.
  std::vector<std::string> defined;
};

class Families {
 public:
  explicit Families(const StoredThesaurus& thesaurus)
      : index_(thesaurus.index()),
        language_(index_.preprocessor().language()),
        heads_(index_.vocabulary().size()),
        families_(heads_.size()) {
    const Vocabulary& vocabulary = index_.vocabulary();
    std::iota(heads_.begin(), heads_.end(), 0);
    std::vector<WordId> by_count = heads_;
    std::ranges::stable_sort(by_count, std::greater(),
                             [&](WordId id) { return vocabulary.count(id); });
    for (const WordId id : by_count) {
      const Pos pos = vocabulary.pos(id);
      heads_[id] = by_spelling_
                       .try_emplace({variant_key(vocabulary.lemma(id), language_),
                                     pos == Pos::kPropn ? Pos::kNoun : pos},
                                    id)
                       .first->second;
      families_[heads_[id]].members.push_back(id);
    }
    for (const Acronym& acronym : defined_acronyms(thesaurus)) add(acronym);
  }

  WordId head_of(WordId id) const { return heads_[id]; }
  const Family& of(WordId head) const { return families_[head]; }

 private:
  std::optional<WordId> noun_head(const std::string& written) const {
    for (const std::string& token : tokens_of(index_, written, "")) {
      const auto [lemma, pos] = split_token(token);
      const auto id = index_.vocabulary().find(token);
      if (id && (pos == Pos::kNoun || pos == Pos::kPropn || pos == Pos::kNone)) return heads_[*id];
    }
    return std::nullopt;
  }

  /// An acronym joins the first long form that it is given.
  void add(const Acronym& acronym) {
    const auto of_short = noun_head(acronym.short_form);
    const auto of_long = noun_head(acronym.long_form);
    if (of_long) families_[*of_long].defined.push_back(acronym.short_form);
    // "AIDS" is not the plural of "aid", nor is "WHO" any "who".
    const bool is_ordinary =
        of_short && language_.general_counts().share(index_.vocabulary().lemma(*of_short)) > 5e-5;
    if (!of_short || is_ordinary || of_short == of_long || !families_[*of_short].defined.empty())
      return;
    families_[*of_short].defined.push_back(acronym.long_form);
    if (!of_long) return;
    for (const WordId member : std::exchange(families_[*of_short].members, {})) {
      heads_[member] = *of_long;
      families_[*of_long].members.push_back(member);
    }
  }

  const ThesaurusIndex& index_;
  const Language& language_;
  std::vector<WordId> heads_;
  /// By head.
  std::vector<Family> families_;
  std::map<std::pair<std::string, Pos>, WordId> by_spelling_;
};

/// A definition of middling length is best.
double merit_as_example(const WrittenSlot& text, const FunctionWords& words) {
  constexpr double kBestBytes = 130;
  const bool is_subject = split_words(text.left).size() <= 1;
  const bool defines = words.before_definition.has_end_of(text.left) ||
                       (is_subject && words.after_definition.has_start_of(text.right));
  return (defines ? 2 : 0) + (is_subject ? 0.5 : 0) + (text.right.ends_with('.') ? 1 : 0) -
         std::abs(
             std::log(static_cast<double>(text.left.size() + text.right.size() + 1) / kBestBytes));
}

/// Adds the spellings that the text has, commonest first, and an example.
void add_from_text(const StoredThesaurus& thesaurus, const std::map<WordId, std::size_t>& term_of,
                   std::vector<Term>& terms) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const FunctionWords& words = thesaurus.index().preprocessor().language().function_words();
  std::vector<WordId> members;
  for (const auto& [id, term] : term_of) members.push_back(id);
  std::vector<std::map<std::string, int>> forms(terms.size());
  std::vector<double> merits(terms.size(), -HUGE_VAL);
  Progress progress(thesaurus.runtime(), "reading the terms", thesaurus.corpus().tokens().size());
  Position reached = 0;
  thesaurus.find(members, [&](WordId id, Span span) {
    if (mix_bits(span.start) % vocabulary.count(id) >= kSampledOccurrences) return true;
    progress.advance(span.start - std::exchange(reached, span.start));
    const std::size_t term = term_of.at(id);
    const WrittenSlot text = thesaurus.corpus().quote(span.start, span.length, 60, vocabulary).text;
    ++forms[term][to_lower(plain_spelling(without_tags(text.inside)))];
    if (const double merit = merit_as_example(text, words); merit > merits[term]) {
      merits[term] = merit;
      terms[term].example = text.left + text.inside + text.right;
    }
    return true;
  });
  for (std::size_t i = 0; i < terms.size(); ++i) {
    std::vector<std::pair<std::string, int>> counted(forms[i].begin(), forms[i].end());
    std::ranges::stable_sort(counted, std::greater(), [](const auto& form) { return form.second; });
    for (const auto& [form, count] : counted) terms[i].variants.push_back(form);
    std::set<std::string> seen = {terms[i].word.lemma};
    std::erase_if(terms[i].variants,
                  [&](const std::string& form) { return !seen.insert(to_lower(form)).second; });
  }
}

}  // namespace

std::vector<Term> Thesaurus::terms(const TermOptions& options) const {
  const ThesaurusIndex& index = stored_->index();
  const Pos wanted = options.pos.empty() ? Pos::kNone : parse_typed_pos(options.pos);
  const std::vector<RankedTerm> ranked = ranked_terms(*stored_, options);
  const Families families(*stored_);
  std::vector<Term> terms;
  std::map<WordId, std::size_t> term_of;
  for (const auto [id, score] : ranked) {
    if (terms.size() == options.top) break;
    const WordId head = families.head_of(id);
    if (term_of.contains(head) || (wanted != Pos::kNone && index.vocabulary().pos(head) != wanted))
      continue;
    Term term{index.word(head), score, families.of(head).defined};
    for (const WordId member : families.of(head).members) {
      term_of[member] = terms.size();
      if (member != head) term.word.frequency += index.vocabulary().count(member);
    }
    terms.push_back(std::move(term));
  }
  add_from_text(*stored_, term_of, terms);
  return terms;
}

}  // namespace pds
