#pragma once

#include <string_view>

namespace pds {

struct CommonestWords {
  std::string_view language;
  /// The commonest first. An elided word is without its apostrophe.
  std::string_view words;
  /// Of a language that has a tagger, other than English: its further words of up to three letters.
  /// They are few in any language, and tell it from a close relative that has no list.
  std::string_view short_words = {};
};

/// English comes first. The lists are model-written, with the help of word counts of the treebanks'
/// training and development files. A language with a script of its own needs none.
inline constexpr CommonestWords kCommonestWordsOf[] = {
    {"en",
     "the to and of a in is that for you it with on was be are have this as not at by or from "
     "will we they he has an but had his which were their there would been can all do if about "
     "my she her out who when what so up its them these more than into our your also"},
    {"de",
     "die und der in den zu ist das nicht mit von sich sie ein auf er es ich eine dem für des "
     "im auch war an als aus so wie nach bei aber hat sind nur noch um einer einen wir man "
     "werden über wird wenn am vor dass daß hatte oder einem zum wurde haben sehr durch mir "
     "mich schon zur ihr sein seine doch",
     "was da bis vom mal muß ab nie kam ob gab wo nun sei ihn ca ins per lag ihm ja tun wer "
     "all je hin hab sah neu weg oft uns bin du dir gut her gar zog saß tat tut ach oh alt los "
     "bot las gib sag laß geh ans nah eng tot rot ehe hob ums bat aß wen wem wär sey bey hie "
     "bzw usw km kg mm cm"},
    {"nl",
     "de van en het een in te is dat op zijn voor met die niet was hij aan er ik als door ook "
     "je om maar bij of naar uit ze werd worden tot wordt zich dan had heeft over deze nog al "
     "hebben geen dit zo wat kan hem haar zij wel we meer hun zou",
     "na nu men der af kon één dag mij heb net man toe mee hoe hen pas ons per weg gaf zal wil "
     "won dus ten rol ter lid zei nam erg ben zag me elk via zin ja des den oud km zes uur wij "
     "wie vol wou ver mei zee jij lag kop oog zit las wet nou kun zie los jou nee uw gij ge "
     "zoo eer tel zet zat eet mag red"},
    {"af",
     "die van en in is het nie te n dat op vir met wat om sy ek word hy as hulle ons aan ook "
     "was kan deur maar sal jy my dit of haar uit na by moet hierdie gaan so se geen"},
    {"fy",
     "de it fan en yn in is dat op te foar mei net hy troch wurde wie ek oan syn ik út as nei "
     "om waard hat binne dy se"},
    {"lb",
     "an de vun der den ass op mat fir ze et och sech eng dat am net en sinn datt huet vum bei "
     "ginn hien si awer gouf nach wéi"},
    {"nds",
     "de un dat in is to en nich vun mit den op för he sik ok ik se hett as bi warrt ut över "
     "sünd weer dor wat keen kann"},
    {"sv",
     "och att i som en är på det för av den inte med till de om har ett han jag var sig från "
     "men så vi kan man hon eller när ska sin hade också efter vid under än du mig"},
    {"da",
     "og i at det er en til af på for som med den de ikke har der et han jeg var om sig fra "
     "men så kan hun vi skal eller efter blev ved havde også noget mig være hvad ud op nu "
     "kunne"},
    {"no",
     "og i det er en til på som å av for med at den ikke har de et han jeg var om seg fra men "
     "så kan hun vi skal eller etter ble ved hadde også noe meg være hva ut opp nå kunne ikkje "
     "eg ein"},
    {"is",
     "og að í á er sem um við það ekki var til en með hann ég af hún fyrir því þegar eftir eða "
     "hafa þá sig"},
    {"fr",
     "de la le et à l les des d en un une du est il que qui dans par pour au a pas sur ne se "
     "qu s elle ce plus n avec je son vous sa mais on ses lui comme ou sont aux était cette "
     "nous avait tout bien y être été leur",
     "fut peu si ces né nom ils ci vie ai sud roi non mai bon cet six hui fin eu va but île "
     "dès âge mer mis là km pu vue car vis nos jeu fit gaz sol dix rue an ici pic feu eau mal "
     "eut mot ami moi loi ni dit née bas due dû fil ça via met cas cap me es don ton âme vos "
     "vit uns mon fer tôt ex lit sûr duc os art or nul élu où tu te toi ma mes ta tes eux as "
     "ont air oui ah oh eh vu su bel dos cou cri fou soi ait lu sac vin mur pur put vif vol "
     "clé net etc"},
    {"oc",
     "de la e lo a l d los en que las un una del es per dins pas se amb al sus dels son o mai "
     "qu èra coma aqueste aquò sa èsser fa pòt"},
    {"ca",
     "de la i el a que l d en les del per un una els amb es no al és va s com dels més o ha "
     "però als seva aquest pel ser són hi han seu això aquesta"},
    {"es",
     "de la que el y en a los del se un por con una las no su es al para lo como más o le pero "
     "sus me fue este ha sin sobre ya era muy entre cuando todo esta ser son también había "
     "hasta desde está mi si yo puede",
     "dos año día vez ese han uno hay así sur esa él ver tan km río nos sea ni da te rey les "
     "tal fin uso mar eso va red qué oro hoy mes ir aún mm mí dar etc mal pan mil pie une ley "
     "voz dio luz ve mas vía dió sí mis eje ahí paz iba tu tú ti tus he has os oh ay oír oyó "
     "vió vio fué fui voy soy doy sé ido sol ojo don aun ah eh acá ama amo tío tía usa den"},
    {"gl",
     "de a o que e do da en un se non os unha para por con no na é as ao dos como das máis ou "
     "polo pola súa seu foi pero xa ser está ten coa co cando sen tamén isto pode nos"},
    {"ast",
     "de la y el que a en l del los les un una nun por se al con pa d nel ye como más sos so o "
     "na per pero foi esti tamién ta esta col nes cola pue"},
    {"pt",
     "de a o que e do da em para um os se com não no uma na é por as dos ao mais à das como "
     "foi ser sua mas seu ele pelo ou pela nos tem ela já são está também muito era me eu sem "
     "lhe quando ainda",
     "às até há dia só nas aos vai mil ano diz bem vez ex têm nem num mês fez fim ver dar tão "
     "faz lei vão bom deu sob vem boa dez for lá dá mão tal km voz rua lo nós mal la ir meu ar "
     "sul pai via uso aí si sim mãe dão ali paz viu uns ia irá etc sei rio mim mar som par vê "
     "vir mau los cem vou sai vêm pré usa fui cai daí vi pés pé pós põe pra céu sou ler cor ha "
     "luz ora fé iam tom ato má cá eis dor der pão vá te tu ti teu tua rei quê las pôr és vos "
     "vós ah oh sol ai á ás"},
    {"it",
     "di e che la il a in un è l per non del si una le della i con da ha ma al come sono più "
     "anche gli lo dell alla nel dei ci se questo delle o ad su mi era nella ed essere cui suo "
     "sua tutto loro",
     "all dal ai chi tra noi ne sia fa sul ciò uno poi ho nei già due io sta vi lui me ora va "
     "ti mai mio li far no ce lei fu fra qui sue via de dai po sé sei mia ben sui tre dà sa "
     "col ore so età fin sì te voi uso né sto ex bel pur ove fai vai ero tua tuo hai ah oh mie "
     "tal ecc tu lì amo son art eh dia do là oro sud ve bei usa mal dì pro può coi dir qua giù "
     "pel dar"},
    {"ro",
     "de și şi în a la cu pe că din un nu o se să este mai pentru ce care au fost sau lui al "
     "ca sunt prin dar fi va după"},
    {"la",
     "et in est ad non ut cum qui quod de a per quae sed ab ex si esse sunt vel enim etiam "
     "atque nec aut hoc ego eius quam me se ac autem pro nos tibi mihi quia inter sicut id ubi"},
    {"eo",
     "la de kaj en al estas ne mi por li ke kun el sed ĉi tiu estis kiel sur aŭ pri ni vi da "
     "unu povas"},
    {"pl",
     "w i na z się nie do że to a o jest jak ale po od za co tak przez już dla czy jego był "
     "tylko które oraz jej tym go ich może są roku było być który ze mu"},
    {"cs",
     "a v se na je s že z o do to i k ve pro ale jako za po od jsem jsou které který však také "
     "byl nebo při jeho už by si jak tak jen bylo jsme co podle není než"},
    {"sk",
     "a v sa na je s že z o do to aj k vo pre ale ako za po od som sú ktoré ktorý však bol "
     "alebo pri jeho už by si tak len bolo sme čo podľa nie"},
    {"sl",
     "je in v na se da za so z ki s pa tudi ne bi po kot od bo ali sem še iz pri to o ga ni že "
     "lahko"},
    {"hr",
     "i je u se na da za su s od a koji ne o bi kao ali što sam će iz ili nije sa bio to do "
     "biti kako samo"},
    {"lt", "ir kad su iš tai bet yra buvo kaip jis savo į ar tik dar apie nuo o ne po per jo"},
    {"lv", "un ir ar ka par uz kas bet arī lai tas vai pēc bija nav kā no to"},
    {"fi",
     "ja on ei että oli se hän kuin tai ole ovat kun niin joka mutta sen sitä myös olla voi "
     "nyt jos olisi ollut vain mukaan jo sitten vaikka en vielä eivät minä siitä kaikki mitä "
     "kanssa hänen sekä ne vuonna jälkeen"},
    {"et", "ja on ei et oli see ta aga kui ka ning mis oma seda või siis nii kes veel ole ma"},
    {"hu", "a az és hogy nem is egy meg de volt csak már még ez el mint vagy azt ki ha van"},
    {"tr",
     "bir ve bu da de için ile çok daha gibi ne o olarak ama kadar sonra olan her en ki ise "
     "değil diye mi ya var şey zaman iki ben yok ilk bile veya"},
    {"eu",
     "eta da ez bat ere du dira izan zen edo baina bere ditu egin hau zuen behar beste dute "
     "den"},
    {"sq", "të e në dhe i një për me që nga është se nuk më do së ka si u"},
    {"id",
     "yang dan di dengan untuk dari ini itu dalam tidak akan pada juga ke ada adalah oleh atau"},
    {"vi", "và của là có các không được trong cho một những người với đã này để"},
    {"tl", "ang ng sa na mga at ay si ko hindi ako siya niya ito kung para"},
    {"sw", "na ya wa kwa ni za katika la kuwa cha hiyo kama huo vya lakini"},
    {"cy", "y yn i a yr o ac ar mae ei wedi bod gan fel ond oedd ddim gyda hyn"},
    {"ga", "an a agus na ar ag i is go sé sa bhí le leis atá ach mar tá sí don"},
    {"ru",
     "и в не на что с он я как а по это к из у за то но от она его о для все так же было был "
     "до они ты только или уже их мне мы бы меня еще когда ее вы была если чтобы при нет ему "
     "даже есть",
     "где во нас без там кто под том над ни ли лет всё да раз чем вот со вас них тут им эти "
     "ещё тем мир два ней нам об ей ним год вам уж её сам про тот ну дня три мой той тех дни "
     "мог наш вся ко сон км нем эту две имя та моя мои пол дух сын пор рот сей те нее мая де "
     "дел сил ту дом см эта оба неё оно мое ой ваш всю час ног сад др чём лоб сто ума вон суд "
     "жив мою нос чей вид шли ум кем рук жил сна шел шум ха век ряд шла род код шаг дал кое "
     "дед ах ох эх ею иди дай ка чай сел пил шёл нём моё ибо обо изо бог"},
    {"uk",
     "і в не на що з у та до він я як а це за але від його й для про по вона був так є із або "
     "було її які який ми вони коли"},
    {"be",
     "і у на не з ў што да а ён я як гэта па за але ад яго для яна быў так або было іх калі ці"},
    {"bg",
     "и на да в се е от не за с че по са като това ще си той а но тя го ги му ли към при или "
     "може беше които"},
    {"mk",
     "и на да во се е од не за со што го ќе ја по како тоа си тој а но ги му или може беше кои "
     "ова дека"},
    {"sr", "и у је да се на не за од су са као али што из који ће а о био или није то би"},
    {"kk", "және мен бұл да де үшін бір деп ол бар осы жоқ немесе емес бойынша оның еді"},
    {"ar", "في من على أن إلى عن التي الذي ما لا هذا مع هذه كان"},
    {"fa", "و در به از که این را با است برای آن یک خود می"},
    {"ur", "کے میں کی ہے اور سے کا کو نے پر کہ ہیں یہ"},
};

}  // namespace pds
