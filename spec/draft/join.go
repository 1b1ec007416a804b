package draft

import (
	"maps"
	"slices"

	"example.com/canvass/spec/survey"
)

// join makes one question of each arm's own, under the first's name. It does nothing if their codes contradict each other.
func (d *Draft) join(t *treatment, set []question) {
	first, codes := set[0], joinedCodes(set)
	if codes == nil && first.declared.Codes != nil {
		first.check(aboutArms, "the other arms have a question like it, but one code means different things in them, so they stay apart and have no effect estimated")
		return
	}
	place := func(q question) int {
		return slices.IndexFunc(d.questions, func(other question) bool { return other.variable == q.variable })
	}
	joined := first.declared
	joined.Codes, joined.AskIf, first.variesBy, first.variants = codes, nil, t, nil
	unlike := false
	for arm, q := range set {
		variant := survey.Variable{Text: q.declared.Text, Choices: q.declared.Choices}
		if d.options.Data != "" {
			variant.Column = q.declared.Name
		}
		first.variants, joined.AskIf = append(first.variants, variant), append(joined.AskIf, d.questions[place(q)].declared.AskIf...)
		unlike = unlike || likeness(first, q) < 0.5 || q.declared.Kind != joined.Kind || q.declared.Low != joined.Low || q.declared.High != joined.High ||
			!slices.Equal(q.placesOf(q.declared), first.placesOf(first.declared))
		joined.Last = lastIn(joined.Last, variant)
		d.redirect(t, arm, d.questions[place(q)].declared, joined)
		if arm == 0 {
			continue
		}
		for _, c := range q.checks {
			if !slices.Contains(first.checks, c) {
				first.checks = append(first.checks, c)
			}
		}
		first.addMissing(q.missing)
	}
	if unlike {
		first.check(aboutArms, "that the arms' versions are one question; they stand in the same place, but their words or scales differ")
	}
	// It takes the place of the earliest, after all that any arm is asked before its own.
	from := place(slices.MinFunc(set, func(a, b question) int { return place(a) - place(b) }))
	var before, after []question
	for at, q := range d.questions {
		switch arm := t.armOf(q); {
		case slices.ContainsFunc(set, func(member question) bool { return member.variable == q.variable }):
		case at < from || arm >= 0 && at < place(set[arm]):
			before = append(before, q)
		default:
			after = append(after, q)
		}
	}
	d.questions = slices.Concat(before, []question{{joined, first.variable}}, after)
}

// joinedCodes lists every arm's code for each choice. It is nil if one stands for two choices, or also for no answer.
func joinedCodes(set []question) []survey.Codes {
	codes := make([]survey.Codes, len(set[0].declared.Codes))
	for _, q := range set {
		for i, own := range q.declared.Codes {
			if codes[i].Has(own[0]) {
				continue
			}
			if slices.Concat(codes...).Has(own[0]) || slices.ContainsFunc(set, func(other question) bool {
				return slices.ContainsFunc(other.missing, func(x value) bool { return own.Has(x.code) })
			}) {
				return nil
			}
			codes[i] = append(codes[i], own[0])
		}
	}
	if len(codes) == 0 {
		return nil
	}
	return codes
}

// redirect makes the conditions that test one arm's question test the joined one, in that arm.
func (d *Draft) redirect(t *treatment, arm int, from, to survey.Question) {
	inOtherArm := func(c map[string]survey.Codes) bool {
		return c[from.Name] != nil && c[t.Name] != nil && !c[t.Name].Has(t.Arms[arm])
	}
	for at, q := range d.questions {
		// A copied block may still test the question of the block that it was copied from, which nobody in its arm answers.
		if possible := slices.DeleteFunc(slices.Clone(q.declared.AskIf), inOtherArm); len(possible) > 0 {
			d.questions[at].declared.AskIf = possible
		}
		for _, condition := range d.questions[at].declared.AskIf {
			labels := slices.Clone(condition[from.Name])
			if labels == nil {
				continue
			}
			for i, label := range labels {
				if at := slices.Index(from.Choices, label); at >= 0 {
					labels[i] = to.Choices[at]
				}
			}
			if !inOtherArm(condition) {
				condition[t.Name] = survey.Codes{t.Arms[arm]}
			}
			delete(condition, from.Name)
			condition[to.Name] = labels
		}
	}
}

// simplified joins the alternatives that differ only in their arms, and drops a test that every arm passes.
func (t *treatment) simplified(conditions survey.Conditions) (fewer survey.Conditions) {
	name := t.Name
	var arms []survey.Codes
	for _, condition := range conditions {
		rest, own := maps.Clone(condition), condition[name]
		if delete(rest, name); own == nil {
			own = t.Arms
		}
		at := slices.IndexFunc(fewer, func(c map[string]survey.Codes) bool { return maps.EqualFunc(c, rest, slices.Equal) })
		if at < 0 {
			at, fewer, arms = len(fewer), append(fewer, rest), append(arms, nil)
		}
		arms[at] = append(arms[at], own...)
	}
	for i, condition := range fewer {
		if own := slices.DeleteFunc(slices.Clone(t.Arms), func(arm string) bool { return !arms[i].Has(arm) }); len(own) < len(t.Arms) {
			condition[name] = own
		} else if len(condition) == 0 {
			return nil
		}
	}
	return fewer
}
