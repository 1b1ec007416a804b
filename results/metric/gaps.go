package metric

import (
	"cmp"
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// Prepared is a set of generated respondents, after all that is the same in every draw.
type Prepared struct {
	Answered survey.Respondents // with their gaps as they were, for shares
	Compared survey.Respondents // with gaps filled, for distances

	// Nobody in the set answered these questions. Their gaps are filled with an answer beyond the scale.
	unanswered []int
}

// Prepare fills gaps and calibrates. If that is to a pilot, it is the first draw's.
func (r *Reference) Prepare(set survey.Respondents, how Scoring) Prepared {
	if how.Pilot > 0 {
		return r.prepare(set, how, Shares(r.scales, r.OthersOf(how.Pilot)[0]), r.key("calibration").Number(0))
	}
	return r.prepare(set, how, r.shares, r.key("calibration"))
}

func (r *Reference) prepare(set survey.Respondents, how Scoring, target [][]float64, key chance.Key) Prepared {
	set = set.Identified()
	p := Prepared{Answered: set}
	var unfilled [][]int
	p.Compared, unfilled = r.fill(set, how)
	if how.Calibration {
		p.Compared = Calibrate(r.scales, p.Compared, target, key)
		p.Compared.ApplyLogic()
		p.Answered.Values = slices.Clone(p.Compared.Values)
		blank(p.Answered.Values, set.Values)
		if p.Answered.ApplyLogic(); set.Logics != nil {
			p.Compared, unfilled = r.fill(p.Compared, how)
		}
	}
	for q, rows := range unfilled {
		for _, row := range rows {
			p.Compared.Row(row)[q] = int16(r.scales[q].Size)
		}
		if rows != nil {
			p.unanswered = append(p.unanswered, q)
		}
	}
	return p
}

func (r *Reference) usableRows(w *workspace, set survey.Respondents, minAnswers int) []int {
	return slices.DeleteFunc(w.everyRow(set.Answers), func(i int) bool { return !set.Reaches(i, minAnswers, r.laterBoxes) })
}

// excessGaps returns, for each question, the usable respondents whose gaps in it are beyond the people's. It is
// nil if there are none.
func (r *Reference) excessGaps(set survey.Respondents, how Scoring) [][]int {
	if !slices.Contains(set.Values, survey.Missing) {
		return nil
	}
	usable, excess := r.usableRows(new(workspace), set, how.MinAnswers), make([][]int, len(r.scales))
	marked, kept := withSkipsMarked(set), make([][]int, set.Len()) // by respondent, the questions
	for q, scale := range r.scales {
		if scale.Box > 0 {
			continue
		}
		var rows []int
		var ids []chance.Key
		asked := len(usable)
		for _, row := range usable {
			switch marked.Row(row)[q] {
			case survey.Missing:
				rows, ids = append(rows, row), append(ids, set.IDs[row])
			case skipped:
				asked--
			}
		}
		allowed := int(math.Round(r.gaps().shares[q] * float64(asked)))
		if how.Masking {
			allowed = 0 // it is about to get the people's gaps
		}
		for turn, i := range r.key("gaps").Name(scale.Question).Shuffle(ids) {
			if turn < len(rows)-allowed {
				excess[q] = append(excess[q], rows[i])
			} else {
				kept[rows[i]] = append(kept[rows[i]], q)
			}
		}
	}
	// A few respondents with all the gaps would be near everyone. So none keeps more than a person of the same rank has.
	slices.SortFunc(usable, func(a, b int) int { return cmp.Or(len(kept[a])-len(kept[b]), cmp.Compare(set.IDs[a], set.IDs[b])) })
	for place, row := range usable {
		if len(kept[row]) == 0 {
			continue
		}
		allowed := int(math.Ceil(r.gaps().counts.quantile(float64(place+1) / float64(len(usable)+1))))
		ids := make([]chance.Key, len(kept[row]))
		for i, q := range kept[row] {
			ids[i] = chance.Of(r.scales[q].Question)
		}
		for _, i := range r.key("gaps").With(set.IDs[row]).Choose(max(len(ids)-allowed, 0), ids) {
			excess[kept[row][i]] = append(excess[kept[row][i]], row)
		}
	}
	for _, q := range r.laterBoxes {
		excess[q] = excess[q-1]
	}
	if !slices.ContainsFunc(excess, func(rows []int) bool { return rows != nil }) {
		return nil
	}
	return excess
}

// humanGaps are those of a cell's people.
type humanGaps struct {
	shares []float64 // by question, of those to whom it applies
	counts ranked    // of each person
}

func (r *Reference) measureGaps() (gaps humanGaps) {
	marked := withSkipsMarked(r.People)
	shareOf := func(q int, value int16) float64 {
		return weightedMean(r.People, func(i int) float64 { return float64(btoi(marked.Row(i)[q] == value)) })
	}
	for q := range r.scales {
		share := shareOf(q, survey.Missing)
		if r.People.Logics != nil && share > 0 {
			share /= 1 - shareOf(q, skipped)
		}
		gaps.shares = append(gaps.shares, share)
	}
	counts := make([]distance, r.People.Len())
	for i := range counts {
		counts[i] = distance(count(r.scales, marked.Row(i), survey.Missing))
	}
	gaps.counts = rank(counts, r.People.Weights)
	return gaps
}

// fill draws an answer for each excess gap from the set's own to that question. It returns, by question, the
// gaps for which the set has none.
//
// Gower's distance skips gaps. Fewer shared questions make distances noisier, and the nearest of many noisy
// distances is smaller, so without this a generator would gain by not answering.
func (r *Reference) fill(set survey.Respondents, how Scoring) (_ survey.Respondents, unfilled [][]int) {
	for again := how.Fill; again; {
		if unfilled = r.excessGaps(set, how); unfilled == nil {
			break
		}
		set.Values, again = slices.Clone(set.Values), false
		for q, own := range Shares(r.scales, set.Pick(r.usableRows(new(workspace), set, how.MinAnswers))) {
			if own == nil || unfilled[q] == nil {
				continue
			}
			key := r.key("fill").Name(r.scales[q].Question)
			for _, row := range unfilled[q] {
				set.Row(row)[q] = int16(key.With(set.IDs[row]).Weighted(own))
			}
			// A new answer can lead to a follow-up, which is then a gap.
			unfilled[q], again = nil, set.Logics != nil
		}
	}
	return set, unfilled
}

const skipped = math.MaxInt16

// withSkipsMarked tells the questions that do not apply from gaps.
func withSkipsMarked(set survey.Respondents) survey.Answers {
	return set.WithSkipsAnswered(func(int, int) int16 { return skipped })
}

// For returns the reference by which to measure distances to a prepared set. In it, an answer beyond the
// scale of a question that the set never answered is at a distance of 1 from every person's.
func (r *Reference) For(p Prepared) *Reference {
	if p.unanswered == nil {
		return r
	}
	own := *r
	own.scales = slices.Clone(r.scales)
	for _, q := range p.unanswered {
		own.scales[q].Kind, own.scales[q].Size = survey.Nominal, own.scales[q].Size+1
	}
	own.space = newSpace(own.scales)
	own.everyone = own.space.packAll(r.People.Answers)
	return &own
}

// blank takes from some answers those that a person lacks.
func blank(answers, person []int16) {
	for q, answer := range person[:len(answers)] {
		answers[q] |= answer >> 15 // all ones, which is Missing, for a missing answer
	}
}
