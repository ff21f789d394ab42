#include "corpus/languages/tagger/trained_language.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/languages/tagger/language_training.hpp"
#include "corpus/languages/tagger/morphology/edit.hpp"
#include "corpus/languages/tagger/scoring.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/keyed_text.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

PreparedCorpus prepared_text(std::string_view text, CorpusSettings settings, int threads = 1) {
  const TempDir dir;
  settings.min_count = 1;
  return prepare_corpus(std::vector{dir.write("in.txt", text)}, settings, {.threads = threads});
}

/// With "|" between sentences.
std::string words_of(const Corpus& corpus, bool with_tags = false) {
  std::string text;
  for (const WordId id : corpus.tokens()) {
    if (id == kSentenceEnd || (id == kSentenceStart && text.empty())) continue;
    const Vocabulary& words = corpus.vocabulary();
    text.append(id == kSentenceStart ? "|" : with_tags ? words.token(id) : words.lemma(id)) += ' ';
  }
  return std::string(trim(text));
}

std::string lemmas_as(const std::string& code, std::string_view text) {
  return words_of(prepared_text(text, {.language = code}).corpus);
}

Preprocessor reopened(const PreparedCorpus& prepared, const TempDir& dir) {
  save_corpus(prepared, dir / "corpus");
  return Preprocessor::read(Container(dir / "corpus", kCorpusFile));
}

std::string query_tokens(const Preprocessor& preprocessor, std::string_view sentence) {
  std::vector<std::string> tokens;
  for (const QueryToken& word : preprocessor.analyze(sentence)) tokens.push_back(word.token);
  return fmt::to_string(fmt::join(tokens, " "));
}

bool reads_as(const Preprocessor& preprocessor, std::string_view word, std::string_view token) {
  return std::ranges::count(preprocessor.readings(word), token) == 1;
}

/// A row is a sentence of "form:lemma:TAG". "zum=2" makes one token of the next two words.
std::vector<TreebankSentence> treebank_of(const std::vector<std::string>& rows) {
  std::string text;
  for (const std::string& row : rows) {
    int number = 0;
    for (const std::string_view word : split_words(row)) {
      if (word.ends_with("=2")) {
        text += fmt::format("{}-{}\t{}\t_\t_\n", number + 1, number + 2, split(word, '=')[0]);
      } else {
        text += fmt::format("{}\t{}\n", ++number, fmt::join(split(word, ':'), "\t"));
      }
    }
    text += '\n';
  }
  const TempDir dir;
  return read_treebank(std::vector{dir.write("t.conllu", text)});
}

TEST(BuiltInLanguages, AnElidedArticleIsAWordOfItsOwn) {
  EXPECT_THAT(
      lemmas_as("fr", read_file(source_path("tests/faults/elision.txt"))),
      testing::MatchesRegex("le eau de le étang .* ce eau venir de un étang .* aujourd'hui ."));
}

TEST(BuiltInLanguages, SplitAndLemmatiseAsTheirTreebanksDo) {
  EXPECT_EQ(lemmas_as("de", "Prof. Meier ging zum Haus. Die Kinder sangen."),
            "prof. meier gehen zu der haus . | der kind singen .");
  EXPECT_EQ(lemmas_as("fr", "« Venez-vous au jardin ? » demanda-t-il. Nous partîmes."),
            "\" venir vous à le jardin ? \" demander lui . | nous partir .");
  EXPECT_EQ(lemmas_as("es", "¿Quieres comprarlo? Los niños volvieron del campo."),
            "¿ querer comprar él ? | el niño volver de el campo .");
  EXPECT_EQ(lemmas_as("it", "Le donne parlavano dell'acqua."), "il donna parlare di il acqua .");
  EXPECT_EQ(lemmas_as("pt", "As casas ficavam na cidade."), "o casa ficar em o cidade .");
  EXPECT_EQ(lemmas_as("nl", "De kinderen liepen naar de huizen."), "de kind lopen naar de huis .");
  EXPECT_EQ(lemmas_as("ru", "— Ещё читаешь книги? — спросил он. Дети ушли."),
            "-- еще читать книга ? -- спросить он . | ребенок уйти .");
  for (const std::string code : {"de", "es", "fr", "it", "nl", "pt", "ru"}) {
    EXPECT_LE(file_size(source_path("corpus/languages/built_in/" + code + ".tagger")), 2'000'000);
  }
}

TEST(BuiltInLanguages, JoinAVerbAndItsParticle) {
  const char* const sentence = "Er machte die Tür auf, und sie legte das Buch auf den Tisch.";
  const PreparedCorpus german = prepared_text(sentence, {.language = "de"});
  EXPECT_EQ(words_of(german.corpus),
            "er aufmachen der tür auf , und sie legen der buch auf der tisch .");
  EXPECT_EQ(query_tokens(german.preprocessor, sentence), words_of(german.corpus, true));
  EXPECT_EQ(lemmas_as("nl", "Hij nam het boek mee."), "hij meenemen het boek mee .");
}

TEST(BuiltInLanguages, AWordBrokenAtALineEndIsNoContraction) {
  EXPECT_EQ(words_of(prepared_text("Il a perdu. Il a per-\ndu son chien.",
                                   {.line_ends = LineEnds::kSpace, .language = "fr"})
                         .corpus),
            "lui avoir perdre . | lui avoir perdre son chien .");
}

TEST(BuiltInLanguages, AnInfinitiveInTheCorpusOutweighsTheUsualEnding) {
  std::vector<TaggedForm> forms;
  for (const char* form : {"tordait", "tordant", "tordez", "tordre"})
    forms.push_back({form, Pos::kVerb});
  EXPECT_EQ(language_of("fr").tokens_in_corpus(forms, {}),
            std::vector<std::string>(4, "tordre/VERB"));
}

TEST(BuiltInLanguages, ANewVerbIsNotCutDownToACommonOneThatStartsAlike) {
  const auto expect_apart = [](const char* code, std::initializer_list<const char*> common,
                               std::initializer_list<const char*> others) {
    const Language& language = language_of(code);
    std::vector<TaggedForm> forms;
    for (const char* form : common) forms.push_back({form, Pos::kVerb});
    for (const char* form : others) forms.push_back({form, Pos::kVerb});
    const std::vector<std::string> tokens = language.tokens_in_corpus(forms, {});
    EXPECT_EQ(std::ranges::count(tokens, tokens[0]), common.size()) << code;
    for (const char* form : others)
      EXPECT_EQ(std::ranges::count(language.tokens(form, Pos::kVerb), tokens[0]), 0) << form;
  };
  expect_apart("fr", {"revoir", "revoit", "reverra"}, {"recommençait", "referma", "rebondi"});
  expect_apart("es", {"traer", "traen", "trajo"}, {"trazaran", "trababa", "transbordar"});
  expect_apart("ru", {"подать", "подал"}, {"поджидает", "подмигнув", "подурнела"});
}

TEST(BuiltInLanguages, AnEndingThatTheTreebankLacksIsLearnedFromTheCorpus) {
  std::vector<TaggedForm> forms;
  for (const char* form : {"caséis", "casar", "llevéis", "llevar", "lloréis", "llorar", "tardéis",
                           "tardar", "entréis", "entrar"})
    forms.push_back({form, Pos::kVerb});
  EXPECT_EQ(language_of("es").tokens_in_corpus(forms, {}).front(), "casar/VERB");
}

TEST(BuiltInLanguages, AWordThatIsMistakenForAVerbGetsNoInventedLemma) {
  const std::vector<TaggedForm> forms = {
      {"triste", Pos::kVerb, "", 20},  {"tristes", Pos::kVerb, "", 3},
      {"triste", Pos::kAdj, "", 90},   {"tristes", Pos::kAdj, "", 30},
      {"groupe", Pos::kVerb, "", 5},   {"groupe", Pos::kNoun, "", 90},
      {"groupait", Pos::kVerb, "", 4}, {"porte", Pos::kVerb, "", 1},
      {"porte", Pos::kNoun, "", 90}};
  std::vector<std::string> expected(4, "triste/ADJ");
  expected.insert(expected.end(),
                  {"grouper/VERB", "groupe/NOUN", "grouper/VERB", "porter/VERB", "porte/NOUN"});
  EXPECT_EQ(language_of("fr").tokens_in_corpus(forms, {}), expected);
}

TEST(BuiltInLanguages, ANameIsToldByAllTheUsesOfItsSpelling) {
  const std::vector<SpelledToken> words = {
      {"Voigt", "voigt/PROPN", 50}, {"Voigt", "voigt/NOUN", 5}, {"Voigt", "voigt/PROPN", 1}};
  EXPECT_EQ(language_of("de").merge_names(words),
            (std::map<std::size_t, std::string>{{1, "voigt/PROPN"}}));
}

TEST(BuiltInLanguages, KnowTheirCommonestOpposites) {
  EXPECT_EQ(language_of("es").antonymy("difícil", "fácil", Pos::kAdj), Antonymy::kDirect);
  EXPECT_EQ(language_of("pt_BR").antonymy("abrir", "fechar", Pos::kVerb), Antonymy::kDirect);
  EXPECT_EQ(language_of("es").antonymy("abrir", "fechar", Pos::kVerb), Antonymy::kNone);
}

TEST(BuiltInLanguages, TheCorpusChoosesAmongLemmasAndQueriesFollow) {
  const Language& russian = language_of("ru");
  const auto lemma_beside = [&](std::initializer_list<std::string_view> others) {
    std::vector<TaggedForm> forms = {{"глокуны", Pos::kNoun}};
    for (const std::string_view form : others) forms.push_back({form, Pos::kNoun});
    return russian.tokens_in_corpus(forms, {}).front();
  };
  EXPECT_EQ(lemma_beside({"глокуной", "глокуною"}), "глокуна/NOUN");
  EXPECT_EQ(lemma_beside({"глокуном", "глокунов", "глокун"}), "глокун/NOUN");

  const TempDir dir;
  const Preprocessor queries = reopened(
      prepared_text("Он говорил с барышней. Барышня видела барышню.", {.language = "ru"}), dir);
  EXPECT_TRUE(reads_as(queries, "барышней", "барышня/NOUN"));
  EXPECT_TRUE(reads_as(queries, "Барышнями", "барышня/NOUN"));  // A form that it lacks.
  EXPECT_TRUE(reads_as(queries, "говорим/verb", "говорить/VERB"));
}

TEST(BuiltInLanguages, GiveTheSameCorpusAtAnyThreadCount) {
  const std::string text = read_file(source_path("tests/faults/german.txt"));
  std::string copies;
  for (int copy = 0; copy < 40; ++copy) copies += text + "\n";
  EXPECT_EQ(prepared_text(copies, {.language = "de"}, 1).corpus.fingerprint(),
            prepared_text(copies, {.language = "de"}, 3).corpus.fingerprint());
}

TEST(BuiltInLanguages, LeavePlainWordsAsTheyWere) {
  const TempDir dir;
  const PreparedCorpus plain = prepared_text("L'eau du lac.", {.tagging = false, .language = "fr"});
  EXPECT_EQ(words_of(plain.corpus, true), "l'eau du lac .");
  EXPECT_EQ(query_tokens(reopened(plain, dir), "L'eau du lac."), "l'eau du lac .");

  // The sections of a German corpus that was to be tagged when German had no tagger.
  ContainerWriter writer(dir / "old", kCorpusFile, {});
  writer.add("preprocessor.format", std::string_view("text"));
  writer.add_value("preprocessor.tagging", std::uint8_t{1});
  writer.add_value("preprocessor.kinds", std::uint8_t{1});
  writer.add("preprocessor.language", std::string_view("de"));
  KeyedText({}, 1).write(writer, "preprocessor.forms");
  writer.commit();
  const Preprocessor old = Preprocessor::read(Container(dir / "old"));
  EXPECT_EQ(query_tokens(old, "Er ging zum Haus."), "er ging zum haus .");
  EXPECT_EQ(old.readings("Häuser"), std::vector<std::string>{"häuser"});
}

TEST(BuiltInLanguages, InflectByAnalogy) {
  const auto like = [](const char* code, std::string_view lemma, Pos pos, std::string_view model,
                       const std::string& form, const std::vector<std::string>& attested = {}) {
    return language_of(code).inflect_like(lemma, pos, model, {"", form, ""},
                                          [&] { return attested; });
  };
  EXPECT_EQ(like("fr", "chanter", Pos::kVerb, "finir", "finissait"), "chantait");
  EXPECT_EQ(like("es", "pared", Pos::kNoun, "casa", "casas"), "paredes");
  EXPECT_EQ(like("ru", "лампа", Pos::kNoun, "стол", "столом"), "лампой");
  EXPECT_EQ(like("de", "rufen", Pos::kVerb, "sagen", "sagte", {"gerufen", "rief", "ruft"}), "rief");
  const std::vector<std::string> forms = language_of("it").forms_of("gatto", Pos::kNoun);
  EXPECT_EQ(forms, (std::vector<std::string>{"gatto", "gatti"}));
}

TEST(BuiltInLanguages, SplitAnyTextIntoViewsOfAllOfIt) {
  const std::vector<std::string_view> bits = split(
      "du|l'|’|-|-\n|.|...| | |\n|«|»|M|a|é|Я|7|,|?|del|lo|@|://|日本|🙂|—|zum", '|');
  Random random(5);
  for (const char* code : {"de", "es", "fr", "pt"}) {
    for (int round = 0; round < 300; ++round) {
      std::string text;
      for (auto left = random.below(14); left > 0; --left) text += bits[random.below(bits.size())];
      std::vector<std::string_view> words;
      std::vector<std::size_t> lengths;
      language_of(code).split(text, words, lengths);
      ASSERT_EQ(std::reduce(lengths.begin(), lengths.end()), words.size());
      std::string spelled;
      for (std::size_t at = 0; at < words.size(); ++at) {
        if (at == 0 || words[at].data() != words[at - 1].data()) spelled += words[at];
      }
      ASSERT_EQ(spelled, fmt::to_string(fmt::join(split_words(text), "")));
    }
  }
}

TEST(BuiltInLanguages, KeepTheirScoresOnATreebank) {
  SKIP_WITHOUT_SHARED();
  const std::vector files = {shared_path("data/languages/treebanks/fr_gsd-ud-test.conllu.zst")};
  const TreebankScores scores =
      score_on_treebank(Preprocessor({.language = "fr"}), read_treebank(files));
  EXPECT_GE(scores.tokens.f1(), 0.98);
  EXPECT_GE(scores.tagged_tokens.f1(), 0.94);
  EXPECT_GE(scores.lemmatized_tokens.f1(), 0.96);
}

TEST(TrainedLanguage, IsLearnedWholeAndTravelsWithItsCorpus) {
  std::vector<std::string> rows;
  for (const char* noun : {"bal", "kom", "dur", "sap", "fen", "lot", "mir", "gub"}) {
    for (const char* verb : {"tal", "ron", "pek"}) {
      rows.push_back(
          fmt::format("{0}ez:{0}:NOUN {1}ot:{1}en:VERB nul=2 na:na:ADP ul:ul:DET "
                      "{0}:{0}:NOUN .:.:PUNCT",
                      noun, verb));
    }
  }
  const TempDir dir;
  const ListedWords listed =
      read_listed_words(std::vector{dir.write("words", "# Strong\r\nesen VERB fuot\r\n")});
  ContainerWriter writer(dir / "own", kTaggerFile, {});
  train_language(treebank_of(rows), listed, "eo", {}, writer);
  writer.commit();

  const PreparedCorpus prepared = prepared_text("videz hamot nul vid.", {.tagger = dir / "own"});
  const std::string tokens = "vid/NOUN hamen/VERB na/ADP ul/DET vid/NOUN ./PUNCT";
  EXPECT_EQ(words_of(prepared.corpus, true), tokens);
  EXPECT_EQ(prepared.corpus.language().code(), "eo");
  EXPECT_TRUE(prepared.corpus.language().function_words().commonest.has("na"));
  EXPECT_TRUE(contains(error_of([&] { Preprocessor({.tagger = dir / "own", .language = "de"}); }),
                       "was trained on 'eo'"));
  save_corpus(prepared, dir / "corpus");
  std::filesystem::remove(dir / "own");
  const Preprocessor queries = Preprocessor::read(Container(dir / "corpus", kCorpusFile));
  EXPECT_EQ(query_tokens(queries, "videz hamot nul vid."), tokens);
  EXPECT_TRUE(reads_as(queries, "fuot", "esen/VERB"));
  EXPECT_TRUE(
      contains(error_of([&] { read_listed_words(std::vector{dir.write("bad", "a NOUN\nb c\n")}); }),
               "bad:2: "));
}

TEST(TreebankScores, MatchTheWordsOfContractionsByTheirForms) {
  const auto gold = treebank_of({"zum=2 zu:zu:ADP dem:der:DET Haus:Haus:NOUN", "Ja:ja:INTJ"});
  const TreebankScores whole = score_answers(treebank_of({"zum:zu:ADP Haus:haus:PROPN Ja:jb:INTJ"}),
                                             gold, plain_language("de"));
  EXPECT_EQ(whole.written_tokens.f1(), 1);
  EXPECT_EQ(whole.sentences.right, 0);
  EXPECT_DOUBLE_EQ(whole.tokens.f1(), 2.0 * 2 / 7);
  EXPECT_DOUBLE_EQ(whole.tagged_tokens.f1(), 2.0 * 1 / 7);
  EXPECT_DOUBLE_EQ(whole.lemmatized_tokens.f1(), 2.0 * 1 / 7);
  const TreebankScores parted =
      score_answers(treebank_of({"zum=2 Zu:zu:ADP m:der:DET Haus:Haus:NOUN", "Ja:ja:INTJ"}), gold,
                    plain_language("de"));
  EXPECT_EQ(parted.tokens.f1(), 0.75);
  EXPECT_EQ(parted.sentences.f1(), 1);
}

TEST(Treebank, SpellsACompoundsLemmaAsAWord) {
  const auto sentences = treebank_of({"stadsbesturen:stad_bestuur:NOUN opgenomen:op_nemen:VERB"});
  EXPECT_EQ(sentences[0].words[0].lemma, "stadsbestuur");
  EXPECT_EQ(sentences[0].words[1].lemma, "opnemen");
}

TEST(Edit, CarriesOverToAnotherWord) {
  const auto like = [](std::string_view from, std::string_view to, std::string_view word) {
    std::string result;
    return shortest_edit(from, to).apply(word, result) ? result : "none";
  };
  EXPECT_EQ(like("puede", "poder", "mueve"), "mover");
  EXPECT_EQ(like("gemacht", "machen", "aufgelegt"), "auflegen");
  EXPECT_EQ(like("книгой", "книга", "рукой"), "рука");
  EXPECT_EQ(like("häuser", "haus", "kinder"), "none");
}

}  // namespace
}  // namespace pds::test
