#include "corpus/languages/english/abbreviations.hpp"

#include <unordered_map>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

constexpr std::string_view kTitles =
    "mr mrs ms messrs mme mlle mdlle dr drs prof rev hon gen col lt maj capt cmdr adm sgt cpl pvt "
    "gov "
    "sen rep reps pres supt mt vs v e.g i.e eg ie cf viz approx attn esp";
constexpr std::string_view kPlain =
    "inc corp co ltd bros jr sr esq st ave blvd rd ft etc al dept univ assn govt jan feb apr jun "
    "jul aug sep sept oct nov dec tue tues thu thur thurs fri calif fla ga va md ariz colo conn "
    "mich minn okla tenn wis oz lb lbs yrs mins hrs sq ph.d ps eds ibid";
constexpr std::string_view kBeforeNumber =
    "no nos vol vols fig figs p pp art sec ch chap para op mar ext tel ca c b d";

/// "U.S" and "a.m": single letters between full stops.
bool is_dotted(std::string_view word) {
  if (word.size() < 3 || word.size() % 2 == 0) return false;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (at % 2 == 0 ? !is_letter(word[at]) : word[at] != '.') return false;
  }
  return true;
}

}  // namespace

Abbreviation abbreviation_kind(std::string_view word) {
  static const auto kinds = [] {
    std::unordered_map<std::string_view, Abbreviation> table;
    for (const auto entry : split_words(kTitles)) table[entry] = Abbreviation::kTitle;
    for (const auto entry : split_words(kPlain)) table[entry] = Abbreviation::kPlain;
    for (const auto entry : split_words(kBeforeNumber)) table[entry] = Abbreviation::kBeforeNumber;
    return table;
  }();
  if (word.size() == 1 && is_upper(word[0]) && word != "I") return Abbreviation::kPlain;
  if (const auto found = kinds.find(ascii_lower(word)); found != kinds.end()) return found->second;
  return is_dotted(word) ? Abbreviation::kPlain : Abbreviation::kNone;
}

}  // namespace pds
