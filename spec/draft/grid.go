package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
)

// What the items of a grid share: "Q1" of Q1_2 or Q1[SQ002], "The park is" of "The park is - clean".
var (
	gridName = pattern(`^(\S+?)(?:_+\d+|\[\w+\])$`)
	jiscBox  = pattern(`^(Q\d+_\d+)_[a-z]_1$`) // a row of a grid of boxes
	repeated = pattern(`(?s)^(.+ .+)#\d+$`)    // a question above each of its columns
	gridText = pattern(`^(.+)(?: - | \[|: )\S`)
)

func (v *variable) grid() string {
	if parts := jiscBox().FindStringSubmatch(v.Name); parts != nil {
		return parts[1]
	} else if parts := gridName().FindStringSubmatch(v.Name); parts != nil {
		return parts[1]
	} else if parts := repeated().FindStringSubmatch(v.Name); parts != nil && !strings.Contains(parts[1], " [") {
		return parts[1]
	} else if parts := boxCode().FindStringSubmatch(v.Name); parts != nil {
		return parts[1]
	} else if parts := gridText().FindStringSubmatch(v.text); parts != nil {
		return parts[1]
	}
	return ""
}

// compareSiblings learns from related columns what a file without value labels does not say.
func compareSiblings(variables []*variable) {
	findSharedLabels(variables)
	keepNegatives(variables)
	weighEnds(variables)
	spelt := len(slices.DeleteFunc(slices.Clone(variables), func(v *variable) bool { return !v.spellsChoices() }))
	grids, families := map[string][]*variable{}, map[string][]*variable{}
	for _, v := range variables {
		v.amongWords = spelt > 2
		if v.Values != nil || v.selectAll != nil || v.isLaterBox || v.spread != nil || v.Order != nil || len(v.answers) == 0 || len(v.answers) > 11 || v.isPrivate || v.notAnAnswer() != "" {
			continue
		}
		grid := v.grid()
		if grid != "" {
			grids[grid] = append(grids[grid], v)
		}
		if len(v.answers) < 2 {
			continue
		}
		family := cmp.Or(grid, strings.TrimRight(v.Name, "0123456789"))
		families[family] = append(families[family], v)
	}
	for _, items := range grids {
		shareChoices(items)
	}
	orderBatteries(variables)
	for _, items := range families {
		takeSlips(items)
		alike := len(items) > 2 && len(offered(items)) == len(slices.MinFunc(items, func(a, b *variable) int { return len(a.answers) - len(b.answers) }).answers)
		for _, v := range items {
			v.inBattery = alike || len(grids[v.grid()]) > 2 && len(v.ofGrid) > 0
		}
	}
}

// keepNegatives makes answers again of negative codes, in a file where several scales run from as low through zero.
func keepNegatives(variables []*variable) {
	starts := map[float64]int{}
	for _, v := range variables {
		if len(v.answers) > 4 && v.answers[0].number < 0 && isRun(v.answers) {
			starts[v.answers[0].number]++
		}
	}
	for low, scales := range starts {
		isPoint := func(x value) bool { return isWhole(x) && x.label == "" && low <= x.number && x.number <= -low }
		for _, v := range variables {
			if scales > 1 && all(v.answers, isPoint) {
				isGuess := func(x value) bool { return isPoint(x) && slices.Contains(v.guessed, x.code) }
				v.answers = append(v.answers, without(v.missing, func(x value) bool { return !isGuess(x) })...)
				v.missing = without(v.missing, isGuess)
				v.guessed = slices.DeleteFunc(v.guessed, func(code string) bool {
					return !slices.ContainsFunc(v.missing, func(x value) bool { return x.code == code })
				})
				slices.SortFunc(v.answers, byCode)
			}
		}
	}
}

// spellsChoices reports whether a column is a closed question that holds words.
func (v *variable) spellsChoices() bool {
	return v.Values == nil && v.text != "" && len(v.answers) > 1 && !slices.ContainsFunc(v.answers, isNumber) && v.shareOfCommon(3) > 0.8 && v.notAnAnswer() == ""
}

// findSharedLabels notes the columns that have the same few labels as many others. In any language those are a scale.
func findSharedLabels(variables []*variable) {
	sharing := map[string][]*variable{}
	for _, v := range variables {
		if n := len(v.answers); n >= 4 && n <= 7 && all(v.answers, isNumber) && all(v.answers, isWorded) {
			key := strings.Join(folded(v.answers), "|")
			sharing[key] = append(sharing[key], v)
		}
	}
	for _, items := range sharing {
		for _, v := range items {
			v.sharesLabels = len(items) > 3
		}
	}
}

// offered returns every answer to any of the items, as nobody's. Write-ins are none, but a text that different
// people gave to different items is no write-in.
func offered(items []*variable) []value {
	union, rows := map[string]value{}, map[string]map[int]bool{}
	for _, v := range items {
		for _, x := range v.answers {
			key := survey.Canonical(x.code)
			if rows[key] == nil {
				rows[key] = map[int]bool{}
			}
			if rows[key][x.row] = true; !v.mayBeTyped(x) {
				x.people = survey.WriteInPeople + 1
			}
			x.people = max(x.people, union[key].people, len(rows[key]))
			union[key] = x
		}
	}
	pooled := variable{profile: &profile{}, answers: slices.SortedFunc(maps.Values(union), byCode)}
	pooled.takeTyped()
	for i := range pooled.answers {
		pooled.answers[i].people, pooled.answers[i].row = 0, 0
	}
	return pooled.answers
}

// shareChoices gives each item of a grid the choices that only the others' people chose. Without them a model
// would be offered another scale.
func shareChoices(items []*variable) {
	union := offered(items)
	if len(union) < 2 {
		return
	}
	isScale := count(union, isWorded) > 0 && places(without(union, func(x value) bool { return isOffScale(x) || isUntried(x) })) != nil
	isScale = isScale || len(union) == 2 && all(union, isYesOrNo)
	if !isScale && !isRun(union) && !slices.ContainsFunc(items, func(v *variable) bool { return len(v.answers) == len(union) }) {
		return
	}
	for _, v := range items {
		if !isScale && (len(v.answers) < 3 || 2*len(v.answers) <= len(union)) {
			continue
		}
		for _, x := range union {
			if v.ofGrid = append(v.ofGrid, x.code); slices.ContainsFunc(slices.Concat(v.answers, v.missing), func(y value) bool { return survey.Codes{y.code}.Has(x.code) }) {
				continue
			}
			if v.answers = append(v.answers, x); !isScale {
				v.remark(aboutChoices, "nobody chose %s, which others of its grid offer", x)
			}
		}
		slices.SortFunc(v.answers, byCode)
	}
}
