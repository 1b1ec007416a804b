package draft

// glossary gives the English of words.go for the words of answers in Spanish, Portuguese, French, German, Italian,
// Dutch and Indonesian, and those of agreement in Polish, Turkish and Russian, so that one grammar of scales serves them all. The spellings are folded and without accents,
// and a "~" stands for any of the endings. One that ends in "." must end its phrase.
// An entry with no English is a word that only stands in the way.
//
//nolint:misspell // these words are not English
const glossary = `
yes: si/sim/oui/ja/ya/iya/tak/evet/да
no: nao/non/nein/nee/kein~/ningun~/nenhum/nenhuma/aucun~/nessun~/geen/sin/sem/sans/ohne/hayır/нет
not: pas/nicht/niet/tidak/belum
maybe: tal vez/talvez/quizas/quiza/peut-etre/peut etre/vielleicht/forse/misschien/mungkin
other: otr~/outr~/autre~/sonstig~/andere/anderes/altro/anders/lainnya
comment: comentario~/commentaire~/kommentar~
selected: ausgewahlt/gewahlt/seleccionado/selecionado/selectionne/genannt/quoted
male: masculin~/hombre/homem/homme/mannlich/maschio/laki-laki
female: feminin~/femenin~/mujer/mulher/femme/weiblich/femmina/perempuan
don't know: no se./no lo se/no sabe/nao sei/nao sabe/je ne sais pas/ne sais pas/ne sait pas/nsp/weiss nicht/weiß nicht/weiss ich nicht/weiß ich nicht/ich weiß nicht/ich weiß es nicht/non so/weet niet/weet ik niet/tidak tahu
no answer: no contesta/no responde/nao respondeu/sem resposta/sans reponse/pas de reponse/keine antwort/keine angabe/non risponde/geen antwoord
prefer not to say: prefiero no decirlo/prefiero no decir/prefiero no responder/prefiero no contestar/prefiro nao dizer/prefiro nao responder/prefiro nao informar/je prefere ne pas repondre/je ne souhaite pas repondre
not applicable: no aplica/no corresponde/nao se aplica/nao me aplico/non applicable/non concerne~/pas concerne~/ne s'applique pas/nicht anwendbar/niet van toepassing
no opinion: sin opinion/sem opiniao/sans opinion/sans avis/pas d'avis/ne se prononce pas/keine meinung/geen mening
not sure: no estoy segur~/nao tenho certeza/nicht sicher
cannot judge: kann ich nicht beurteilen/kann ich nicht einschatzen/nao sei opinar/nao sei avaliar
not heard of it: no lo conozco/no la conozco/no conozco/nao conheco/je ne connais pas/kenne ich nicht/non lo conosco/non conosco/ken ik niet
depends: depende/ca depend/cela depend/kommt darauf an/dipende

agree: de acuerdo/concordo/d'accord/en accord/zu/zutreffend/zustimmung/einverstanden/d'accordo/eens/mee eens/setuju/zgadzam/katılıyorum/согласен/согласна
disagree: en desacuerdo/desacuerdo/discordo/en desaccord/lehne/in disaccordo/oneens/mee oneens/nie zgadzam/katılmıyorum/не согласен/не согласна
: stimme/trifft/ich/estoy/estou/je suis/ist mir/sie
neither: ni/nem/weder/weder noch/ani
neutral: neutr~/netral/indiferente/indifferent~/teils/unentschieden/indecis~/neutraal/ragu-ragu/biasa saja/kararsızım/nie mam zdania/неитрально
same: igual/mesm~/mism~/pareil/identique/gleich/unverandert/uguale
no change: keine veranderung/sin cambios

not at all: nada/para nada/en absoluto/de jeito nenhum/nem um pouco/pas du tout/uberhaupt nicht/gar nicht/ganz und gar nicht/per niente/per nulla/helemaal niet/sangat tidak
not very: no muy/no tan/nao muito/pas tres/pas vraiment/pas trop/nicht sehr/nicht so/nicht besonders/weniger/kurang
hardly: kaum/apenas/casi nada/quase nada
very little: muy poc~/muito pouc~/tres peu/sehr wenig
little: poc~/pouc~/peu/wenig/weinig/sedikit
a little: un poco/um pouco/un peu/ein wenig/ein bisschen/een beetje/ligeramente/levemente/legerement
partly: parcialmente/en parte/kısmen/czesciowo/em parte/partiellement/en partie/teilweise
somewhat: algo/etwas/einigermaßen/agak/enigszins
rather: plutot/eher/mas bien/piuttosto/raczej/скорее
fairly: assez/ziemlich/abbastanza/redelijk/cukup/razoavelmente
moderately: moderadamente/medianamente/mas o menos/mais ou menos/moyennement/moderement/maßig/mittelmaßig
mostly: uberwiegend/weitgehend/großtenteils/mayormente
quite: bastante
very: muy/muito/tres/sehr/molto/zeer/heel/sangat/fortemente/fortement
a lot: mucho/mucha/muchos/muchas/beaucoup/viel/veel/banyak
extremely: extremadamente/extremamente/extremement/außerst/extrem/sumamente/muchisimo/muitissimo/enormement
completely: totalmente/completamente/plenamente/tout a fait/totalement/completement/entierement/voll/voll und ganz/vollig/vollkommen/vollstandig/helemaal/volledig/zdecydowanie/całkowicie/kesinlikle/tamamen/полностью/совершенно
probably: probablemente/provavelmente/probablement/wahrscheinlich
definitely: definitivamente/certamente/com certeza/certainement/auf jeden fall
definitely not: auf keinen fall/zdecydowanie nie.
probably not: raczej nie.
probably yes: raczej tak
definitely yes: zdecydowanie tak

never: nunca/jamas/jamais/nie/niemals/mai/nooit/tidak pernah
almost: casi/quase/presque/quasi/bijna/hampir
almost never: fast nie
almost always: fast immer
rarely: rara/raro/raramente/rara vez/raras veces/pocas veces/poucas vezes/rarement/selten/zelden/jarang
occasionally: ocasional/ocasionalmente/de vez en cuando/de vez em quando/occasionnellement/de temps en temps/gelegentlich/ab und zu
sometimes: a veces/algunas veces/as vezes/algumas vezes/parfois/quelquefois/manchmal/a volte/qualche volta/soms/kadang/kadang-kadang
often: frequente/frecuente/a menudo/frecuentemente/con frecuencia/muchas veces/frequentemente/com frequencia/muitas vezes/souvent/frequemment/oft/haufig/spesso/vaak/sering
regularly: regularmente/regulierement/regelmaßig
usually: generalmente/normalmente/geralmente/la plupart du temps/meistens/meestal
always: siempre/sempre/toujours/immer/altijd/selalu
daily: diariamente/diario/a diario/todos los dias/todos os dias/tous les jours/quotidiennement/taglich/dagelijks/setiap hari
weekly: semanalmente/semanal/hebdomadaire/wochentlich/wekelijks
monthly: mensualmente/mensalmente/mensual/mensal/mensuellement/monatlich/maandelijks
yearly: anualmente/annuellement/jahrlich
less often: seltener/moins souvent/con menos frecuencia

terrible: pesim~/pessim~
bad: mal/malo/mala/malos/malas/ruim/mau/mauvais~/schlecht~/deficiente/slecht/buruk
fair: regular/razoavel/passable/befriedigend
acceptable: aceptable/aceitavel/suficiente/sufficiente/voldoende
good: buen~/bien/bom/boa/bem/bon/bonne/gut~/buon~/goed/baik
great: otim~/ottim~
excellent: excelente/excellente/ausgezeichnet/hervorragend/eccellente/uitstekend
low: baj~/baix~/faible~/bas/basse/niedrig~/gering~/basso/bassa/laag/rendah/leve
medium: medio/media/moderad~/moyen/moyenne/modere~/mittel/mittler~/gemiddeld/sedang
high: alto/alta/altos/altas/elevad~/eleve~/haut~/forte/fuerte/hoch/hoh~/stark~/groß~/grande/hoog/tinggi
beginner: principiante/iniciante/basico/basica/debutant~/anfanger
intermediate: intermedi~/intermediari~/intermediaire
advanced: avanzad~/avancad~/avance~/fortgeschritten~
intern: estagio/estagiari~/stagiaire
mid: pleno
expert: expert~/especialista
better: mejor/melhor/mieux/meilleur~/besser
worse: peor/pior/pire/schlechter
easy: facil/facile/einfach/leicht/mudah
difficult: dificil/difficile/schwierig/schwer/sulit
positive: positiv~/positif
negative: negativ~/negatif
increase: aumento/aumentou/augmentation/zunahme/wachstum
decrease: disminuyo/diminuiu/diminution/abnahme/ruckgang
important: important~/wichtig
essential: esencial/essencial/essentiel~/indispensable/imprescindible
too much: demasiado/zu viel
too little: zu wenig/trop peu

less than: menos de/menos que/menor de/menor a/menor que/abaixo de/moins de/moins d/weniger als/seltener als/unter/meno di/minder dan/kurang dari
more than: mas de/mayor de/mayor a/mayor que/mais de/mais que/maior que/acima de/plus de/plus d/mehr als/uber/piu di/oltre/meer dan/lebih dari
up to: hasta/ate/jusqu'a/bis/bis zu/fino a
or more: o mas/y mas/en adelante/ou mais/ou plus/et plus/oder mehr/oder ofter/oder haufiger/und mehr/oder alter/und alter
or less: o menos/ou menos/ou moins/oder weniger
less: menos/moins
more: mas/mais/mehr
between: entre/zwischen/tra/tussen
from: de/von
one: un/una/uno/um/uma/une/ein/eine/einem/einer
two: dos/dois/duas/deux/zwei
three: trois/drei
several: varios/varias/algun~/algumas/plusieurs/quelques/mehrere/mehrmals/beberapa
once: einmal
twice: zweimal
times: vez/veces/vezes/fois/volte/keer/kali
times a: mal pro/mal im/mal am/mal die/mal in der
a: al/a la/ao/por/par/pro/im/in der
every: cada/todos los/todas las/todos os/todas as/tous les/toutes les/chaque/jede~/alle
minutes: minuto~/minuten/menit
hours: hora~/heure~/stunde/stunden/uur/jam
day: dia/dias/jour~/tag/tage/tagen/giorn~/hari
week: semana~/semaine~/woche/wochen/settiman~/minggu
month: mes/meses/mois/monat~/mese/mesi/bulan
semester: semestre~
year: ano~/ans/annee~/jahr~/anni/anno/jaar/tahun
a year: par an
a day: am tag
one year: un an/1 an
thousand: mil/mille/ribu
million: millon~/milhao/milhoes/mio/juta

how much: que tan/cuanto~/cuanta~/quanto~/quanta~/quao/combien/wie viel~/wie sehr/wie stark/seberapa
how often: con que frecuencia/com que frequencia/a quelle frequence/wie oft/wie haufig
what extent: que medida/quelle mesure/quel point/inwieweit/welchem maß~
rate: califica/califique/evalua/evalue/avalia/avalie/evaluez/bewerten/beurteilen
scale: escala/echelle/skala
level of: nivel de/grado de/grau de/niveau de/degre de
which: cual~/qual/quais/quel/quels/quelle~/welch~
where: donde/onde/wo
all that apply: todas las que/todas as que/plusieurs reponses/mehrfachnennung~/mehrfachauswahl
your: tu/su/sua/seu/votre/ihr/ihre
is: es/est/ist
how old: wie alt sind sie/wie alt bist du/quel age avez-vous/quel age as-tu/cuantos anos tienes
last page: letzte seite/derniere page/ultima pagina
age: edad/idade/alter/rango de edad/faixa etaria/tranche d'age/usia/umur
gender: genero/sexo/sexe/geschlecht/jenis kelamin
education: escolaridad~/nivel educativo/nivel de estudios/niveau d'etudes/bildungsabschluss
`

// endings follow a spelling that ends in "~".
const endings = "/o/a/os/as/e/es/en/er/em/s"
