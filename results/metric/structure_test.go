package metric

import (
	"fmt"
	"slices"
	"testing"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

func TestStructure(t *testing.T) {
	human := [][]float64{{1.2, 3.1, 0.4, 2.2}, {1.9, 2.4, 0.9, 2.0}, {2.6, 2.9, 0.3, 3.1}, {1.1, 1.5, 0.8, 1.2}, {3.0, 2.0, 0.6, 2.7}}
	generated := [][]float64{{1.0, 2.8, 0.5, 1.9}, {2.4, 2.9, 0.7, 2.6}, {2.2, 2.1, 0.1, 2.4}, {1.5, 1.9, 0.9, 2.0}, {2.9, 2.6, 0.2, 1.6}}
	withFirstQuestion := func(means ...float64) (cells [][]float64) {
		for i, mean := range means {
			cells = append(cells, slices.Concat([]float64{mean}, generated[i][1:]))
		}
		return cells
	}
	// numpy.corrcoef, across the cells and then between the triangles.
	const all, withoutTheQuestion, withoutItsFirstCell = 0.1543681866427834, -0.07224588044919489, 0.3094137308124167
	for name, c := range map[string]struct {
		a, b [][]float64
		want float64
	}{
		"complete":            {human, generated, all},
		"equal":               {human, human, 1},
		"a constant question": {human, withFirstQuestion(2, 2, 2, 2, 2), withoutTheQuestion},
		"constant if exact":   {human, withFirstQuestion(0.3, 0.30000000000000004, 0.3, 0.3, 0.3), withoutTheQuestion},
		"a mean is lacking":   {human, withFirstQuestion(undefined, 2.4, 2.2, 1.5, 2.9), withoutItsFirstCell},
		"two means are left":  {human, withFirstQuestion(undefined, undefined, undefined, 1.5, 2.9), withoutTheQuestion},
		"two cells":           {human[:2], generated[:2], undefined},
		"no cell":             {nil, nil, undefined},
		"two questions":       {[][]float64{{1, 2}, {2, 1}, {4, 4}}, [][]float64{{1, 3}, {2, 1}, {4, 4}}, undefined},
		"no ordered question": {make([][]float64, 5), make([][]float64, 5), undefined},
		"every cell is alike": {human, slices.Repeat(generated[:1], 5), undefined},
	} {
		near(t, name, Structure(c.a, c.b), c.want, 1e-12)
		near(t, name+", reversed", Structure(c.b, c.a), c.want, 1e-12)
	}
}

// groups returns people in cells whose trait differs, so that the questions' means move together.
func groups(seed, count, size int) (*survey.Data, []survey.Cell) {
	rng := seeded(seed)
	data := &survey.Data{
		Scales: attitudes, Respondents: as(survey.Answers{Width: len(attitudes)}),
		Attributes: []survey.Levels{{Attribute: "group"}}, Traits: survey.Answers{Width: 1},
	}
	var cells []survey.Cell
	for group := range count {
		people := realPeople.sample(rng, size)
		for i, answer := range people.Values {
			people.Values[i] = min(max(answer+int16((i%3-1)*(group%3-1)), 0), 6)
		}
		data.Values = append(data.Values, people.Values...)
		data.Traits.Values = append(data.Traits.Values, slices.Repeat([]int16{int16(group)}, size)...)
		data.Attributes[0].Labels = append(data.Attributes[0].Labels, fmt.Sprint(group))
		cells = append(cells, survey.Cell{Traits: []survey.Trait{{Attribute: "group", Label: fmt.Sprint(group)}}})
	}
	return data, cells
}

// The paper's Proposition 1: shuffling each question's answers among a cell's respondents destroys the
// respondents, and neither the structure score nor JSD can tell. RCG can.
func TestShufflingAnswersWithinCellsLeavesStructureAndJSD(t *testing.T) {
	for seed := range 3 {
		rng := seeded(seed)
		people, cells := groups(seed, 6, 100)
		others, _ := groups(seed+100, 6, 100)
		var human, before, after [][]float64
		rise := 0.0
		for _, cell := range cells {
			r, set := NewReference(attitudes, people.In(cell), 1, cell.Name(), 100, 1), others.In(cell).Answers
			whole := r.Score(one(set), usual)
			for q := range attitudes {
				rng.Shuffle(set.Len(), func(i, j int) { set.Row(i)[q], set.Row(j)[q] = set.Row(j)[q], set.Row(i)[q] })
			}
			shuffled := r.Score(one(set), usual)
			near(t, "JSD", shuffled.JSD.Value, whole.JSD.Value, 0)
			human, before, after = append(human, whole.HumanMeans), append(before, whole.Means), append(after, shuffled.Means)
			rise += (shuffled.Coverage[0].RCG.Value - whole.Coverage[0].RCG.Value) / float64(len(cells))
		}
		near(t, "structure", Structure(human, after), Structure(human, before), 0)
		if score := Structure(human, after); !(score > 0.7) || rise < 0.2 {
			t.Errorf("seed %d: the structure score is %v, and RCG rises by %v", seed, score, rise)
		}
	}
}

func TestFloorAndCeiling(t *testing.T) {
	key := chance.Of("test")
	data, cells := groups(1, 12, 100)
	var means [][]float64
	var ids []chance.Key
	var naive [2][][]float64
	for _, cell := range cells {
		people := data.In(cell).Answers
		means, ids = append(means, meansOf(attitudes, Shares(attitudes, as(people)))), append(ids, chance.Of(cell.Name()))
		// The people were made independently, so any halves are random ones.
		for side, half := range [2][]int16{people.Values[:len(people.Values)/2], people.Values[len(people.Values)/2:]} {
			naive[side] = append(naive[side], meansOf(attitudes, Shares(attitudes, as(survey.Answers{Width: people.Width, Values: half}))))
		}
	}
	near(t, "floor", StructureFloor(means, means, ids, key), 0, 0.04)
	near(t, "ceiling", StructureCeiling(data, cells, key), Structure(naive[0], naive[1]), 0.05)
	near(t, "floor of two cells", StructureFloor(means[:2], means[:2], ids[:2], key), undefined, 0)
	near(t, "ceiling of no cell", StructureCeiling(data, nil, key), undefined, 0)

	data.Answers = anyone(seeded(1), attitudes, data.Len(), 0.1)
	near(t, "ceiling of noise", StructureCeiling(data, cells, key), 0, 0.15)
	data.Scales = scalesOf(survey.Nominal, slices.Repeat([]int{7}, len(attitudes))...)
	near(t, "ceiling with no ordered question", StructureCeiling(data, cells, key), undefined, 0)
}
