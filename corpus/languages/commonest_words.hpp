#pragma once

#include <string_view>

namespace pds {

struct CommonestWords {
  std::string_view language;
  std::string_view words;
};

inline constexpr std::string_view kCommonestEnglish =
    "the of and to is that it for with this from have has had are were been not but or which you "
    "they he she his their there would";

/// Model-written lists. They leave out what English text often has: its own common words ("in",
/// "was", "come"), and single Latin letters. A language with a script of its own needs no list.
inline constexpr CommonestWords kCommonestWordsOf[] = {
    {"de",
     "der die und den das zu von mit sich des nicht ist dem ein eine auf für ich sie er es auch "
     "aus über nach wie daß dass im"},
    {"nl",
     "de het een van en dat op te zijn voor met die niet aan ook er ik je maar om bij naar uit hij "
     "ze werd wordt"},
    {"af", "die van en het nie dat op te vir met sy ek wat om hy hulle ons aan ook maar sal jy"},
    {"sv", "och att det som en på är av för med den till inte har de om ett han jag var sig från"},
    {"da",
     "og det som en på er af med den til ikke har de om et han jeg var sig fra hun efter blev "
     "noget mig"},
    {"no",
     "og det som en på er av med den til ikke har de om et han jeg var seg fra hun etter ble noe "
     "meg å"},
    {"is", "og að í á er sem um við það ekki var til en með hann ég af hún fyrir"},
    {"fr",
     "de la le et les des en un du une que est à pour qui dans par pas au sur ne se il elle je "
     "vous ce avec mais"},
    {"es",
     "de la que el en los del se las por un para con una su al lo como más pero sus le es muy"},
    {"pt",
     "de que da em um para é com não uma os se na por mais dos como mas ao ele das à seu sua foi"},
    {"it",
     "di che il la un del della le con si una è da dei nel alla più ma sono anche gli lo ha delle "
     "questo"},
    {"ca", "de la que el en les del els amb un una es al és va dels més però ha això"},
    {"ro", "de și şi în la cu pe că din un nu se să mai pentru este ce au fost sau lui"},
    {"la",
     "et est ad cum ut quod qui quae sed de ab esse sunt vel enim etiam atque nec aut hoc ego eius "
     "quam si"},
    {"pl",
     "się nie na że jest jak ale po od za co tak przez już dla czy jego był tylko które oraz"},
    {"cs",
     "se na je že ve ale jako za po od jsem jsou které který pro však také byl nebo při jeho už"},
    {"sk", "sa na je že vo ale ako za po od som sú ktoré ktorý pre však aj bol alebo pri jeho už"},
    {"sl", "je se na da za so ki pa tudi ne bi po kot od bo ali sem še iz pri"},
    {"hr", "je se na da za su od koji ne bi kao ali što sam će iz ili nije sa bio"},
    {"lt", "ir kad su iš tai bet yra buvo kaip jis savo į ar tik dar apie nuo"},
    {"lv", "un ir ar ka par uz kas bet arī lai tas vai pēc bija nav kā"},
    {"fi",
     "ja ei että oli se hän mutta ovat kun myös ole kuin niin tai sen joka jos mitä nyt vain jo "
     "sitä ollut olla sitten kanssa mukaan"},
    {"et", "ja ei et oli see ta aga kui ka ning mis oma seda või siis nii kes veel"},
    {"hu", "az és hogy nem egy meg de volt csak már még ez el mint vagy azt ki ha van"},
    {"tr",
     "bir ve bu da de için ile çok daha gibi ne olarak ama kadar sonra olan her en ki ise değil "
     "diye mi ya var şey"},
    {"id", "yang dan di dengan untuk dari ini itu dalam tidak akan pada juga ke ada adalah oleh"},
    {"vi", "và của là có các không được trong cho một những người với đã này để"},
    {"tl", "ang ng sa na mga ay si ko hindi ako siya niya ito kung para"},
    {"sw", "na ya wa kwa ni za katika la kuwa cha hiyo kama huo vya lakini"},
    {"cy", "yn yr ac ar mae ei wedi bod gan fel ond oedd ddim gyda hyn"},
    {"ga", "agus na ar ag sé sa bhí le leis atá ach mar tá sí don"},
    {"ru", "и в не на что с он я как по но это к у из за от она его был все так"},
    {"uk", "і в не на що з він я як по але це до у та за від вона його був й"},
    {"bg", "и в не на че с той аз като по но това да се е за от тя са ще си"},
    {"sr", "и у не на да је се за од су са као али што из који ће био"},
    {"ar", "في من على أن إلى عن التي الذي ما لا هذا مع هذه كان"},
    {"fa", "و در به از که این را با است برای آن یک خود می"},
    {"ur", "کے میں کی ہے اور سے کا کو نے پر کہ ہیں یہ"},
    {"zh", "的 了 是 在 和 我 不 有 他 也 就 都"},
    {"ja", "の に は を た が で と て も な から"},
};

}  // namespace pds
