package survey

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"
)

func randomAnswers(random *rand.Rand, rows, width, scale int) Answers {
	a := NewAnswers(rows, width)
	for i := range a.Values {
		a.Values[i] = int16(random.IntN(scale+1) + Missing)
	}
	return a
}

func TestAnswersSurviveTheirBinaryForm(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	// Numbers from 128 take a second byte.
	for _, width := range []int{0, 1, 2, 127, 128, 300} {
		for _, scale := range []int{2, 127, 128, MaxScale} {
			for rows := range 4 {
				want := randomAnswers(random, rows, width, scale)
				data, err := cbor.Marshal(Respondents{Answers: want}.Identified())
				check(t, err)
				var got Respondents
				check(t, cbor.Unmarshal(data, &got))
				if got.Width != width || !slices.Equal(got.Values, want.Values) || len(got.IDs) != want.Len() {
					t.Fatalf("got %v, want %v", got, want)
				}
				if cbor.Unmarshal(data[:len(data)-1], &got) == nil {
					t.Fatalf("%d rows of %d answers were read without their last byte", rows, width)
				}
			}
		}
	}
}

func TestIdentitiesAreDistinctAndIgnoreOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	// Of 27 possible rows, so most have their equals.
	a := Respondents{Answers: randomAnswers(random, 200, 3, 2)}
	ids := slices.Sorted(slices.Values(a.Identified().IDs))
	same(t, "after shuffling", slices.Sorted(slices.Values(a.Pick(random.Perm(200)).Identified().IDs)), ids)
	same(t, "distinct identities", len(slices.Compact(ids)), 200)
}
