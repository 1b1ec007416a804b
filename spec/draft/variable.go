package draft

import (
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
)

// maxChoices is the most that a drafted question offers.
const maxChoices = survey.MaxTickBoxes

// A variable is a column with its values sorted into answers and the rest.
type variable struct {
	*profile
	text             string
	answers, missing []value
	guessed          []string // the missing codes that nothing in the file declares
	isPrivate        bool
	inBattery        bool               // its neighbours by name have the same codes, as the items of a scale do
	amongWords       bool               // the file holds the words of other questions' choices
	sharesLabels     bool               // with many other columns
	ofGrid           []string           // the choices that it shares with other items
	battery          *battery           // if its order is known
	mayHoldLists     bool               // though no select-all could be drafted from them
	writeIns         int                // among the ticks of its lists
	otherSpellings   map[string][]value // of an answer, by its code
	lowEnd           string             // of a rating whose ends are words, if the answers tell
	checks           []check

	selectAll          *survey.Question // if the column is one, or its first box
	rareBoxes          []string         // columns among its boxes whose one text may have been typed
	countsTicks        bool             // of the boxes that follow it
	isLaterBox         bool
	amongNumberedBoxes bool      // the file gives its select-alls as Q1_1, Q1_2 of 0 and 1
	parent             *variable // the column with its question's header, if its own lacks that or starts with it
	spread             []string  // the columns of its choices, if each has one
	isRanking          bool      // each of its lists has all the items

	variesBy    *treatment
	variants    []survey.Variable // for each arm: its text, its choices and any column of its own
	wordsOfText map[string]bool
}

func newVariable(p *profile) *variable {
	v := &variable{profile: p, text: wording(p.Column)}
	if p.item != nil {
		v.text = p.item.Text
	}
	values := p.values()
	isTrend := slices.ContainsFunc(values, func(x value) bool { return rose().MatchString(x.folded()) })
	for i, x := range values {
		words := x.folded()
		isCoded := x.isNumber && (x.number < 0 || isFarCode(x)) && noAnswer().MatchString(words)
		if !p.IsMissing(x.code) && (!meansNoAnswer(words) && !isCoded || alsoAnAnswer().MatchString(words) || isTrend && words == "declined" || isBetweenSides(values, i)) {
			v.answers = append(v.answers, x)
			continue
		}
		if !p.IsMissing(x.code) && x.number >= 0 && isHeld(x) && !nines(x.number) && !plainNoAnswer().MatchString(words) && !isOffScale(x) && !v.mayBeTyped(x) {
			v.check(aboutMissing, "that %s means no answer", v.cite(x))
		}
		v.missing = append(v.missing, x)
	}
	v.takeOutliers()
	v.isPrivate = v.holdsDetails()
	return v
}

// isBetweenSides reports whether a code stands in the middle of a scale with two sides, as "Don't know" does in some instruments.
func isBetweenSides(values []value, at int) bool {
	if at < 2 || at+2 >= len(values) || !notKnowing().MatchString(values[at].folded()) || !isRun(values[at-2:at+3]) {
		return false
	}
	around := slices.Concat(values[at-2:at], values[at+1:at+3])
	return isBalanced(around) && runsOneWay(places(around))
}

// meansNoAnswer passes over a sentence that says more, as "We don't know where to report it" does.
func meansNoAnswer(label string) bool {
	head := aside().ReplaceAllString(label, "")
	if rest := noAnswer().ReplaceAllString(head, ""); rest != head {
		return plainNoAnswer().MatchString(head) && !strings.Contains(label, " but ") || len(strings.Fields(spaced(rest))) < 3
	}
	return plainNoAnswer().MatchString(strings.Trim(label, "()"))
}

// take makes missing the answers that pass a test, and returns those that somebody gave.
func (v *variable) take(test func(value) bool) (held []value) {
	var kept []value
	for _, x := range v.answers {
		if !test(x) {
			kept = append(kept, x)
		} else if v.missing = append(v.missing, x); isHeld(x) {
			held = append(held, x)
		}
	}
	v.answers = kept
	return held
}

// addMissing is for a column that stands for others too.
func (v *variable) addMissing(values []value) {
	for _, x := range values {
		if !slices.ContainsFunc(v.missing, func(y value) bool { return y.code == x.code }) {
			v.missing = append(v.missing, x)
		}
	}
}

// takeOutliers treats as missing the codes that usually are: negative ones, unless the scale runs through
// zero, and nines that stand apart above it.
func (v *variable) takeOutliers() {
	numbers := v.answers[:count(v.answers, isNumber)]
	has := func(n float64) bool { return slices.ContainsFunc(numbers, func(x value) bool { return x.number == n }) }
	throughZero := has(-1) && has(0) && has(1) && has(2) == has(-2) && has(3) == has(-3) && (has(2) || slices.ContainsFunc(numbers, func(x value) bool {
		// Without a label, -1 beside 0 and 1 is more often no answer than the third of three.
		return x.number == -1 && x.label != ""
	}))
	if len(v.answers) == 2 && has(-1) && has(1) && numbers[0].label == "" {
		v.check(aboutMissing, "that -1 is a box not ticked, and not a missing answer")
		return
	}
	// A nine below an ordinary answer is an answer too.
	var apart []value
	bottom, top := v.statedEnds()
	statesEnds := top > bottom
	if len(v.answers)-len(numbers) == 2 {
		top = max(top, 10) // the two texts may be the ends
	}
	for i := len(numbers) - 1; i > 1 && numbers[i].number > float64(top) && numbers[i].label == "" && nines(numbers[i].number); i-- {
		if n, below := numbers[i].number, numbers[i-1].number; below > 0 && (n > 1.4*below+1 || n < 10 && n > below+1) {
			apart = numbers[i:]
		}
	}
	// Some tools write 0 for a question that was passed over, and label only the answers or their ends.
	if n := len(numbers); n > 3 && numbers[0].code == "0" && numbers[0].label == "" && (numbers[1].code == "1" && isWorded(numbers[1]) || all(numbers[1:], isWorded) || bottom == 1 && statesEnds) {
		apart = append(slices.Clip(apart), numbers[0])
	}
	// No file has so many codes for no answer, so these are a slider's or an amount's.
	isSigned := count(numbers, func(x value) bool { return x.number < 0 && x.label == "" }) > 12
	for _, x := range v.take(func(x value) bool {
		if isSigned {
			return x == numbers[0] && nines(-x.number) && x.number < 1.4*numbers[1].number || slices.Contains(apart, x)
		}
		return x.number < 0 && (!throughZero || !has(-x.number)) || slices.Contains(apart, x)
	}) {
		v.guessed = append(v.guessed, x.code)
	}
}

func nines(n float64) bool {
	return slices.Contains([]float64{8, 9, 77, 88, 97, 98, 99, 777, 888, 997, 998, 999, 9997, 9998, 9999}, n)
}

// isFarCode passes over 8 and 9, which may be points of a scale.
func isFarCode(x value) bool { return x.number > 9 && nines(x.number) }

// The reasons with CHECK leave out what may be a closed question, which is a doubt.
const (
	tooManyAnswers    = "too varied to list, though people may have chosen (CHECK)"
	mayBeSlider       = "an amount, though it may be a rating from 0 to 100 (CHECK)"
	mayBeSignedSlider = "an amount, though it may be a rating on both sides of 0 (CHECK)"
	finerSlider       = "an amount, with fractions, though it may be a rating; round it to whole numbers (CHECK)"
	freeText          = "free text"
	ranking           = "a ranking, which is no kind of question here"
	unanimous         = "a question that all answered alike, so add it unless it screened people (CHECK)"
	onlyMissing       = "only codes that usually mean no answer (CHECK)"
	mayBeNames        = "an amount, with fractions, though they may be choices such as versions (CHECK)"
	fewAnswers        = "answered by too few to tell choices from typed text (CHECK)"
	oneRareAnswer     = "a question whose second answer is too rare to tell from typed text (CHECK)"
	loneBox           = "one answer or none, like a box of a select-all (CHECK)"
)

// unusable returns why a column's values fit no question, if they do not.
func (v *variable) unusable() string {
	held, people := count(v.answers, isHeld), v.answered()
	switch numeric := all(v.answers, isNumber); {
	case held == 0 && len(v.guessed) > 1:
		return onlyMissing
	case held == 0:
		return "empty"
	case v.isRanking:
		return ranking
	case held == 1 && len(v.ofGrid) > 1:
	case held == 1 && people < v.rows && v.missing == nil:
		return loneBox
	case held == 1 && (v.IsClosed || v.missing != nil || addressed().MatchString(v.text) || all(v.answers, isYesOrNo)):
		return unanimous
	case held == 1:
		return "the same for all who answered"
	case !numeric && (len(v.answers) > maxChoices || !v.seemsChosen()):
		return v.whyUnlisted()
	case numeric && !all(v.answers, isWhole) && count(v.answers, isWorded) < len(v.answers) && v.asksDegree() && addressed().MatchString(v.text) && !howMany().MatchString(inEnglish(v.text)):
		return finerSlider
	case numeric && (v.overflow || held > 20 && held == people):
		return "an id or an amount: too many different numbers"
	case numeric && !all(v.answers, isWhole) && held < manyAnswers && (v.asksWhich() || asksWhat().MatchString(inEnglish(v.text))) && v.shareOfCommon(3) > 0.9:
		return mayBeNames
	case numeric && !all(v.answers, isWhole) && count(v.answers, isWorded) < len(v.answers):
		return "an amount, with fractions"
	}
	return ""
}

func (v *variable) answered() (people int) {
	for _, x := range v.answers {
		people += x.people
	}
	return people
}

// asked counts those who answered, or whose code says that they would not.
func (v *variable) asked() int {
	people := v.answered()
	for _, x := range v.missing {
		if isWorded(x) && !notAsked().MatchString(x.folded()) {
			people += x.people
		}
	}
	return people
}
