package draft

// glossary gives the English of words.go for the words of answers in other languages, so that one grammar of scales serves
// them all. It is model-labelled. The spellings are folded and without accents, and a "~" stands for any of the endings. One
// that ends in "." must end its phrase. An entry with no English is a word that only stands in the way.
const glossary = inLatinScript + inOtherScripts

// endings follow a spelling that ends in "~".
const endings = "/o/a/os/as/e/es/en/er/em/s"

// No spelling may be a common English word, since all text passes through the glossary.
//
//nolint:misspell // these words are not English
const inLatinScript = `
yes: si/sim/oui/ja/ya/iya/tak/evet/kylla/igen
no: nao/non/nein/nee/kein~/ningun~/nenhum/nenhuma/aucun~/nessun~/geen/sin/sem/sans/ohne/hayır/nei/nej/brak/yok
yes, but: ja, men
no, but: nei, men/nej, men
not: pas/nicht/niet/tidak/belum/nije/degil/niezbyt/khong/ikke/inte/nu sunt
maybe: tal vez/talvez/quizas/quiza/peut-etre/peut etre/vielleicht/forse/misschien/mungkin/moze/byc moze/belki
other: otr~/outr~/autre~/sonstig~/andere/anderes/altro/anders/lainnya/inne/inny/inna/diger/khac/annet/annat/andet/jine/egyeb/altele/altul/lain-lain
comment: comentario~/commentaire~/kommentar~
selected: ausgewahlt/gewahlt/seleccionado/selecionado/selectionne/genannt/quoted
male: masculin~/hombre/homem/homme/mannlich/maschio/laki-laki/mezczyzna/erkek/muz/ferfi/pria/uomo
female: feminin~/femenin~/mujer/mulher/femme/weiblich/femmina/perempuan/kobieta/kadın/kvinne/kvinna/kvinde/nainen/zena/wanita/vrouw
don't know: no se./no lo se/no sabe/nao sei/nao sabe/je ne sais pas/ne sais pas/ne sait pas/nsp/weiss nicht/weiß nicht/weiss ich nicht/weiß ich nicht/ich weiß nicht/ich weiß es nicht/non so/weet niet/weet ik niet/tidak tahu/nie wiem/bilmiyorum/nao sei informar/nao sei dizer/nao sei responder/nao saberia informar/vet ikke/vet inte/vet ej/ved ikke/en tieda/nevim/neviem/nem tudom/nu stiu/ne znam/khong biet/weiß nicht genau/n.s/no lo conoce
no idea: no tengo idea/keine ahnung/nao faco ideia/aucune idee/geen idee
no answer: no contesta/no responde/nao respondeu/sem resposta/sans reponse/pas de reponse/keine antwort/keine angabe/non risponde/geen antwoord/n.c/tidak menjawab/recusa
prefer not to say: prefiero no decirlo/prefiero no decir/prefiero no responder/prefiero no contestar/prefiro nao dizer/prefiro nao responder/prefiro nao informar/je prefere ne pas repondre/je ne souhaite pas repondre/wole nie podawac/belirtmek istemiyorum/preferisco non rispondere/zeg ik liever niet/mochte ich nicht angeben/mochte ich nicht sagen/prefiero no indicarlo
not applicable: no aplica/no corresponde/nao se aplica/nao me aplico/non applicable/non concerne~/pas concerne~/ne s'applique pas/nicht anwendbar/niet van toepassing/nie dotyczy/non applicabile/ikke relevant/ikke aktuelt/tidak berlaku/sans objet
no opinion: sin opinion/sem opiniao/sans opinion/sans avis/pas d'avis/ne se prononce pas/keine meinung/geen mening/fikrim yok
hard to say: trudno powiedziec/schwer zu sagen/dificil dizer/en osaa sanoa/kann ich nicht sagen
not sure: no estoy segur~/nao tenho certeza/nicht sicher/usikker/osaker/tidak yakin/nie jestem pewien/emin degilim/pas sur~/non sono sicur~/niet zeker
unsure: unsicher
sure: sicher
cannot judge: kann ich nicht beurteilen/kann ich nicht einschatzen/nao sei opinar/nao sei avaliar
not heard of it: no lo conozco/no la conozco/no conozco/nao conheco/je ne connais pas/kenne ich nicht/non lo conosco/non conosco/ken ik niet
depends: depende/ca depend/cela depend/kommt darauf an/dipende
but: pero/mais je/porem/aber/tetapi/tapi/maar/ale/ama/ancak

agree: de acuerdo/concordo/d'accord/en accord/zu/zutreffend/zustimmung/einverstanden/d'accordo/eens/mee eens/setuju/zgadzam/katılıyorum/đong y/enig/instammer/haller med/samaa mielta/souhlasim/suhlasim/egyetertek/egyet ertek/de acord/acord/slazem/se slazem/sumasang-ayon/bersetuju/sesuai/akkoord/acuerdo
disagree: en desacuerdo/desacuerdo/discordo/en desaccord/lehne/in disaccordo/oneens/mee oneens/nie zgadzam/katılmıyorum/khong đong y/uenig/haller inte med/instammer inte/eri mielta/nesouhlasim/nesuhlasim/nem ertek egyet/dezacord/ne slazem/se ne slazem/hindi sumasang-ayon/disaccordo/desaccord/ablehnung
completely disagree: hic katılmıyorum
: stimme/trifft/ich/estoy/estou/je suis/ist mir/sie
neither: ni/nem/weder/weder noch/ani/verken/hverken/varken
neutral: neutr~/netral/indiferente/indifferent~/teils/unentschieden/indecis~/neutraal/ragu-ragu/biasa saja/kararsızım/nie mam zdania/neutralnie/notr/neutrale/binh thuong/trung lap/nøytral/neutraali/semleges/neutralni/teils-teils/teils teils/mitige~/ni uno ni otro/tanto faz/ragu/biasa/obojetnie
same: igual/mesm~/mism~/pareil/identique/gleich/unverandert/uguale/tak samo/aynı/sama saja/se mantuvo igual/se mantuvieron igual/sigue igual/permaneceu igual/manteve-se/gleich geblieben/uendret/oforandrad/bez zmian/tetap/nicht verandert/nao mudou/mantiveram-se/gleich bleiben/genauso/maintenu~/gelijk gebleven/nie zmieniła sie/nie zmieniło sie/tidak ada perubahan/pareille/a peu pres pareille
no difference: brak roznicy/kein unterschied/sin diferencia/sem diferenca/aucune difference
no change: keine veranderung/sin cambios/no afecta/nao afeta

not at all: nada/para nada/en absoluto/de jeito nenhum/nem um pouco/pas du tout/uberhaupt nicht/gar nicht/ganz und gar nicht/per niente/per nulla/helemaal niet/sangat tidak/wcale/w ogole nie/hic/sama sekali tidak/tidak sama sekali/en lo absoluto/de forma alguma/de modo algum/slet ikke/slett ikke/inte alls/ikke i det hele tatt/ei lainkaan/ei ollenkaan/vubec ne/vubec/egyaltalan nem/deloc/uopce ne/in keiner weise/aucunement/nullement/affatto/en ninguna medida/gar keine/uberhaupt keine/helemaal geen
not very: no muy/no tan/nao muito/pas tres/pas vraiment/pas trop/nicht sehr/nicht so/nicht besonders/weniger/kurang/tidak terlalu/non molto/niet erg/niet zo/pek degil/ikke særlig/ikke sa/inte sarskilt/inte sa/neprilis/tidak begitu
hardly: kaum/apenas/casi nada/quase nada/a peine
very little: muy poc~/muito pouc~/tres peu/sehr wenig
little: poc~/pouc~/peu/wenig/weinig/sedikit/mało/lidt/vahan/kevesse/en poca medida/w małym stopniu
a little: un poco/um pouco/un peu/ein wenig/ein bisschen/een beetje/ligeramente/levemente/legerement/troche/biraz/leggermente/litt/hieman/trochu/kicsit/un po'/un po/un tanto/lievemente/ligeiramente/nieco
partly: parcialmente/en parte/kısmen/czesciowo/em parte/partiellement/en partie/teilweise/parzialmente/in parte/gedeeltelijk/sebagian/delvis/delvist/osittain/castecne/reszben/djelomicno/parcial/partiel~/de manera parcial/de forma parcial/bedingt
somewhat: algo/etwas/einigermaßen/agak/enigszins/noe/nagot/noget/jokseenkin/un poco de/w pewnym stopniu/en cierta medida/de certa forma/in gewissem maße
rather: plutot/eher/mas bien/piuttosto/raczej/spise/spis/skor/inkabb/mai degraba
fairly: assez/ziemlich/abbastanza/redelijk/cukup/razoavelmente/dosc/dosyc/oldukca/razonablemente/suficientemente/ganske/ganska/temmelig/melko/docela/pomerne/destul de/lumayan/ganz/tamelijk/relativamente/relativement
moderately: moderadamente/medianamente/mas o menos/mais ou menos/moyennement/moderement/maßig/mittelmaßig/umiarkowanie/moderatamente/orta derecede/moderat/mattligt/kohtalaisen/kozepesen/w umiarkowanym stopniu/orta duzeyde
mostly: uberwiegend/weitgehend/großtenteils/mayormente/grotendeels/em grande parte/en gran parte/en grande partie/głownie/cogunlukla
quite: bastante
very: muy/muito/tres/sehr/molto/zeer/heel/sangat/fortemente/fortement/bardzo/cok/svært/veldig/meget/mycket/valdigt/erittain/hyvin/velmi/nagyon/foarte/vrlo/veoma/lubos na/sterk/fuertemente/firmemente/nettement/wysoce/jauh
a lot: mucho/mucha/muchos/muchas/beaucoup/viel/veel/banyak/duzo/mye/paljon/hodne/significativamente/significativement/considerablemente/consideravelmente/deutlich/erheblich/znacznie/en gran medida/w duzym stopniu
blank: vazio/vacio/leer./vide.
all: tutti/semua
extremely: extremadamente/extremamente/extremement/außerst/extrem/sumamente/muchisimo/moltissimo/muitissimo/enormement/estremamente/uiterst/son derece/aarimmaisen/extrem de/niezwykle/ontzettend/w bardzo duzym stopniu
completely: totalmente/completamente/plenamente/tout a fait/totalement/completement/entierement/voll/voll und ganz/vollig/vollkommen/vollstandig/helemaal/volledig/zdecydowanie/całkowicie/kesinlikle/tamamen/del tutto/assolutamente/sepenuhnya/absolutamente/hoan toan/helt/fullstendig/fullstandigt/taysin/zcela/naprosto/rozhodne/uplne/teljesen/teljes mertekben/complet/in totalitate/u potpunosti/potpuno/absolut/absolument/absoluut/całkiem/pienamente/decisamente/parfaitement/por completo
probably: probablemente/provavelmente/probablement/wahrscheinlich/probabilmente/waarschijnlijk/prawdopodobnie/sannsynligvis/troligen/sandsynligvis/pravdepodobne/muhtemelen/kemungkinan
definitely: definitivamente/certamente/com certeza/certainement/auf jeden fall/definitivt/urcite/sicuramente/zeker/pasti/ganz sicher
definitely not: auf keinen fall/zdecydowanie nie./urcite ne/rozhodne ne/kesinlikle hayır/keinesfalls/certamente nao/sicher nicht/decisamente no
probably not: eher nicht./eher nein/raczej nie./spise ne
probably yes: eher ja/raczej tak/spise ano
definitely yes: zdecydowanie tak/urcite ano/rozhodne ano

never: nunca/jamas/jamais/nie/niemals/mai/nooit/tidak pernah/nigdy/hicbir zaman/asla/aldri/aldrig/ei koskaan/en koskaan/nikdy/soha/niciodata/nikad/nikada/khong bao gio/chua bao gio/hindi kailanman/belum pernah
almost: casi/quase/presque/quasi/bijna/hampir/prawie/neredeyse
almost never: fast nie/nesten aldri/nastan aldrig/næsten aldrig/exceptionnellement
almost always: fast immer
rarely: rara/raro/raramente/rara vez/raras veces/pocas veces/poucas vezes/rarement/selten/zelden/jarang/rzadko/nadiren/esporadicamente/esporadic~/sjelden/sallan/sjældent/harvoin/zridka/malokdy/ritkan/rareori/rijetko/retko/hiem khi/bihira/di rado
occasionally: ocasional/ocasionalmente/de vez en cuando/de vez em quando/occasionnellement/de temps en temps/gelegentlich/ab und zu/od czasu do czasu/sporadycznie/ara sıra/af en toe/occasionalmente/sesekali/eventualmente/av og til/af og til/na og da/da och da/obcas/prilezitostne/ocazional/povremeno/thinh thoang/de forma ocasional/okazjonalnie/arada sırada/nu en dan/hin und wieder/saltuariamente
sometimes: a veces/algunas veces/as vezes/algumas vezes/parfois/quelquefois/manchmal/a volte/qualche volta/soms/kadang/kadang-kadang/czasami/czasem/bazen/noen ganger/iblant/ibland/nogle gange/joskus/nekdy/niekedy/neha/uneori/ponekad/đoi khi/minsan/terkadang/talvolta/por vezes/en ocasiones
often: frequente/frecuente/a menudo/frecuentemente/con frecuencia/muchas veces/frequentemente/com frequencia/muitas vezes/souvent/frequemment/oft/haufig/spesso/vaak/sering/czesto/sık sık/sıklıkla/sık/seguido/ofte/ofta/usein/casto/gyakran/deseori/adesea/cesto/thuong xuyen/madalas/kerap
regularly: regularmente/regulierement/regelmaßig/regularnie/regolarmente/regelmatig
usually: generalmente/normalmente/geralmente/la plupart du temps/meistens/meestal/zazwyczaj/zwykle/genellikle/di solito/biasanya/la mayoria de las veces/na maioria das vezes/habitualmente/vanligvis/vanligtvis/som regel/yleensa/obvykle/altalaban/de obicei/solitamente/en general/gewoonlijk
always: siempre/sempre/toujours/immer/altijd/selalu/zawsze/her zaman/alltid/altid/aina/vzdy/mindig/intotdeauna/mereu/uvijek/uvek/luon luon/palagi/daima/todo el tiempo/o tempo todo/tout le temps/die ganze zeit/en permanence/voortdurend/systematiquement/todo o tempo
daily: diariamente/diario/a diario/todos los dias/todos os dias/tous les jours/quotidiennement/taglich/dagelijks/setiap hari/codziennie/her gun/ogni giorno/tutti i giorni/elke dag/quotidianamente/daglig/dagligen/hver dag/varje dag/paivittain/denne/naponta/zilnic/svakodnevno/hang ngay/jeden tag/tiap hari/cada dia
weekly: semanalmente/semanal/hebdomadaire/wochentlich/wekelijks/co tydzien/settimanalmente/ukentlig/ugentligt/varje vecka/viikoittain/tydne/hetente/saptamanal/hang tuan/mingguan/haftalık
fortnightly: quincenal/quincenalmente/quinzenal/quinzenalmente
monthly: mensualmente/mensalmente/mensual/mensal/mensuellement/monatlich/maandelijks/co miesiac/mensilmente/manedlig/manedligt/varje manad/kuukausittain/mesicne/havonta/hang thang/bulanan/aylık
yearly: anualmente/annuellement/jahrlich
less often: seltener/moins souvent/con menos frecuencia/rzadziej

terrible: pesim~/pessim~/horrivel/execrable/furchtbar/ungenugend/berbat
bad: mal/malo/mala/malos/malas/ruim/mau/mauvais~/schlecht~/deficiente/slecht/buruk/zle/zły/zła/złe/słabo/kotu/scarso/scarsa/cattiv~/insuficiente/insufficiente/insuffisant~/onvoldoende/mangelhaft/fraco/fraca/darlig/darligt/dalig/daligt/huono/spatne/spatny/rossz/pobre/mediocre/jelek/słaby/słaba
satisfactory: befriedigend/satisfactorio/satisfatorio/satisfaisant
fair: regular/razoavel/passable/matig/middelmatig/middels/sofrivel/tam đuoc
acceptable: aceptable/aceitavel/suficiente/sufficiente/voldoende/ausreichend/akzeptabel/acceptabel/accettabile/adecuad~/adequad~/angemessen
above average: discreto/discreta
good: buen~/bien/bom/boa/bem/bon/bonne/gut~/buon~/goed/baik/dobrze/dobry/dobra/dobre/iyi/bons/boas/bagus/godt/bra/hyva/buna/bene
great: otim~/ottim~
excellent: excelente/excellente/ausgezeichnet/hervorragend/eccellente/uitstekend/mukemmel/doskonale/utmerket/utmarkt/erinomainen/vyborne/vyborny/kivalo/excelent/xuat sac/bestens/exzellent/sobresaliente
low: baj~/baix~/faible~/bas/basse/niedrig~/gering~/basso/bassa/laag/rendah/leve/niski/niska/niskie/dusuk/lavt/matala/nizka/alacsony/scazut/thap/mały/mała/pequen~/kecil/kleine/kleiner
medium: medio/media/moderad~/moyen/moyenne/modere~/mittel/mittler~/gemiddeld/sedang/sredni/srednia/srednie/srednio/orta/mediano/mediana/trung binh/stredni/kozepes/mediu/medel/mellem/umiarkowany/durchschnittlich~/promedio/menengah
high: alto/alta/altos/altas/elevad~/eleve~/haut~/forte/fuerte/hoch/hoh~/stark~/groß~/grande/hoog/tinggi/wysoki/wysoka/wysokie/yuksek/høy/høyt/høj/korkea/vysoka/ridicat/duzy/duza/besar
severe: severo/severa/berat
beginner: principiante/iniciante/basico/basica/debutant~/anfanger/inicial/nybegynner/podstawowy/poczatkujacy/pemula/baslangıc/grundkenntnisse/basique
intermediate: intermedi~/intermediari~/intermediaire/sredniozaawansowany
advanced: avanzad~/avancad~/avance~/fortgeschritten~/zaawansowany/mahir/ileri/avanzat~/gevorderd
no experience: sin experiencia/sem experiencia/aucune experience/keine erfahrung
illiterate: analfabet~
lower class: clase baja/la clase baja/classe baixa/unterschicht
working class: clase obrera/la clase obrera/clase trabajadora/classe ouvriere/arbeiterschicht
lower middle class: clase media baja/la clase media baja/classe media baixa/untere mittelschicht
middle class: clase media/la clase media/classe media/classe moyenne/mittelschicht
upper middle class: clase media alta/la clase media alta/classe media alta/obere mittelschicht
upper class: clase alta/la clase alta/classe alta/oberschicht
none: kein abschluss/nessun titolo/sin estudios/sans diplome/neant/nessuno/nulo/nula/nulla/nul/nulle/absente/ninguna vez/nenhuma vez/zu keinem zeitpunkt
intern: estagio/estagiari~/stagiaire
mid: pleno
expert: expert~/especialista/expertenwissen
primary: ensino fundamental/primaria/primario/primaire/grundschule/licenza elementare/podstawowe/ilkokul/sekolah dasar/scuola elementare/hauptschulabschluss/hauptschule/basisschool/grunnskole/tieu hoc
middle school: ortaokul/smp/licenza media/scuola media/realschulabschluss/realschule/mittlere reife/brevet/gimnazjalne/thcs
secondary: ensino medio/secundaria/secundario/bachillerato/secondaire/abitur/lise/sma/smk/diploma superiore/diploma di maturita/baccalaureat/preparatoria/thpt/videregaende/hochschulreife/fachhochschulreife
vocational: zawodowe/on lisans/onlisans/ensino tecnico/berufsausbildung/formacion profesional
university: ensino superior/universitari~/licenciatura/graduacao/laurea/wyzsze/licencjat/lisans/sarjana/đai hoc/hochschulabschluss/pregrado
postgraduate: pos-graduacao/posgrado/postgrado/sau đai hoc/pascasarjana/podyplomowe
master: mestrado/maestria/magister/yuksek lisans/laurea magistrale
doctorate: doutorado/doctorado/doctorat/doktora/doktorat/dottorato
incomplete: niepełne/incompleto/incompleta/incomplet
better: mejor/melhor/mieux/meilleur~/besser/lepiej/meglio/migliore/beter/bedre/battre/parempi/lepsi/daha iyi/lebih baik/lepszy
worse: peor/pior/pire/schlechter/gorzej/peggio/peggiore/slechter/verre/samre/værre/darligere/horsi/daha kotu/lebih buruk/gorszy/moins bon/moins bonne
improved: mejora/melhora/mejoro/mejorado/melhorou/ameliore~/verbessert/migliorat~/membaik/vooruitgegaan/poprawiła/poprawiło
worsened: empeora/piora/empeoro/empeorado/piorou/degrade~/deteriore~/verschlechtert/peggiorat~/memburuk/achteruitgegaan/pogorszyła/pogorszyło
easy: facil/facile/einfach/leicht/mudah/łatwo/kolay/makkelijk/gemakkelijk/enkelt/lett/helppo/snadne/usor/łatwe/sencill~
difficult: dificil/difficile/schwierig/schwer/sulit/zor/moeilijk/vanskelig/svart/vaikea/obtizne/trudne/trudno/complicad~/complique~
positive: positiv~/positif/pozytywnie/olumlu/positivamente/positief/tich cuc/pozytywny/pozytywne/positivt
negative: negativ~/negatif/negatywnie/olumsuz/negativamente/negatief/tieu cuc/negatywny/negatywne/negativt
increase: aumento/aumentou/augmentation/zunahme/wachstum/aumentaron/aumentado/aumentaram/augmente/gestiegen/zugenommen/aumentat~/toegenomen/wzrosło/arttı/meningkat/steigen/aumentar
decrease: disminuyo/diminuiu/diminution/abnahme/ruckgang/disminuyeron/disminuido/diminuiram/diminuido/diminue/gesunken/abgenommen/diminuit~/afgenomen/spadło/azaldı/menurun/sinken/disminuir/diminuir
important: important~/wichtig/wazne/wazny/wazna/onemli/penting/belangrijk/viktig/viktigt/vigtig/vigtigt/tarkea/dulezite/fontos/quan trong/istotne/entscheidend
use: utilizo/nutze/benutze
heard: ouvi falar/oido hablar/escuchado/entendu parler/gehort
know: conozco/conheco/connais/kenne/conosco/znam/tahu/mengetahui/biliyorum
like: me gusta/gosto/mi piace/suka/lubie/j'aime/gefallt mir/gostei
dissatisfied: insatisfech~/insatisfeit~/insatisfait~/unzufrieden/insoddisfatt~/ontevreden/niezadowolony/niezadowolona/misfornøyd/missnojd/utilfreds/tyytymaton/nespokojen/nespokojeny/elegedetlen/nemultumit/khong hai long/memnun degilim
satisfied: satisfech~/satisfeit~/satisfait~/zufrieden/soddisfatt~/tevreden/puas/zadowolony/zadowolona/memnunum/fornøyd/nojd/tilfreds/tyytyvainen/spokojen/spokojeny/elegedett/multumit/hai long/memnun
unimportant: niewazne/onemsiz/irrelevante/unwichtig/onbelangrijk/uviktig/oviktigt/nieistotne/niewazna/niewazny
relevant: relevante/pertinent~/rilevante
useful: util/utiles/uteis/utile~/nutzlich/hilfreich/nuttig/przydatne/bermanfaat/berguna/faydalı
useless: inutil/inutile~/nutzlos
likely: probable/provavel/probabile/prawdopodobne
unlikely: improbable/improvavel/unwahrscheinlich/improbabile/onwaarschijnlijk/nieprawdopodobne
willing: dispuest~/dispost~/bereit/bersedia
essential: esencial/essencial/essentiel~/indispensable/imprescindible
too much: demasiado/zu viel
too little: zu wenig/trop peu
do not remember: no recuerda/no recuerdo/nao lembro/nao me lembro/nao lembra
not use: no utilizo/no lo uso/no lo utilizo/nao utilizo/nao uso/nutze ich nicht/je n'utilise pas
most of the time: la mayor parte del tiempo/a maior parte do tempo/na maior parte do tempo/a maioria das vezes/die meiste zeit
a good bit of the time: uma boa parte do tempo/boa parte do tempo/buena parte del tiempo/con cierta frecuencia
some of the time: alguma parte do tempo/parte del tiempo
a little of the time: uma pequena parte do tempo
more than half the time: mas de la mitad del tiempo/etwas mehr als die halfte der zeit
less than half the time: menos de la mitad del tiempo/etwas weniger als die halfte der zeit
biannually: semestralmente/halbjahrlich
a few times a: pocas veces al/pocas veces a la/poucas vezes por/poucas vezes ao
three times: dreimal
more often: haufiger/ofter/plus souvent
true: verdader~/verdadeir~/cierto./cierta./vrai~/wahr/vero
false: falso/falsa/faux/fausse/falsch
difficulty: dificultad~/dificuldade~/difficulte~/schwierigkeiten/moeite
importance: importancia/bedeutung
trust: confianza/confianca/confiance/vertrauen/vertrouwen/percaya
knowledge: conocimiento~/conhecimento~/connaissance~/kenntnisse
worry: sorgen
dislike: desgostei
comfortable: a l'aise/comod~/confortavel
uncomfortable: mal a l'aise/incomod~/desconfortavel
not needed: desnecessario/innecesario/unnotig
met: erfullt
exceeded: ubertroffen
extreme: extrema

less than: menos de/menos que/menor de/menor a/menor que/abaixo de/moins de/moins d/weniger als/seltener als/unter/meno di/minder dan/kurang dari/mniej niz/ponizej/inferior a/es inferior a/mindre enn/mindre an/mindre end/mene nez/kevesebb mint/mai putin de/di bawah/dibawah/por debajo de/inferiore a/onder de
more than: mas de/mayor de/mayor a/mayor que/mais de/mais que/maior que/acima de/plus de/plus d/mehr als/uber/piu di/oltre/meer dan/lebih dari/wiecej niz/powyzej/ponad/superior a/es superior a/supera/mer enn/mer an/mere end/yli/vice nez/tobb mint/mai mult de/peste/di atas/diatas/por encima de/superiore a/boven de/haufiger als/ofter als
up to: hasta/ate/jusqu'a/bis/bis zu/fino a
or more: o mas/y mas/en adelante/ou mais/ou plus/et plus/oder mehr/oder ofter/oder haufiger/und mehr/oder alter/und alter/i wiecej/lub wiecej/ve uzeri/o piu/of meer/atau lebih/eller mer/eller mere/eller flere/eller fler/a vice/ke atas/keatas/tro len/e oltre
or less: o menos/ou menos/ou moins/oder weniger/ke bawah/ve altı
less: menos/moins/mindre/meno/minder/mniej/daha az
more: mas/mais/mehr/piu/meer/wiecej/lebih/daha fazla
ago: atras/temu/yang lalu
between: entre/zwischen/tra/tussen
from: de/von
one: un/una/uno/um/uma/une/ein/eine/einem/einer
two: dos/dois/duas/deux/zwei/twee/dua/dwa/iki
three: trois/drei/drie/tiga/trzy
four: cuatro/quatro/quatre/vier/quattro/empat/cztery
five: cinco/cinq/funf/cinque/vijf
first: primeir~/primo/eerste/pierwszy/pertama
second: deuxieme/secondo/zweit~/tweede/drugi/kedua
third: tercer~/troisieme/terzo/dritt~/derde/trzeci/ketiga
fourth: quarto/quatrieme/viert~/vierde/czwarty/keempat
fifth: cinquieme/funft~/piaty
several: varios/varias/algun~/algumas/plusieurs/quelques/mehrere/mehrmals/beberapa/kilka/pare/birkac/alcune/qualche/een paar/ein paar/poucas/flere/flera/kilku/unas pocas/unos pocos/paar
once: einmal/sekali/eenmaal/bir kez/en gang/una volta
twice: zweimal
times: vez/veces/vezes/fois/volte/keer/kali/razy/kez/ganger/gange/kertaa/krat
times a: mal pro/mal im/mal am/mal die/mal in der/razy w/razy na/keer per
once a: raz w/raz na
a: al/a la/ao/por/par/pro/im/in der
every: cada/todos los/todas las/todos os/todas as/tous les/toutes les/chaque/jede~/alle
minutes: minuto~/minuten/menit/dakika/minuti/minutter/minuter/minut/phut
hours: hora~/heure~/stunde/stunden/uur/jam/godzin~/godziny/saat/timmar
day: dia/dias/jour~/tag/tage/tagen/giorn~/hari/dzien/dni/gun/dagen/dag/dager/dagar/dage/ngay
week: semana~/semaine~/woche/wochen/settiman~/minggu/tygodniu/tydzien/hafta/weken/uke/uken/uker/vecka/veckan/ugen/tygodnie/tygodni
month: mes/meses/mois/monat~/mese/mesi/bulan/miesiacu/miesiac/miesiecy/maand/maanden/maned/maneden/maneder/manad/manaden
semester: semestre~
year: ano~/ans/annee~/jahr~/anni/anno/jaar/tahun/rok/roku/lata/yıl/aret
a year: par an
a day: am tag/dziennie/sehari
a month: sebulan
a week: seminggu
one year: un an/1 an
thousand: mil/mille/ribu
million: millon~/milhao/milhoes/mio/juta

how much: que tan/cuanto~/cuanta~/quanto~/quanta~/quao/combien/wie viel~/wie sehr/wie stark/seberapa/ne kadar/berapa/hoeveel/hvor mye/hur mycket/in welcher hohe
how often: con que frecuencia/com que frequencia/a quelle frequence/wie oft/wie haufig/jak czesto/ne sıklıkla/hoe vaak/quanto spesso/con quale frequenza/hvor ofte/hur ofta/jak casto/que tan seguido/que tan frecuente/ne sıklıkta
what extent: que medida/quelle mesure/quel point/inwieweit/welchem maß~/jakim stopniu/che misura/hoeverre/hvilken grad/vilken utstrackning/inwiefern/que grado/que grau/sejauh mana/ne olcude
rate: califica/califique/evalua/evalue/avalia/avalie/evaluez/bewerten/beurteilen/ocen/oceniasz/valuta
scale: escala/echelle/skala
level of: nivel de/grado de/grau de/niveau de/degre de
which: cual~/qual/quais/quel/quels/quelle~/welch~/jaki/jaka/jakie/hangi/welke/hvilken/hvilke/vilken/vilka/apa saja/quale/quali
why: por que/pourquoi/warum/perche/waarom/mengapa/dlaczego/neden
where: donde/onde/wo
all that apply: todas las que/todas as que/plusieurs reponses/mehrfachnennung~/mehrfachauswahl/kilka odpowiedzi/lebih dari satu/mas de una/mais de uma/piu risposte/meerdere antwoorden/birden fazla/mehrere antworten/plusieurs choix
your: tu/su/sua/seu/votre/ihr/ihre/twoj/twoja/uw
is: es/est/ist
how old: wie alt sind sie/wie alt bist du/quel age avez-vous/quel age as-tu/cuantos anos tienes
last page: letzte seite/derniere page/ultima pagina
age: edad/idade/alter/rango de edad/faixa etaria/tranche d'age/usia/umur/wiek/yas/yasınız/leeftijd/vek/tuoi/đo tuoi/eta
gender: genero/sexo/sexe/geschlecht/jenis kelamin/płec/cinsiyet/cinsiyetiniz/geslacht/sesso/genere/kjønn/køn/sukupuoli/pohlavi/gioi tinh
education: escolaridad~/nivel educativo/nivel de estudios/niveau d'etudes/bildungsabschluss/wykształcenie/egitim durumu/pendidikan terakhir/opleidingsniveau/titolo di studio/utdanning/utbildning/scolarite/grau de instrucao/schulabschluss
`
