package report

import (
	"math"
	"strings"
)

// replies shows what the models cost, and some of what they were sent and said.
func (s *surveyPart) replies() []block {
	blocks := s.cost()
	for _, a := range s.ofKind("model") {
		var shown []block
		for _, e := range a.Exchanges {
			shown = append(shown,
				block{Text: sprintf("Prompt for generated respondent %d of the cell %s:", e.Respondent, e.Cell), Verbatim: shorten(e.Prompt, 4000)},
				block{Text: "Reply (counted as: " + e.Outcome + "):", Verbatim: shorten(e.Reply, 2000)})
			if e.Reply == "" {
				shown[len(shown)-1].Text = "The reply was empty (counted as: " + e.Outcome + ")."
			}
		}
		if shown != nil {
			blocks = append(blocks, block{Fold: &fold{"A stored prompt and reply of " + a.Generator, a.marker(), shown}})
		}
	}
	return blocks
}

func (s *surveyPart) cost() []block {
	models := s.ofKind("model")
	if models == nil {
		return nil
	}
	fields := []field[*arm]{generatorField}
	caption := "The replies behind these results, whenever they were bought. Tokens are the pieces of text that providers bill by. Dollars are at the study's prices."
	if s.Name != "main" {
		fields, caption = []field[*arm]{nameField, armField}, caption+" Arms and experiments can share replies, so their costs do not add up."
	}
	t := newTable(s, fileName("cost", s.name), caption, models, append(fields, []field[*arm]{
		{"model", func(a *arm) entry { return entry{Text: a.Source} }},
		{"served as", func(a *arm) entry { return entry{Text: strings.Join(a.Served, ", ")} }},
		{"replies", func(a *arm) entry { return count(a.Replies) }},
		{"tokens in", func(a *arm) entry { return count(a.Input) }},
		{"tokens out", func(a *arm) entry { return count(a.Output) }},
		{"US dollars", func(a *arm) entry {
			if math.IsNaN(a.USD) {
				return entry{Text: "no price set", Numeric: true}
			}
			return amount(map[bool]string{true: "%.4f", false: "%.2f"}[a.USD < 1], a.USD)
		}},
	}...)...)
	var notes []string
	for _, a := range filter(models, func(a *arm) bool { return a.Counted < a.Replies }) {
		notes = append(notes, sprintf("%s (%s): %d replies came without token counts, and are missing from its tokens and dollars.", a.Generator, a.Name, a.Replies-a.Counted))
	}
	for _, own := range groupBy(filter(models, func(a *arm) bool { return a.Overpriced }), func(a *arm) string { return a.Generator }) {
		notes = append(notes, "The dollars of "+own[0].Generator+" may be too high: the provider had some tokens cached, and the study's price has no cachedInput.")
	}
	return []block{{Tables: []*table{t}, Notes: notes}}
}
