package draft

import (
	"slices"
	"strconv"
	"strings"

	"example.com/canvass/spec/survey"
)

// checkAsking marks what would make a model's questions other than people's.
func (d *Draft) checkAsking() {
	most, marked, stemless := 0, -1, map[string]bool{}
	for _, q := range d.questions {
		most = max(most, q.asked())
	}
	for i, q := range d.questions {
		if q.item != nil || q.selectAll != nil {
			continue
		}
		// Those who left before any question lower every share alike, which is one doubt and not many.
		switch asked := 100 * q.asked(); {
		case asked >= 85*q.rows:
		case asked >= 85*most || i <= marked:
			q.check(aboutSkips, "")
		default:
			which := ""
			if marked = d.lastAskedOfAsMany(i); marked > i {
				which = " this and the next " + strconv.Itoa(marked-i)
			}
			q.remark(aboutSkips, "only %d%% answered%s, so perhaps only some were asked; a model is asked always", asked/q.rows, which)
		}
		switch text := q.declared.Text; {
		case text == "" || lacksStem(q.declared) && stemless[q.grid()]:
			q.check(aboutText, "")
		case lacksStem(q.declared):
			stemless[q.grid()] = true
			q.check(aboutText, "the text of each item of %s: the file lacks the question that led to them, so add it", q.grid())
		case !addressed().MatchString(text) && len(strings.Fields(text)) < 4:
			q.remark(aboutText, "the text may lack the question that led to it")
		}
	}
}

// lastAskedOfAsMany finds the end of a run of questions that as many answered, to within 2% of the people.
func (d *Draft) lastAskedOfAsMany(first int) (last int) {
	for last = first; last+1 < len(d.questions); last++ {
		if gap := d.questions[last+1].asked() - d.questions[first].asked(); 50*max(gap, -gap) > d.People {
			break
		}
	}
	return last
}

// lacksStem reports whether an item of a grid has only its own words. A statement to agree with needs no more.
func lacksStem(q survey.Question) bool {
	agrees := slices.ContainsFunc(append([]string{q.High}, q.Choices...), func(label string) bool { return strings.Contains(fold(label), "agree") })
	return gridName().MatchString(q.Name) && !agrees && !strings.Contains(q.Text, "?") && !gridText().MatchString(q.Text)
}
