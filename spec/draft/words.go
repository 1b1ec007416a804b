package draft

// This file holds the words of answers, in English and folded; words_abroad.go leads other languages to them.
// Commas part the entries of a list, and a "/"
// joins the spellings of one.

// ladders are the scales that no grammar of degrees gives, each from its low end. A degree moves a word along its
// ladder, so "rather often" needs no entry. Within an entry, the weaker spelling stands first.
var ladders = []string{
	"never/not at all/none of the time/at no time/no, almost never/hardly ever/hardly at all, rarely/seldom/infrequently/sporadic/not often/not very often/not really, " +
		"a little of the time/once or twice, occasionally/once in a while/now and then/only now and then/from time to time/a few times/several days, sometimes/some/some of the time/part of the time/some days, " +
		"neutral/about half the time/half the time/about half of the time, more than half the days/more than half the time, " +
		"a good bit of the time/often/frequently/regularly/many times/a lot/a lot of the time, usually/most/mostly/most of the time/most of the times/most times/most days, " +
		"almost always/nearly always/almost every time/nearly every day/almost every day, always/every/all the time/all of the time/every time/every day/constantly/yes",
	"none/none at all/not at all/nothing/nothing at all/no/not a/never, very little/hardly any/hardly/barely/minimal/minimally/very few, " +
		"not really/not very/not very much/not too much/not so much/not much, little/a little/only a little/just a little/a little bit/a bit/slightly/slight/minor/a few/few/small/limited, " +
		"some/somewhat/partly/partially/sort of/kind of, neutral/a moderate amount/moderate/moderately/fairly/a fair amount/about half/half, " +
		"quite/quite a bit/quite a lot/considerable/considerably/substantially/much/many/most/mostly, a lot/lots/very/very much/very well/significant/significantly/large/major/strong/strongly/highly, " +
		"a great deal/great/greatly/extensive/extreme/extremely/completely/fully/totally/entirely/all/expert/yes",
	"worst/terrible/awful/horrible/dreadful, poor/poorly/bad/badly/weak/unsatisfactory/inadequate, not good/not so good/not very good/below average/needs improvement, " +
		"so-so/only fair/fair/neutral/average/medium/moderate/moderately/ok/okay/fine, acceptable/adequate/satisfactory, above average, good/well/strong, great, excellent, outstanding/exceptional/amazing/best",
	"none/no/not a/not at all, lowest/negligible/minimal, low/small/short/light/minor/mild/slight, some/partly/medium/neutral/middle/moderate/average/normal, " +
		"high/large/big/long/heavy/major/serious/severe, highest/top/huge/critical/extreme",
	"stop, decrease/decreased, neutral/stay the same/stayed the same, increase/increased",
	"hate/hate it, dislike/not like it, neutral/ok/okay, like/like it, love/love it",
	"definitely not/definitely no/absolutely not/certainly not, no, probably not/probably no/unlikely/not really, might or might not/maybe/possibly/perhaps/neutral, " +
		"probably yes/probably/likely, yes, definitely yes/yes definitely/definitely/absolutely/certainly",
	"not important/unimportant/not needed/not relevant/irrelevant/not useful, little importance, neutral/average importance/moderate importance, nice to have/useful/helpful, important/valuable, essential/crucial/critical/vital/must have",
	"none/no experience/no knowledge, complete novice/complete beginner/absolute beginner, novice, beginner/basic/elementary, intermediate/competent/qualified, proficient, advanced/fluent, expert/specialist/native",
	"freshman/freshmen/first year/first-year/1st year, sophomore/second year/second-year/2nd year, junior/third year/third-year/3rd year, " +
		"senior/fourth year/fourth-year/4th year/final year, graduate/graduate student/postgraduate",
	"rural/village, town/small town/semi-urban, suburban/suburb, urban/city",
	"lower class, working class, lower middle class/low middle class, middle class, upper middle class/higher middle class, upper class",
	"i/first, ii/second, iii/third, iv/fourth, v/fifth, vi/sixth",
	"assistant/assistant professor, associate/associate professor, full/full professor/professor, emeritus",
	"detractor, passive, promoter",
	"intern/trainee, entry/entry level/entry-level/junior, mid/mid level/mid-level/middle/intermediate, senior, lead/staff, principal/manager/supervisor, director/head, executive",
	"rare, medium rare, medium, medium well, well/well done",
	"too little/too few/not enough/not often enough/too short/too slow/too low/too small/too easy, neutral/about right/about the right amount/appropriate/just right/the right amount/enough/often enough, " +
		"too much/too many/too big/too often/too long/too fast/too high/too large/too hard/too difficult",
	"underweight, normal/normal weight/healthy weight/about right, overweight, obese/obesity",
	"none/no schooling/no formal education/no formal qualifications/no qualifications/illiterate, read and write/literate, primary/primary school/elementary, not complete high school/less than high school/less than high school degree/middle school/lower secondary/junior high, some high school/gcse/gcses/o level/o levels, " +
		"secondary/secondary school/upper secondary/higher secondary/a level/a levels/high school/no college/high school or less/high school degree/high school diploma/high school graduate, some college/some university/certificate/some college or associate degree, " +
		"vocational/trade school/technical/diploma/associate/associate's/associate degree/associate's degree, college/university/tertiary/undergraduate/college graduate/university graduate/bachelor/bachelors/bsc/bachelor's/bachelor degree/bachelor's degree/first degree, " +
		"graduate/graduate degree/postgraduate/post graduate/post-graduate/master/masters/msc/master's/master's degree, professional degree, doctorate/doctoral/phd/ph.d, postdoc/postdoctoral",
}

// stockAnswers are offered so often that even one person's is no write-in.
const stockAnswers = "other/others/none of the above/none of these/not sure/unsure/it depends, male/female/man/woman/non-binary/nonbinary, true/false/unchecked/yes/no/maybe"

// joiningWords stand in the labels of many scales.
const joiningWords = "neither, nor, and, or, to, per, than, more, over, under, up, older, younger, times, time, st, nd, rd, th, an, but"

// degrees qualify any word, from the weakest: "not very safe", "agree strongly". The empty entry is the word alone.
const degrees = "not at all/definitely not/absolutely not/least, not/no, not very/not very much/not too/not so/not that/not really/not particularly/not quite/rather not/somewhat not/mostly not/probably not/hardly/barely/little, " +
	"slightly/a little/a little bit/a bit/mildly/lean/minimally/marginally, partly/partially, somewhat/some what/rather/tend to/leaning/kind of/sort of/probably, fairly/pretty/reasonably/relatively, moderately, most/mostly/mainly/generally/largely, , " +
	"quite/quite a lot/considerably/markedly/substantially, very/strongly/much/a lot/highly/really/significantly/greatly/far/way, very much, " +
	"extremely/clearly/certainly/very strongly/a great deal/completely/totally/entirely/fully/definitely/absolutely/perfectly/super/at all/all"

// These mark the low side of a scale with two sides.
const (
	negativePrefixes = "un, dis, in, im, ir, il, ab, non, non-, un-, de, des, on"
	negativeWords    = "less, fewer, worse, worsen, worsened, harm, detract, hinder, reduce, decline, bad, badly, poor, poorly, difficult, hard, harder, challenging, complicated, confusing, oppose, opposed, against, negative, negatively, " +
		"low, lower, weak, weaker, decrease, decreased, reduced, declined, fall, smaller, shorter, slow, slower, earlier, below, false, untrue, wrong, " +
		"failure, different, sad, cold, mild, boring, useless, harmful, pessimistic, liberal, left"
)

// plainWords rewrite a label so that the lists above need only one form of it.
var plainWords = rewriter([]rewrite{
	{pattern(`[^\pL\pN)+%]+$|^[^\pL\pN<>≤≥$£€-]+`), ""},
	{pattern(`\b(do|does|did|would|is|am|was)( not|n'?t)\b`), "not"},
	{pattern(`^(i'm|i am|i feel|i|we|it's|it is|it was|it) `), ""},
	{pattern(`^not? (.+) at all$`), "not at all $1"},
	{pattern(`^((?:quite )?a lot|a great deal) of (\w+)$`), "$1 $2"},
	{pattern(`^to (?:an? )?(.+) (?:extent|degree)$`), "$1"},
	{pattern(`^of (\w+ importance)`), "$1"},
	{pattern(`^most (\w+(ant|ent|ly|ive|ful|ble|ed|ing|ous))$`), "very much $1"},
	{pattern(`^(?:yes|no), ((definitely|probably)( not)?)$`), "$1"},
	{pattern(`^yes, one `), "yes, only one "},
	{pattern(`^daily (.+ times.*)`), "$1 a day"}, // as in Chinese
	{pattern(`^(week|month|year)ly (.+ times.*)`), "$2 a $1"},
	{pattern(`([$£€] ?[\d.]+)m\b`), "$1 million"},
	{pattern(`\b(less|more|greater) than or equal to\b`), "$1 than"},
	{pattern(`^(year|grade|level|semester)(\d)`), "$1 $2"},
	{pattern(`\b(once|twice|times) everyday\b`), "$1 a day"},
	{pattern(`\bevery other\b`), "every two"},
	{pattern(`^times a `), "once a "}, // as in Russian
	{pattern(`\boc+as+ional`), "occasional"},
	{pattern(`\bsome times\b`), "sometimes"},
	{pattern(`\balot\b`), "a lot"},
	{pattern(`^so so$`), "so-so"},
	{pattern(`^very,? very `), "extremely "},
	{pattern(`^(dai|week|month|year)ly (once|twice)$`), "$2 ${1}ly"},
	{pattern(`^alternate days$`), "every two days"},
	{pattern(`^(once|twice|.+ times?) (or (?:more|less)) (a \w+)$`), "$1 $3 $2"},
	{pattern(`^v\.? (\pL{3})`), "very $1"},
	{pattern(`\b(less|more|fewer) then\b`), "$1 than"},
	{pattern(`\b1[⁄/]4\b`), "a quarter"},
	{pattern(`\b3[⁄/]4\b`), "three quarters"},
	{pattern(`^(\d[\d -]*) ?x\b`), "$1 times"},
	{pattern(`( ?/ ?| in a | in the )(day|week|month|year)$`), " a $2"},
	{pattern(`\b(once|twice|several|times?|hours?) (week|month|year)ly$`), "$1 a $2"},
	{pattern(`\b(once|twice|several|times?|hours?) daily$`), "$1 a day"},
})

// bareLabel takes out what a label tells the interviewer, and spells out the likes of Kobo's "don_t_know".
var bareLabel = rewriter([]rewrite{
	{pattern(`(\p{Ll}{2}|^\d+)(\p{Lu}\p{Ll})`), "$1 $2"}, // some tools drop line breaks
	{pattern(`(?i)[(\[](or|vol\b[^)\]]*|volunteered|do not read[^)\]]*)[)\]]`), " "},
	{pattern(`\b[A-Z]{3} ?(\d{1,3}[,.]\d{3}\b)`), "$1"}, // any currency
	{letter, "$2"},
	{pattern(`^\.[a-z]: +`), ""}, // one of Stata's missing values
	{pattern(`(\d)__+(\d)`), "$1-$2"},
	{pattern(`n_t(_|$)`), "n't "},
	{pattern(`_`), " "},
})

var letter = pattern(`^(\(?[a-hA-H][).、] |\(?[a-hA-H]\)|[A-H][.、]([^.]{2}))`)

// asAdverbs makes degrees of adjectives, so that "slight increase" is read as "slightly increased" is.
var asAdverbs = rewriter([]rewrite{
	{pattern(`^(slight|partial|complete|total|strong|significant|moderate|extreme|high) (\w+)$`), "${1}ly $2"},
	{pattern(`^(sharp|large|big|great|major) (\w+)$`), "very $2"},
	{pattern(`^(small|minor|weak) (\w+)$`), "slightly $2"},
})

// A gloss explains a choice, as in "Rarely (once a year)". Either part may give the order.
var (
	afterGloss  = pattern(` ?(\(|[,:;=] |/| --? ).*`)
	beforeGloss = pattern(`^(yes|no)[,:;-]? (?:but )?|^[^(]*\(|\)$`)
)

// namesMiddle finds the point between the two sides.
var namesMiddle = matcher(`\b(neither|nor|neutral|the same|no (real |noticeable |significant |major |particular )?(change|difference|different|preference|effect|impact|influence)|might or might not|on the fence|may or may not|unaffected|(about|just) right|(my|about) same|(not|\w+n't) (changed?|have any effect|make (a|any|much) difference)|as \w+ as|equally|no more or less|unchanged|in the middle|middle of the road|in between|half.and.half)\b|` +
	`^((about|just) )?as (\w+ )?expected$|^(same|stable|moderate|undecided|mixed|indifferent|average|ok|okay|so-so|normal|fair|medium)$`)

// asksDegree is a question whose answers are likely to be a scale.
var asksDegree = pattern(`\bhow (much|many|often|long|far|well|frequently|[a-z]+(ed|ant|ent|ful|ble|ive|ly|ar)|easy|hard|difficult|safe|good|happy)\b|` +
	`\b(what extent|what degree|rate|rating|scale|frequency|level of)\b|\b\d+ ?[-=:] ?\pL.*\b\d+ ?[-=:] ?\pL`)

var howMany = pattern(`how (many|old|long)|\b(age|number of)\b`)

// asksWhich is a question whose answers are likely to be things.
var asksWhich = pattern(`(^|[.,:?] |\b(select|choose) )\PL*(\pL+ )?(which|where|who|why|what (kind|type|sort)s?|what (is|was|are) (your|the) (main|primary|favou?rite|preferred|biggest|top))\b`)

// inEnglishAlready finds the small words that most English questions have.
var inEnglishAlready = pattern(`\b(the|you|your|of|and|with|what|how|which|are|for|this|that|my|would|have|to|is)\b`)

var asksWhat = pattern(`^\PL*(what|which) `)

const anyNumberWords = `(all|any) (\w+ )?that appl|all applicable|as many as`

var anyNumber = pattern(anyNumberWords)

var allThatApply = pattern(anyNumberWords + `|(choose|select|check|mark) one or more|multiple (answers|choices|responses|selections)|\b(choose|select|tick|respond|answer) more than on(e|ce)\b|(select|check|tick|choose|mark) (all|up to|no more than|two|three|[2-5])\b|\btop (two|three|five|[2-5])\b`)

// statedEnds finds "on a scale from 1 to 5".
var statedEnds = pattern(`\b(?:scale|rate|rating)\b[^.?\d]{0,40}\b([01]) ?(?:\([^()]*\) ?)?(?:-|to|a) ?(\d|10)\b`)

// soundsGraded finds words that scales tend to have. They suggest an order without giving it.
var soundsGraded = matcher(`agree|\b(very|somewhat|extremely|slightly|moderately|strongly|completely|fairly|rather|quite|not at all|not too|` +
	`never|rarely|seldom|sometimes|often|always|usually|a lot|a little|great deal|excellent|good|fair|poor|(un)?likely|(dis)?satisfied|` +
	`better|worse|same|more|less|higher|lower|increase|decrease|certain|probably|definitely|times?|daily|weekly|monthly|` +
	`beginner|intermediate|advanced|expert|low|high|medium|little|much|most|few|some|enough|none|earlier|later|school|college|degree|primary|secondary|university|master|bachelor|doctorate|diploma|(post|under)?graduate|illiterate|(day|week|month|year)s?)\b|\d`)

// offScale is an answer, but no point of a scale.
var offScale = pattern(`\bdepends\b|^(i |we )?do(n'?t| not) know|not applicable|prefer not|\b(not|n't) understand|^(i am |i'm )?(not sure|unsure|uncertain|no idea)\.?$|^idk$|no (opinion|basis|view|statement)\b|(unable to|can't|cannot|could not|couldn't) (judge|rate|assess|determine|verify|evaluate)|` +
	`(can't|cannot|couldn't|hard to|too (early|soon) to) (say|tell|recall|remember)|^(i )?(don'?t|do not|not) (recall|remember)$|` +
	`(not|n't|never) heard|\(n/?a\)|^n/a\b|^na($|[^ \pL]| \PL)|\bbut (have )?never used|(not|n't) thought|(not|n't) apply|^i (don't|do not) (do|have|use) (this|that|it|one)\b|^others?\b|^none of (these|the above)|^what('s| is| are) [^?]*\?$`)

// untried is off a scale of opinion, and the low end of one of use. A denial may be either.
var (
	untried     = pattern(`(not|n't|never) (yet )?(used?|tried|seen|attend(ed)?|experienced?)\b|\b(not |un)(familiar|aware) (with|of)\b|no experience`)
	unsure      = pattern(`^(i am |i'm )?(not sure|unsure|uncertain|can't say true or false)$`)
	notKnowing  = pattern(`\bknow\b|sure\b|uncertain|(can't|cannot) say|opinion|idea\b`)
	withoutView = pattern(`^(no opinion|can't say|cannot say)$`)
	unheard     = pattern(`(not|n't|never) heard|(not|n't) know (what|about|of|that)\b`)
	firstPerson = pattern(`^(i|we)\b`)
	deniesAll   = pattern(`(not|n't) .*\b(any|anything|at all)\b`)
	knowledge   = pattern(`familiar|aware|\bknow|heard|\bused?\b|experience`)
	denial      = pattern(`\b(no|not|never|none)\b|n't\b`)
)

const plainNoAnswerWords = `-+|dk|na|nr|rf|dk/?(na|rf|ref)|ns ?/ ?n[cr]|refused|refusal|declined( to answer)?|decline to (answer|respond|state|say)|(i )?do(n'?t| not) know|no answer|not answered|` +
	`(i'd |i would |i )?prefer not to (say|answer|respond|disclose)|(i'd |i would )?rather not (say|answer)|no response|did not (respond|answer)|skip|skipped( on web)?|blank|n/a|missing|not asked|not applicable( to .*)?|inapplicable`

var (
	noAnswer = pattern(`^-+$|^dk/.*|^na($|[^ \pL]| or )|^(dk|n/a|nr|rf|dk(na|rf|ref)|ns ?/ ?n[cr])\b|\brefus(ed|al)\b|^refuse\b|declined|^decline to |(\bi )?do(n'?t| not) know|no answer|not answer(ed)?|not asked|invalid response|` +
		`not applicable|^inap(p|plicable)?\b|^missing|^skip$|skipped|(\bi )?prefer not( to)?|rather not (say|answer)|(not|n't) (wish|want) to (say|answer|disclose)|no response|did not respond|not (written|ascertained|available)|no (pre|post)\b|can't choose`)
	// A label with more words than these may be an answer: "Refused a loan".
	plainNoAnswer = pattern(`^((i am |i'm )?(not sure|unsure|no opinion)( ?/ ?| or ))?(` + plainNoAnswerWords + `)(( ?[/,;] ?| or )(not sure|unsure|no opinion|` + plainNoAnswerWords + `))*( \(vol\.?\))?\.?$`)
	inBrackets    = pattern(` \([^)]{12,}\)`)
	aside         = pattern(` ?\(.*\)|( -|[,:;]) .*`)
	// "Not applicable or never" is the end of its scale.
	alsoAnAnswer = pattern(`(\bor |/ ?)(never|none)\b|\b(never|none)( or| ?/)`)
	// Beside these, "Declined" is a fall and no refusal.
	rose         = pattern(`^(improved|increased|grown|grew|risen|rose)$`)
	nothingToAdd = pattern(`^(no|none|nope|nothing|nil|n/?a|not at all|not really|no comments?)\PL*$`)
	yesOrNo      = pattern(`^(yes|no)($|[,.!]| -)`)
	affirmation  = pattern(`^(yes|no)\b[,.]?|\b(do|did)( not|n't)?\b|\bnot\b|n't\b`)
	notAsked     = pattern(`not asked|^inap(p|plicable)?\b|skipped|no (pre|post)`)
	ticked       = pattern(`^(yes|y|1|x|selected|checked|ticked|mentioned|true)$`)
	unticked     = pattern(`^(no|n|0|false|(not |no |un)(selected|checked|ticked|mentioned))$`)
	outOf100     = pattern(`how (likely|sure|certain|confident|warm)|percent|%|slider|thermometer|\b0 ?(-|to) ?100\b`)
)

// A quantity is what some words stand for.
type quantity struct {
	words string
	value float64
}

var (
	numerals = []quantity{
		{"none/zero/never", 0}, {"half", 0.5}, {"a/an/one/once/first/me/myself", 1}, {"two/twice/second/a couple/couple", 2}, {"three/thrice/third/a few/few", 3},
		{"four/fourth/several/multiple", 4}, {"five/fifth/many", 5}, {"six/sixth", 6}, {"seven", 7}, {"eight", 8}, {"nine", 9}, {"ten", 10},
		{"tens/dozens", 20}, {"hundreds", 200}, {"thousands", 2e3}, {"millions", 2e6},
	}
	// Times are in days.
	units = []quantity{
		{"k/thousand/thousands/km/kms/kg", 1e3}, {"lakh/lakhs/lac/lacs", 1e5}, {"million/millions", 1e6}, {"crore/crores", 1e7}, {"billion/billions/bn", 1e9}, {"kb", 1e3}, {"mb/mbps", 1e6}, {"gb/gbps", 1e9}, {"tb", 1e12},
		{"sec/secs/seconds", 1.0 / 86400}, {"min/mins/minute/minutes", 1.0 / 1440}, {"h/hr/hrs/hour/hours", 1.0 / 24},
		{"day/days", 1}, {"wk/wks/week/weeks", 7}, {"fortnight", 14}, {"mo/mos/month/months", 30}, {"quarter", 91}, {"semester/semesters/term", 150},
		{"yr/yrs/year/years", 365}, {"decade/decades", 3650},
	}
	// Times a day. The vague words stand where they usually do among the exact ones.
	rates = []quantity{
		{"never", 0}, {"once/tried once/tried it once", 1e-8}, {"a few times/once or twice", 1e-5}, {"almost never/hardly ever/very rarely", 1e-7}, {"less often/less frequently/rarely/seldom/as needed/when needed/when necessary", 1e-6}, {"yearly/annually", 1.0 / 365},
		{"occasionally", 1.0 / 200}, {"sometimes", 1.0 / 100}, {"half yearly/half-yearly/semi-annually/biannually", 1.0 / 182}, {"quarterly", 1.0 / 91}, {"monthly", 1.0 / 30},
		{"fortnightly/biweekly/bi-weekly", 1.0 / 14}, {"weekly", 1.0 / 7}, {"often/frequently", 0.7}, {"most days", 0.8}, {"daily/everyday", 1},
		{"hourly", 24}, {"always/constantly/all the time", 100},
	}
	lessThan    = pattern(`^(less (often |frequently )?than|fewer than|younger than|under|below|before|up ?to|almost|nearly|<=?|≤) ?| (or|and) (less|fewer|under|below|younger)( often)?$`)
	moreThan    = pattern(`^(more (often |frequently )?than|longer than|older than|greater than|over|above|after|at least|>=?|≥) ?| ?\+| (or|and|&) (more|over|above|older|up|longer)( often)?$`)
	hedge       = pattern(`^(about|around|approximately|between|from|exactly|only|just|aged?|year|grade|level) |\b(rs|usd|eur|gbp|inr|php|rm|rp|idr|pkr|lkr|tk|bdt|ngn|ksh|kes|chf|aed|egp)\b\.?|\b(r|us|hk|nt|s|a)\$`)
	perTime     = pattern(`^(.*)\b(?:a|per|each|every|in) (.*(?:hour|day|week|fortnight|month|quarter|semester|term|year)s?)$`)
	band        = pattern(`\d\pL{0,2} ?(-|~|to|a|and|y|e|et|up to) ?\D{0,3}\d|\d (\pL+ ){0,2}\d|\d ?\+|\b(than|under|over|or more|or less)\b|[<>]`)
	amountStart = pattern(`\b((less|fewer|more) than|under|over|up to|at least|once|twice|never|daily|weekly|monthly)\b|[<>\d]`)
	between     = pattern(`^between (.+) and (.+)$`)
	timeUnit    = pattern(`\b(sec|second|min|minute|h(ou)?r|day|wk|week|mo|month|y(ea)?r)s?\b|(\d|\b)h\b`)
	timesPer    = pattern(`\b(once|twice|times?) (a|per|each|every) `)
	timeOfDay   = pattern(`\d:\d\d|\d ?[ap]m\b`)
	withUnit    = pattern(`\d ?(%|times?\b|(min|minute|h(ou)?r|day|week|month|y(ea)?r)s?\b)`)
	everything  = pattern(`^(every|everyday|daily|always|all|too many|countless)\b`)
	lastTime    = pattern(`^(?:(?:with)?in )?(?:the )?(?:last|past|previous|next) |^within `)
	longAgo     = pattern(`\b(ago|last|past)\b|^within `)
	// Beside amounts, these are the least: "No children", "I don't drive".
	nothing = pattern(`^(no|not|none|nothing|nil|(have )?never|(have|had)(n't| not| no))\b`)
)
