package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/canvass/results/metric"
)

// finding says in plain words what the main experiment shows in one survey.
func (s *surveyPart) finding() []block {
	subjects, noun := filter(s.arms, (*arm).IsSubject), "generator"
	var blocks []block
	if subjects == nil {
		subjects, noun = filter(s.arms, func(a *arm) bool { return a.IsBaseline() }), "baseline"
		blocks = append(blocks, text("No model or panel answered this survey, so this says nothing about language models. "+
			"A baseline is a simple statistical model fitted to the real answers: the mark that a language model has to reach."))
	}
	blocks = slices.Insert(blocks, 0, block{Lead: headline(subjects, noun)})
	lines := verdictLines(subjects)
	for _, a := range filter(s.arms, func(a *arm) bool { return a.IsReference() && a.scored() }) {
		lines = append(lines, fmt.Sprintf("For scale, other real people have an RCG of %.2f, in the %s with enough people.",
			a.rcg(), counted(a.Row("rcg").Cells, "cell")))
	}
	lines = append(lines, s.againstBaselines()...)
	return append(blocks, block{List: append(lines, certainty(subjects)...)})
}

func headline(subjects []*arm, noun string) string {
	judged := filter(subjects, func(a *arm) bool { return a.Verdict() != "" })
	near := filter(judged, func(a *arm) bool { return a.Verdict() == metric.NearHuman })
	const asWell = " the real people about as well as other real people do."
	switch {
	case !slices.ContainsFunc(subjects, (*arm).scored):
		return "No " + noun + " could be scored."
	case judged == nil && slices.ContainsFunc(subjects, func(a *arm) bool { return a.Coarse }):
		return "No " + noun + " can be judged: it takes more questions, or larger draws, to tell these people apart."
	case judged == nil:
		return "The generated and the real sets differ in size, so RCG compares generators with each other, but not with 1."
	case len(near) == len(judged):
		return list(each(near, (*arm).name)) + verb(near, " covers", " cover") + asWell
	case near != nil:
		return fmt.Sprintf("Of %s that could be judged, only %s%s%s", counted(len(judged), noun), list(each(near, (*arm).name)), verb(near, " covers", " cover"), asWell)
	case len(judged) == 1:
		return fmt.Sprintf("%s leaves real people uncovered: at the %s, a person is %.0f%% farther from the nearest generated respondent than from the nearest other person.",
			judged[0].Generator, percentile(judged[0].Percentile), 100*(judged[0].rcg()-1))
	}
	return fmt.Sprintf("All %s that could be judged leave real people uncovered.", counted(len(judged), noun))
}

func verb(subjects []*arm, one, several string) string {
	if len(subjects) == 1 {
		return one
	}
	return several
}

func verdictLines(subjects []*arm) (lines []string) {
	scores := func(a *arm) string {
		return fmt.Sprintf("%s (RCG %.2f, OSR %.2f)", a.Generator, a.rcg(), a.Row("osr").Value)
	}
	for _, v := range append(slices.Clone(verdicts), "") {
		arms := filter(subjects, func(a *arm) bool { return a.scored() && a.Verdict() == v })
		if arms != nil && v == "" {
			lines = append(lines, list(each(arms, scores))+". Lower is closer.")
		} else if arms != nil {
			lines = append(lines, fmt.Sprintf("%s%s (%s): %s.", strings.ToUpper(string(v[:1])), v[1:], v.Meaning(), list(each(arms, scores))))
		}
	}
	for _, a := range filter(subjects, func(a *arm) bool { return !a.scored() }) {
		lines = append(lines, fmt.Sprintf("%s has no score: %s.", a.Generator, strings.Join(a.Caveats, "; ")))
	}
	for _, a := range filter(subjects, func(a *arm) bool { return a.Row("unreadable").Value >= 0.05 }) {
		lines = append(lines, fmt.Sprintf("%.1f%% of the replies of %s were unusable.", 100*a.Row("unreadable").Value, a.Generator))
	}
	return lines
}

var verdicts = []metric.Verdict{metric.NearHuman, metric.Contraction, metric.Undercoverage, metric.OffSupport}

// againstBaselines goes by the paired differences, since arms need not have the same cells.
func (s *surveyPart) againstBaselines() []string {
	baselines := filter(s.arms, func(a *arm) bool { return a.IsBaseline() && a.scored() })
	if baselines == nil {
		return nil
	}
	best := slices.MinFunc(baselines, func(a, b *arm) int { return cmp.Compare(a.rcg(), b.rcg()) })
	metricName := "rcg-" + best.Generator
	compared := filter(s.arms, func(a *arm) bool { return a.IsSubject() && !math.IsNaN(a.Row(metricName).Value) })
	if compared == nil {
		return nil
	}
	return []string{fmt.Sprintf("The best of the baselines, which are simple statistical models fitted to the real answers, is %s (RCG %.2f). RCG differs from it by %s; above 0 is worse.",
		best.Generator, best.rcg(), list(each(compared, func(a *arm) string { return fmt.Sprintf("%+.2f for %s", a.Row(metricName).Value, a.Generator) })))}
}

// certainty says whether the readings would survive another choice of cells.
func certainty(subjects []*arm) (lines []string) {
	judged := filter(subjects, func(a *arm) bool { return a.Verdict() != "" })
	bare := filter(judged, func(a *arm) bool { return math.IsNaN(a.Row("rcg").Low) })
	unsure := filter(judged, func(a *arm) bool { return a.Row("rcg").Low <= metric.BandHigh && a.Row("rcg").High > metric.BandHigh })
	if bare != nil {
		lines = append(lines, fmt.Sprintf("How much of this is chance cannot be told for %s: an interval needs cells from at least %d different sets of attributes.",
			list(each(bare, (*arm).name)), metric.MinGroups))
	}
	if unsure != nil {
		lines = append(lines, fmt.Sprintf("The reading of %s could change with other cells: the 95%% interval of RCG reaches across %g, the limit of near human.",
			list(each(unsure, (*arm).name)), metric.BandHigh))
	} else if len(bare) < len(judged) {
		lines = append(lines, fmt.Sprintf("No 95%% interval of RCG reaches across %g, the limit of near human.", metric.BandHigh))
	}
	return lines
}
