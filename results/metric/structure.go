package metric

import (
	"math"
	"slices"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec/survey"
)

// Repeats is how many shuffles or splits the structure score's floor and ceiling average.
const Repeats = 20

// Structure returns the structure score. Given each cell's mean answer to each question, it correlates
// the questions across cells, and returns the Pearson correlation between the human and the generated
// upper triangles. It needs three cells and three questions. A question with no variance on either side
// is left out, and a pair of questions skips the cells that lack one.
func Structure(human, generated [][]float64) float64 {
	human, generated = commonMeans(human, generated)
	return pearson(triangle(human), triangle(generated))
}

// commonMeans returns the means by question. One that either side lacks is undefined on both, so that
// the two correlations of a pair of questions are over the same cells.
func commonMeans(human, generated [][]float64) (h, g [][]float64) {
	h, g = transpose(human), transpose(generated)
	for q := range h {
		for cell := range h[q] {
			if math.IsNaN(h[q][cell] + g[q][cell]) {
				h[q][cell], g[q][cell] = math.NaN(), math.NaN()
			}
		}
	}
	return h, g
}

// StructureFloor returns the mean score after shuffling each question's generated means across the
// cells, which ids identify.
func StructureFloor(human, generated [][]float64, ids []chance.Key, key chance.Key) float64 {
	human, questions := commonMeans(human, generated)
	reference := triangle(human)
	shuffled := make([][]float64, len(questions))
	var floor average
	for repeat := range Repeats {
		for q, means := range questions {
			// Fisher-Yates, since sorting by hash would cost more than the correlations.
			shuffled[q] = slices.Clone(means)
			for i, id := range ids {
				j := key.Number(repeat).Number(q).With(id).Below(i + 1)
				shuffled[q][i], shuffled[q][j] = shuffled[q][j], shuffled[q][i]
			}
		}
		floor.add(pearson(reference, triangle(shuffled)))
	}
	return floor.value()
}

// StructureCeiling returns the mean score between random halves of each cell's people.
func StructureCeiling(data *survey.Data, cells []survey.Cell, key chance.Key) float64 {
	// A few repeats share each look-up of a cell's people. All at once would hold 32 MB of means for
	// 1,000 cells and 100 questions.
	const together = Repeats / 4
	var ceiling average
	var w workspace
	half := survey.Respondents{Answers: survey.Answers{Width: data.Width}}
	for done := 0; done < Repeats; done += together {
		var means [together][2][][]float64
		for _, cell := range cells {
			people, key := data.In(cell).Identified(), key.Name(cell.Name())
			for i := range together {
				order := key.Number(done + i).Shuffle(people.IDs)
				for side, rows := range [2][]int{order[:len(order)/2], order[len(order)/2:]} {
					half.Values, half.Weights = people.AppendRows(half.Values[:0], rows), people.WeightsOf(rows)
					means[i][side] = append(means[i][side], meansOf(data.Scales, w.sharesOf(data.Scales, half)))
				}
			}
		}
		for _, sides := range means {
			ceiling.add(Structure(sides[0], sides[1]))
		}
	}
	return ceiling.value()
}

func transpose(rows [][]float64) [][]float64 {
	if len(rows) == 0 {
		return nil
	}
	columns := make([][]float64, len(rows[0]))
	for j := range columns {
		columns[j] = make([]float64, len(rows))
		for i, row := range rows {
			columns[j][i] = row[j]
		}
	}
	return columns
}

// triangle returns the correlation of each pair of series.
func triangle(series [][]float64) []float64 {
	units := make([][]float64, len(series))
	for i, values := range series {
		if !slices.ContainsFunc(values, math.IsNaN) {
			units[i] = standardize(slices.Clone(values))
		}
	}
	correlations := make([]float64, 0, len(series)*len(series)/2)
	for i := range series {
		for j := range i {
			if units[i] != nil && units[j] != nil {
				correlations = append(correlations, dot(units[i], units[j]))
			} else {
				correlations = append(correlations, pearson(series[i], series[j]))
			}
		}
	}
	return correlations
}

// pearson correlates the pairs in which both values are defined.
func pearson(x, y []float64) float64 {
	a, b := make([]float64, 0, len(x)), make([]float64, 0, len(x))
	for i := range x {
		if !math.IsNaN(x[i] + y[i]) {
			a, b = append(a, x[i]), append(b, y[i])
		}
	}
	if len(a) == 0 {
		return math.NaN()
	}
	return dot(standardize(a), standardize(b))
}

// standardize centres values in place and scales them to length 1. They become NaN if they are fewer
// than three, or differ by no more than rounding.
func standardize(values []float64) []float64 {
	mean, count := Mean(values)
	for i := range values {
		values[i] -= mean
	}
	length := math.Sqrt(dot(values, values))
	if count < 3 || length < 1e-9 {
		length = math.NaN()
	}
	for i := range values {
		values[i] /= length
	}
	return values
}

func dot(x, y []float64) float64 {
	var a, b, c, d float64
	for len(x) >= 4 && len(y) >= 4 {
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
		x, y = x[4:], y[4:]
	}
	for i := range x {
		a += x[i] * y[i]
	}
	return a + b + c + d
}
