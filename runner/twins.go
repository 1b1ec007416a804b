package runner

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/results/paired"
	"example.com/canvass/runner/dataset"
	"example.com/canvass/runner/purchase"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

// twinNotes say which of the people's columns go to which host, and which of them give a scored answer away.
func (r *runner) twinNotes(ctx context.Context, plan *Plan) (notes []string) {
	add := func(note string) {
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, c := range plan.clients {
		var last *purchase.Order
		for _, need := range c.Needs {
			if need.Twins == nil || need.Order == last {
				continue
			}
			last = need.Order
			add(fmt.Sprintf("Twins of survey %s: each person's %s to %s (model %s). %s These calls are stored in %s: keep it private, and back it up.",
				need.Survey.Name, sentColumns(need), strings.Join(c.Destinations, " and "), c.Name, sentNames(need), filepath.Base(r.Ledger.Personal.Dir)))
			if need.Script.Profile && need.Twins.Profiles != nil {
				if longest := slices.MaxFunc(need.Twins.Profiles, func(a, b survey.TextID) int { return a.Bytes() - b.Bytes() }).Bytes(); longest > 8000 {
					add(fmt.Sprintf("The longest profile of survey %s has %d bytes, or about %d tokens. If a model's context is shorter, shorten it first.", need.Survey.Name, longest, longest/4))
				}
			}
			if need.Script.Given == nil {
				continue
			}
			surveys, _ := r.Data.Surveys(ctx, slices.DeleteFunc(slices.Clone(r.Study.Surveys), func(s *spec.Survey) bool { return s.Name != need.Survey.Name }))
			if repeats := repeatsIn(surveys[0]); repeats != nil {
				add(fmt.Sprintf("Warning: in survey %s, a given question all but repeats a scored one, which flatters twins: %s. Make it not given, or leave it out.",
					need.Survey.Name, mistake.List(repeats, 8)))
			}
		}
	}
	return notes
}

func sentNames(need purchase.Need) string {
	if need.Script.Profile && need.Survey.Profile != "" {
		return "The id column does not, but " + need.Survey.Profile + " goes as written, with any names in it."
	}
	return "No id does."
}

func sentColumns(need purchase.Need) string {
	told := survey.Codebook{Attributes: need.Survey.Attributes}
	// That a follow-up is asked tells the answer which led to it.
	told.Given = slices.DeleteFunc(slices.Clone(need.Survey.Given), func(given survey.Question) bool {
		return need.Script.Given == nil && !slices.ContainsFunc(need.Survey.Questions, func(q survey.Question) bool { return slices.Contains(q.AskIf.Names(), given.DeclaredName()) })
	})
	if need.Script.Profile {
		told.Profile = need.Survey.Profile
	}
	for _, t := range need.Survey.Treatments {
		told.Treatments = append(told.Treatments, survey.Treatment{Column: t.Column})
	}
	columns := slices.Compact(told.Columns())
	if columns == nil {
		return "prompts, which hold none of their columns, go"
	}
	return "columns " + strings.Join(columns, ", ") + " go"
}

// repeatsIn goes by the people's answers, and by the questions' words.
func repeatsIn(s *dataset.Survey) (repeats []string) {
	found := paired.Repeats(s.Data)
	texts := map[string][]int{}
	for q, scored := range s.Questions {
		texts[wordsIn(scored.Text)] = append(texts[wordsIn(scored.Text)], q)
	}
	for g, given := range s.Given {
		for _, q := range texts[wordsIn(given.Text)] {
			found = append(found, paired.Repeat{Given: g, Scored: q})
		}
	}
	for _, repeat := range found {
		repeats = append(repeats, s.Given[repeat.Given].DeclaredName()+" repeats "+s.Questions[repeat.Scored].DeclaredName())
	}
	slices.Sort(repeats)
	return slices.Compact(repeats)
}

func wordsIn(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), " ")
}

// storeProfiles copies those that are about to be sent from the data to the ledger. They are too large to hold in memory.
func (r *runner) storeProfiles(ctx context.Context, plan *Plan) error {
	wanted := map[*spec.Survey]map[survey.TextID]bool{}
	for _, c := range plan.clients {
		for _, need := range c.Needs {
			for _, id := range need.Profiles() {
				if id == "" || r.Ledger.Personal.HasText(id) {
					continue
				} else if wanted[need.Survey] == nil {
					wanted[need.Survey] = map[survey.TextID]bool{}
				}
				wanted[need.Survey][id] = true
			}
		}
	}
	for s := range wanted {
		r.Events.Begin("storing profiles", len(wanted[s]))
		storing, storingCtx := errgroup.WithContext(ctx)
		storing.SetLimit(runtime.GOMAXPROCS(0))
		err := r.Data.EachCell(s, s.Profile, func(cell string) error {
			storing.Go(func() error {
				if text := survey.ProfileText(cell); wanted[s][survey.IDOf(text)] {
					r.Events.Advance(1)
					return r.Ledger.Personal.AddText(text)
				}
				return nil
			})
			return storingCtx.Err()
		})
		err = cmp.Or(storing.Wait(), err)
		if r.Events.End(); err != nil {
			return err
		}
	}
	return nil
}
