package report

import (
	"math"
	"slices"
	"strings"

	"example.com/canvass/results/figure"
	"example.com/canvass/results/metric"
)

// pilotSentences say what the smallest pilot gives each generator, and then how many people it takes to come near human.
func (s *surveyPart) pilotSentences() (lead, more []string) {
	curves := byPilot(s.arms, (*arm).HasPilot)
	for _, alike := range groupBy(each(curves, func(own []*arm) *arm { return own[0] }), func(a *arm) int { return a.PilotPeople }) {
		lead = append(lead, sprintf("Calibrated to %s, RCG is %s; those people alone have %.2f.", people(alike[0].PilotPeople),
			list(each(alike, func(a *arm) string { return inWords("%.2f", a.Row("rcg").Range()) + " for " + curveName(a) })), alike[0].Row("pilot_rcg").Value))
		level := filter(alike, func(a *arm) bool {
			gain := a.Row("rcg-pilot").Range()
			return !math.IsNaN(gain.Low) && !excludesZero(gain)
		})
		if level != nil {
			lead = append(lead, "For "+list(each(level, curveName))+", that difference could be chance.")
		}
	}
	if s.unequal() != nil {
		return lead, nil
	}
	for _, alike := range groupBy(curves, pilotNeeded) {
		more = append(more, sprintf("For %s, %s.", list(each(alike, func(own []*arm) string { return curveName(own[0]) })), pilotNeeded(alike[0])))
	}
	return lead, more
}

func pilotNeeded(curve []*arm) string {
	if near := slices.IndexFunc(curve, func(a *arm) bool { return a.rcg() <= metric.BandHigh }); near >= 0 {
		return sprintf("a pilot sample of %d brings RCG to %.2f or less", curve[near].PilotPeople, metric.BandHigh)
	}
	return sprintf("no pilot sample of up to %d brings RCG down to %.2f", curve[len(curve)-1].PilotPeople, metric.BandHigh)
}

// curveName names an arm without the size of its pilot.
func curveName(a *arm) string {
	others := filter(strings.Split(a.Name, ";"), func(part string) bool {
		setting, _, varied := strings.Cut(part, "=")
		return varied && !slices.Contains([]string{"calibration", "fit", "fitPeople"}, setting)
	})
	if others == nil {
		return a.Generator
	}
	return a.Generator + " (" + strings.Join(others, "; ") + ")"
}

// byPilot groups the scored arms that differ only in the size of their pilot, the smallest first.
func byPilot(arms []*arm, wanted func(*arm) bool) [][]*arm {
	groups := groupBy(filter(arms, func(a *arm) bool { return wanted(a) && a.PilotPeople > 0 && a.scored() }), curveName)
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *arm) int { return a.PilotPeople - b.PilotPeople })
	}
	return groups
}

// pilotCurve answers how many people must still be asked.
func (s *surveyPart) pilotCurve() []block {
	calibrated := byPilot(s.arms, (*arm).HasPilot)
	if calibrated == nil {
		return nil
	}
	type point struct {
		name   string
		people int
		rcg    metric.Range
	}
	var points []point
	f := figure.Lines{Title: "Pilot curve", XLabel: "People in the pilot", YLabel: "RCG", LogX: true, Reference: s.reference()}
	add := func(name string, style figure.Style, row string, arms []*arm) {
		line := figure.Series{Name: name, Style: style}
		for _, a := range arms {
			line.X, line.Y = append(line.X, float64(a.PilotPeople)), append(line.Y, estimateOf(a.Row(row)))
			points = append(points, point{name, a.PilotPeople, a.Row(row).Range()})
		}
		f.Series = append(f.Series, line)
	}
	add("the pilot alone", figure.Palette(nil)[figure.Human], "pilot_rcg", calibrated[0])
	for _, arms := range append(calibrated, byPilot(s.arms, (*arm).IsBaseline)...) {
		add(curveName(arms[0]), arms[0].style, "rcg", arms)
	}
	const caption = "RCG by the number of real people that a generator is calibrated to, or a baseline fitted to. They are never among those scored against."
	t := newTable(s, fileName("pilot", s.name), caption+" Brackets hold 95% intervals.", points,
		field[point]{"generator", func(p point) entry { return entry{Text: p.name} }},
		field[point]{"people in the pilot", func(p point) entry { return count(p.people) }},
		field[point]{"RCG", func(p point) entry { return ranged("%.3f", p.rcg) }})
	lead, more := s.pilotSentences()
	return append([]block{{Lead: paragraph(lead...), Figures: []*drawing{s.addFigure("pilot", caption+" Any bars are 95% intervals.", f)}, Beside: &block{
		List:  more,
		Notes: []string{"To calibrate is to redraw generated answers until each question's shares match the pilot's. A lower RCG is closer to the real people."},
	}}}, folded("Table of the curve", []block{{Tables: []*table{t}}})...)
}
