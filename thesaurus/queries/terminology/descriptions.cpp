// What the text and the lists say of each entry of a glossary.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/terms/dictionary_form.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"
#include "thesaurus/queries/terminology/concepts.hpp"
#include "thesaurus/stated/definitions.hpp"

namespace pds {
namespace {

/// Spellings and an example are sought among about so many occurrences of each word.
constexpr std::uint64_t kSampledOccurrences = 300;
constexpr std::size_t kMostRelated = 5;
constexpr double kLeastConfidenceOfRelated = 0.05;

/// A whole sentence of middling length about the term itself is best, and not one about a longer
/// term that has it.
double merit_as_example(const PhraseReader& reader, Span term) {
  constexpr double kBestTokens = 22;
  const Span sentence = reader.sentence(term.start);
  const bool is_cut = is_nominal(reader.pos(reader.head(term))) && !reader.is_whole(term);
  return (is_cut ? -3 : 0) + (reader.opening(term) == sentence.start ? 0.5 : 0) +
         (reader.folded(end_of(sentence) - 1) == "." ? 1 : 0) -
         std::abs(std::log(sentence.length / kBestTokens));
}

class Describer {
 public:
  Describer(const StoredThesaurus& thesaurus, const Families& families, std::span<Concept> concepts)
      : thesaurus_(thesaurus),
        index_(thesaurus.index()),
        reader_(thesaurus.corpus()),
        entries_(reader_, index_),
        families_(families),
        concepts_(concepts) {}

  void run() {
    for (std::size_t i = 0; i < concepts_.size(); ++i) add_members(concepts_[i].head, i);
    add_forms();
    for (std::size_t i = 0; i < concepts_.size(); ++i) {
      for (const WordId synonym : concepts_[i].synonyms) add_members(synonym, i);
    }
    const std::vector<Defined> defined = find_definitions(entries_, concept_of_, concepts_.size());
    broader_.assign(concepts_.size(), kUnknownWord);
    for (std::size_t i = 0; i < concepts_.size(); ++i) {
      if (concepts_[i].head == kUnknownWord) continue;
      if (defined[i].definition) add_definition(concepts_[i].term, *defined[i].definition);
      add_broader(i, defined[i].broader);
      add_related(i);
    }
  }

 private:
  void add_members(WordId head, std::size_t number) {
    if (head == kUnknownWord) return;
    for (const WordId member : families_.of(head).members) concept_of_.emplace(member, number);
  }

  /// The spellings that the text has, commonest first, and an example.
  void add_forms() {
    std::vector<WordId> members;
    for (const auto& [id, number] : concept_of_) members.push_back(id);
    std::vector<std::map<std::string, std::vector<Span>>> forms(concepts_.size());
    std::vector<std::pair<double, Span>> examples(concepts_.size(), {-HUGE_VAL, {}});
    Progress progress(thesaurus_.runtime(), "reading the terms", reader_.corpus().tokens().size());
    Position reached = 0;
    thesaurus_.find(members, [&](WordId id, Span span) {
      if (mix_bits(span.start) % index_.vocabulary().count(id) >= kSampledOccurrences) return true;
      progress.advance(span.start - std::exchange(reached, span.start));
      const std::size_t number = concept_of_.at(id);
      forms[number][to_lower(reader_.written(span))].push_back(span);
      if (const double merit = merit_as_example(reader_, span); merit > examples[number].first)
        examples[number] = {merit, span};
      return true;
    });
    for (std::size_t i = 0; i < concepts_.size(); ++i) {
      Term& term = concepts_[i].term;
      if (forms[i].empty()) continue;
      term.example = quote_sentence(reader_.corpus(), examples[i].second).sentence;
      std::vector<std::span<const Span>> spellings;
      for (const auto& [lower, uses] : forms[i]) spellings.emplace_back(uses);
      std::ranges::stable_sort(spellings, std::greater(), &std::span<const Span>::size);
      for (const auto uses : spellings)
        term.variants.push_back(dictionary_form(reader_.corpus(), uses));
      std::set<std::string> seen = {to_lower(term.word.display)};
      std::erase_if(term.variants,
                    [&](const std::string& form) { return !seen.insert(to_lower(form)).second; });
    }
  }

  void add_definition(Term& term, Span defined) const {
    QuotedSentence quoted = quote_sentence(reader_.corpus(), defined);
    term.definition = std::move(quoted.sentence);
    // Two boundaries lie between it and the last token of the sentence before.
    const Span sentence = reader_.sentence(defined.start);
    const StoredCorpus& corpus = reader_.corpus();
    if (const Position last = sentence.start - 3;
        points_back(reader_, sentence) && !reader_.is_boundary(last) &&
        corpus.document_of(last) == corpus.document_of(defined.start)) {
      quoted = quote_sentence(corpus, {reader_.sentence(last).start, 1});
      term.definition.insert(0, quoted.sentence + ' ');
    }
    if (!quoted.file.empty()) term.source = fmt::format("{}:{}", quoted.file, quoted.line);
  }

  /// Whether the word names this concept, or one whose broader terms lead to it.
  bool is_under(WordId word, std::size_t number) const {
    for (auto at = concept_of_.find(word); at != concept_of_.end();
         at = concept_of_.find(broader_[at->second])) {
      if (at->second == number) return true;
    }
    return false;
  }

  /// As the glossary has it: the term of its entry, or else the head of its family.
  Word preferred(WordId word) const {
    const auto own = concept_of_.find(word);
    return own != concept_of_.end() ? concepts_[own->second].term.word
                                    : index_.word(families_.head_of(word));
  }

  /// A term without its first modifiers, as "blood cell" of "red blood cell", and else what the
  /// text says that it is.
  void add_broader(std::size_t number, std::vector<WordId> likeliest) {
    const WordId head = concepts_[number].head;
    if (index_.terms().is_term(head) && index_.vocabulary().pos(head) == Pos::kNoun) {
      const std::vector<Span> cores = reader_.cores(index_.terms().occurrences(head)[0]);
      for (auto core = cores.rbegin(); core != cores.rend(); ++core)
        likeliest.insert(likeliest.begin(), entries_.of(*core));
    }
    const auto found = std::ranges::find_if(
        likeliest, [&](WordId word) { return word != kUnknownWord && !is_under(word, number); });
    if (found == likeliest.end()) return;
    broader_[number] = *found;
    concepts_[number].term.broader = preferred(*found).display;
  }

  void add_related(std::size_t number) {
    const WordId head = concepts_[number].head;
    Term& term = concepts_[number].term;
    std::vector<std::pair<double, WordId>> near;
    const auto neighbors = index_.has(head) ? index_.related(head) : std::span<StoredNeighbor>();
    for (std::size_t place = 0; place < neighbors.size(); ++place) {
      const double confidence = index_.neighbor(head, place).confidence.value_or(1);
      if (confidence >= kLeastConfidenceOfRelated)
        near.emplace_back(confidence, neighbors[place].word);
    }
    std::ranges::stable_sort(near, std::greater(), [](const auto& one) { return one.first; });
    std::set<std::string> seen = {term.word.display, term.broader};
    for (const auto& [confidence, word] : near) {
      if (term.related.size() == kMostRelated) break;
      if (Word other = preferred(word); seen.insert(other.display).second)
        term.related.push_back(std::move(other));
    }
  }

  const StoredThesaurus& thesaurus_;
  const ThesaurusIndex& index_;
  const PhraseReader reader_;
  const NounEntries entries_;
  const Families& families_;
  std::span<Concept> concepts_;
  std::map<WordId, std::size_t> concept_of_;
  /// By concept.
  std::vector<WordId> broader_;
};

}  // namespace

void describe_concepts(const StoredThesaurus& thesaurus, const Families& families,
                       std::span<Concept> concepts) {
  Describer(thesaurus, families, concepts).run();
}

}  // namespace pds
