package draft

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"example.com/canvass/spec/survey"
)

// A battery is three or more columns that offer the same few choices in words. Where the words give no order, the
// answers may: people who choose one point of a scale for an item tend to choose near it, or near its mirror image, for the next.
type battery struct {
	items  []*variable
	points []value
}

// maxPoints keeps the orders few enough to try them all, and maxCompared the pairs of items.
const maxPoints, maxCompared = 7, 12

// A rowSet has a bit for each of the first rows, which are enough to show an order.
type rowSet [16]uint64

func (s *rowSet) add(row int) {
	if s != nil && row < 64*len(s) {
		s[row/64] |= 1 << (row % 64)
	}
}

func findBatteries(variables []*variable) (found []*battery) {
	chosen := func(v *variable) []value {
		return without(v.answers, func(x value) bool { return v.mayBeTyped(x) || isOffScale(x) || isUntried(x) })
	}
	variables = slices.DeleteFunc(slices.Clone(variables), func(v *variable) bool {
		return v.isLaterBox || v.selectAll != nil || v.spread != nil || v.Order != nil || v.isPrivate || len(v.answers) > manyAnswers || count(v.answers, isNumber) > 0
	})
	// An item that lacks a choice joins one that has it.
	having := map[string][]*battery{}
	for size := maxPoints; size > 1; size-- {
		for _, v := range variables {
			own := chosen(v)
			if len(own) != size {
				continue
			}
			others := having[survey.Canonical(own[0].code)]
			if at := slices.IndexFunc(others, func(b *battery) bool { return all(own, b.has) }); at >= 0 {
				others[at].items = append(others[at].items, v)
			} else if size > 2 {
				found = append(found, &battery{[]*variable{v}, own})
				for _, x := range own {
					having[survey.Canonical(x.code)] = append(having[survey.Canonical(x.code)], found[len(found)-1])
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(b *battery) bool { return len(b.items) < 3 })
}

func (b *battery) has(x value) bool { return b.place(x.code) >= 0 }

func (b *battery) place(text string) int {
	return slices.IndexFunc(b.points, func(x value) bool { return survey.Codes{x.code}.Has(text) })
}

// orderBatteries gives an order to the items that their own words do not place.
func orderBatteries(variables []*variable) {
	for _, b := range findBatteries(variables) {
		if scale := scaleOfWords(b.points); scale != nil {
			if b.points = scale; !putInOrder(scale) && !sortBy(scale, roughPlaces(scale)) {
				continue
			}
		} else if !b.mayBeScale() || !sortBy(b.points, b.placesByAnswers()) {
			continue
		}
		for _, v := range b.items {
			v.battery = b
		}
	}
}

// mayBeScale passes over the likes of "Bus", "Car" and "Tram". In another language it cannot tell, and most batteries are scales.
func (b *battery) mayBeScale() bool {
	v := b.items[0]
	isForeign := v.text != "" && !inEnglishAlready().MatchString(fold(v.text))
	return len(b.points) > 3 && v.mayBeGraded() &&
		(v.asksDegree() || 4*len(levelsWhere(folded(b.points), clause.isGraded)) >= 3*len(b.points) || isForeign && len(b.items) > 3)
}

// placesByAnswers returns the order that makes the items correlate most, among those that agree with what is known of the words.
// It returns nil if no order makes them correlate more than chance does.
func (b *battery) placesByAnswers() (best []float64) {
	tables, n := b.crossTables(), len(b.points)
	if tables == nil {
		return nil
	}
	levels, clauses := levelsOf(inPlainWords(folded(b.points)))
	contradicts := func(order []int) bool {
		for i, c := range clauses {
			for j, d := range clauses {
				if c.isGraded() && d.isGraded() && levels[i] < levels[j]-leastSpan && order[i] > order[j] {
					return true
				}
			}
		}
		return false
	}
	// Each entry of a table is a pair of places, weighted by its people.
	first, second := make([]float64, n*n), make([]float64, n*n)
	most := leastAssociation * float64(len(tables))
	for _, order := range combin.Permutations(n, n) {
		if contradicts(order) {
			continue
		}
		for i := range first {
			first[i], second[i] = float64(order[i/n]), float64(order[i%n])
		}
		association := 0.0
		for _, t := range tables {
			if r := stat.Correlation(first, second, t.counts); !math.IsNaN(r) {
				association += t.people * r * r
			}
		}
		// An order and its mirror image differ only by rounding.
		if association > most*(1+1e-9) {
			most, best = association, make([]float64, n)
			for i, place := range order {
				best[i] = float64(place)
			}
		}
	}
	return best
}

// leastAssociation is a mean of n·r² over pairs of items, which is about 1 if they are independent.
const leastAssociation = 4

type crossTable struct {
	counts []float64
	people float64
}

func (b *battery) crossTables() (tables []crossTable) {
	items, n := b.items[:min(len(b.items), maxCompared)], len(b.points)
	chose := make([][maxPoints]rowSet, len(items))
	for i, v := range items {
		for text, t := range v.counts {
			if at := b.place(text); at >= 0 && t.rows != nil {
				for w, rows := range t.rows {
					chose[i][at][w] |= rows
				}
			}
		}
		for j := range i {
			t, alike := crossTable{counts: make([]float64, n*n)}, 0.0
			for c := range t.counts {
				for w, rows := range chose[i][c/n] {
					t.counts[c] += float64(bits.OnesCount64(rows & chose[j][c%n][w]))
				}
				if t.people += t.counts[c]; c/n == c%n {
					alike += t.counts[c]
				}
			}
			// In a ranking nobody gives one answer twice.
			if t.people >= fewPeople && 20*alike > t.people {
				tables = append(tables, t)
			}
		}
	}
	return tables
}

// followBattery reports whether a battery gives an order that the column's own words do not, and if so applies it.
func (v *variable) followBattery() bool {
	if v.battery == nil || count(v.answers, v.battery.has) < 2 || scaleOfWords(v.answers) != nil || all(without(v.answers, isOffScale), isYesOrNo) {
		return false
	}
	for _, x := range v.take(func(x value) bool { return !v.battery.has(x) }) {
		if !isOffScale(x) && !isUntried(x) {
			v.check(aboutMissing, "that %s is off the scale, and so no answer", v.cite(x))
		}
	}
	slices.SortFunc(v.answers, func(x, y value) int { return v.battery.place(x.code) - v.battery.place(y.code) })
	v.check(aboutOrder, "the kind and the order, which are guessed from all the items that have these choices")
	return true
}
