// What terms and glossaries need to know of the built-in languages other than English. The lists
// are model-written.

#include <map>

#include "corpus/languages/cues.hpp"

namespace pds {
namespace {

FunctionWords german_function_words() {
  const CueWords before_plural_or_feminine = {"die",   "der",    "eine",  "einer",  "zur",
                                              "diese", "dieser", "seine", "seiner", "ihre",
                                              "ihrer", "meine",  "keine", "unsere", "alle"};
  const CueWords before_strong = {"ein", "kein", "mein", "dein", "sein", "ihr", "unser", "als"};
  return {.commonest = {"der", "die", "und"},
          .quantifiers = {"ander", "andere",      "anderer", "viel",    "wenig", "ganz",
                          "solch", "einig",       "beide",   "mehrere", "eigen", "gewiss",
                          "gewiß", "verschieden", "übrig",   "einzig",  "weit",  "weiter",
                          "letzt", "letzte",      "nächst",  "nächste"},
          .articles = {"der", "die", "das", "dem", "den", "des"},
          .genitives = {"von", "der", "die", "das", "des"},
          .head_comes_first = true,
          .genitive_articles = {"der", "des"},
          .citations = {{{"das", "dieses", "jedes", "ins", "ans", "aufs"}, "e", "es", true},
                        {{"der", "dieser", "jeder"}, "e", "er", true},
                        {{"den", "einen", "seinen", "ihren", "diesen", "keinen"}, "en", "er", true},
                        {before_plural_or_feminine, "en", "e"},
                        {before_strong, "er", "er", true},
                        {{}, "es", "es", true},
                        {{}, "e", "e"}},
          .before_definition = {" sogenannte ", " sogenannten ", " so genannte "},
          .after_definition = {" ist ein ", " ist eine ", " ist der ", " ist die ", " ist das ",
                               " bezeichnet ", " bedeutet "}};
}

FunctionWords dutch_function_words() {
  return {.commonest = {"de", "van", "en"},
          .quantifiers = {"ander", "veel", "weinig", "heel", "geheel", "eigen", "verschillend",
                          "bepaald", "enkel", "enig", "laat", "laatst", "volgend", "dergelijk",
                          "divers", "zelfde", "overig", "meer"},
          .articles = {"de", "het", "der", "des"},
          .genitives = {"van", "der"},
          .head_comes_first = true,
          .genitive_articles = {"der", "des"},
          .before_definition = {" zogenaamde ", " zogeheten "},
          .after_definition = {" is een ", " is de ", " is het ", " betekent "}};
}

FunctionWords french_function_words() {
  return {.commonest = {"de", "le", "et"},
          .quantifiers = {"autre", "même", "tel", "tout", "quelque", "plusieurs", "nombreux",
                          "différent", "divers", "certain", "seul", "propre", "dernier", "suivant",
                          "pareil", "entier"},
          .articles = {"le", "la", "les", "l'"},
          .genitives = {"de", "d'", "du", "des"},
          .head_comes_first = true,
          .before_definition = {" appelé ", " appelée ", " appelés ", " appelées "},
          .after_definition = {" est un ", " est une ", " est le ", " est la ", " désigne "}};
}

FunctionWords spanish_function_words() {
  return {
      .commonest = {"de", "el", "y"},
      .quantifiers = {"otro",   "mismo",    "tal",       "todo",      "mucho",    "poco",   "vario",
                      "varios", "numeroso", "diferente", "diverso",   "distinto", "cierto", "solo",
                      "propio", "último",   "siguiente", "semejante", "entero",   "demás"},
      .articles = {"el", "la", "los", "las"},
      .genitives = {"de", "del"},
      .head_comes_first = true,
      .before_definition = {" llamado ", " llamada ", " denominado ", " denominada "},
      .after_definition = {" es un ", " es una ", " es el ", " es la ", " significa "}};
}

FunctionWords italian_function_words() {
  return {.commonest = {"di", "il", "e"},
          .quantifiers = {"altro", "stesso", "tale", "tutto", "molto", "poco", "vario", "numeroso",
                          "diverso", "certo", "solo", "proprio", "ultimo", "seguente", "intero",
                          "suo", "mio", "nostro", "loro"},
          .articles = {"il", "lo", "la", "i", "gli", "le", "l'"},
          .genitives = {"di", "d'", "del", "dello", "della", "dell'", "dei", "degli", "delle"},
          .head_comes_first = true,
          .before_definition = {" chiamato ", " chiamata ", " cosiddetto ", " cosiddetta "},
          .after_definition = {" è un ", " è una ", " è il ", " è la ", " significa "}};
}

FunctionWords portuguese_function_words() {
  return {.commonest = {"de", "o", "e"},
          .quantifiers = {"outro", "mesmo", "tal", "todo", "muito", "pouco", "vário", "numeroso",
                          "diferente", "diverso", "certo", "só", "próprio", "último", "seguinte",
                          "inteiro", "demais"},
          .articles = {"o", "a", "os", "as"},
          .genitives = {"de", "do", "da", "dos", "das"},
          .head_comes_first = true,
          .before_definition = {" chamado ", " chamada ", " denominado ", " denominada "},
          .after_definition = {" é um ", " é uma ", " é o ", " é a ", " significa "}};
}

FunctionWords russian_function_words() {
  FunctionWords words{
      .commonest = {"и", "в", "не"},
      .quantifiers = {"другой", "иной", "самый", "сам", "многий", "разный", "различный", "целый",
                      "прочий", "остальной", "данный", "последний", "следующий", "подобный",
                      "должен", "один"},
      // No determiner is an article.
      .articles = {""},
      .head_comes_first = true,
      .has_bare_genitives = true,
      .before_definition = {" называется ", " называют ", " называемый ", " называемая "},
      .after_definition = {" — это ", " - это ", " означает ", " представляет собой "}};
  for (const std::string_view nominative : {"ый", "ий", "ая", "яя", "ое", "ее", "ые", "ие"})
    words.citations.push_back({{}, nominative, nominative});
  // It is also the feminine's ending in the other cases.
  words.citations.push_back({{}, "ой", "ой", true});
  return words;
}

}  // namespace

const FunctionWords& built_in_function_words(std::string_view code) {
  static const std::map<std::string_view, FunctionWords> all = {{"", {}},
                                                                {"de", german_function_words()},
                                                                {"es", spanish_function_words()},
                                                                {"fr", french_function_words()},
                                                                {"it", italian_function_words()},
                                                                {"nl", dutch_function_words()},
                                                                {"pt", portuguese_function_words()},
                                                                {"ru", russian_function_words()}};
  const auto found = all.find(code.substr(0, code.find('_')));
  return found == all.end() ? all.at("") : found->second;
}

}  // namespace pds
