#include "corpus/languages/cues/opposites.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "base/text.hpp"

namespace pds {
namespace {

/// By language. They are model-written, and spelt as lemmas are.
constexpr std::pair<std::string_view, std::string_view> kCommonOpposites[] = {
    {"de",
     "gut:schlecht gut:böse gut:schlimm groß:klein lang:kurz hoch:tief hoch:niedrig alt:jung "
     "alt:neu reich:arm stark:schwach schwer:leicht schwierig:leicht hart:weich warm:kalt "
     "heiß:kalt hell:dunkel weiß:schwarz schnell:langsam früh:spät nah:fern nahe:fern weit:eng "
     "breit:schmal dick:dünn voll:leer nass:trocken süß:bitter laut:leise schön:hässlich "
     "klug:dumm wahr:falsch richtig:falsch gesund:krank froh:traurig teuer:billig erst:letzt "
     "link:recht ober:unter inner:äußer öffentlich:privat männlich:weiblich lebendig:tot "
     "positiv:negativ viel:wenig mehr:weniger oft:selten immer:nie oben:unten innen:außen "
     "vorn:hinten links:rechts hier:dort gestern:morgen vorher:nachher mann:frau vater:mutter "
     "sohn:tochter bruder:schwester onkel:tante junge:mädchen könig:königin freund:feind "
     "tag:nacht morgen:abend sommer:winter leben:tod krieg:frieden liebe:hass freude:schmerz "
     "anfang:ende frage:antwort sieg:niederlage gewinn:verlust vorteil:nachteil "
     "ursache:wirkung himmel:hölle norden:süden osten:westen angebot:nachfrage kommen:gehen "
     "geben:nehmen kaufen:verkaufen öffnen:schließen fragen:antworten lachen:weinen "
     "lieben:hassen leben:sterben gewinnen:verlieren finden:verlieren steigen:fallen "
     "steigen:sinken heben:senken erhöhen:senken beginnen:enden anfangen:aufhören "
     "erinnern:vergessen erlauben:verbieten annehmen:ablehnen reden:schweigen sitzen:stehen "
     "erscheinen:verschwinden "},
    {"es",
     "bueno:malo mejor:peor grande:pequeño mayor:menor largo:corto alto:bajo viejo:joven "
     "viejo:nuevo antiguo:moderno rico:pobre fuerte:débil fácil:difícil pesado:ligero "
     "duro:blando caliente:frío claro:oscuro blanco:negro rápido:lento ancho:estrecho "
     "gordo:delgado lleno:vacío dulce:amargo hermoso:feo verdadero:falso sano:enfermo "
     "alegre:triste caro:barato primero:último derecho:izquierdo superior:inferior "
     "anterior:posterior público:privado masculino:femenino paternal:maternal vivo:muerto "
     "positivo:negativo mucho:poco más:menos bien:mal siempre:nunca cerca:lejos dentro:fuera "
     "arriba:abajo antes:después delante:detrás temprano:tarde ayer:mañana hombre:mujer "
     "padre:madre hijo:hija hermano:hermana señor:señora niño:niña muchacho:muchacha "
     "chico:chica rey:reina amigo:enemigo día:noche verano:invierno vida:muerte guerra:paz "
     "amor:odio alegría:tristeza principio:fin pregunta:respuesta entrada:salida "
     "victoria:derrota ganancia:pérdida causa:efecto presencia:ausencia cielo:infierno "
     "norte:sur este:oeste oferta:demanda ir:venir entrar:salir subir:bajar dar:recibir "
     "dar:pedir comprar:vender abrir:cerrar preguntar:responder preguntar:contestar "
     "reír:llorar amar:odiar vivir:morir nacer:morir ganar:perder aumentar:disminuir "
     "empezar:terminar empezar:acabar recordar:olvidar permitir:prohibir aceptar:rechazar "
     "afirmar:negar hablar:callar encender:apagar acercar:alejar meter:sacar poner:quitar "
     "amanecer:anochecer aparecer:desaparecer "},
    {"fr",
     "bon:mauvais meilleur:pire grand:petit gros:petit long:court haut:bas vieux:jeune "
     "ancien:nouveau ancien:moderne riche:pauvre fort:faible facile:difficile lourd:léger "
     "dur:mou dur:doux chaud:froid clair:sombre blanc:noir rapide:lent large:étroit "
     "gras:maigre épais:mince plein:vide sec:humide beau:laid vrai:faux sain:malade gai:triste "
     "premier:dernier droit:gauche supérieur:inférieur antérieur:postérieur public:privé "
     "masculin:féminin paternel:maternel vivant:mort positif:négatif ordinaire:extraordinaire "
     "beaucoup:peu plus:moins bien:mal toujours:jamais souvent:rarement près:loin "
     "dedans:dehors dessus:dessous avant:après tôt:tard hier:demain homme:femme père:mère "
     "fils:fille frère:sœur oncle:tante garçon:fille monsieur:madame roi:reine "
     "prince:princesse ami:ennemi jour:nuit matin:soir été:hiver vie:mort guerre:paix "
     "amour:haine joie:tristesse bonheur:malheur début:fin question:réponse entrée:sortie "
     "arrivée:départ victoire:défaite gain:perte hausse:baisse cause:effet présence:absence "
     "nord:sud est:ouest offre:demande aller:venir entrer:sortir arriver:partir "
     "monter:descendre lever:baisser donner:recevoir acheter:vendre ouvrir:fermer "
     "demander:répondre rire:pleurer aimer:détester aimer:haïr vivre:mourir naître:mourir "
     "gagner:perdre gagner:dépenser augmenter:diminuer avancer:reculer commencer:finir "
     "permettre:interdire accepter:refuser affirmer:nier parler:taire allumer:éteindre "
     "approcher:éloigner pousser:tirer apparaître:disparaître "},
    {"it",
     "buono:cattivo migliore:peggiore grande:piccolo maggiore:minore lungo:corto lungo:breve "
     "alto:basso vecchio:giovane vecchio:nuovo antico:moderno ricco:povero forte:debole "
     "facile:difficile pesante:leggero duro:morbido caldo:freddo chiaro:scuro bianco:nero "
     "veloce:lento largo:stretto grasso:magro pieno:vuoto dolce:amaro bello:brutto vero:falso "
     "giusto:sbagliato sano:malato allegro:triste primo:ultimo destro:sinistro "
     "superiore:inferiore interno:esterno pubblico:privato maschile:femminile vivo:morto "
     "positivo:negativo molto:poco più:meno bene:male sempre:mai vicino:lontano dentro:fuori "
     "sopra:sotto prima:dopo presto:tardi ieri:domani uomo:donna padre:madre figlio:figlia "
     "fratello:sorella marito:moglie signore:signora ragazzo:ragazza re:regina amico:nemico "
     "giorno:notte mattina:sera estate:inverno vita:morte guerra:pace amore:odio gioia:dolore "
     "inizio:fine domanda:risposta entrata:uscita arrivo:partenza vittoria:sconfitta "
     "aumento:diminuzione causa:effetto presenza:assenza nord:sud est:ovest offerta:domanda "
     "andare:venire entrare:uscire arrivare:partire salire:scendere alzare:abbassare "
     "dare:ricevere comprare:vendere aprire:chiudere chiedere:rispondere ridere:piangere "
     "amare:odiare vivere:morire nascere:morire vincere:perdere aumentare:diminuire "
     "aumentare:ridurre cominciare:finire ricordare:dimenticare permettere:vietare "
     "accettare:rifiutare affermare:negare parlare:tacere accendere:spegnere "
     "avvicinare:allontanare mettere:togliere apparire:scomparire "},
    {"nl",
     "goed:slecht goed:kwaad groot:klein lang:kort hoog:laag oud:jong oud:nieuw rijk:arm "
     "sterk:zwak moeilijk:makkelijk moeilijk:gemakkelijk zwaar:licht hard:zacht warm:koud "
     "heet:koud licht:donker wit:zwart snel:langzaam vroeg:laat breed:smal dik:dun vol:leeg "
     "nat:droog mooi:lelijk slim:dom goed:fout gezond:ziek blij:verdrietig duur:goedkoop "
     "eerste:laatste linker:rechter openbaar:privé mannelijk:vrouwelijk levend:dood "
     "positief:negatief veel:weinig meer:minder vaak:zelden altijd:nooit boven:beneden "
     "binnen:buiten links:rechts hier:daar gisteren:morgen man:vrouw vader:moeder zoon:dochter "
     "broer:zus oom:tante jongen:meisje koning:koningin vriend:vijand dag:nacht ochtend:avond "
     "zomer:winter leven:dood oorlog:vrede liefde:haat begin:einde vraag:antwoord "
     "overwinning:nederlaag winst:verlies stijging:daling voordeel:nadeel oorzaak:gevolg "
     "hemel:hel noorden:zuiden oosten:westen vraag:aanbod komen:gaan geven:nemen geven:krijgen "
     "kopen:verkopen openen:sluiten vragen:antwoorden lachen:huilen leven:sterven "
     "winnen:verliezen stijgen:dalen verhogen:verlagen toenemen:afnemen beginnen:eindigen "
     "onthouden:vergeten toestaan:verbieden aanvaarden:weigeren spreken:zwijgen zitten:staan "
     "duwen:trekken verschijnen:verdwijnen "},
    {"pt",
     "bom:mau bom:ruim melhor:pior grande:pequeno maior:menor longo:curto alto:baixo "
     "velho:jovem velho:novo antigo:moderno rico:pobre forte:fraco fácil:difícil pesado:leve "
     "duro:mole quente:frio claro:escuro branco:preto branco:negro rápido:lento largo:estreito "
     "gordo:magro cheio:vazio doce:amargo bonito:feio verdadeiro:falso certo:errado "
     "alegre:triste caro:barato primeiro:último direito:esquerdo superior:inferior "
     "anterior:posterior interno:externo público:privado masculino:feminino vivo:morto "
     "positivo:negativo muito:pouco mais:menos bem:mal sempre:nunca perto:longe dentro:fora "
     "acima:abaixo antes:depois cedo:tarde ontem:amanhã homem:mulher pai:mãe filho:filha "
     "irmão:irmã senhor:senhora menino:menina rei:rainha amigo:inimigo dia:noite verão:inverno "
     "vida:morte guerra:paz amor:ódio alegria:tristeza início:fim pergunta:resposta "
     "entrada:saída chegada:partida vitória:derrota ganho:perda aumento:redução causa:efeito "
     "presença:ausência céu:inferno norte:sul leste:oeste oferta:procura ir:vir entrar:sair "
     "chegar:partir subir:descer dar:receber comprar:vender abrir:fechar perguntar:responder "
     "rir:chorar amar:odiar viver:morrer nascer:morrer ganhar:perder aumentar:diminuir "
     "aumentar:reduzir começar:terminar começar:acabar lembrar:esquecer permitir:proibir "
     "aceitar:recusar afirmar:negar falar:calar acender:apagar aproximar:afastar pôr:tirar "
     "aparecer:desaparecer "},
    {"ru",
     "хороший:плохой хороший:дурной добрый:злой большой:маленький большой:малый "
     "длинный:короткий высокий:низкий старый:молодой старый:новый старший:младший "
     "богатый:бедный сильный:слабый трудный:легкий тяжелый:легкий твердый:мягкий "
     "теплый:холодный горячий:холодный светлый:темный белый:черный быстрый:медленный "
     "ранний:поздний близкий:далекий широкий:узкий толстый:тонкий полный:пустой сухой:мокрый "
     "сладкий:горький громкий:тихий умный:глупый здоровый:больной веселый:грустный "
     "дорогой:дешевый первый:последний правый:левый верхний:нижний передний:задний "
     "внутренний:внешний мужской:женский живой:мертвый положительный:отрицательный много:мало "
     "более:менее больше:меньше хорошо:плохо часто:редко всегда:никогда близко:далеко "
     "вверх:вниз вперед:назад направо:налево рано:поздно быстро:медленно громко:тихо "
     "вчера:завтра мужчина:женщина муж:жена отец:мать сын:дочь брат:сестра мальчик:девочка "
     "друг:враг день:ночь утро:вечер лето:зима жизнь:смерть война:мир любовь:ненависть "
     "добро:зло радость:горе правда:ложь начало:конец вопрос:ответ победа:поражение "
     "причина:следствие север:юг восток:запад дать:взять давать:брать купить:продать "
     "покупать:продавать открыть:закрыть спросить:ответить спрашивать:отвечать "
     "смеяться:плакать любить:ненавидеть жить:умереть найти:потерять поднять:опустить "
     "подняться:опуститься начать:кончить начаться:кончиться помнить:забыть вспомнить:забыть "
     "разрешить:запретить говорить:молчать сесть:встать появиться:исчезнуть "},
};

}  // namespace

bool are_common_opposites(std::string_view language, std::string_view a, std::string_view b) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  static const std::set<Key> known = [] {
    std::set<Key> all;
    for (const auto& [code, pairs] : kCommonOpposites) {
      for (const std::string_view pair : split_words(pairs)) {
        const auto words = split(pair, ':');
        all.emplace(code, std::min(words[0], words[1]), std::max(words[0], words[1]));
      }
    }
    return all;
  }();
  return known.contains({language.substr(0, language.find('_')), std::min(a, b), std::max(a, b)});
}

}  // namespace pds
