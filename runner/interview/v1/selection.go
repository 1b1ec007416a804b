package v1

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	betweenItems = regexp.MustCompile(`\s*(?:[,;\n]\s*(?:and )?| and | & )\s*`)
	onlyNumbers  = regexp.MustCompile(`^[\d ]+$`)
)

// ReadSelection reads a reply that names any number of a question's choices, each as [Respondent.ReadAnswer] would
// take it. If one item is unreadable, so is the reply.
func (r *Respondent) ReadSelection(q *Question, reply string) (answer int, ok bool) {
	text := strings.TrimSpace(inLastTag(withoutReasoning(strings.ToLower(reply))))
	none := slices.Contains([]string{"0", "none", bare(fold(r.wording.NoneOfThese))}, bare(fold(text)))
	if choice, ok := r.parse(q, text); ok {
		// "0" could be the label of a choice, or none. A choice named "None" says the same either way.
		return 1 << choice, bare(fold(text)) != "0"
	} else if none {
		return 0, true
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")
	items := betweenItems.Split(text, -1)
	if onlyNumbers.MatchString(text) {
		items = strings.Fields(text)
	}
	for _, item := range items {
		choice, ok := r.parse(q, item)
		if !ok {
			return 0, false
		}
		answer |= 1 << choice
	}
	return answer, answer != 0
}

// appendSelection lists the choices of an answer in the order in which they were offered.
func (r *Respondent) appendSelection(prompt []byte, q *Question, answer int) []byte {
	var labels []string
	for _, choice := range r.shuffled(q) {
		if answer>>choice&1 == 1 {
			labels = append(labels, q.choices[choice])
		}
	}
	return append(prompt, cmp.Or(strings.Join(labels, "; "), r.wording.NoneOfThese)...)
}
