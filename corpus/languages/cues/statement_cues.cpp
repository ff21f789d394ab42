// The lists are model-written. The English ones were chosen on Wikipedia's articles on science.

#include "corpus/languages/cues/statement_cues.hpp"

#include <map>

namespace pds {
namespace {

using enum Says;

StatementCues english_statements() {
  return {
      .frames =
          {{kAlias,
            "X ,|(|—? which? is|are|was|were? sometimes|often? also|otherwise|alternatively "
            "sometimes|commonly|often|simply? called|termed|named|spelled|spelt Y"},
           {kAlias,
            "X ,|(|—? which? is|are|was|were? sometimes|often? also|otherwise|alternatively|better "
            "sometimes|commonly|often? known|referred to? simply? as simply? Y"},
           {kAlias,
            "X ,|(|— which? is|are? more|most? "
            "sometimes|commonly|often|formerly|previously|popularly|colloquially|usually "
            "called|termed|known|referred to? simply? as? Y"},
           {kAlias,
            "X ,|(? is|are? also? often|commonly|usually|sometimes? abbreviated|shortened as|to? "
            "Y"},
           {kAlias, "X ,|( aka|a.k.a. Y"},
           {kAlias, "X is another name|word|term for Y $"},
           {kGloss, "X ,|(|— or simply|just? Y $"},
           {kMeaning, "X is|are|can|may be? usually|often|commonly|generally? defined as Y"},
           {kMeaning, "X generally|usually? refers|refer to Y"},
           {kMeaning, "X is the|a term|name for|given|used to? describe|for? Y"},
           {kMeaning, "X means|denotes Y"},
           {kIsNamed,
            "X ,? which? is|are collectively|commonly|often|usually|generally|therefore|thus? "
            "called|termed Y"},
           {kIsNamed,
            "X ,? which? is|are collectively|commonly|often|usually|generally|therefore|thus? "
            "known|referred to? as Y"},
           {kIs, "X is|are Y"},
           {kNamed, "X ,|(? collectively? called|termed Y"},
           {kNamed, "X ,|(? collectively? known|referred to? as Y"},
           {kExample, "X ,|(? such as Y"},
           {kExample, "X ,|(? including|like|e.g. ,? Y"},
           {kAmong, "X ,? and|or many|most|all|some? other Y"},
           {kApposition, "X ,|(|— which? is|are? a|an Y"},
           {kApposition, "X ,|( which is|are Y"},
           {kApposition, "X ,|— the Y"}},
      .kinds = {"type", "kind", "form", "sort", "class", "variety", "subtype", "category",
                "example"},
      .vague = {"part",      "result",      "term",    "name",     "word",    "way",
                "source",    "site",        "product", "basis",    "cause",   "consequence",
                "key",       "target",      "subject", "topic",    "feature", "characteristic",
                "aspect",    "factor",      "problem", "concern",  "issue",   "exception",
                "case",      "reason",      "thing",   "one",      "other",   "number",
                "component", "constituent", "member",  "group",    "set",     "collection",
                "series",    "portion",     "piece",   "function", "bit",     "lot"},
      .judging = {"important", "good",     "well",    "essential", "critical",  "crucial",
                  "vital",     "common",   "useful",  "excellent", "necessary", "significant",
                  "poor",      "rich",     "popular", "key",       "major",     "only",
                  "most",      "more",     "least",   "less",      "extreme",   "main",
                  "primary",   "diverse",  "very",    "first",     "second",    "third",
                  "last",      "final",    "next",    "same",      "another",   "other",
                  "likely",    "possible", "potent",  "powerful"},
      .relatives = {"that", "which", "who", "whose", "where", "whereby", "when"},
      .anaphors = {"this", "these", "that", "those", "it", "they", "such", "its", "their"}};
}

StatementCues german_statements() {
  return {.frames = {{kAlias, "X ,|(|– der|die|das? auch|kurz|früher Y genannt"},
                     {kAlias, "X ,|(|– der|die|das? auch|kurz|früher als Y bezeichnet|bekannt"},
                     {kAlias, "X wird|werden auch Y genannt"},
                     {kAlias, "X wird|werden auch als Y bezeichnet"},
                     {kAlias, "X ,|( abgekürzt|kurz :? Y $"},
                     {kAlias, "X heißt|heißen auch Y $"},
                     {kGloss, "X ( auch|oder :? Y $"},
                     {kGloss, "X , auch Y ,"},
                     {kMeaning, "X bezeichnet|bedeutet man? Y"},
                     {kMeaning, "X versteht man Y"},
                     {kIsNamed, "X ,? nennt man Y $"},
                     {kIsNamed, "X ,? wird|werden als Y bezeichnet"},
                     {kIsNamed, "X ,? wird|werden Y genannt"},
                     {kIs, "X ist|sind Y"},
                     {kNamed, "X ,|( der|die|das|den|dem? sogenannte|sogenannten|sogenannter Y"},
                     {kExample, "X ,|(? wie etwa|beispielsweise|z.b. Y"},
                     {kAmong, "X und|oder andere|anderen|anderer Y"},
                     {kApposition, "X , ein|eine|einem|einer|einen Y"}},
          .kinds = {"art", "form", "sorte", "typ", "klasse", "beispiel"},
          .vague = {"teil", "ergebnis", "folge", "name", "begriff", "bezeichnung", "wort", "grund",
                    "sache", "ding", "gruppe", "reihe", "problem"},
          .judging = {"wichtig", "gut", "schön", "schlecht", "häufig", "erst", "einzig", "sehr"},
          .relatives = {"der", "die", "das", "dessen", "deren", "welche", "welcher", "welches"},
          .anaphors = {"dies", "diese", "dieser", "dieses", "es", "sie", "er", "solche"}};
}

StatementCues dutch_statements() {
  return {.frames = {{kAlias, "X ,|( ook wel? Y genoemd|geheten"},
                     {kAlias, "X wordt|worden ook wel? Y genoemd"},
                     {kAlias, "X ,|( ook wel? bekend als Y"},
                     {kAlias, "X ,|( afgekort|kortweg tot|als? Y $"},
                     {kAlias, "X ,|(? oftewel Y"},
                     {kGloss, "X ,|( of|ofwel Y $"},
                     {kMeaning, "X betekent Y"},
                     {kIsNamed, "X ,? wordt|worden Y genoemd"},
                     {kIsNamed, "X ,? heet|heten Y $"},
                     {kIs, "X is|zijn Y"},
                     {kNamed, "X ,|( de|het|een? zogenaamde|zogeheten|zogenoemde Y"},
                     {kExample, "X ,|(? zoals Y"},
                     {kAmong, "X en|of andere Y"},
                     {kApposition, "X , een Y"}},
          .kinds = {"soort", "type", "vorm", "klasse", "voorbeeld"},
          .vague = {"deel", "onderdeel", "gevolg", "resultaat", "naam", "term", "woord", "reden",
                    "ding", "groep", "probleem"},
          .judging = {"belangrijk", "goed", "mooi", "slecht", "eerste", "enig", "zeer"},
          .relatives = {"die", "dat", "waarin", "waarbij", "waarmee", "waarvan"},
          .anaphors = {"dit", "deze", "dat", "die", "ze", "zij", "hij", "zulke"}};
}

StatementCues french_statements() {
  return {
      .frames = {{kAlias,
                  "X ,|(? est|sont? aussi|également|parfois|autrement|communément|encore "
                  "appelé|appelée|appelés|appelées|nommé|nommée|nommés|nommées Y"},
                 {kAlias,
                  "X ,|( appelé|appelée|appelés|appelées|dit|dite aussi|également|parfois Y"},
                 {kAlias,
                  "X ,|( aussi|également|plus connu|connue|connus|connues sous le nom de|d'|d’ Y"},
                 {kAlias, "X ,|( en? abrégé en? Y $"},
                 {kGloss, "X ,|( ou Y $"},
                 {kMeaning, "X désigne|désignent|signifie Y"},
                 {kIsNamed, "X ,? est|sont appelé|appelée|appelés|appelées Y"},
                 {kIs, "X est|sont Y"},
                 {kNamed, "X ,? appelé|appelée|appelés|appelées Y"},
                 {kExample, "X ,? tel|telle|tels|telles que|qu'|qu’ Y"},
                 {kAmong, "X et d'|d’|les? autres Y"},
                 {kApposition, "X , un|une Y"}},
      .kinds = {"type", "sorte", "forme", "espèce", "genre", "variété", "exemple"},
      .vague = {"partie", "résultat", "nom", "terme", "mot", "cause", "raison", "chose", "groupe",
                "ensemble", "problème"},
      .judging = {"important", "bon", "beau", "mauvais", "premier", "seul", "très", "plus"},
      .relatives = {"qui", "que", "qu'", "qu’", "dont", "où"},
      .anaphors = {"ce", "cet", "cette", "ces", "cela", "il", "elle", "ils", "elles"},
      .adjectives_follow = true};
}

StatementCues spanish_statements() {
  return {
      .frames =
          {{kAlias,
            "X ,|(? es|son? también|comúnmente|antiguamente "
            "llamado|llamada|llamados|llamadas|denominado|denominada|denominados|denominadas Y"},
           {kAlias, "X ,|( llamado|llamada|llamados|llamadas|denominado|denominada también Y"},
           {kAlias,
            "X ,|(? es|son? también|más|comúnmente conocido|conocida|conocidos|conocidas como Y"},
           {kAlias, "X ,|( conocido|conocida|conocidos|conocidas también como Y"},
           {kAlias, "X ,|( abreviado|abreviada como? Y $"},
           {kGloss, "X ,|( o Y $"},
           {kMeaning, "X se define|definen como Y"},
           {kMeaning, "X significa|designa Y"},
           {kIsNamed, "X ,? se llama|llaman|denomina|denominan Y"},
           {kIs, "X es|son Y"},
           {kNamed,
            "X ,? llamado|llamada|llamados|llamadas|denominado|denominada|denominados|denominadas "
            "Y"},
           {kExample, "X ,? tales como Y"},
           {kAmong, "X y|u otros|otras Y"},
           {kApposition, "X , un|una Y"}},
      .kinds = {"tipo", "clase", "forma", "especie", "variedad", "ejemplo"},
      .vague = {"parte", "resultado", "nombre", "término", "palabra", "causa", "razón", "cosa",
                "grupo", "conjunto", "problema"},
      .judging = {"importante", "bueno", "malo", "primero", "único", "muy", "más"},
      .relatives = {"que", "cuyo", "cuya", "donde"},
      .anaphors = {"este", "esta", "esto", "estos", "estas", "ese", "esa", "eso"},
      .adjectives_follow = true};
}

StatementCues italian_statements() {
  return {
      .frames =
          {{kAlias,
            "X ,|(? è|sono? anche|comunemente|altrimenti "
            "detto|detta|detti|dette|chiamato|chiamata|chiamati|chiamate Y"},
           {kAlias,
            "X ,|(? è|sono? detto|detta|detti|dette|chiamato|chiamata|chiamati|chiamate anche Y"},
           {kAlias, "X ,|( noto|nota|noti|note|conosciuto|conosciuta anche come Y"},
           {kAlias, "X ,|( anche|meglio noto|nota|noti|note|conosciuto|conosciuta come Y"},
           {kAlias, "X ,|( abbreviato|abbreviata in|come? Y $"},
           {kGloss, "X ,|( o Y $"},
           {kMeaning, "X significa|designa Y"},
           {kIsNamed, "X ,? si chiama|chiamano Y"},
           {kIsNamed,
            "X ,? è|sono|viene detto|detta|detti|dette|chiamato|chiamata|chiamati|chiamate Y"},
           {kIs, "X è|sono Y"},
           {kNamed, "X ,? detto|detta|detti|dette|chiamato|chiamata|chiamati|chiamate Y"},
           {kExample, "X ,? quali Y"},
           {kAmong, "X e|ed|o altri|altre Y"},
           {kApposition, "X , un|uno|una|un'|un’ Y"}},
      .kinds = {"tipo", "sorta", "forma", "specie", "genere", "varietà", "esempio"},
      .vague = {"parte", "risultato", "nome", "termine", "parola", "causa", "ragione", "cosa",
                "gruppo", "insieme", "problema"},
      .judging = {"importante", "buono", "bello", "primo", "unico", "molto", "più"},
      .relatives = {"che", "cui", "dove"},
      .anaphors = {"questo", "questa", "questi", "queste", "ciò", "esso", "essa"},
      .adjectives_follow = true};
}

StatementCues portuguese_statements() {
  return {
      .frames = {{kAlias,
                  "X ,|(? é|são? também|comumente|vulgarmente "
                  "chamado|chamada|chamados|chamadas|denominado|denominada|designado|designada "
                  "de|por? Y"},
                 {kAlias,
                  "X ,|(? é|são? também|mais conhecido|conhecida|conhecidos|conhecidas como|por Y"},
                 {kAlias, "X ,|( abreviado|abreviada como|para? Y $"},
                 {kGloss, "X ,|( ou Y $"},
                 {kMeaning, "X significa|designa Y"},
                 {kIsNamed,
                  "X ,? é|são chamado|chamada|chamados|chamadas|denominado|denominada de? Y"},
                 {kIs, "X é|são Y"},
                 {kNamed, "X ,? chamado|chamada|chamados|chamadas|denominado|denominada de? Y"},
                 {kExample, "X ,? tais como Y"},
                 {kAmong, "X e|ou outros|outras Y"},
                 {kApposition, "X , um|uma Y"}},
      .kinds = {"tipo", "classe", "forma", "espécie", "variedade", "exemplo"},
      .vague = {"parte", "resultado", "nome", "termo", "palavra", "causa", "razão", "coisa",
                "grupo", "conjunto", "problema"},
      .judging = {"importante", "bom", "mau", "primeiro", "único", "muito", "mais"},
      .relatives = {"que", "cujo", "cuja", "onde"},
      .anaphors = {"este", "esta", "isto", "estes", "estas", "esse", "essa", "isso"},
      .adjectives_follow = true};
}

StatementCues russian_statements() {
  return {
      .frames = {{kAlias,
                  "X ,|( также|иначе|часто|иногда называемый|называемая|называемое|называемые Y"},
                 {kAlias, "X ,|( называемый|называемая|называемое|называемые также Y"},
                 {kAlias, "X ,|( также|более известный|известная|известное|известные как Y"},
                 {kAlias, "X также|иначе называют|называется|называются Y"},
                 {kAlias, "X ,|( сокращённо|сокращенно —|-? Y $"},
                 {kGloss, "X ,|( или Y $"},
                 {kMeaning, "X —|–|- это Y"},
                 {kMeaning, "X представляет|представляют собой Y"},
                 {kMeaning, "X означает Y"},
                 {kIsNamed, "X ,? называется|называются|называют Y"},
                 {kIs, "X —|– Y"},
                 {kIs, "X является|являются Y"},
                 {kNamed, "X , так? называемый|называемая|называемое|называемые Y"},
                 {kExample, "X , такие|таких|такими как Y"},
                 {kAmong, "X и|или другие|других|другими|прочие Y"}},
      .kinds = {"вид", "тип", "род", "форма", "разновидность", "пример"},
      .vague = {"часть", "результат", "название", "термин", "слово", "причина", "вещь", "дело",
                "группа", "проблема"},
      .judging = {"важный", "хороший", "плохой", "первый", "единственный", "очень", "самый"},
      .relatives = {"который", "которая", "которое", "которые", "где"},
      .anaphors = {"это", "этот", "эта", "эти", "он", "она", "оно", "они", "такой"}};
}

StatementCues with_brackets(StatementCues cues) {
  cues.frames.push_back({kAside, "X ( Y )"});
  return cues;
}

}  // namespace

const StatementCues& statement_cues(std::string_view code) {
  static const std::map<std::string_view, StatementCues> all = {
      {"", with_brackets({})},
      {"de", with_brackets(german_statements())},
      {"en", with_brackets(english_statements())},
      {"es", with_brackets(spanish_statements())},
      {"fr", with_brackets(french_statements())},
      {"it", with_brackets(italian_statements())},
      {"nl", with_brackets(dutch_statements())},
      {"pt", with_brackets(portuguese_statements())},
      {"ru", with_brackets(russian_statements())}};
  const auto found = all.find(code.substr(0, code.find('_')));
  return found == all.end() ? all.at("") : found->second;
}

}  // namespace pds
