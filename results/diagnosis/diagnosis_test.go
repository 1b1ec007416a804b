package diagnosis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/canvass/internal/chance"
	"example.com/canvass/results/metric"
	"example.com/canvass/spec/survey"
)

const questions = 12

func scales() (all []survey.Scale) {
	for q := range questions {
		all = append(all, survey.Scale{Question: fmt.Sprint("q", q), Kind: []survey.Kind{survey.Rating, survey.Nominal}[q%2], Size: 5})
	}
	return all
}

// respondents answer at random, until edit changes that.
func respondents(seed uint64, n int, edit func(i int, answers []int16)) survey.Respondents {
	random, all := rand.New(rand.NewPCG(seed, 0)), survey.NewAnswers(n, questions)
	for i := range n {
		for q := range questions {
			all.Row(i)[q] = int16(random.IntN(5))
		}
		edit(i, all.Row(i))
	}
	return survey.Respondents{Answers: all}
}

func asIs(int, []int16) {}

func cellOf(people survey.Respondents, humans int) *Cell {
	return NewCell(metric.NewReference(scales(), people, 1, "all", humans, MaxDraws))
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestDistancesEndAtRCG(t *testing.T) {
	gaps := func(i int, answers []int16) { clear(answers[:i%3]); answers[i%questions] = survey.Missing }
	cell, sets := cellOf(respondents(1, 300, gaps), 100), []survey.Respondents{respondents(2, 150, gaps)}
	for _, how := range []metric.Scoring{{}, {Take: 100}, {Calibration: true}, {Masking: true, MinAnswers: 11}, {Take: 60, Masking: true, Calibration: true}} {
		how.Percentiles = []float64{0.95}
		d := cell.Diagnose(sets, how, 0.95)
		near(t, fmt.Sprintf("%+v", how), d.ToGenerated[len(Percentiles)-1], cell.Score(sets, how).Coverage[0].RCG.Value, 1e-9)
		near(t, "the unit", d.ToOthers[len(Percentiles)-1], 1, 1e-9)
	}
}

func TestPartsAddUpToTheDistance(t *testing.T) {
	all := respondents(1, 20, func(i int, answers []int16) { answers[i%questions] = survey.Missing })
	for i := range all.Len() {
		sum := 0.0
		for _, part := range metric.Parts(scales(), all.Row(0), all.Row(i)) {
			sum += part
		}
		near(t, "the sum of the parts", sum, metric.Gower(scales(), all.Row(0), all.Row(i)), 1e-8)
	}
}

func TestTheGapIsOnTheQuestionThatIsWrong(t *testing.T) {
	first := 0.0
	cell := cellOf(respondents(1, 400, func(_ int, answers []int16) {
		if answers[3] == 0 {
			first++
		}
	}), 100)
	d := cell.Diagnose([]survey.Respondents{respondents(2, 100, func(_ int, answers []int16) { answers[3] = 0 })}, metric.Scoring{}, 0.95)
	if got := slices.Index(d.Gap, slices.Max(d.Gap)); got != 3 {
		t.Errorf("the largest gap is on question %d: %v", got, d.Gap)
	}
	near(t, "the generated share", d.Generated[3][0], 1, 1e-9)
	near(t, "the human share", d.Human[3][0], first/400, 1e-9)

	sum := 0.0
	for _, gap := range cell.Diagnose(cell.Others(), metric.Scoring{}, 0.95).Gap {
		sum += gap
	}
	near(t, "the gap of other people", sum, 0, 0.03)
}

func TestTheLeastCoveredAreTheMinorityThatIsNotGenerated(t *testing.T) {
	majority := func(_ int, answers []int16) { clear(answers[:8]) }
	people := respondents(1, 100, func(i int, answers []int16) {
		if majority(i, answers); i < 10 {
			copy(answers, slices.Repeat([]int16{4}, 8))
		}
	})
	d := cellOf(people, 100).Diagnose([]survey.Respondents{respondents(2, 100, majority)}, metric.Scoring{}, 0.95)
	near(t, "the minority's answer among the least covered", d.Missed[0][4], 1, 0)
	near(t, "and among the rest", d.Rest[0][4], 0, 0)
}

func TestNothingDescribesAFewPeople(t *testing.T) {
	sets := []survey.Respondents{respondents(2, 100, asIs)}
	d := cellOf(respondents(1, 100, func(i int, answers []int16) {
		if i >= MinPeople-1 {
			answers[0] = survey.Missing
		}
	}), 100).Diagnose(sets, metric.Scoring{}, 0.95)
	if d.Human[0] != nil || d.Missed[0] != nil || d.Rest[0] != nil || d.Human[1] == nil {
		t.Errorf("a question that nine people answered: %v", d.Human)
	}
	small := cellOf(respondents(1, 2*MinPeople-1, asIs), 2*MinPeople-1)
	if d := small.Diagnose(sets, metric.Scoring{}, 0.95); d.Gap != nil || d.ToGenerated != nil || d.Missed != nil || small.NewMap([]survey.Answers{sets[0].Answers}, 1) != nil {
		t.Errorf("a cell of 19 people: %+v", d)
	}
}

// Principal coordinates are uncorrelated, and each one's sum of squares is its eigenvalue.
func TestAPlanePlacesItsLandmarksAsClassicalScalingDoes(t *testing.T) {
	people := respondents(1, 30, asIs)
	p := newPlane(cellOf(people, 30), people.Answers)
	points := p.place(people.Answers)
	var squares [2]float64
	cross := 0.0
	for _, point := range points {
		x, y := point[0]-centre(points, 0), point[1]-centre(points, 1)
		squares[0], squares[1], cross = squares[0]+x*x, squares[1]+y*y, cross+x*y
	}
	for a, axis := range p.axes {
		length := 0.0
		for _, v := range axis {
			length += v * v
		}
		near(t, "an axis's sum of squares against its eigenvalue", squares[a], 1/length, 1e-5)
	}
	near(t, "the axes' cross product", cross, 0, 1e-5)
}

func centre(points [][2]float64, axis int) (mean float64) {
	for _, p := range points {
		mean += p[axis] / float64(len(points))
	}
	return mean
}

func TestAMapShowsContractionOnlyWhereThereIsSome(t *testing.T) {
	alike := respondents(3, 400, func(_ int, answers []int16) { clear(answers[:10]) })
	key := chance.New(1, "map")
	m := cellOf(respondents(1, 500, asIs), 100).NewMap([]survey.Answers{ToPlace(respondents(2, 400, asIs), key), ToPlace(alike, key)}, key)
	spread := func(points [][2]float64) (sum float64) {
		x, y := centre(points, 0), centre(points, 1)
		for _, p := range points {
			sum += math.Hypot(p[0]-x, p[1]-y) / float64(len(points))
		}
		return sum
	}
	near(t, "respondents like the people", spread(m.Generated[0])/spread(m.People), 1, 0.1)
	near(t, "respondents who are alike", spread(m.Generated[1])/spread(m.People), 0.35, 0.25)
}
