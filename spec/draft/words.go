package draft

// This file holds the words of answers, in English and folded. Commas part the entries of a list, and a "/"
// joins the spellings of one.

// ladders are the scales that no grammar of degrees gives, each from its low end.
var ladders = []string{
	"never, almost never/hardly ever/very rarely, rarely/seldom/sporadic/not often/not very often, occasionally/once in a while, sometimes/some of the time, " +
		"about half the time, fairly often/quite often, often/frequently, very often/very frequently/usually/most of the time, almost always/nearly always, always/all the time/all of the time",
	"none/none at all/not at all/nothing/nothing at all, very little/hardly any/not very much/not too much/not much, a little/only a little/slightly, some/somewhat/to some extent, " +
		"a moderate amount/moderately/a fair amount, quite a bit/quite a lot, a lot/very much/very/very well, a great deal/extremely/completely",
	"terrible, very poor/very bad, poor/bad, below average, fair/only fair/average/ok/okay/acceptable, above average, good, very good, excellent, outstanding",
	"very low, low, medium/middle/moderate/average, high, very high",
	"none, very mild, mild, moderate, severe, very severe",
	"definitely not/definitely no, probably not/probably no, might or might not/maybe, probably yes/probably, definitely yes/definitely",
	"rare, medium rare, medium, medium well, well/well done",
	"too little/too few/not enough, about right/about the right amount/just right, too much/too many",
	"none/no schooling/no formal education, primary/primary school, less than high school/less than high school degree, some high school, " +
		"secondary/secondary school/high school/high school or less/high school degree/high school graduate, some college/some college or associate degree, " +
		"associate degree/associate's degree, college/university/college graduate/bachelor degree/bachelor's degree, graduate degree/postgraduate/master's degree, doctorate/phd",
}

// degrees qualify any word, from the weakest: "not very safe", "agree strongly". The empty entry is the word alone.
const degrees = "not at all, not, not very/not too/not so/not that/not really/not particularly, slightly/a little/a bit/mildly/lean, " +
	"somewhat/fairly/rather/tend to, moderately, mostly, , quite, very/strongly/much/a lot/highly, extremely/completely/totally/entirely/definitely"

// These mark the low side of a scale with two sides.
const (
	negativePrefixes = "un, dis, in, im, ir, non, non-"
	negativeWords    = "less, fewer, worse, worsened, bad, badly, poor, poorly, difficult, hard, harder, oppose, opposed, against, negative, negatively, " +
		"low, lower, weak, weaker, decrease, decreased, fall, smaller, slower, earlier, false, untrue, sad, cold, liberal"
)

// middle is the point between the two sides.
var middle = pattern(`\b(neither|neutral|the same|no (change|difference|effect|impact)|no more or less|unchanged|middle of the road)\b|^(same|moderate|undecided|mixed)$`)

// graded are words that scales tend to have. They suggest an order without giving it.
var graded = pattern(`agree|\b(very|somewhat|extremely|slightly|moderately|strongly|completely|fairly|rather|quite|not at all|not too|` +
	`never|rarely|seldom|sometimes|often|always|usually|a lot|a little|great deal|excellent|good|fair|poor|(un)?likely|(dis)?satisfied|` +
	`better|worse|same|more|less|higher|lower|increase|decrease|certain|probably|definitely|times?|daily|weekly|monthly|` +
	`earlier|later|school|college|degree|(day|week|month|year)s?)\b|\d`)

// offScale is an answer, but no point of a scale.
var offScale = pattern(`\bdepends\b|\b(not|n't) understand|^(i am |i'm )?(not sure|unsure)$|no opinion|(can't|cannot|hard to) (say|recall|remember)|` +
	`(not|n't|never) heard|^unfamiliar \(|\bbut (have )?never used|(not|n't) thought|(not|n't) apply|^i (don't|do not) (do|have|use) (this|that|it|one)\b|^other\b|^none of (these|the above)`)

const plainNoAnswerWords = `dk|na|nr|rf|dk/?(na|rf|ref)|refused|refusal|declined( to answer)?|(i )?do(n'?t| not) know|no answer|not answered|` +
	`(i )?prefer not to (say|answer)|no response|skipped|missing|not asked|not applicable( to .*)?|inapplicable`

var (
	noAnswer = pattern(`^(dk|na|nr|rf|dk/?(na|rf|ref))\b|refus|declined|do(n'?t| not) know|no answer|not answer|not asked|invalid response|` +
		`not applicable|^inap|^missing|skipped|prefer not|no response|not (written|ascertained|available)|no (pre|post)\b|can't choose`)
	// A label with more words than these may be an answer: "Refused a loan".
	plainNoAnswer = pattern(`^(` + plainNoAnswerWords + `)(( ?[/,;] ?| or )(` + plainNoAnswerWords + `))*( \(vol\.?\))?\.?$`)
	// "Not applicable or never" is the end of its scale.
	alsoAnAnswer = pattern(`(\bor |/ ?)(never|none)\b|\b(never|none)( or| ?/)`)
	notAsked     = pattern(`not asked|^inap|skipped|no (pre|post)`)
	ticked       = pattern(`^(yes|selected|checked|ticked|mentioned|true)$`)
	outOf100     = pattern(`how (likely|sure|certain|confident|warm)|percent|%|slider|thermometer|\b0 ?(-|to) ?100\b`)
)

// A quantity is what some words stand for.
type quantity struct {
	words string
	value float64
}

var (
	numerals = []quantity{
		{"none/zero/never", 0}, {"a/an/one/once", 1}, {"two/twice/a couple/couple/other", 2}, {"three/a few/few", 3},
		{"four/several", 4}, {"five", 5}, {"six", 6}, {"seven", 7}, {"eight", 8}, {"nine", 9}, {"ten", 10},
	}
	// Times are in days.
	units = []quantity{
		{"k/thousand", 1e3}, {"million", 1e6}, {"min/mins/minute/minutes", 1.0 / 1440}, {"hr/hrs/hour/hours", 1.0 / 24},
		{"day/days", 1}, {"week/weeks", 7}, {"month/months", 30}, {"yr/yrs/year/years", 365},
	}
	// Times a day.
	rates = []quantity{
		{"never", 0}, {"less often", 1e-6}, {"yearly/annually", 1.0 / 365}, {"quarterly", 1.0 / 91}, {"monthly", 1.0 / 30},
		{"fortnightly", 1.0 / 14}, {"weekly", 1.0 / 7}, {"most days/almost daily", 0.8}, {"daily/everyday", 1},
	}
	lessThan = pattern(`^(less than|fewer than|younger than|under|below|up to|almost|<=?|≤) ?| (or|and) (less|fewer|under|below|younger)( often)?$`)
	moreThan = pattern(`^(more than|longer than|older than|greater than|over|above|at least|>=?|≥) ?| (or|and) (more|over|above|older)( often)?$`)
	hedge    = pattern(`^(about|around|between|from|exactly|aged?) `)
	perTime  = pattern(`^(.*)\b(?:a|per|each|every) (.*(?:day|week|month|year)s?)$`)
)
