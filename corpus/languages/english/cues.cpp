#include "corpus/languages/english/english.hpp"

namespace pds {

const FunctionWords& English::function_words() const {
  static const FunctionWords words{
      .commonest = {"the", "of", "and"},
      .auxiliary_verbs = {"be", "have", "do"},
      .quantifiers = {"other",  "many",     "much",    "more",       "most",    "few",
                      "less",   "least",    "several", "such",       "same",    "own",
                      "last",   "next",     "various", "different",  "certain", "only",
                      "enough", "numerous", "further", "additional", "entire",  "particular"},
      .pointers = {"a", "an", "this", "that", "these", "those", "all", "each", "any", "some"},
      .light_verbs = {"be", "have", "follow", "include", "use"},
      .copulas = {"be"},
      .particles = {"up", "down", "out", "off", "away", "back", "apart", "aside", "forth"},
      .participle_endings = {"ing", "ed"},
      .plural_endings = {"s"},
      .possessives = {"'s"},
      .genitives = {"of"},
      .adjectives_agree = false,
      .spellings = {{"our", "or", 3},
                    {"isation", "ization", 3},
                    {"ise", "ize", 3},
                    {"ising", "izing", 3},
                    {"yse", "yze", 3},
                    {"tre", "ter", 2},
                    {"bre", "ber", 2},
                    {"aem", "em", 1},
                    {"oes", "es", 0},
                    {"oed", "ed", 0},
                    {"paed", "ped", 0},
                    {"ence", "ense", 3},
                    {"gramme", "gram", 2},
                    {"logue", "log", 3},
                    {"sulph", "sulf", 0}},
      .before_definition = {" called ", " known as "},
      .after_definition = {" is a ", " is an ", " is the ", " are the ", " refers to ", " means "}};
  return words;
}

const Contrasts& English::contrasts() const {
  static const Contrasts contrasts{
      .articles = {"the", "a", "an"},
      .conjunctions = {"and"},
      .concessions = {"but", "while", "whereas", "although", "though", "yet"},
      .negations = {"not", "n't", "no", "never"},
      .degrees = {"very", "so", "too", "more", "most"},
      .choices = {"or", "nor", "versus"},
      .frame_openers = {"both", "between", "either", "whether", "neither"},
      .frame_links = {"and", "or", "nor"},
      .range = {"from", "to"},
      .setting_against = {"than", "rather than", "versus", "vs.", "as well as", ", not", "and not",
                          "but", "but not", "instead of", "nor"},
      .offering = {"or", ", or"},
      .conjoining = {"and", ", and"},
      .slashing = {"-", "/", "- to -"},
      .glossing = {"(", "( or", "( also call", ", also call", ", also know as", "( also know as",
                   ", i.e. ,", "( i.e. ,"},
      .negative_prefixes = {"un", "in", "im", "il", "ir", "dis", "non", "non "},
      .doubtful_prefixes = {"anti", "anti ", "de", "mis", "a", "ab", "counter"},
      .negative_suffixes = {"less"},
      .opposed_prefixes = {{"in", "ex"},      {"im", "ex"},       {"in", "de"},
                           {"in", "out"},     {"up", "down"},     {"over", "under"},
                           {"pre", "post"},   {"en", "de"},       {"en", "dis"},
                           {"hyper", "hypo"}, {"micro", "macro"}, {"max", "min"},
                           {"pro", "anti"},   {"intra", "inter"}, {"intra", "extra"},
                           {"endo", "exo"},   {"homo", "hetero"}, {"a", "de"},
                           {"con", "di"},     {"sub", "super"},   {"high", "low"},
                           {"long", "short"}, {"large", "small"}},
      .opposed_suffixes = {{"ful", "less"},
                           {" up", " down"},
                           {" in", " out"},
                           {" on", " off"},
                           {"philic", "phobic"}},
      .prompts = {{"", " versus ", "."}, {"\" ", " \" means \" ", " \"."}}};
  return contrasts;
}

}  // namespace pds
