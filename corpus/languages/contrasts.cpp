#include "corpus/languages/contrasts.hpp"

#include <map>

namespace pds {
namespace {

/// Adds the marks, and the learned prefixes, that all these languages share.
Contrasts with_shared_cues(Contrasts own) {
  own.slashing = {"-", "/"};
  own.glossing = {"("};
  own.opposed_prefixes.insert(own.opposed_prefixes.end(), {{"in", "ex"},
                                                           {"im", "ex"},
                                                           {"max", "min"},
                                                           {"micro", "macro"},
                                                           {"intra", "extra"},
                                                           {"endo", "exo"}});
  return own;
}

Contrasts german_contrasts() {
  return {
      .articles = {"der", "die", "das", "ein", "eine"},
      .conjunctions = {"und"},
      .concessions = {"aber", "sondern", "doch", "jedoch", "während", "obwohl", "obgleich"},
      .negations = {"nicht", "kein", "keine", "nie", "niemals"},
      .degrees = {"sehr", "so", "ganz", "allzu", "recht"},
      .choices = {"oder", "noch"},
      .frame_openers = {"zwischen", "entweder", "weder", "sowohl", "ob", "bald", "halb", "teils"},
      .frame_links = {"und", "oder", "noch", ", noch", "als auch", "bald", ", bald", "halb",
                      ", halb", "teils", ", teils"},
      .range = {"von", "zu"},
      .setting_against = {"als", ", als", "statt", "anstatt", ", nicht", "und nicht", ", aber",
                          ", aber nicht", ", sondern", "noch", "wie"},
      .offering = {"oder", ", oder"},
      .conjoining = {"und", ", und"},
      .negative_prefixes = {"un", "nicht", "miss", "miß"},
      .doubtful_prefixes = {"in", "ir", "il", "im", "des", "dis", "anti", "gegen", "ent"},
      .negative_suffixes = {"los"},
      .opposed_prefixes = {{"ein", "aus"},
                           {"auf", "ab"},
                           {"auf", "zu"},
                           {"auf", "unter"},
                           {"an", "aus"},
                           {"an", "ab"},
                           {"zu", "ab"},
                           {"vor", "nach"},
                           {"vor", "rück"},
                           {"vorder", "hinter"},
                           {"ober", "unter"},
                           {"über", "unter"},
                           {"innen", "außen"},
                           {"hinein", "hinaus"},
                           {"herein", "heraus"},
                           {"hinauf", "hinab"},
                           {"be", "ent"},
                           {"ver", "ent"},
                           {"früh", "spät"}},
      .opposed_suffixes = {{"voll", "los"}, {"reich", "arm"}, {"reich", "los"}}};
}

Contrasts dutch_contrasts() {
  return {
      .articles = {"de", "het", "een"},
      .conjunctions = {"en"},
      .concessions = {"maar", "doch", "terwijl", "hoewel", "echter", "toch"},
      .negations = {"niet", "geen", "nooit"},
      .degrees = {"zeer", "heel", "erg", "zo", "meer", "meest"},
      .choices = {"of", "noch", "versus"},
      .frame_openers = {"tussen", "zowel", "noch", "hetzij", "ofwel", "half"},
      .frame_links = {"en", "als", "of", "noch", "hetzij", ", hetzij", "ofwel", ", half"},
      .range = {"van", "tot"},
      .setting_against = {"dan", "in plaats van", "versus", ", niet", "en niet", "maar", ", maar",
                          "maar niet", "noch"},
      .offering = {"of", ", of"},
      .conjoining = {"en", ", en"},
      .negative_prefixes = {"on", "niet ", "wan"},
      .doubtful_prefixes = {"in", "ir", "il", "im", "des", "dis", "anti", "mis", "ont", "tegen"},
      .negative_suffixes = {"loos"},
      .opposed_prefixes = {{"in", "uit"},
                           {"aan", "uit"},
                           {"aan", "af"},
                           {"op", "af"},
                           {"toe", "af"},
                           {"voor", "na"},
                           {"voor", "achter"},
                           {"voor", "tegen"},
                           {"boven", "onder"},
                           {"over", "onder"},
                           {"binnen", "buiten"}},
      .opposed_suffixes = {{"vol", "loos"}, {"rijk", "arm"}}};
}

Contrasts french_contrasts() {
  return {.articles = {"le", "un", "se", "soi"},
          .conjunctions = {"et"},
          .concessions = {"mais", "tandis", "quoique", "pourtant", "cependant"},
          .negations = {"ne", "pas", "non", "jamais", "point"},
          .degrees = {"très", "si", "trop", "plus", "fort"},
          .choices = {"ou", "ni"},
          .frame_openers = {"entre", "ni", "soit", "ou", "tantôt", "moitié"},
          .frame_links = {"et", "ou", "ni", ", ni", "soit", ", soit", ", tantôt", "et tantôt",
                          ", moitié"},
          .range = {"de", "à"},
          .setting_against = {"que", "que de", "plutôt que", "à lieu de", "au lieu de", ", non",
                              "et non", "et non pas", ", pas", "mais", ", mais", "mais pas",
                              "mais non", "ni", "comme"},
          .offering = {"ou", ", ou", "ou de", "ou à", "ou en"},
          .conjoining = {"et", ", et", "et de", "et à", "et en"},
          .negative_prefixes = {"in", "im", "il", "ir", "mal", "non ", "més", "dés"},
          .doubtful_prefixes = {"dé", "dis", "mé", "a", "anti", "contre", "contre "},
          .opposed_prefixes = {{"en", "dé"},
                               {"em", "dé"},
                               {"a", "dé"},
                               {"at", "dé"},
                               {"ac", "dé"},
                               {"ap", "dés"},
                               {"bien", "mal"},
                               {"sur", "sous "},
                               {"sup", "inf"},
                               {"pré", "post"},
                               {"anté", "posté"},
                               {"con", "di"},
                               {"hyper", "hypo"}},
          .opposed_suffixes = {{"phile", "phobe"}}};
}

Contrasts spanish_contrasts() {
  return {.articles = {"el", "uno", "un"},
          .conjunctions = {"y", "e"},
          .concessions = {"pero", "sino", "mas", "aunque", "mientras"},
          .negations = {"no", "nunca", "jamás"},
          .degrees = {"muy", "mucho", "tan", "demasiado", "más"},
          .choices = {"o", "ó", "u", "ni"},
          .frame_openers = {"entre", "ni", "o", "ya", "ora", "tanto", "medio"},
          .frame_links = {"y", "e", "o", "ni", ", ni", "ya", ", ya", ", ora", "como", ", medio"},
          .range = {"de", "a"},
          .setting_against = {"que", "en vez de", "en lugar de", ", no", "y no", "pero", ", pero",
                              "pero no", "sino", ", sino", "ni", "como"},
          .offering = {"o", "ó", "u", ", o", "o de", "o a", "o en"},
          .conjoining = {"y", "e", ", y", "y de", "y a", "y en"},
          .negative_prefixes = {"in", "im", "ir", "des", "no "},
          .doubtful_prefixes = {"i", "dis", "de", "a", "anti", "contra", "mal"},
          .opposed_prefixes = {{"en", "des"},
                               {"em", "des"},
                               {"a", "des"},
                               {"a", "de"},
                               {"ben", "mal"},
                               {"bien", "mal"},
                               {"sobre", "sub"},
                               {"sup", "inf"},
                               {"pre", "pos"},
                               {"ante", "poste"},
                               {"con", "di"},
                               {"hiper", "hipo"}},
          .opposed_suffixes = {{"filo", "fobo"}}};
}

Contrasts portuguese_contrasts() {
  return {.articles = {"o", "um"},
          .conjunctions = {"e"},
          .concessions = {"mas", "porém", "embora", "enquanto", "contudo", "senão"},
          .negations = {"não", "nunca", "jamais"},
          .degrees = {"muito", "tão", "demasiado", "mais"},
          .choices = {"ou", "nem"},
          .frame_openers = {"entre", "nem", "ou", "ora", "quer", "tanto", "meio"},
          .frame_links = {"e", "ou", "nem", ", nem", "ora", ", ora", "quer", ", quer", "como",
                          "quanto", ", meio"},
          .range = {"de", "a"},
          .setting_against = {"que", "de que", "em vez de", "em lugar de", ", não", "e não", "mas",
                              ", mas", "mas não", "nem", "como"},
          .offering = {"ou", ", ou", "ou de", "ou a", "ou em"},
          .conjoining = {"e", ", e", "e de", "e a", "e em"},
          .negative_prefixes = {"in", "im", "ir", "des", "não "},
          .doubtful_prefixes = {"i", "dis", "de", "a", "anti", "contra", "mal"},
          .opposed_prefixes = {{"en", "des"},
                               {"em", "des"},
                               {"a", "des"},
                               {"a", "de"},
                               {"ben", "mal"},
                               {"bem", "mal"},
                               {"sobre", "sub"},
                               {"sup", "inf"},
                               {"pré", "pós"},
                               {"ante", "poste"},
                               {"con", "di"},
                               {"hiper", "hipo"}},
          .opposed_suffixes = {{"filo", "fobo"}}};
}

Contrasts italian_contrasts() {
  return {.articles = {"il", "uno"},
          .conjunctions = {"e", "ed"},
          .concessions = {"ma", "però", "mentre", "benché", "sebbene", "bensì", "invece"},
          .negations = {"non", "mai"},
          .degrees = {"molto", "così", "troppo", "più", "assai"},
          .choices = {"o", "od", "oppure", "né"},
          .frame_openers = {"tra", "fra", "né", "o", "sia", "ora", "tanto"},
          .frame_links = {"e", "ed", "o", "né", ", né", "sia", "che", "ora", ", ora", "quanto"},
          .range = {"da", "a"},
          .setting_against = {"che", "piuttosto che", "anziché", "invece di", ", non", "e non",
                              "ma", ", ma", "ma non", "né", "come"},
          .offering = {"o", "od", "oppure", ", o", "o di", "o a", "o in"},
          .conjoining = {"e", "ed", ", e", "e di", "e a", "e in"},
          .negative_prefixes = {"in", "im", "il", "ir", "dis", "non "},
          .doubtful_prefixes = {"s", "de", "a", "anti", "contro", "mal"},
          .opposed_prefixes = {{"in", "es"},
                               {"im", "es"},
                               {"in", "s"},
                               {"im", "s"},
                               {"at", "s"},
                               {"ben", "mal"},
                               {"sopra", "sotto"},
                               {"sup", "inf"},
                               {"pre", "pos"},
                               {"ante", "poste"},
                               {"con", "di"},
                               {"iper", "ipo"}},
          .opposed_suffixes = {{"filo", "fobo"}}};
}

Contrasts russian_contrasts() {
  return {.conjunctions = {"и"},
          .concessions = {"но", "а", "хотя", "однако", "зато"},
          .negations = {"не", "нет", "никогда"},
          .degrees = {"очень", "так", "такой", "слишком", "более", "самый"},
          .choices = {"или", "либо", "ни"},
          .frame_openers = {"между", "ни", "или", "либо", "то"},
          .frame_links = {"и", "или", ", или", "либо", ", либо", "ни", ", ни", "то", ", то"},
          .range = {"от", "до"},
          .setting_against = {", чем", ", а", ", а не", "и не", ", не", "вместо", ", но", ", но не",
                              ", так и"},
          .offering = {"или", ", или", "ли , или", "или в", "или на"},
          .conjoining = {"и", ", и", "и в", "и на", "и с"},
          .negative_prefixes = {"не", "без", "бес"},
          .doubtful_prefixes = {"анти", "противо", "де", "дис", "раз", "рас", "а"},
          .opposed_prefixes = {{"в", "вы"},
                               {"во", "вы"},
                               {"при", "у"},
                               {"при", "от"},
                               {"под", "от"},
                               {"подо", "ото"},
                               {"за", "от"},
                               {"за", "раз"},
                               {"за", "рас"},
                               {"с", "раз"},
                               {"с", "рас"},
                               {"со", "разо"},
                               {"на", "вы"},
                               {"много", "мало"},
                               {"добро", "зло"},
                               {"им", "экс"}}};
}

}  // namespace

const Contrasts* built_in_contrasts(std::string_view code) {
  static const std::map<std::string_view, Contrasts> by_code = {
      {"de", with_shared_cues(german_contrasts())},
      {"es", with_shared_cues(spanish_contrasts())},
      {"fr", with_shared_cues(french_contrasts())},
      {"it", with_shared_cues(italian_contrasts())},
      {"nl", with_shared_cues(dutch_contrasts())},
      {"pt", with_shared_cues(portuguese_contrasts())},
      {"ru", with_shared_cues(russian_contrasts())}};
  const auto found = by_code.find(code.substr(0, code.find('_')));
  return found == by_code.end() ? nullptr : &found->second;
}

}  // namespace pds
