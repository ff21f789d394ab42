// The lists are model-written.

#include "corpus/languages/cues/search_cues.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "corpus/languages/commonest_words.hpp"
#include "corpus/languages/english/embedded.hpp"

namespace pds {
namespace {

struct SearchCues {
  std::string_view language;
  /// Beyond its commonest. Among them are the nouns and verbs that Lucene's stop lists have.
  std::string_view function_words;
  std::string_view numbers_and_dates;
};

constexpr SearchCues kSearchCues[] = {
    {"en", "no such then those us me him am how why where here each any some both nor may must",
     "one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty "
     "sixty seventy eighty ninety hundred thousand million billion trillion dozen half first "
     "second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
     "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth "
     "january february march april june july august september october november december monday "
     "tuesday wednesday thursday friday saturday sunday ii iii iv"},
    {"de",
     "sein haben werden wollen machen also da damit dann dazu dort einmal hier hin jetzt nun "
     "selbst sonst viel weg weiter wieder zwar ander andere anders",
     "hundert tausend million milliarde dutzend erst erste zweit zweite dritt dritte viert vierte "
     "fünft fünfte sechst sechste siebente siebte achte neunte zehnte januar februar märz april "
     "mai juni juli august september oktober november dezember montag dienstag mittwoch "
     "donnerstag freitag samstag sonnabend sonntag"},
    {"nl", "zijn hebben worden doen wezen daar nu toch veel dus eens hier altijd reeds ander",
     "honderd duizend miljoen miljard eerste tweede derde vierde vijfde zesde zevende achtste "
     "negende tiende januari februari maart april mei juni juli augustus september oktober "
     "november december maandag dinsdag woensdag donderdag vrijdag zaterdag zondag"},
    {"fr", "être avoir été étés son ton avions aura sommes même ici",
     "cent mille million milliard dizaine douzaine vingtaine centaine millier premier second "
     "deuxième troisième quatrième cinquième sixième septième huitième neuvième dixième janvier "
     "février mars avril mai juin juillet août septembre octobre novembre décembre lundi mardi "
     "mercredi jeudi vendredi samedi dimanche"},
    {"es", "ser estar haber tener estado estados era eras fuera antes tanto poco mucho otro ya",
     "ciento mil millón docena primero segundo tercero cuarto quinto sexto séptimo octavo noveno "
     "décimo enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
     "diciembre lunes martes miércoles jueves viernes sábado domingo"},
    {"it", "essere avere fare stare faccia fossi fosse stessi stesse era dove tutto",
     "cento mille milione miliardo dozzina primo secondo terzo quarto quinto sesto settimo ottavo "
     "nono decimo gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre "
     "novembre dicembre lunedì martedì mercoledì giovedì venerdì sabato domenica"},
    {"pt", "ser estar haver ter era fora depois mesmo só já",
     "cem mil milhão dúzia primeiro segundo terceiro quarto quinto sexto sétimo oitavo nono "
     "décimo janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
     "dezembro segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo"},
    {"ru",
     "быть сказать говорил человек жизнь кажется может теперь вдруг опять потом тут надо раз тоже "
     "тогда потому совсем здесь почти сейчас куда зачем никогда сегодня можно наконец больше "
     "много впрочем хорошо иногда лучше чуть нельзя более всегда конечно другой",
     "сотня тысяча миллион миллиард десяток первый второй третий четвертый четвёртый пятый шестой "
     "седьмой восьмой девятый десятый январь февраль март апрель май июнь июль август сентябрь "
     "октябрь ноябрь декабрь понедельник вторник среда четверг пятница суббота воскресенье"}};

/// Each word with its language.
using CodedWords = std::set<std::pair<std::string_view, std::string_view>>;

template <class Lists, class Member>
CodedWords listed_words(const Lists& lists, Member member) {
  CodedWords words;
  for (const auto& list : lists) {
    for (const std::string_view word : split_words(list.*member))
      words.emplace(list.language, word);
  }
  return words;
}

bool lists_word(const CodedWords& words, std::string_view code, std::string_view word) {
  return words.contains({code.substr(0, code.find('_')), word});
}

}  // namespace

bool is_listed_function_word(std::string_view code, std::string_view word) {
  static const CodedWords commonest = listed_words(kCommonestWordsOf, &CommonestWords::words);
  static const CodedWords others = listed_words(kSearchCues, &SearchCues::function_words);
  return lists_word(commonest, code, word) || lists_word(others, code, word);
}

bool is_listed_number_or_date(std::string_view code, std::string_view word) {
  static const CodedWords words = listed_words(kSearchCues, &SearchCues::numbers_and_dates);
  return lists_word(words, code, word);
}

std::string_view adjectives_of_nouns(std::string_view code) {
  return code.substr(0, code.find('_')) == "en" ? embedded_pertainyms() : "";
}

}  // namespace pds
