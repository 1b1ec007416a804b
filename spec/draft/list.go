package draft

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/canvass/spec/survey"
)

// A listItem is one choice of a select-all that stands as lists in one column.
type listItem struct {
	text          string
	people, lists int // who ticked it, and in how many different lists
	alone         bool
}

var codeList = pattern(`^\d\d?(,\d\d?)+$`)

// listOf drafts a select-all if a column's cells are lists.
func (v *variable) listOf(separator string) *survey.Question {
	// 1,5 may be a decimal, but "1. Bus;2. Tram" is no label of 1.
	isHalf := func(x value) bool { return math.Mod(x.number, 0.5) == 0 }
	if all(v.answers, isNumber) && (v.Values != nil || (!v.IsClosed || all(v.answers, isHalf)) && (separator != ";" || count(v.answers, isWorded) == 0)) {
		return nil
	}
	lists := v.lists(separator)
	several := 0
	cells, items := slices.Sorted(maps.Keys(lists)), map[string]listItem{}
	for _, cell := range cells {
		if len(lists[cell]) > 1 {
			several += v.counts[cell].people
		}
		for _, part := range lists[cell] {
			item := items[survey.Canonical(part)]
			items[survey.Canonical(part)] = listItem{tidy(part), item.people + v.counts[cell].people, item.lists + 1, item.alone || len(lists[cell]) == 1}
		}
	}
	if v.isRanking = v.isRanking || len(items) > 2 && len(lists) > 2 && !slices.ContainsFunc(cells, func(cell string) bool { return len(lists[cell]) != len(items) }); v.isRanking {
		return nil
	}
	isAsked, share, areFew := allThatApply().MatchString(inEnglish(v.text)), shareOfListed(items), 10*several < v.answered()
	// Where the question says so, it need not be that anybody ticked two.
	saysSo := separator == "," && areFew && v.saysAllThatApply() && !strings.Contains(strings.Join(cells, ""), " / ")
	// Microsoft Forms ends even one tick with a semicolon.
	isEnded := separator == ";" && len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return !strings.HasSuffix(strings.TrimSpace(cell), ";") }) && v.seemsChosen()
	// Nobody typed in a closed column, so one list of others' answers is enough.
	isListed := v.IsClosed && slices.ContainsFunc(cells, func(cell string) bool {
		return len(lists[cell]) > 1 && (allAlone(lists[cell], items) || v.Values == nil && codeList().MatchString(cell))
	})
	saysSo, isAsked = saysSo || isEnded || isListed, isAsked || isEnded || isListed
	if several == 0 && !saysSo || 30*several < v.answered() && !isAsked && (separator != ";" || !standAlone(lists, items)) {
		return nil
	}
	arePlain := share >= 0.7 || isAsked && share >= 0.4 || standAlone(lists, items) || saysSo
	if !arePlain && (!isAsked || areFew) {
		v.mayHoldLists = v.mayHoldLists || share > 0.4 || slices.ContainsFunc(cells, func(cell string) bool {
			return len(lists[cell]) > 1 && v.counts[cell].people > survey.WriteInPeople && allAlone(lists[cell], items)
		})
		return nil
	}
	found := len(items)
	for least := 0; least == 0 || len(items) > maxChoices; least++ {
		maps.DeleteFunc(items, func(_ string, item listItem) bool {
			_, numeral := survey.Number(item.text)
			return item.people < least || v.mayBeTyped(value{code: item.text, isNumber: numeral, people: item.people})
		})
	}
	// "Don't know" is a choice like any other if people ticked it beside others.
	v.missing = without(v.missing, func(x value) bool {
		return items[survey.Canonical(x.code)].lists > 0 || len(splitList(x.code, separator)) > 1
	})
	v.writeIns, v.checks = found-len(items), nil
	q := &survey.Question{Kind: survey.Multiple, Separator: separator, Variable: survey.Variable{Name: v.Name, Text: redact(v.text)}}
	for _, item := range slices.SortedFunc(maps.Values(items), func(a, b listItem) int { return strings.Compare(a.text, b.text) }) {
		if _, numeral := survey.Number(item.text); numeral {
			q.Codes = append(q.Codes, survey.Codes{item.text})
		}
		q.Choices = append(q.Choices, item.text)
	}
	if !arePlain {
		v.check(aboutKind, "the kind and the choices: few items recur, so these may be typed texts")
	} else if areFew && !isAsked || several == 0 && !isEnded {
		v.check(aboutKind, "the kind: few people or none gave several answers, so perhaps they could choose only one")
	}
	if len(q.Codes) == len(q.Choices) {
		q.Choices = nil
		v.check(aboutCodes, "")
	} else {
		q.Codes = nil
	}
	return q
}

// saysAllThatApply passes over a column whose answers are those of one box, or of a scale.
func (v *variable) saysAllThatApply() bool {
	own := without(v.answers, v.mayBeTyped)
	return anyNumber().MatchString(inEnglish(v.text)) && len(own) > 1 && all(own, isWorded) && count(own, isNumber)+count(own, isTicked)+count(own, isUnticked) == 0 &&
		v.seemsChosen() && scaleOfWords(own) == nil
}

var choiceNames = pattern(`^(([a-z\d_]+|[A-Z])( |$))+$`)

// areNames reports whether answers are the likes of "by_bus on_foot", which is how Kobo and ODK list ticks.
func areNames(values []value) bool {
	isName := func(x value) bool { return choiceNames().MatchString(x.code) }
	isProse := func(x value) bool { return !strings.Contains(x.code, "_") && x.code != strings.ToUpper(x.code) }
	return all(values, isName) && 2*count(values, isProse) < len(values)
}

// lists splits the cells. Of a column with very many, the first few hundred have all the common items.
func (v *variable) lists(separator string) map[string][]string {
	lists, tight, cells := map[string][]string{}, 0, 0
	for cell := range v.counts {
		parts := splitList(cell, separator)
		if !survey.IsBlank(cell) && (len(parts) > 1 || !slices.ContainsFunc(v.missing, func(x value) bool { return survey.Codes{x.code}.Has(cell) })) {
			lists[cell] = parts
		}
		if len(parts) > 1 {
			if cells++; slices.ContainsFunc(parts[1:], func(part string) bool { return part[0] != ' ' && !unicode.IsDigit(rune(part[0])) }) {
				tight++
			}
		}
	}
	// Where ticks are joined without a space, a separator with one stands in a label.
	rejoinLabels(lists, separator, 2*tight > cells)
	return lists
}

// shareOfListed is the share of ticks that go to items that recur in different company, as pieces of prose do not.
func shareOfListed(items map[string]listItem) float64 {
	var recurring, ticks, recurringTicks int
	for _, item := range items {
		if ticks += item.people; item.lists > 2 {
			recurring, recurringTicks = recurring+1, recurringTicks+item.people
		}
	}
	if recurring < 2 {
		return 0
	}
	return float64(recurringTicks) / float64(ticks)
}

// standAlone reports whether most items are somebody's whole answer, and a list is made of such.
func standAlone(lists map[string][]string, items map[string]listItem) bool {
	alone := 0
	for _, item := range items {
		if item.alone {
			alone++
		}
	}
	for _, parts := range lists {
		if len(parts) > 1 && len(items) <= manyAnswers && 2*alone > len(items) && allAlone(parts, items) {
			return true
		}
	}
	return false
}

func allAlone(parts []string, items map[string]listItem) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !items[survey.Canonical(part)].alone })
}

// rejoinLabels makes one item of parts that do not stand apart, as in "Books, maps or papers" or "Yes, a car".
func rejoinLabels(lists map[string][]string, separator string, areTight bool) {
	seen, pairs, first, last := map[string]int{}, map[[2]string]int{}, map[string]int{}, map[string]int{}
	for _, parts := range lists {
		for i, part := range parts {
			own := tidy(part)
			if seen[own]++; i > 0 {
				pairs[[2]string{tidy(parts[i-1]), own}]++
			} else {
				first[own]++
			}
			if i == len(parts)-1 {
				last[own]++
			}
		}
	}
	// Somebody may type one part of a label.
	nearlyAll := func(n, of int) bool { return 10*n >= 9*of }
	belong := func(before, own string) bool {
		n, readsOn := pairs[[2]string{before, own}], unicode.IsLower([]rune(own)[0])
		follows, leads := nearlyAll(n, seen[own]), nearlyAll(n, seen[before])
		// A pair that is seen once may be two rare ticks, unless it reads on as a sentence.
		return follows && leads && (n > 1 || readsOn) || readsOn && (follows && last[before] == 0 || leads && n > 1 && first[own] == 0)
	}
	for cell, parts := range lists {
		var joined []string
		for i, part := range parts {
			if i > 0 && strings.HasPrefix(part, " ") && (areTight || separator == "," && belong(tidy(parts[i-1]), tidy(part))) {
				joined[len(joined)-1] += separator + part
			} else {
				joined = append(joined, part)
			}
		}
		lists[cell] = joined
	}
}

// splitList keeps together what stands in brackets. Microsoft Forms ends a list with the separator.
func splitList(text, separator string) (items []string) {
	for part := range strings.SplitSeq(text, separator) {
		if last := len(items) - 1; last >= 0 && strings.Count(items[last], "(") > strings.Count(items[last], ")") {
			items[last] += separator + part
		} else if strings.TrimSpace(part) != "" {
			items = append(items, part)
		}
	}
	return items
}
