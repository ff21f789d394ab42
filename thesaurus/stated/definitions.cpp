#include "thesaurus/stated/definitions.hpp"

#include <algorithm>
#include <cmath>

#include "corpus/languages/language.hpp"
#include "corpus/statements/statements.hpp"

namespace pds {
namespace {

constexpr double kLeastMerit = 2.2;
/// Of a broader term. That of the definition has enough, and so has "a hormone called insulin".
constexpr double kLeastVotes = 1.5;
constexpr double kUsualTokens = 25;

/// A sentence that may define a term.
struct Attempt {
  Span term;
  double merit;
  /// The head of what it says that the term is, or kUnknownWord.
  WordId genus;
};

struct Gathered {
  std::vector<Attempt> attempts;
  /// For each noun and term that the text gives as its kind.
  std::map<WordId, double> votes;
};

class DefinitionReader {
 public:
  DefinitionReader(const NounEntries& entries, const std::map<WordId, std::size_t>& concept_of,
                   std::size_t concepts)
      : entries_(entries),
        reader_(entries.reader()),
        cues_(reader_.cues()),
        concept_of_(concept_of),
        gathered_(concepts) {}

  std::vector<Defined> run() {
    using enum Says;
    read_statements(reader_, {kMeaning, kIs, kApposition, kIsNamed, kNamed, kExample, kAmong},
                    [&](const Statement& statement) { read(statement); });
    std::vector<Defined> all;
    for (Gathered& gathered : gathered_) {
      const Attempt* const best = best_definition(gathered);
      if (best != nullptr && gathered.votes.contains(best->genus))
        gathered.votes[best->genus] += kLeastVotes;
      all.push_back(
          {best != nullptr ? std::optional(best->term) : std::nullopt, broader_terms(gathered)});
    }
    return all;
  }

 private:
  Gathered* gathered_of(const std::optional<Span>& phrase) {
    const auto found = phrase ? concept_of_.find(entries_.of(*phrase)) : concept_of_.end();
    return found == concept_of_.end() ? nullptr : &gathered_[found->second];
  }
  std::string_view head_of(Span phrase) const { return reader_.lemma(reader_.head(phrase)); }
  bool has_pos(Position at, Pos pos) const {
    return !reader_.is_boundary(at) && reader_.pos(at) == pos;
  }
  bool is_genitive(Position at) const {
    return !reader_.is_boundary(at) && reader_.function_words().genitives.has(reader_.folded(at));
  }

  /// The Y of "a type of Y", and else the phrase itself.
  Span past_kind(Span phrase) const {
    if (!cues_.kinds.has(head_of(phrase)) || !is_genitive(end_of(phrase))) return phrase;
    return reader_.after(end_of(phrase) + 1).value_or(phrase);
  }

  /// The phrase that those before it belong to: "group" in "a group of cells in the skin".
  Span governor(Span phrase) const {
    while (has_pos(reader_.opening(phrase) - 1, Pos::kAdp)) {
      const auto earlier = reader_.before(reader_.opening(phrase) - 1);
      if (!earlier || cues_.kinds.has(head_of(*earlier))) break;
      phrase = *earlier;
    }
    return phrase;
  }

  /// Its first noun may have several adjectives: "a small, round organ".
  std::optional<Span> predicate_at(Position at) const {
    constexpr Position kMostPassedOver = 6;
    for (Position from = at; from < at + kMostPassedOver && !reader_.is_boundary(from); ++from) {
      // "If the firm is large, the board ..."
      if (from > at && has_pos(from, Pos::kDet)) break;
      if (const auto phrase = reader_.after(from)) {
        // "are made cells" has no predicate noun.
        if (from == at && has_pos(at, Pos::kVerb)) break;
        return phrase;
      }
      const Pos pos = reader_.pos(from);
      const bool joins = from > at && has_pos(from - 1, Pos::kAdj) &&
                         (pos == Pos::kCconj || reader_.folded(from) == ",");
      if (pos != Pos::kDet && pos != Pos::kAdj && !joins && (pos != Pos::kAdv || from == at)) break;
    }
    return std::nullopt;
  }

  /// The subject before a verb, past an aside between commas: "Erythrocytes, or red cells, are".
  std::optional<Span> subject_of(const Statement& statement) const {
    const Position comma = statement.cue.start - 1;
    if (statement.x || reader_.folded(comma) != ",") return statement.x;
    const auto first = reader_.after(reader_.sentence(comma).start);
    return first && reader_.folded(reader_.closing(*first)) == "," ? first : std::nullopt;
  }

  /// 1 at the start of its sentence, less at that of a later clause, and else 0.
  double as_subject(Span phrase) const {
    const Position before = reader_.opening(phrase) - 1;
    if (reader_.is_boundary(before)) return 1;
    const bool opens_clause = reader_.is_stop(before) || has_pos(before, Pos::kSconj) ||
                              (has_pos(before, Pos::kCconj) && reader_.is_stop(before - 1));
    return opens_clause ? 0.55 : 0;
  }

  /// Whether a clause can start after it, as in "According to Weber, the state is ...".
  bool is_before_subject(Span phrase) const {
    const Position start = reader_.sentence(phrase.start).start;
    Position at = reader_.opening(phrase);
    if (has_pos(start, Pos::kSconj) || has_pos(start, Pos::kAdp)) return at > start;
    while (at > start + 1 && !has_pos(at - 1, Pos::kVerb) && !has_pos(at - 1, Pos::kAux)) --at;
    return at <= start + 1 && has_pos(reader_.opening(phrase) - 1, Pos::kAdp);
  }

  bool judges(Span words) const {
    for (Position at = words.start; at < end_of(words); ++at) {
      const bool is_compared = !reader_.function_words().adjectives_agree &&
                               reader_.pos(at) == Pos::kAdj &&
                               reader_.folded(at) != reader_.lemma(at);
      if (is_compared || cues_.judging.has(reader_.lemma(at))) return true;
    }
    return false;
  }

  /// Whether what follows tells this one from others of its kind.
  bool is_narrowed(Span genus) const {
    const Position next = reader_.closing(genus);
    return !reader_.is_boundary(next) &&
           (cues_.relatives.has(reader_.folded(next)) || has_pos(next, Pos::kAdp) ||
            has_pos(next, Pos::kVerb) || has_pos(next, Pos::kAdj));
  }

  /// Counts the phrase, and each shorter one with its head, as a kind that the term belongs to.
  WordId vote(Gathered& gathered, Span genus, double weight) {
    if (cues_.vague.has(head_of(genus)) || cues_.kinds.has(head_of(genus))) return kUnknownWord;
    WordId head = kUnknownWord;
    for (const Span core : reader_.cores(genus)) {
      head = entries_.of(core);
      if (head != kUnknownWord && gathered_of(core) != &gathered) gathered.votes[head] += weight;
    }
    return head;
  }

  void attempt(Gathered& gathered, Span term, double merit, WordId genus) {
    const Span sentence = reader_.sentence(term.start);
    const std::string_view last = reader_.folded(end_of(sentence) - 1);
    if (last == "?") return;
    merit -= std::abs(std::log(sentence.length / kUsualTokens)) / 2;
    merit -= points_back(reader_, sentence) ? 0.5 : 0;
    gathered.attempts.push_back({term, merit, genus});
  }

  /// "A gene is a sequence that ...", "insulin, a hormone that ..."
  void read_predicate(const Statement& statement) {
    const bool is_aside = statement.says == Says::kApposition;
    const auto term = is_aside ? statement.x : subject_of(statement);
    Gathered* const gathered = gathered_of(term);
    if (gathered == nullptr) return;
    const bool is_relative = cues_.relatives.has(reader_.folded(statement.cue.start + 1));
    if (is_aside && !is_relative && (is_before_subject(*term) || governor(*term) != *term)) return;
    if (is_aside && is_genitive(reader_.opening(*term) - 1)) return;
    // After an everyday word, an aside is mostly about the whole clause.
    if (is_aside && !is_relative && !reader_.is_boundary(reader_.opening(*term) - 1) &&
        reader_.is_everyday(*term))
      return;
    // "Economists refer to this as ..."
    if (cues_.anaphors.has(reader_.folded(end_of(statement.cue)))) return;
    const double place = !is_aside                                         ? as_subject(*term)
                         : reader_.is_boundary(reader_.opening(*term) - 1) ? 0.8
                                                                           : 0.55;
    const auto predicate = predicate_at(end_of(statement.cue));
    if (place == 0 || (!predicate && statement.says != Says::kMeaning)) return;
    if (!predicate) return attempt(*gathered, *term, 3 * place, kUnknownWord);
    const Span genus = past_kind(*predicate);
    // Without its own clause, what follows a comma may be the next of a list, or a new subject.
    const Position next = reader_.closing(genus);
    if (is_aside && (has_pos(next, Pos::kVerb) ? !reader_.is_participle(next)
                                               : !is_narrowed(genus) && !reader_.is_stop(next)))
      return;
    const bool is_remark = judges(span_between(end_of(statement.cue), end_of(genus)));
    const WordId head = vote(*gathered, genus, is_remark ? place / 2 : place);
    double merit = (statement.says == Says::kMeaning ? 3.5 : 3) * place;
    merit += is_narrowed(genus) ? 0.5 : -1;
    merit += cues_.relatives.has(reader_.folded(next)) ? 0.5 : 0;
    merit -= is_remark ? 1.5 : 0;
    // "The prices are ..." speaks of certain ones.
    const Position noun = reader_.head(*term);
    merit -= reader_.opening(*term) != term->start && reader_.folded(noun) != reader_.lemma(noun)
                 ? 0.5
                 : 0;
    merit -= head == kUnknownWord ? 0.75 : 0;
    attempt(*gathered, *term, merit, head);
  }

  /// "The study of life is called biology", "a hormone called insulin"
  void read_naming(const Statement& statement) {
    Gathered* const gathered = gathered_of(statement.y);
    // The tagger takes the end of some names for a verb: "called quantum tunnelling."
    if (gathered == nullptr || reader_.is_inner(reader_.closing(*statement.y)) ||
        (has_pos(end_of(*statement.y), Pos::kVerb) && reader_.is_stop(end_of(*statement.y) + 1)))
      return;
    if (reader_.is_quote(statement.y->start - 1) &&
        reader_.pos(end_of(*statement.y)) != Pos::kPunct)
      return;
    const Span sentence = reader_.sentence(statement.cue.start);
    const bool is_clause = statement.says == Says::kIsNamed;
    auto genus = is_clause ? reader_.after(sentence.start) : statement.x;
    // "which Lavoisier termed hydrogen"
    if (!is_clause && genus && reader_.pos(reader_.head(*genus)) == Pos::kPropn) return;
    const bool is_sure = !is_clause && genus && governor(*genus) == *genus;
    if (genus) genus = is_clause ? past_kind(*genus) : governor(*genus);
    const WordId head = genus ? vote(*gathered, *genus,
                                     is_clause ? 0.5
                                     : is_sure ? kLeastVotes
                                               : 1)
                              : kUnknownWord;
    attempt(*gathered, *statement.y, is_clause ? 3 : 2.25, head);
  }

  /// "hormones such as insulin and glucagon"
  void read_examples(const Statement& statement) {
    if (!statement.x) return;
    const bool is_sure = governor(*statement.x) == *statement.x;
    for (auto one = statement.y; one;) {
      Position next = reader_.closing(*one);
      if (Gathered* const gathered = gathered_of(one); gathered != nullptr && !is_genitive(next))
        vote(*gathered, *statement.x, is_sure ? 0.7 : 0.4);
      const Position end = next;
      if (!reader_.is_boundary(next) && reader_.folded(next) == ",") ++next;
      const bool is_last = has_pos(next, Pos::kCconj);
      if (has_pos(one->start - 1, Pos::kCconj) || (next == end && !is_last)) break;
      one = reader_.after(is_last ? next + 1 : next);
    }
  }

  void read(const Statement& statement) {
    if (statement.says == Says::kIsNamed || statement.says == Says::kNamed)
      return read_naming(statement);
    if (statement.says == Says::kExample) return read_examples(statement);
    if (statement.says != Says::kAmong) return read_predicate(statement);
    if (Gathered* const gathered = gathered_of(statement.x); gathered != nullptr && statement.y)
      vote(*gathered, past_kind(*statement.y), 0.7);
  }

  /// Of equals, the first: a text defines a term where it brings it in.
  const Attempt* best_definition(const Gathered& gathered) const {
    const Attempt* best = nullptr;
    double most = kLeastMerit;
    for (const Attempt& one : gathered.attempts) {
      const auto& [term, merit, genus] = one;
      const auto votes = gathered.votes.find(genus);
      const double whole =
          merit + (votes == gathered.votes.end() ? 0 : std::log1p(votes->second) / 2);
      if (whole <= most) continue;
      most = whole;
      best = &one;
    }
    return best;
  }

  static std::vector<WordId> broader_terms(const Gathered& gathered) {
    std::vector<WordId> broader;
    for (const auto& [word, votes] : gathered.votes) {
      if (votes >= kLeastVotes) broader.push_back(word);
    }
    // A term has a higher id than its head, and so wins where the text always gives the whole term.
    std::ranges::sort(broader, std::greater(),
                      [&](WordId word) { return std::pair(gathered.votes.at(word), word); });
    return broader;
  }

  const NounEntries& entries_;
  const PhraseReader& reader_;
  const StatementCues& cues_;
  const std::map<WordId, std::size_t>& concept_of_;
  std::vector<Gathered> gathered_;
};

}  // namespace

bool points_back(const PhraseReader& reader, Span sentence) {
  return reader.cues().anaphors.has(reader.folded(sentence.start));
}

std::vector<Defined> find_definitions(const NounEntries& entries,
                                      const std::map<WordId, std::size_t>& concept_of,
                                      std::size_t concepts) {
  return DefinitionReader(entries, concept_of, concepts).run();
}

}  // namespace pds
