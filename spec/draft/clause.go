package draft

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// This file gives a part of a label its level, from the words of words_level.go.

type levelled struct {
	level    float64
	isExtent bool
}

var levels = sync.OnceValue(func() map[string]levelled {
	found := map[string]levelled{}
	for i, list := range []string{extents, qualities} {
		for line := range strings.Lines(strings.TrimSpace(list)) {
			text, words, _ := strings.Cut(strings.TrimSpace(line), ": ")
			level, _ := strconv.ParseFloat(text, 64)
			for word := range strings.SplitSeq(words, "/") {
				found[word] = levelled{level, i == 0}
			}
		}
	}
	return found
})

// isOfScales reports whether any list of the words of scales has a word.
func isOfScales(word string) bool {
	_, hasLevel := levels()[word]
	return hasLevel || scaleWords()[word]
}

// unqualified is the level of a statement with no word of degree, and halfway that of a middle on a scale with one side.
const unqualified, halfway = 6.0, 5.0

func lookUp(words string) (levelled, bool) {
	for _, ending := range []string{"", "s", "d", "ed", "ing", "ly"} {
		bare, _ := strings.CutSuffix(words, ending)
		if found, ok := levels()[bare]; ok {
			return found, true
		}
	}
	if bare, ok := strings.CutSuffix(words, "bly"); ok {
		return lookUp(bare + "ble")
	}
	for prefix := range strings.SplitSeq(negativePrefixes, ", ") {
		if bare, ok := strings.CutPrefix(words, prefix); ok && len(bare) > 3 {
			switch found, ok := levels()[bare]; {
			case ok && found.level > halfway && !found.isExtent:
				return levelled{-found.level, false}, true
			case ok && !found.isExtent:
				return levelled{0, true}, true // "unaware"
			}
		}
	}
	return levelled{}, false
}

// A clause is a part of a label, with the levels of its words.
type clause struct {
	negated, isMiddle bool
	affirms           bool // it follows a yes
	extents           []float64
	quality           float64  // 0 if it names none
	others            []string // the stems of its words that have no level
}

var wordOfClause = pattern(`[\pL\d'-]+`)

func readClause(text string) (c clause) {
	if namesMiddle(text) {
		return clause{isMiddle: true, negated: denial().MatchString(text)}
	}
	if often, ok := rateWithin(text); ok {
		// Once a year is 1.5, and every day 9.
		c.extents = append(c.extents, max(min(9+1.27*math.Log(often), 10), 1))
		return c
	}
	for words := wordOfClause().FindAllString(text, -1); len(words) > 0; {
		n, found, ok := min(len(words), 4)+1, levelled{}, false
		for n > 1 && !ok {
			n--
			found, ok = lookUp(strings.Join(words[:n], " "))
		}
		switch {
		case negation().MatchString(words[0]) && n == 1:
			c.negated = true
		case !ok && !spells(smallWords, words[0]):
			c.others = append(c.others, stem(words[0]))
		case !ok:
		case found.isExtent:
			c.extents = append(c.extents, found.level)
		case words[0] == "less" && len(words) > 1 && words[1] != "than":
			c.extents = append(c.extents, levels()["little"].level)
		case c.quality == 0 || c.quality == unqualified:
			c.quality = found.level
		}
		words = words[n:]
	}
	return c
}

var someRate = pattern(`\b(less than |more than |at least )?(once|twice|(\d[\d -]*|a few|few|several|multiple|many|couple( of)?) times?) (a|per|each|every) .*(day|week|month|year)s?\b|\bevery (\w+ )?(week|month|year|days)s?\b`)

func rateWithin(text string) (float64, bool) {
	if words := someRate().FindString(text); words != "" {
		return rate(words)
	}
	return 0, false
}

func (c clause) isGraded() bool { return c.negated || c.isMiddle || c.extents != nil || c.quality != 0 }

func (c clause) isDenial() bool {
	return c.negated && c.extents == nil || slices.Contains(c.extents, 0)
}

// isStep reports whether the clause is about coming to a thing, as by hearing of it or planning it.
func (c clause) isStep() bool { return c.quality > 0 && c.quality < 3 }

func (c clause) level(middle float64) float64 {
	extent, quality := unqualified, cmp.Or(c.quality, unqualified)
	if n := len(c.extents); n == 1 || slices.Contains(c.extents, 0) {
		extent = slices.Min(c.extents)
	} else if n > 1 {
		// "Very" moves "often" up and "rarely" down.
		extent = c.extents[1] + (c.extents[0]-unqualified)/4*math.Copysign(1, c.extents[1]-halfway)
	}
	switch {
	case c.isMiddle:
		return middle
	case c.isDenial():
		// Not to have heard of a thing is less than not to have used it, and "never" less than "not".
		return math.Copysign(min(extent, 1)/2+math.Abs(quality)/50, quality)
	case c.negated: // "not very" is between "hardly" and "a little"
		return math.Copysign(0.8+extent/8, quality)
	case c.isStep() && c.extents != nil:
		return max(quality+extent/100, extent)
	}
	return quality * extent / unqualified
}
