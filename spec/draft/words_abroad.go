package draft

// glossary gives the English of words.go for the words of answers in Spanish, Portuguese, French, German, Italian,
// Dutch, Indonesian, Polish, Turkish and Russian, and the commonest in Chinese, Japanese, Korean, Arabic and Vietnamese, so
// that one grammar of scales serves them all. The spellings are folded and without accents, and a "~" stands for any of the
// endings. One that ends in "." must end its phrase.
// An entry with no English is a word that only stands in the way.
//
//nolint:misspell // these words are not English
const glossary = `
yes: si/sim/oui/ja/ya/iya/tak/evet/да/是/是的/はい/예/네/نعم
no: nao/non/nein/nee/kein~/ningun~/nenhum/nenhuma/aucun~/nessun~/geen/sin/sem/sans/ohne/hayır/нет/否/不是/没有/沒有/いいえ/아니오/아니요/لا
not: pas/nicht/niet/tidak/belum/не/nije/degil/niezbyt/不/并不/並不/khong
maybe: tal vez/talvez/quizas/quiza/peut-etre/peut etre/vielleicht/forse/misschien/mungkin/может быть/возможно/moze/byc moze/belki
other: otr~/outr~/autre~/sonstig~/andere/anderes/altro/anders/lainnya/другое/inne/inny/inna/diger/其他/其它/その他/기타/khac
comment: comentario~/commentaire~/kommentar~
selected: ausgewahlt/gewahlt/seleccionado/selecionado/selectionne/genannt/quoted
male: masculin~/hombre/homem/homme/mannlich/maschio/laki-laki/мужскои/mezczyzna/erkek/男/男性/남성/남자/ذكر
female: feminin~/femenin~/mujer/mulher/femme/weiblich/femmina/perempuan/женскии/kobieta/kadın/女/女性/여성/여자
don't know: no se./no lo se/no sabe/nao sei/nao sabe/je ne sais pas/ne sais pas/ne sait pas/nsp/weiss nicht/weiß nicht/weiss ich nicht/weiß ich nicht/ich weiß nicht/ich weiß es nicht/non so/weet niet/weet ik niet/tidak tahu/не знаю/nie wiem/bilmiyorum/nao sei informar/nao sei dizer/nao sei responder/nao saberia informar/不知道/不清楚/わからない/分からない/모름/잘 모름/모르겠다/잘 모르겠다/لا اعرف
no answer: no contesta/no responde/nao respondeu/sem resposta/sans reponse/pas de reponse/keine antwort/keine angabe/non risponde/geen antwoord
prefer not to say: prefiero no decirlo/prefiero no decir/prefiero no responder/prefiero no contestar/prefiro nao dizer/prefiro nao responder/prefiro nao informar/je prefere ne pas repondre/je ne souhaite pas repondre
not applicable: no aplica/no corresponde/nao se aplica/nao me aplico/non applicable/non concerne~/pas concerne~/ne s'applique pas/nicht anwendbar/niet van toepassing
no opinion: sin opinion/sem opiniao/sans opinion/sans avis/pas d'avis/ne se prononce pas/keine meinung/geen mening/fikrim yok
hard to say: затрудняюсь ответить/trudno powiedziec/schwer zu sagen/dificil dizer
not sure: no estoy segur~/nao tenho certeza/nicht sicher/不确定/不確定/说不清
cannot judge: kann ich nicht beurteilen/kann ich nicht einschatzen/nao sei opinar/nao sei avaliar
not heard of it: no lo conozco/no la conozco/no conozco/nao conheco/je ne connais pas/kenne ich nicht/non lo conosco/non conosco/ken ik niet
depends: depende/ca depend/cela depend/kommt darauf an/dipende
but: pero/mais je/porem/aber/но/tetapi/tapi/maar

agree: de acuerdo/concordo/d'accord/en accord/zu/zutreffend/zustimmung/einverstanden/d'accordo/eens/mee eens/setuju/zgadzam/katılıyorum/согласен/согласна/同意/赞同/贊同/赞成/支持/そう思う/当てはまる/あてはまる/그렇다/동의한다/동의함/موافق/أوافق/đong y
disagree: en desacuerdo/desacuerdo/discordo/en desaccord/lehne/in disaccordo/oneens/mee oneens/nie zgadzam/katılmıyorum/не согласен/не согласна/不同意/不赞同/不贊同/不赞成/反对/反對/そう思わない/当てはまらない/あてはまらない/그렇지 않다/아니다/동의하지 않는다/동의하지 않음/غير موافق/لا أوافق/khong đong y
: stimme/trifft/ich/estoy/estou/je suis/ist mir/sie
neither: ni/nem/weder/weder noch/ani
neutral: neutr~/netral/indiferente/indifferent~/teils/unentschieden/indecis~/neutraal/ragu-ragu/biasa saja/kararsızım/nie mam zdania/неитрально/неитральное/neutralnie/notr/neutrale/一般/中立/普通/既不同意也不反对/どちらともいえない/どちらとも言えない/どちらでもない/보통/보통이다/محايد/binh thuong/trung lap
same: igual/mesm~/mism~/pareil/identique/gleich/unverandert/uguale/так же/tak samo/aynı/sama saja
no change: keine veranderung/sin cambios

not at all: nada/para nada/en absoluto/de jeito nenhum/nem um pouco/pas du tout/uberhaupt nicht/gar nicht/ganz und gar nicht/per niente/per nulla/helemaal niet/sangat tidak/совсем не/совсем нет/вообще не/вовсе не/wcale/w ogole nie/hic/sama sekali tidak/tidak sama sekali/en lo absoluto/de forma alguma/de modo algum/完全不/非常不/很不/一点也不/一點也不/根本不
not very: no muy/no tan/nao muito/pas tres/pas vraiment/pas trop/nicht sehr/nicht so/nicht besonders/weniger/kurang/не очень/tidak terlalu/non molto/niet erg/niet zo/pek degil/不太/不怎么/不大/不是很/比较不/比較不
hardly: kaum/apenas/casi nada/quase nada
very little: muy poc~/muito pouc~/tres peu/sehr wenig
little: poc~/pouc~/peu/wenig/weinig/sedikit/мало/mało
a little: un poco/um pouco/un peu/ein wenig/ein bisschen/een beetje/ligeramente/levemente/legerement/немного/слегка/troche/biraz/leggermente
partly: parcialmente/en parte/kısmen/czesciowo/em parte/partiellement/en partie/teilweise/частично/отчасти/parzialmente/in parte/gedeeltelijk/sebagian
somewhat: algo/etwas/einigermaßen/agak/enigszins/有点/有點/有些/やや/少し/あまり/どちらかといえば/どちらかというと/약간/다소/별로/대체로
rather: plutot/eher/mas bien/piuttosto/raczej/скорее
fairly: assez/ziemlich/abbastanza/redelijk/cukup/razoavelmente/довольно/достаточно/dosc/dosyc/oldukca/razonablemente/suficientemente/比较/比較/较/較/基本/还算
moderately: moderadamente/medianamente/mas o menos/mais ou menos/moyennement/moderement/maßig/mittelmaßig/умеренно/umiarkowanie/moderatamente/orta derecede
mostly: uberwiegend/weitgehend/großtenteils/mayormente
quite: bastante
very: muy/muito/tres/sehr/molto/zeer/heel/sangat/fortemente/fortement/очень/bardzo/cok/很/非常/十分/强烈/強烈/特别/とても/非常に/매우/아주/بشدة/جدا
a lot: mucho/mucha/muchos/muchas/beaucoup/viel/veel/banyak/много/сильно/duzo/moltissimo
all: tutti/semua/все
extremely: extremadamente/extremamente/extremement/außerst/extrem/sumamente/muchisimo/muitissimo/enormement/краине/чрезвычаино/estremamente/uiterst/son derece/极其/極其
completely: totalmente/completamente/plenamente/tout a fait/totalement/completement/entierement/voll/voll und ganz/vollig/vollkommen/vollstandig/helemaal/volledig/zdecydowanie/całkowicie/kesinlikle/tamamen/полностью/совершенно/абсолютно/del tutto/assolutamente/sepenuhnya/absolutamente/完全/全く/まったく/전혀/hoan toan
probably: probablemente/provavelmente/probablement/wahrscheinlich/вероятно/probabilmente/waarschijnlijk/prawdopodobnie
definitely: definitivamente/certamente/com certeza/certainement/auf jeden fall
definitely not: auf keinen fall/zdecydowanie nie./точно нет/определенно нет
probably not: raczej nie./скорее нет
probably yes: raczej tak/скорее да
definitely yes: zdecydowanie tak/точно да/определенно да

never: nunca/jamas/jamais/nie/niemals/mai/nooit/tidak pernah/никогда/nigdy/hicbir zaman/asla/从不/從不/从来不/从未/从来没有/أبدا
almost: casi/quase/presque/quasi/bijna/hampir/почти/prawie/neredeyse
almost never: fast nie
almost always: fast immer
rarely: rara/raro/raramente/rara vez/raras veces/pocas veces/poucas vezes/rarement/selten/zelden/jarang/редко/rzadko/nadiren/esporadicamente/esporadic~/很少/极少/较少/نادرا
occasionally: ocasional/ocasionalmente/de vez en cuando/de vez em quando/occasionnellement/de temps en temps/gelegentlich/ab und zu/изредка/время от времени/od czasu do czasu/sporadycznie/ara sıra/af en toe/occasionalmente/sesekali/eventualmente/偶尔/偶爾/たまに/가끔
sometimes: a veces/algunas veces/as vezes/algumas vezes/parfois/quelquefois/manchmal/a volte/qualche volta/soms/kadang/kadang-kadang/иногда/czasami/czasem/bazen/有时/有時/有时候/時々/ときどき/أحيانا
often: frequente/frecuente/a menudo/frecuentemente/con frecuencia/muchas veces/frequentemente/com frequencia/muitas vezes/souvent/frequemment/oft/haufig/spesso/vaak/sering/часто/czesto/sık sık/sıklıkla/sık/seguido/经常/經常/常常/자주/غالبا
regularly: regularmente/regulierement/regelmaßig/регулярно/regularnie/regolarmente/regelmatig
usually: generalmente/normalmente/geralmente/la plupart du temps/meistens/meestal/обычно/zazwyczaj/zwykle/genellikle/di solito/biasanya/la mayoria de las veces/na maioria das vezes/habitualmente
always: siempre/sempre/toujours/immer/altijd/selalu/всегда/постоянно/zawsze/her zaman/总是/總是/いつも/항상/دائما
daily: diariamente/diario/a diario/todos los dias/todos os dias/tous les jours/quotidiennement/taglich/dagelijks/setiap hari/ежедневно/каждыи день/codziennie/her gun/ogni giorno/tutti i giorni/elke dag/quotidianamente/每天/毎日/매일
weekly: semanalmente/semanal/hebdomadaire/wochentlich/wekelijks/еженедельно/co tydzien/settimanalmente/每周/每週/毎週/매주
fortnightly: quincenal/quincenalmente/quinzenal/quinzenalmente
monthly: mensualmente/mensalmente/mensual/mensal/mensuellement/monatlich/maandelijks/ежемесячно/co miesiac/mensilmente/每月/毎月
yearly: anualmente/annuellement/jahrlich
less often: seltener/moins souvent/con menos frecuencia/реже/rzadziej

terrible: pesim~/pessim~/ужасно/horrivel
bad: mal/malo/mala/malos/malas/ruim/mau/mauvais~/schlecht~/deficiente/slecht/buruk/плохо/плохое/плохои/плохая/zle/zły/zła/złe/słabo/kotu/scarso/scarsa/cattiv~/insuficiente/insufficiente/insuffisant~/onvoldoende/mangelhaft/fraco/fraca/差/不好
fair: regular/razoavel/passable/befriedigend/удовлетворительно/discret~/matig
acceptable: aceptable/aceitavel/suficiente/sufficiente/voldoende
good: buen~/bien/bom/boa/bem/bon/bonne/gut~/buon~/goed/baik/хорошо/хорошее/хорошии/хорошая/dobrze/dobry/dobra/dobre/iyi/bons/boas/bagus/好/良好
great: otim~/ottim~
excellent: excelente/excellente/ausgezeichnet/hervorragend/eccellente/uitstekend/отлично/отличное/отличныи/mukemmel/doskonale
low: baj~/baix~/faible~/bas/basse/niedrig~/gering~/basso/bassa/laag/rendah/leve/низкии/низкая/низкое/низко/niski/niska/niskie/dusuk/低
medium: medio/media/moderad~/moyen/moyenne/modere~/mittel/mittler~/gemiddeld/sedang/среднии/средняя/среднее/средне/sredni/srednia/srednie/srednio/orta/mediano/mediana/中等
high: alto/alta/altos/altas/elevad~/eleve~/haut~/forte/fuerte/hoch/hoh~/stark~/groß~/grande/hoog/tinggi/высокии/высокая/высокое/высоко/wysoki/wysoka/wysokie/yuksek/高
beginner: principiante/iniciante/basico/basica/debutant~/anfanger
intermediate: intermedi~/intermediari~/intermediaire
advanced: avanzad~/avancad~/avance~/fortgeschritten~
intern: estagio/estagiari~/stagiaire
mid: pleno
expert: expert~/especialista
primary: ensino fundamental/primaria/primario/primaire/grundschule/licenza elementare
secondary: ensino medio/secundaria/secundario/bachillerato/secondaire/abitur
university: ensino superior/universitari~/licenciatura/graduacao/laurea
postgraduate: pos-graduacao/posgrado/postgrado
master: mestrado/maestria
doctorate: doutorado/doctorado/doctorat
better: mejor/melhor/mieux/meilleur~/besser/лучше/lepiej/meglio/migliore/beter
worse: peor/pior/pire/schlechter/хуже/gorzej/peggio/peggiore/slechter
easy: facil/facile/einfach/leicht/mudah/легко/łatwo/kolay/makkelijk/gemakkelijk
difficult: dificil/difficile/schwierig/schwer/sulit/сложно/трудно/zor/moeilijk
positive: positiv~/positif/положительно/положительное/pozytywnie/olumlu/positivamente/positief
negative: negativ~/negatif/отрицательно/отрицательное/негативно/negatywnie/olumsuz/negativamente/negatief
increase: aumento/aumentou/augmentation/zunahme/wachstum
decrease: disminuyo/diminuiu/diminution/abnahme/ruckgang
important: important~/wichtig/важно/важен/важна/wazne/wazny/wazna/onemli/penting/belangrijk
use: utilizo/nutze/benutze/использую/пользуюсь
heard: ouvi falar/oido hablar/escuchado/entendu parler/gehort/слышал/слышала
know: conozco/conheco/connais/kenne/conosco/знаю/znam
like: me gusta/gosto/mi piace/нравится/suka/lubie
dissatisfied: insatisfech~/insatisfeit~/insatisfait~/unzufrieden/insoddisfatt~/ontevreden/недоволен/недовольна/niezadowolony/niezadowolona/不满意/不滿意/不満/불만족/불만족한다
satisfied: satisfech~/satisfeit~/satisfait~/zufrieden/soddisfatt~/tevreden/puas/доволен/довольна/удовлетворен/удовлетворена/zadowolony/zadowolona/memnunum/满意/滿意/満足/만족/만족한다
unimportant: неважно/niewazne/onemsiz/irrelevante
essential: esencial/essencial/essentiel~/indispensable/imprescindible
too much: demasiado/zu viel
too little: zu wenig/trop peu

less than: menos de/menos que/menor de/menor a/menor que/abaixo de/moins de/moins d/weniger als/seltener als/unter/meno di/minder dan/kurang dari/меньше/менее/mniej niz/ponizej/inferior a
more than: mas de/mayor de/mayor a/mayor que/mais de/mais que/maior que/acima de/plus de/plus d/mehr als/uber/piu di/oltre/meer dan/lebih dari/больше/более/свыше/старше/wiecej niz/powyzej/ponad/superior a
up to: hasta/ate/jusqu'a/bis/bis zu/fino a/до
or more: o mas/y mas/en adelante/ou mais/ou plus/et plus/oder mehr/oder ofter/oder haufiger/und mehr/oder alter/und alter/и более/и больше/и старше/или более/i wiecej/lub wiecej/ve uzeri/o piu/of meer/atau lebih/以上/及以上/이상
or less: o menos/ou menos/ou moins/oder weniger/以下/及以下/未満/이하/미만
less: menos/moins
more: mas/mais/mehr
between: entre/zwischen/tra/tussen
from: de/von/от
one: un/una/uno/um/uma/une/ein/eine/einem/einer
two: dos/dois/duas/deux/zwei
three: trois/drei
several: varios/varias/algun~/algumas/plusieurs/quelques/mehrere/mehrmals/beberapa/несколько/kilka/pare/birkac/alcune/qualche/een paar/ein paar/poucas
once: einmal/один раз/sekali/eenmaal
twice: zweimal
times: vez/veces/vezes/fois/volte/keer/kali/раза/razy/kez
times a: mal pro/mal im/mal am/mal die/mal in der/раз в/раза в/razy w/razy na/keer per
once a: raz w/raz na
a: al/a la/ao/por/par/pro/im/in der
every: cada/todos los/todas las/todos os/todas as/tous les/toutes les/chaque/jede~/alle
minutes: minuto~/minuten/menit/минут/минуты/dakika/minuti
hours: hora~/heure~/stunde/stunden/uur/jam/час/часа/часов/godzin~/godziny/saat
day: dia/dias/jour~/tag/tage/tagen/giorn~/hari/день/дня/днеи/dzien/dni/gun/dagen
week: semana~/semaine~/woche/wochen/settiman~/minggu/неделю/недели/недель/tygodniu/tydzien/hafta/weken
month: mes/meses/mois/monat~/mese/mesi/bulan/месяц/месяца/месяцев/miesiacu/miesiac/miesiecy/maand/maanden
semester: semestre~
year: ano~/ans/annee~/jahr~/anni/anno/jaar/tahun/год/года/лет/rok/roku/lata/yıl
a year: par an
a day: am tag/dziennie/sehari
a month: sebulan
a week: seminggu
one year: un an/1 an
thousand: mil/mille/ribu/тыс/тысяч
million: millon~/milhao/milhoes/mio/juta

how much: que tan/cuanto~/cuanta~/quanto~/quanta~/quao/combien/wie viel~/wie sehr/wie stark/seberapa/насколько/сколько/ne kadar/berapa/hoeveel
how often: con que frecuencia/com que frequencia/a quelle frequence/wie oft/wie haufig/как часто/jak czesto/ne sıklıkla/hoe vaak/quanto spesso/con quale frequenza
what extent: que medida/quelle mesure/quel point/inwieweit/welchem maß~/какои степени/jakim stopniu/che misura/hoeverre
rate: califica/califique/evalua/evalue/avalia/avalie/evaluez/bewerten/beurteilen/оцените/ocen/oceniasz/valuta
scale: escala/echelle/skala
level of: nivel de/grado de/grau de/niveau de/degre de
which: cual~/qual/quais/quel/quels/quelle~/welch~/какои/какая/какие/jaki/jaka/jakie/hangi/welke
why: por que/pourquoi/warum/perche/waarom/mengapa/почему/dlaczego/neden
where: donde/onde/wo
all that apply: todas las que/todas as que/plusieurs reponses/mehrfachnennung~/mehrfachauswahl
your: tu/su/sua/seu/votre/ihr/ihre/ваш/ваша/ваше/twoj/twoja/uw
is: es/est/ist
how old: wie alt sind sie/wie alt bist du/quel age avez-vous/quel age as-tu/cuantos anos tienes
last page: letzte seite/derniere page/ultima pagina
age: edad/idade/alter/rango de edad/faixa etaria/tranche d'age/usia/umur/возраст/wiek/yas/yasınız/leeftijd/年龄/年齡/年齢/연령/나이
gender: genero/sexo/sexe/geschlecht/jenis kelamin/пол/płec/cinsiyet/cinsiyetiniz/geslacht/sesso/genere/性别/性別/성별
education: escolaridad~/nivel educativo/nivel de estudios/niveau d'etudes/bildungsabschluss/образование/wykształcenie/egitim durumu/pendidikan terakhir/opleidingsniveau/titolo di studio
`

// endings follow a spelling that ends in "~".
const endings = "/o/a/os/as/e/es/en/er/em/s"
