#include "corpus/readers/tag_sets.hpp"

#include <unordered_map>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {

std::optional<Pos> parse_tag(std::string_view name) {
  struct SameTag {
    Pos pos;
    std::string_view english;
    std::string_view german;
  };
  static const auto other_tags = [] {
    const SameTag groups[] = {
        {Pos::kAdj, "JJ JJR JJS AFX", "ADJA ADJD"},
        {Pos::kAdp, "IN RP", "APPR APPRART APPO APZR PTKVZ"},
        {Pos::kAdv, "RB RBR RBS WRB", "PAV PROAV PWAV"},
        {Pos::kAux, "MD", "VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP"},
        {Pos::kCconj, "CC CONJ", "KON KOKOM"},
        {Pos::kDet, "DT PDT WDT", "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT"},
        {Pos::kIntj, "UH", "ITJ"},
        {Pos::kNoun, "NN NNS NNZ NNSZ", ""},
        {Pos::kNum, "CD CDZ", "CARD"},
        {Pos::kPart, "TO POS Z", "PTKZU PTKNEG PTKANT PTKA"},
        {Pos::kPron, "PRP PRP$ PP PP$ PPZ WP WP$ WPZ EX", "PDS PIS PPER PPOSS PRELS PRF PWS"},
        {Pos::kPropn, "NNP NNPS NP NPS NPZ NPSZ", "NE"},
        {Pos::kPunct, "SENT . , : ( ) `` '' \" “ ” -LRB- -RRB- HYPH NFP", "$. $, $("},
        {Pos::kSconj, "IN/that", "KOUI KOUS"},
        {Pos::kSym, "$ #", ""},
        {Pos::kVerb,
         "VB VBD VBG VBN VBP VBZ VD VDD VDG VDN VDP VDZ VH VHD VHG VHN VHP VHZ VV VVD VVG VVN VVP "
         "VVZ",
         "VVFIN VVIMP VVINF VVIZU VVPP"},
        {Pos::kX, "FW LS ADD GW XX", "FM XY TRUNC"}};
    std::unordered_map<std::string_view, Pos> tags;
    for (const auto& [pos, english, german] : groups) {
      for (const std::string_view tag : split_words(english)) tags[tag] = pos;
      for (const std::string_view tag : split_words(german)) tags[tag] = pos;
    }
    return tags;
  }();
  const auto found = other_tags.find(name);
  return found != other_tags.end() ? found->second : parse_pos(name);
}

std::string_view plain_lemma(std::string_view lemma) {
  // The Corpus Workbench writes a set as "|leaf|leave|", and the empty one as "|".
  if (lemma.starts_with('|')) lemma.remove_prefix(1);
  lemma = lemma.substr(0, lemma.find('|'));
  const bool none =
      is_any_of(lemma, {"<unknown>", "_", "__UNDEF__", "@card@", "@ord@", "[number]", "[url]"});
  return none ? "" : lemma;
}

}  // namespace pds
