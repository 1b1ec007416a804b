package metric

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"example.com/canvass/spec/survey"
)

func TestSharesAndMeansAreOverValidAnswers(t *testing.T) {
	scales := slices.Concat(scalesOf(survey.Rating, 4), scalesOf(survey.Nominal, 3), scalesOf(survey.Ordinal, 2))
	answers := matrix([]int16{0, 2, gap}, []int16{3, gap, gap}, []int16{3, 0, gap}, []int16{1, gap, gap})
	if got, want := Shares(scales, as(answers)), [][]float64{{0.25, 0.25, 0, 0.5}, {0.5, 0, 0.5}, nil}; !reflect.DeepEqual(got, want) {
		t.Errorf("got shares %v, want %v", got, want)
	}
	if got := fmt.Sprint(meansOf(scales, Shares(scales, as(answers)))); got != "[1.75 NaN]" {
		t.Errorf("got means %s", got)
	}
}

func TestJSD(t *testing.T) {
	// scipy.spatial.distance.jensenshannon with base=2.
	const first, second = 0.5579230452841438, 0.46270396729822416
	for name, c := range map[string]struct {
		a, b [][]float64
		want float64
	}{
		"one question":        {[][]float64{{0.5, 0.5, 0}}, [][]float64{{0.25, 0.25, 0.5}}, first},
		"a mean of distances": {[][]float64{{0.5, 0.5, 0}, {0.1, 0.9}}, [][]float64{{0.25, 0.25, 0.5}, {0.6, 0.4}}, (first + second) / 2},
		"one unanswered":      {[][]float64{{1, 0}, {0.1, 0.9}}, [][]float64{nil, {0.6, 0.4}}, second},
		"all unanswered":      {[][]float64{{1, 0}}, [][]float64{nil}, undefined},
		"equal":               {[][]float64{{0.1, 0, 0.9}}, [][]float64{{0.1, 0, 0.9}}, 0},
		"disjoint":            {[][]float64{{0.3, 0.7, 0}}, [][]float64{{0, 0, 1}}, 1},
	} {
		near(t, name, JSD(c.a, c.b), c.want, 1e-12)
		near(t, name+", reversed", JSD(c.b, c.a), c.want, 1e-12)
	}
}

func TestAlignment(t *testing.T) {
	scales := slices.Concat(scalesOf(survey.Rating, 5), scalesOf(survey.Nominal, 2), scalesOf(survey.Ordinal, 3, 3))
	human := [][]float64{{0.1, 0.2, 0.4, 0.2, 0.1}, {1, 0}, {1, 0, 0}, {0, 1, 0}}
	// The first question moves 0.4 by one step and 0.2 by two. The third moves everyone across its range.
	near(t, "alignment", Alignment(scales, human, [][]float64{{0, 0, 1, 0, 0}, {0, 1}, {0, 0, 1}, nil}), (1-0.8/4+0)/2, 1e-12)
	near(t, "with itself", Alignment(scales, human, human), 1, 1e-12)
}
