package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/spec/qualtrics"
	"example.com/canvass/spec/survey"
)

// A treatment is drafted from a randomizer, or else from a column.
type treatment struct {
	survey.Treatment
	from   *variable // holds its doubts
	source *qualtrics.Treatment
}

// key is what is refused, if the study does not run with the treatment.
func (t *treatment) key() string {
	if t.source != nil {
		return t.source.ID
	}
	return t.Column
}

// mostConditions is the most arms of a column that is taken for a treatment by its name alone.
const mostConditions = 12

// holdsConditions reports whether a column is named like an experiment's conditions, and has a few.
func (v *variable) holdsConditions() bool {
	held := count(v.answers, isHeld)
	isGroup := spaced(v.Name) == "group" && slices.ContainsFunc(v.answers, func(x value) bool { return strings.HasPrefix(x.folded(), "control") })
	return (conditions.fits(v.Column) || isGroup) && !addressed().MatchString(v.text) && held >= 2 && held <= mostConditions &&
		!slices.ContainsFunc(slices.Concat(v.answers, v.missing), v.mayBeTyped)
}

func (d *Draft) addConditions(v *variable) {
	t := &treatment{Treatment: survey.Treatment{Name: attributeName.Replace(v.Name), Column: v.Name}, from: v}
	v.answers = slices.DeleteFunc(v.answers, func(x value) bool { return !isHeld(x) })
	if at := slices.IndexFunc(v.answers, func(x value) bool { return control().MatchString(x.folded()) }); at > 0 {
		v.answers = slices.Concat(v.answers[at:at+1], v.answers[:at], v.answers[at+1:])
	}
	for _, x := range v.answers {
		if t.Arms = append(t.Arms, x.seen()); slices.ContainsFunc(v.answers, isNumber) {
			t.Codes = append(t.Codes, survey.Codes{x.code})
		}
	}
	v.check(aboutArms, `that this column is an experiment's, and the first arm its control. Add what each arm read, as shown: {%s: "..."}; until then a model is told nothing of its arm`, label(t.Arms[0]))
	d.treatments = append(d.treatments, t)
}

// addRandomizer declares a treatment under a name that no question or attribute has.
func (d *Draft) addRandomizer(source *qualtrics.Treatment, profiles []*profile) {
	t := &treatment{source: source, from: &variable{profile: &profile{}}}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(d.treatments, func(other *treatment) bool { return other.Name == name }) ||
			slices.ContainsFunc(concepts, func(c concept) bool { return c.name == name }) ||
			slices.ContainsFunc(profiles, func(p *profile) bool { return p.item != nil && (p.Name == name || p.item.Tag == name) })
	}
	stem := cmp.Or(attributeName.Replace(source.Tag), "condition")
	name := stem
	for n := 2; isTaken(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	t.Name, t.from.Name = name, name
	var children []float64
	for _, arm := range source.Arms {
		if t.Arms, children = append(t.Arms, redact(arm.Name)), append(children, float64(arm.Children)); arm.Shown != "" {
			if t.Shown == nil {
				t.Shown = map[string]string{}
			}
			t.Shown[redact(arm.Name)] = redact(arm.Shown)
		}
	}
	if slices.Max(children) > slices.Min(children) {
		t.Shares = asShares(children)
	}
	for _, doubt := range source.Doubts {
		t.from.check(aboutQuestionnaire, "%s", doubt)
	}
	t.findColumn(profiles)
	d.treatments = append(d.treatments, t)
}

// findColumn looks for one that tells the arm: an embedded field's, or the randomizer's display order.
func (t *treatment) findColumn(profiles []*profile) {
	squeezed := func(text string) string { return notInName().ReplaceAllString(fold(text), "") }
	for _, p := range profiles {
		isOrder := p.ChoiceID == "" && cmp.Or(p.ImportID, p.Name) == t.source.ID+"_DO"
		isField := slices.ContainsFunc(t.source.Arms, func(a qualtrics.Arm) bool { return a.Fields[p.Name] != "" })
		if p.item != nil || !isOrder && !isField {
			continue
		}
		p.ofRandomizer = true
		values, told := p.values(), make([]survey.Codes, len(t.Arms))
		for i, arm := range t.source.Arms {
			for _, x := range values {
				if isField && (survey.Codes{arm.Fields[p.Name]}).Has(x.code) ||
					isOrder && slices.ContainsFunc(arm.Aliases, func(alias string) bool { return squeezed(alias) == squeezed(x.code) }) {
					told[i] = append(told[i], x.code)
				}
			}
		}
		all := slices.Concat(told...)
		tellsAll := len(all) == len(values) && len(slices.Compact(slices.Sorted(slices.Values(all)))) == len(all)
		isShorter := t.Codes == nil || len(strings.Join(all, "")) < len(strings.Join(slices.Concat(t.Codes...), ""))
		if tellsAll && isShorter && !slices.ContainsFunc(told, func(c survey.Codes) bool { return c == nil }) && redact(strings.Join(all, " ")) == strings.Join(all, " ") {
			t.Column, t.Codes = p.Name, told
		}
	}
}

// isTold reports whether the data can say who is in which arm.
func (d *Draft) isTold(t *treatment) bool {
	return d.options.Data == "" || t.Column != "" || slices.ContainsFunc(d.questions, func(q drafted[survey.Question]) bool {
		return q.variesBy == t && q.variants[0].Column != ""
	})
}

// treatmentOf returns the one that a condition tests, or nil if it tests a question.
func (d *Draft) treatmentOf(item *qualtrics.Item) *treatment {
	for _, t := range d.treatments {
		if t.source != nil && &t.source.Item == item {
			return t
		}
	}
	return nil
}
