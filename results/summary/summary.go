// Package summary turns the scores of cells into an experiment's results: means with intervals, paired
// differences and size curves.
package summary

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/canvass/results/metric"
)

// An Experiment is the results of the main experiment or an ablation.
type Experiment struct {
	Name  string
	Pilot int // cells of each survey; 0: not a pilot
	Arms  []*Arm
}

// An Arm is one generator's results with one combination of settings, in one survey.
type Arm struct {
	Design
	Cells []Cell // those that were scored

	Structure      float64 // for the human reference, the ceiling
	StructureFloor float64
	StructureCells int

	// Set by [Summarize].
	Rows    []Row
	Depths  []Depth
	Coarse  bool // the questions tell people apart too little for RCG to be read
	Caveats []string
}

// A Design is what an arm is, as the study says.
type Design struct {
	Survey      string
	Generator   string
	Kind        string // model, panel, baseline or human
	Name        string
	Varied      map[string]string
	Against     map[string]string // each baseline's arm with the same applicable settings
	Curve       string            // its name without respondents, if the experiment varies those
	Note        string            // the study's own, on its generator
	Respondents int
	Humans      int
	Draws       int
	Skipped     int    // cells of the experiment that it could not be scored in
	SkipReason  string // which those are
}

// IsReference reports whether the arm is other real people.
func (d Design) IsReference() bool { return d.Kind == "human" }

// IsBaseline reports whether it was fitted to the people.
func (d Design) IsBaseline() bool { return d.Kind == "baseline" }

// IsSubject reports whether it is neither, and so what the study is about.
func (d Design) IsSubject() bool { return !d.IsReference() && !d.IsBaseline() }

// A Cell is one arm's score in one cell.
type Cell struct {
	Name         string
	AttributeSet string
	Depth        int
	People       int

	RCG, OSR, JSD       float64
	Missing, Unreadable float64 // shares of generated answers
	LeftOut             float64 // share of generated respondents with too few answers
	Undefined           int     // draws
	Fitted              float64 // share of the people that a baseline was fitted to
	Filled              bool    // it filled their gaps
}

// A Row is one metric of an arm. Undefined values are NaN.
type Row struct {
	Metric           string
	Value, Low, High float64
	Cells            int
}

// A Depth is an arm's metrics over the cells of one depth.
type Depth struct {
	Depth int
	Rows  []Row
}

// Row returns one of the arm's metrics, which is undefined if the arm has none of that name.
func (a *Arm) Row(name string) Row {
	if i := slices.IndexFunc(a.Rows, func(r Row) bool { return r.Metric == name }); i >= 0 {
		return a.Rows[i]
	}
	return plain(name, math.NaN(), 0)
}

// Verdict puts the arm's RCG and OSR in words. There is none for the reference, nor where the
// generated and the human sets differ in size, since the ratios are then not centred on 1, nor for a coarse arm.
func (a *Arm) Verdict() metric.Verdict {
	if a.Respondents != a.Humans || a.IsReference() || a.Coarse {
		return ""
	}
	return metric.Judge(a.Row("rcg").Value, a.Row("osr").Value)
}

func plain(name string, value float64, cells int) Row {
	return Row{name, value, math.NaN(), math.NaN(), cells}
}

type armKey struct{ survey, generator, name string }

type summarizer struct {
	bootstrap *metric.Bootstrap
	arms      map[armKey]*Arm
}

// Summarize fills in each arm's rows, depths and caveats.
func Summarize(e *Experiment, seed int64) {
	s := summarizer{metric.NewBootstrap(seed), map[armKey]*Arm{}}
	for _, a := range e.Arms {
		s.arms[armKey{a.Survey, a.Generator, a.Name}] = a
	}
	for _, a := range e.Arms {
		reference := cmp.Or(s.arms[armKey{a.Survey, "human", a.Name}], s.arms[armKey{a.Survey, "human", "main"}])
		a.Coarse = isCoarse(a, reference)
		a.Rows, a.Depths, a.Caveats = s.rows(a), s.depths(a), caveats(a)
	}
	addCurves(e.Arms)
}

func (s summarizer) rows(a *Arm) []Row {
	rows := append(s.coverage(a.Cells), plain("structure", a.Structure, a.StructureCells))
	if !a.IsReference() {
		rows = append(rows, plain("structure_floor", a.StructureFloor, a.StructureCells))
	}
	rows = append(rows, s.mean("missing", a.Cells, func(c Cell) float64 { return c.Missing }))
	if a.Kind == "model" {
		rows = append(rows, s.mean("unreadable", a.Cells, func(c Cell) float64 { return c.Unreadable }))
	}
	for _, baseline := range slices.Sorted(maps.Keys(a.Against)) {
		rows = append(rows, s.difference("rcg-"+baseline, a, s.arms[armKey{a.Survey, baseline, a.Against[baseline]}]))
	}
	if len(a.Varied) > 0 {
		rows = append(rows, s.difference("rcg-main", a, s.arms[armKey{a.Survey, a.Generator, "main"}]))
	}
	return rows
}

func (s summarizer) coverage(cells []Cell) []Row {
	return []Row{
		s.mean("rcg", cells, func(c Cell) float64 { return c.RCG }),
		s.mean("osr", cells, func(c Cell) float64 { return c.OSR }),
		s.mean("jsd", cells, func(c Cell) float64 { return c.JSD }),
	}
}

func (s summarizer) depths(a *Arm) []Depth {
	cells := map[int][]Cell{}
	for _, c := range a.Cells {
		cells[c.Depth] = append(cells[c.Depth], c)
	}
	var depths []Depth
	for _, depth := range slices.Sorted(maps.Keys(cells)) {
		depths = append(depths, Depth{depth, s.coverage(cells[depth])})
	}
	return depths
}

// mean averages over cells, unweighted. Its interval resamples the attribute sets.
func (s summarizer) mean(name string, cells []Cell, of func(Cell) float64) Row {
	values, sets := make([]float64, len(cells)), make([]string, len(cells))
	for i, c := range cells {
		values[i], sets[i] = of(c), c.AttributeSet
	}
	row := Row{Metric: name}
	row.Value, row.Cells = metric.Mean(values)
	row.Low, row.High = s.bootstrap.Interval(values, sets)
	return row
}

// difference pairs RCG by cell, over the cells that both arms have.
func (s summarizer) difference(name string, a, other *Arm) Row {
	theirs := other.byCell(func(c Cell) float64 { return c.RCG })
	return s.mean(name, a.Cells, func(c Cell) float64 { return c.RCG - theirs(c.Name) })
}

// byCell returns a look-up that gives NaN for a cell which the arm lacks.
func (a *Arm) byCell(of func(Cell) float64) func(name string) float64 {
	values := make(map[string]float64, len(a.Cells))
	for _, c := range a.Cells {
		values[c.Name] = of(c)
	}
	return func(name string) float64 {
		if value, ok := values[name]; ok {
			return value
		}
		return math.NaN()
	}
}
