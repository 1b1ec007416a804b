package draft

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/canvass/spec/survey"
)

// rating reports whether a column of numbers is one, and if so fills it in.
func (v *variable) rating(q *survey.Question, named bool) bool {
	first, last := v.answers[0], v.answers[len(v.answers)-1]
	low, high, many := int(first.number), int(last.number), len(v.answers) > 6
	from, to := v.statedEnds()
	switch {
	case isWorded(first) && isWorded(last) && high-low < survey.MaxScale:
		q.Low, q.High = cmp.Or(survey.EndLabel(v.Column, low), first.label), cmp.Or(survey.EndLabel(v.Column, high), last.label)
	case from <= low && high <= to:
		low, high = from, to
	case low >= 0 && high-low > 10 && (high == 100 && (many || low <= 1) || high < 100 && many && outOf100().MatchString(fold(v.text))):
		if low > 0 || high < 100 {
			v.check(aboutEnds, "that the scale runs from 0 to 100; the answers run from %d to %d", low, high)
		}
		low, high = 0, 100
	case many && low > 0 && high == 101 && soSciBox().MatchString(v.Name):
		low = 1 // SoSci Survey's slider
	case many && (high-low <= 10 && low <= 1 || low == -high && high <= 100 || named && high-low < survey.MaxScale):
		if !slices.Contains([][2]int{{0, 10}, {1, 10}, {1, 7}}, [2]int{low, high}) && low != -high {
			v.check(aboutEnds, "the ends of the scale, which are the lowest and highest answers")
		}
	case many && low < 0 && high > 0 && (max(-low, high) == 50 || max(-low, high) == 100):
		high = max(-low, high)
		low = -high
		v.check(aboutEnds, "that the scale runs from %d to %d; the answers reach only one of its ends", low, high)
	default:
		return false
	}
	q.Kind, q.Min, q.Max = survey.Rating, low, high
	return true
}

// statedEnds returns the ends of a scale that the text gives, or an empty range.
func (v *variable) statedEnds() (low, high int) {
	parts := statedEnds().FindStringSubmatch(inEnglish(v.text))
	if parts == nil {
		return 1, 0
	}
	low, _ = strconv.Atoi(parts[1])
	high, _ = strconv.Atoi(parts[2])
	return low, high
}

// ratingWithWordsForEnds is as rating, for a file that holds "Never", 2, 3, 4 and "Always".
func (v *variable) ratingWithWordsForEnds(q *survey.Question) bool {
	numbers, ends := numbersAndEnds(v.answers)
	n := len(numbers)
	if n == 0 {
		return false
	}
	if at := ownNumbers(ends); sortBy(ends, at) && count(ends, isBounded) == 0 && slices.Min(at) < numbers[0].number && numbers[n-1].number < slices.Max(at) && slices.Max(at) <= 100 {
		q.Kind, q.Min, q.Max, q.Low, q.High = survey.Rating, int(slices.Min(at)), int(slices.Max(at)), ends[0].code, ends[1].code
		return true
	}
	from, to := min(numbers[0].number-1, 1), numbers[n-1].number+1
	if isComplete := isRun(numbers) && numbers[0].number <= 2; n < 3 || from < 0 || !isComplete && (!slices.Contains([]float64{5, 7, 10}, to) || places(ends) == nil) {
		return false
	}
	low, high := number(from), number(to)
	if holdsWords(ends[0].folded(), high) {
		slices.Reverse(ends)
	}
	switch {
	case holdsWords(ends[0].folded(), low):
	case v.spread != nil:
		v.followColumns(ends)
	case v.lowEnd != "":
		if ends[1].code == v.lowEnd {
			slices.Reverse(ends)
		}
		v.check(aboutOrder, "that the low end is %s, which is chosen most where the low numbers are", v.cite(ends[0]))
	case !putInOrder(ends):
		v.check(aboutOrder, "which end is which: the file does not say, so swap low and high if they are wrong")
	case token().FindString(ends[0].code) != low:
		v.check(aboutOrder, "that the low end is %s, which its words suggest", ends[0])
	}
	q.Kind, q.Min, q.Max, q.Low, q.High = survey.Rating, int(from), int(to), ends[0].code, ends[1].code
	return true
}

// numbersAndEnds returns the bare whole numbers of a column and its two texts, if it holds nothing else.
func numbersAndEnds(values []value) (numbers, ends []value) {
	n := count(values, isNumber)
	if n < 2 || len(values) != n+2 || count(values[:n], isWorded) > 0 || !all(values[:n], isWhole) {
		return nil, nil
	}
	return values[:n], values[n:]
}

// weighEnds lets the answers tell which word of a rating is its low end, since "Agree" may be 1 as well as 7. An end is
// chosen often where the numbers on its side are. All the columns that have the same two words are judged together.
func weighEnds(variables []*variable) {
	sharing, evidence := map[[2]string][]*variable{}, map[[2]string]float64{}
	ratio := func(a, b int) float64 { return math.Log(float64(a+5) / float64(b+5)) } // so that small counts say little
	for _, v := range variables {
		if numbers, ends := numbersAndEnds(without(v.answers, isOffScale)); len(numbers) > 2 {
			key := [2]string{ends[0].code, ends[1].code}
			sharing[key] = append(sharing[key], v)
			evidence[key] += ratio(ends[0].people, ends[1].people) * ratio(numbers[0].people, numbers[len(numbers)-1].people)
		}
	}
	for key, items := range sharing {
		for _, v := range items {
			if mean := evidence[key] / float64(len(items)); mean > leastEvidence {
				v.lowEnd = key[0]
			} else if mean < -leastEvidence {
				v.lowEnd = key[1]
			}
		}
	}
}

// leastEvidence is reached if one end is chosen twice as often as the other, and so is its neighbour.
const leastEvidence = math.Ln2 * math.Ln2
