package metric

import (
	"slices"
	"sync"

	"example.com/canvass/spec/survey"
)

// A workspace holds the buffers that scoring needs for each half and each draw. To allocate them anew would take a
// third of its time. What a method returns from one is valid until that method is called again.
type workspace struct {
	starts     []int
	counts     []float64
	shares     [][]float64
	tiles      []byte
	seats      []seat
	distances  []distance
	neighbours []neighbours
	rows       []int
	generated  []int16

	answered, compared []int16 // of a half
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// resize makes a buffer so long. Its content is whatever it held.
func resize[T any](buffer *[]T, length int) []T {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

func (w *workspace) everyRow(set survey.Answers) []int {
	for i := range resize(&w.rows, set.Len()) {
		w.rows[i] = i
	}
	return w.rows
}

// pickInto copies some respondents' answers into a buffer.
func pickInto(buffer *[]int16, set survey.Respondents, rows []int) survey.Respondents {
	*buffer = set.AppendRows((*buffer)[:0], rows)
	return set.PickWith(survey.Answers{Width: set.Width, Values: *buffer}, rows)
}
