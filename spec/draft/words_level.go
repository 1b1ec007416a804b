package draft

// These lists give words a rough level, for the scales that people word themselves. The levels are model-labelled. A word
// also stands for its forms in -s, -ed, -ing and -ly, and un-, dis-, in- or the like before a quality negates it.

// extents say how much or how often, from 0 to 10.
const extents = `
0: not at all/none/nothing/nobody/no one/never/zero/nil/nowhere/absent/non-existent/nonexistent/no way/at no time/independent/unaided
1: almost never/almost none/almost nothing/next to none/near none/hardly/barely/scarcely/negligible/trivial/tiny/very little/very few/once or twice/only once/no longer/not anymore/stopped/used to
1.5: only one/just one/rare/seldom/minimal/minimum/marginal/infrequent/once/vague/remote/yearly/annual
2.5: less often/less frequently/little/a bit/slight/mild/minor/few/a couple/handful/small/limited/low/light/brief/short/minority/beginner/novice/newbie/a quarter/less than half/faint
3: occasional/now and then/now and again/once in a while/every so often/from time to time/sporadic/a third/a few times/partial/partly/in part/basic/rough
4: some/somewhat/sometime/sort of/kind of/several/monthly/maybe/might/may/possibly/perhaps
4.5: moderate/medium/intermediate/fair/reasonable/relatively/rather/modest/more or less
5: half/half the time/half of the time
5.5: probably/pretty/more than half/two thirds/two-thirds/three quarters/noticeable/marked/generally
6.5: quite/quite a bit/quite a lot/often/frequent/many/considerable/a good deal/a good bit/weekly
7: more often than not/more often/more frequently/regular/usual/most/most of the way/for the most part/mainly/large/majority/substantial/routine/active/much/big/long
8: very/tons/a lot/lots/plenty/high/strong/significant/heavy/major/serious/really/deep/thorough/in-depth/in depth/in detail/far/way
8.5: pretty much all/pretty much every/pretty much the whole/almost always/nearly always/almost all/nearly all/nearly everyone/almost everyone/almost every/nearly every/almost certain/extensive/severe/a great deal/greatly
9: the most/excessive/extreme/super/intensive/huge/massive/enormous/daily/every day/everyday/definite/certainly/absolute
9.5: exclusive/as bad as it can be/always/all/every/everything/everyone/everybody/everywhere/complete/total/entire/full/whole/constant/all the time/permanent/exact
`

// qualities are good or bad, from -10 to 10, or are steps towards knowing and doing a thing.
const qualities = `
-9: unable/inaccessible/derelict/waste of time/terrible/terrified/filthy/unusable/devastated/dread/awful/horrible/dreadful/worst/hate/unbearable/impossible/devastating/catastrophic/disastrous/prohibitive/overwhelming/useless/broken/hostile/furious/forbid/appalling/miserable/crippling/obsolete/refuse/reject
-6: bad/poor/weak/difficult/hard/slow/sluggish/wrong/false/dull/boring/dirty/ugly/rude/noisy/loud/expensive/costly/overpriced/dangerous/risky/stressful/stress/painful/pain/problem/problematic/issue/trouble/difficulty/struggle/confusing/confused/complicated/frustrating/frustrated/annoying/disappointing/disappointed/tired/exhausted/drained/anxious/nervous/sad/angry/worse/worsen/negative/harm/harmful/hurt/hinder/oppose/against/discourage/decrease/decline/reduce/drop/less/fewer/lower/afraid/scared/frightened/ignore/spotty/flaky/slower/harder/smaller/shorter/weaker/crowded/outdated/fail/messy/cramped/stale/late/delay/pessimistic/avoid/failure/annoyed/strained/uncomfy/offensive
-3: lacking/patchy/mediocre/below average/subpar/doubt/doubtful/questionable/challenging/tricky/pricey/bland/reluctant/hesitant/sceptical/skeptical/needs improvement/needs work/could be better
1.6: heard/heard of/heard about/recognise/recognize
1.8: aware/awareness/know/knew/know about/know of/read about
2: under consideration/consider/think about/thinking about/thought about/interested in/want to/would like/hope to/evaluating/exploring
2.2: plan/planned/intend
2.4: tried/try/experimented/played/started/in progress
4.2: tolerable/bearable/passable/manageable
5.2: acceptable/adequate/sufficient/enough/satisfactory/decent/fine/alright/usable/competent
6: good/well/nice/easy/simple/fast/quick/smooth/clean/clear/safe/secure/happy/like/enjoy/pleasant/friendly/polite/cheap/affordable/comfortable/confident/familiar/experienced/knowledgeable/skilled/prepared/ready/willing/able/likely/sure/true/correct/accurate/reliable/responsive/helpful/help/useful/valuable/effective/efficient/relevant/important/interesting/interested/satisfied/satisfying/suitable/appropriate/attractive/convenient/accessible/available/organised/organized/healthy/fresh/tasty/quiet/calm/relaxed/motivated/engaged/engaging/welcome/supportive/support/favour/favor/agree/approve/trust/positive/optimistic/better/improve/increase/more/higher/faster/easier/bigger/larger/longer/stronger/above average/encourage/understand/possible/feasible/solid/concerned/worried/use/using/pleased/success/successful/realistic/funny/excited/urgent/needed/comfy/current/implemented/involved/cordial/progress
7.5: eager/beautiful/explain/teach/proficient/advanced/fluent/great/certain
9: stunning/hilarious/invaluable/decisive/identical/indistinguishable/achieved/excellent/outstanding/exceptional/amazing/fantastic/superb/wonderful/awesome/brilliant/love/delighted/thrilled/spotless/effortless/seamless/delicious/instant/essential/crucial/critical/vital/indispensable/top/expert
10: perfect/best/ideal/flawless
`

// smallWords say nothing of a label's subject.
const smallWords = "a/an/the/i/i'm/i've/i'd/we/it/it's/its/they/them/this/that/these/those/my/me/our/us/am/is/are/was/were/be/have/has/had/do/does/did/can/could/will/would/" +
	"of/to/in/on/at/for/with/about/from/by/as/or/than/what/only/just/yet/still/now/until/so/too/ever/any/anything/thing/things/time/times/day/days/level/amount/extent/degree/feel/get/think"

var (
	negation = pattern(`^(not|no|cannot|without|\w+n't|dont|didnt|doesnt|cant)$`)
	// A clause ends at these. What follows "but" takes back a part of what went before.
	clauseEnd = pattern(`[,;:()]|[.!?]( |$)| -+ | (and|because|when|if|as long as) `)
	contrast  = pattern(`\b(but|though|although|however|except)\b`)
	// asksReason is a question whose answers have no order, however many words of degree they hold.
	asksReason = pattern(`\b(why|reasons?|main|mainly|primary|primarily|biggest|barriers?|obstacles?|challenges?|most (important|\w+ed|\w+ing)|the most|most\W*$|favou?rite|prefer(red)?|kind of|type of|is (true|false|correct))\b`)
)
