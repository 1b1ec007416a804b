package table

// formulas are those of one sheet whose results are in doubt.
type formulas struct {
	unsaved    map[int][]int // positions, by row
	zeros      map[int][]int // rows, by position
	calculated map[int]bool  // positions where some formula has another result
}

func newFormulas() *formulas { return &formulas{map[int][]int{}, map[int][]int{}, map[int]bool{}} }

func (f *formulas) add(row, position int, saved, zero bool) {
	switch {
	case !saved:
		f.unsaved[row] = append(f.unsaved[row], position)
	case zero:
		f.zeros[position] = append(f.zeros[position], row)
	default:
		f.calculated[position] = true
	}
}

// doubtZeros counts as unsaved the columns in which every formula gives 0. Writers that cannot calculate, such as
// XlsxWriter, save 0 and ask for the workbook to be calculated when it is opened.
func (f *formulas) doubtZeros() {
	for position, rows := range f.zeros {
		if !f.calculated[position] {
			for _, row := range rows {
				f.add(row, position, false, false)
			}
		}
	}
}
