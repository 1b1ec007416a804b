package draft

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// batteryOf returns six items, every other one reversed, whose answers follow one trait with so much noise.
func batteryOf(seed uint64, text string, noise float64, points ...string) (columns []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range 6 {
		columns = append(columns, fmt.Sprintf("%s [%c]", text, 'a'+i))
	}
	for range 400 {
		trait := random.NormFloat64()
		for i := range columns {
			score := (trait*float64(1-i%2*2) + noise*random.NormFloat64()) / (1 + noise)
			columns[i] += "|" + points[min(max(int(float64(len(points))*(score+1.5)/3), 0), len(points)-1)]
		}
	}
	return columns
}

const inWelsh = "Ydych chi'n mynd yno?"

func TestTheAnswersOrderAScaleInUnknownWords(t *testing.T) {
	points := []string{"Byth", "Yn anaml", "Weithiau", "Yn aml", "Bob amser"}
	for seed := range uint64(10) {
		r := draftOf(t, csv(t, batteryOf(seed, inWelsh, 1, points...)...))
		for _, q := range r.book.Questions {
			if q.Choices[0] != points[0] {
				slices.Reverse(q.Choices)
			}
			r.equal(q.Name, []any{q.Kind, q.Choices}, []any{"ordinal", points})
		}
		r.equal("marked", r.Checks, 6)
	}
}

func TestABatteryNeedNotBeAScale(t *testing.T) {
	points := []string{"Bws", "Trên", "Beic", "Cerdded"}
	ranking := make([]string, len(points))
	for i := range ranking {
		ranking[i] = fmt.Sprintf("%s [%d]|%s", inWelsh, i, strings.Join(slices.Concat(points[i:], points[:i]), "|"))
	}
	for name, columns := range map[string][]string{
		"unrelated answers": batteryOf(1, inWelsh, 100, points...),
		"a ranking":         ranking,
		"known things":      batteryOf(1, "How do you get there?", 1, "Bus", "Train", "Bike", "Foot"),
	} {
		r := draftOf(t, csv(t, columns...))
		r.equal(name, r.book.Questions[0].Kind, "nominal")
	}
}
