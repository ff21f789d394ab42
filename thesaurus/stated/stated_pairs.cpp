#include "thesaurus/stated/stated_pairs.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "corpus/statements/statements.hpp"
#include "corpus/terms/dictionary_form.hpp"

namespace pds {
namespace {

/// The lists bear a pair out if they give it this confidence.
constexpr double kLeastConfidenceOfNear = 0.2;
constexpr Position kLongestNewName = 4;
constexpr std::size_t kSpellingsRead = 30;

/// How much the wording alone says.
enum class Wording : std::uint8_t {
  kDoubtful,    ///< "X, or Y,", "X (Y)"
  kIntroduced,  ///< "X, or Y, is ...", "... is called X, or Y."
  kPlain,       ///< "X, also called Y"
  kInitials,
};

struct Claim {
  Span first;
  Span second;
  Wording wording;
  std::size_t times = 1;
  /// Whether the text also has "X and Y", as it has of two things and not of two names.
  bool is_conjoined = false;
};

/// What the corpus has of a phrase.
struct PhraseUses {
  std::vector<Span> first_few;
  std::uint32_t count = 0;
  /// Whether some claim of it needs more than its wording.
  bool is_in_doubt = false;
  bool is_acronym = false;
  /// Of an acronym of one word, how often it has each letter case.
  std::map<std::string, std::uint32_t, std::less<>> spellings;
};

class StatementChecker {
 public:
  explicit StatementChecker(const NounEntries& entries)
      : entries_(entries),
        reader_(entries.reader()),
        contrasts_(reader_.corpus().preprocessor().language().contrasts()) {}

  StatedPairs run() {
    read_statements(reader_,
                    {Says::kAlias, Says::kGloss, Says::kAside, Says::kNamed, Says::kIsNamed},
                    [&](const Statement& statement) { read(statement); });
    std::erase_if(claims_, [&](const auto& entry) { return !may_hold(entry.second); });
    count_uses();
    std::vector<const Claim*> claims;
    for (const auto& [keys, claim] : claims_) {
      if (holds(claim)) claims.push_back(&claim);
    }
    std::ranges::sort(claims, {}, [](const Claim* claim) {
      return std::tuple(SIZE_MAX - claim->times, claim->first, claim->second);
    });
    for (const Claim* claim : claims) add_pair(*claim);
    return std::move(found_);
  }

 private:
  using Keys = std::pair<std::string, std::string>;

  Keys keys_of(Span a, Span b) const { return std::minmax(reader_.key(a), reader_.key(b)); }
  bool are_near(Span a, Span b) const {
    return entries_.confidence(entries_.of(a), entries_.of(b)) >= kLeastConfidenceOfNear;
  }
  const PhraseUses& uses_of(Span phrase) const { return uses_[numbers_.at(reader_.key(phrase))]; }
  bool is_inflected(Span phrase) const {
    return reader_.folded(reader_.head(phrase)) != reader_.lemma(reader_.head(phrase));
  }

  /// Whether the words before it leave no doubt that the whole phrase, and no more, is meant. In
  /// "the top layer of the skin, also called ..." the name may be that of either, and "this
  /// process" and "the usual form" are descriptions.
  bool stands_clear(Span phrase) const {
    for (Position at = phrase.start; at < end_of(phrase); ++at) {
      if (reader_.cues().judging.has(reader_.lemma(at))) return false;
    }
    const Position before = reader_.opening(phrase) - 1;
    if (reader_.is_boundary(before)) return true;
    if (reader_.folded(before) == ")") return false;  // "the first (C1) vertebra"
    const Pos link = reader_.pos(before);
    const bool is_bare = reader_.opening(phrase) == phrase.start || reader_.is_quote(before + 1);
    const bool is_first = reader_.is_boundary(before - 1);
    if (link == Pos::kAdp) return is_first || !is_nominal(reader_.pos(before - 1));
    // The tagger takes some modifiers for verbs: "the oxidizing agent", "Loose tissue".
    if (link == Pos::kVerb && is_bare)
      return !is_first && reader_.pos(before - 1) != Pos::kDet && !reader_.is_quote(before - 1);
    return !is_bare || (!reader_.is_inner(before) && link != Pos::kDet && link != Pos::kPron &&
                        link != Pos::kAdv && link != Pos::kAdj);
  }

  /// Whether the name is all there, as "crimes" is not in "crimes against a person" in quotes.
  bool ends_clear(Span phrase) const {
    const Position next = end_of(phrase);
    if (reader_.is_stop(next) || reader_.is_quote(next)) return true;
    const bool goes_on = !reader_.is_spaced(next) ||
                         (reader_.folded(next) == "(" && reader_.is_inner(reader_.closing(phrase)));
    return !goes_on && !reader_.is_quote(phrase.start - 1) && !reader_.is_inner(next) &&
           !reader_.function_words().genitives.has(reader_.folded(next));
  }

  /// Common nouns and adjectives of three letters or more.
  bool is_plain_name(Span phrase) const {
    constexpr std::size_t kFewestLetters = 3;
    for (Position at = phrase.start; at < end_of(phrase); ++at) {
      if (reader_.is_link(at)) continue;
      Skeleton shape;
      shape.assign(reader_.form(at));
      if ((reader_.pos(at) != Pos::kNoun && reader_.pos(at) != Pos::kAdj) ||
          shape.text.size() < kFewestLetters ||
          !std::ranges::all_of(shape.text.substr(1), is_lower))
        return false;
    }
    return true;
  }

  /// "iron, copper, or zinc"
  bool ends_list(Span phrase) const {
    const Position before = reader_.opening(phrase) - 1;
    return !reader_.is_boundary(before) &&
           (reader_.pos(before) == Pos::kCconj ||
            (reader_.folded(before) == "," && !reader_.is_boundary(before - 1) &&
             (is_nominal(reader_.pos(before - 1)) || reader_.folded(before - 1) == ")")));
  }

  void read(const Statement& statement) {
    if (statement.says == Says::kNamed || statement.says == Says::kIsNamed) named_ = statement.y;
    if (const auto short_form = abbreviation_at(reader_, statement.cue))
      return add({short_form->full, short_form->brief, Wording::kInitials});
    if (!statement.x || !statement.y || statement.y == named_) return;
    const Span x = *statement.x;
    const Span y = *statement.y;
    if (!stands_clear(x) || !ends_clear(y)) return;
    // "B cells and T cells, also called B and T lymphocytes"
    if (ends_list(x) && reader_.pos(end_of(y)) == Pos::kCconj) return;
    if (statement.says == Says::kAlias) return add({x, y, Wording::kPlain});
    // "the breakdown (or lipolysis) of fat", "gasoline (petrol) engines"
    const Position next = reader_.closing(y) + 1;
    const bool goes_on =
        reader_.is_inner(next) || (!reader_.is_boundary(next) &&
                                   reader_.function_words().genitives.has(reader_.folded(next)));
    // "a needle, or an iron, or a broom"
    if (!reader_.is_boundary(next) && reader_.pos(next) == Pos::kCconj &&
        reader_.folded(next) == reader_.folded(reader_.opening(y) - 1))
      return;
    if (ends_list(x) || is_inflected(x) != is_inflected(y) || (goes_on && !are_near(x, y))) return;
    const bool introduces = x == named_ || reader_.is_boundary(reader_.opening(x) - 1);
    if (statement.says == Says::kGloss && introduces) return add({x, y, Wording::kIntroduced});
    // Brackets hold formulas, labels and citations too.
    const bool is_aside = statement.says == Says::kAside;
    if (is_plain_name(x) && is_plain_name(y) && (!is_aside || reader_.opening(y) == y.start))
      add({x, y, Wording::kDoubtful});
  }

  void add(const Claim& claim) {
    Keys keys = keys_of(claim.first, claim.second);
    if (keys.first == keys.second) return;
    const auto [known, is_new] = claims_.try_emplace(std::move(keys), claim);
    if (is_new) return;
    const std::size_t times = known->second.times + 1;
    if (claim.wording > known->second.wording) known->second = claim;
    known->second.times = times;
  }

  void count_uses() {
    std::vector<Span> phrases;
    for (const auto& [keys, claim] : claims_) {
      for (const Span phrase : {claim.first, claim.second}) {
        if (numbers_.try_emplace(reader_.key(phrase), phrases.size()).second)
          phrases.push_back(phrase);
      }
    }
    uses_.resize(phrases.size());
    for (const auto& [keys, claim] : claims_) {
      if (claim.wording == Wording::kInitials)
        uses_[numbers_.at(reader_.key(claim.second))].is_acronym = true;
      for (const std::string& key : {keys.first, keys.second})
        uses_[numbers_.at(key)].is_in_doubt |= claim.wording < Wording::kPlain;
    }
    reader_.find(phrases, [&](std::size_t number, Span found) {
      PhraseUses& uses = uses_[number];
      if (uses.count++ < kSpellingsRead) uses.first_few.push_back(found);
      if (uses.is_acronym && found.length == 1)
        ++uses.spellings[std::string(singular_acronym(reader_.form(found.start)))];
      if (!uses.is_in_doubt || !contrasts_.conjunctions.has(reader_.lemma(end_of(found)))) return;
      const auto other = reader_.after(end_of(found) + 1);
      const auto claim = other ? claims_.find(keys_of(found, *other)) : claims_.end();
      if (claim != claims_.end() && !is_inner_before(found)) claim->second.is_conjoined = true;
    });
  }

  bool is_inner_before(Span phrase) const { return reader_.before(end_of(phrase)) != phrase; }

  /// By all but the other uses of its phrases.
  bool may_hold(const Claim& claim) const {
    const Span x = claim.first;
    const Span y = claim.second;
    if (claim.wording == Wording::kInitials) return true;
    const WordId a = entries_.of(x);
    const WordId b = entries_.of(y);
    if (entries_.are_opposites(a, b)) return false;
    const bool is_near = entries_.confidence(a, b) >= kLeastConfidenceOfNear;
    if ((!is_near || claim.wording == Wording::kDoubtful) &&
        (reader_.is_everyday(x) || reader_.is_everyday(y)))
      return false;
    if (claim.wording == Wording::kPlain) return true;
    // "renters (or potential renters)"
    const auto [low, high] = keys_of(x, y);
    if (low.ends_with(high) || high.ends_with(low)) return false;
    if (!is_near && entries_.has_list(a) && entries_.has_list(b)) return false;
    return claim.wording == Wording::kIntroduced || is_near || (x.length == 1 && y.length == 1);
  }

  /// Of one that `may_hold`.
  bool holds(const Claim& claim) const {
    if (claim.wording >= Wording::kPlain) return true;
    // "X, or the study of Y," is a description, unless the text has it elsewhere too.
    const auto is_name = [&](Span phrase) {
      return uses_of(phrase).count > 1 ||
             (reader_.head(phrase) + 1 == end_of(phrase) && phrase.length <= kLongestNewName);
    };
    return !claim.is_conjoined &&
           (claim.wording == Wording::kDoubtful || (is_name(claim.first) && is_name(claim.second)));
  }

  StatedName name_of(Span phrase, std::string_view text) {
    const StatedName name{phrase, entries_.of(phrase), uses_of(phrase).count,
                          static_cast<std::uint32_t>(found_.texts.size()),
                          static_cast<std::uint32_t>(text.size())};
    found_.texts += text;
    return name;
  }

  StatedName name_of(Span phrase) {
    const std::vector<Span>& uses = uses_of(phrase).first_few;
    return name_of(
        phrase, phrase.length == 1
                    ? reader_.corpus().usual_form(reader_.token(phrase.start).lemma)
                    : dictionary_form(reader_.corpus(), uses.empty() ? std::vector{phrase} : uses));
  }

  void add_pair(const Claim& claim) {
    if (claim.wording != Wording::kInitials)
      return found_.pairs.push_back({name_of(claim.first), name_of(claim.second)});
    const std::string written = reader_.written(claim.second);
    const std::string_view acronym = singular_acronym(written);
    StatedPair pair{name_of(claim.first), name_of(claim.second, acronym),
                    StatedKind::kAbbreviation};
    const PhraseUses& uses = uses_of(claim.second);
    if (const auto own = uses.spellings.find(acronym); own != uses.spellings.end())
      pair.second.frequency = own->second;
    // An acronym means the full form that it is given most often.
    if (2 * pair.second.frequency <= uses.count || !acronyms_.emplace(acronym).second) {
      pair.kind = StatedKind::kRareAbbreviation;
      pair.second.entry = kUnknownWord;
    }
    found_.pairs.push_back(pair);
  }

  const NounEntries& entries_;
  const PhraseReader& reader_;
  const Contrasts& contrasts_;
  /// The Y of the last "called Y".
  std::optional<Span> named_;
  std::map<Keys, Claim> claims_;
  /// Of the phrases, by their keys.
  std::map<std::string, std::size_t> numbers_;
  std::vector<PhraseUses> uses_;
  std::set<std::string> acronyms_;
  StatedPairs found_;
};

}  // namespace

StatedPairs find_stated_pairs(const NounEntries& entries) {
  return StatementChecker(entries).run();
}

void StatedPairs::write(ContainerWriter& writer) const {
  writer.add("stated", pairs);
  writer.add("stated.texts", texts);
}

StatedPairs StatedPairs::read(const Container& index, std::size_t words) {
  const auto pairs = index.read<StatedPair>("stated");
  StatedPairs stored{{pairs.begin(), pairs.end()}, std::string(index.read_text("stated.texts"))};
  const auto fits = [&](const StatedName& name) {
    return name.entry < words && name.text_start <= stored.texts.size() && name.span.length > 0;
  };
  index.require(std::ranges::all_of(
                    pairs, [&](const auto& pair) { return fits(pair.first) && fits(pair.second); }),
                "the stated synonyms do not fit the words");
  return stored;
}

}  // namespace pds
