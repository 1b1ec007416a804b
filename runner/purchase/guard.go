package purchase

import (
	"fmt"

	"example.com/canvass/runner/dispatch"
	"example.com/canvass/runner/interview"
	"example.com/canvass/runner/reading"
	"example.com/canvass/spec"
)

// earlyReplies is how many of an arm's replies in a run the guard sees before it judges them.
const earlyReplies = 50

// A guard stops a model whose replies would be a waste of money. The replies that it has seen are
// stored all the same.
type guard struct {
	off    bool
	served string // in earlier runs, or else first in this one
	arms   map[arm]*tally
}

type arm struct {
	model  *spec.Model
	script *interview.Script
}

type tally struct {
	seen     int
	outcomes [reading.Outcomes]int
	examples [reading.Outcomes]string
}

// seen returns how many of an order's arm's replies the guard has judged.
func (g *guard) seen(order *Order) int { return entry(g.arms, arm{order.Model, order.Script}).seen }

const keepGoing = "To buy the rest regardless, run with --keep-going"

// check judges the reply to one of a respondent's calls.
func (g *guard) check(order *Order, r *respondent, call int) error {
	if g.off {
		return nil
	}
	own := r.replies[call]
	if g.served == "" {
		g.served = own.Served
	} else if own.Served != "" && own.Served != g.served {
		return fmt.Errorf("the served model changed from %q to %q, at question %s of respondent %d %s.\n"+
			"    So that results come from one, name a dated version in model, or set a new revision and buy all again. %s",
			g.served, own.Served, r.Call(call).Question, r.Call(call).Respondent, order.where(), keepGoing)
	}

	t := entry(g.arms, arm{order.Model, order.Script})
	// A cut-off reply takes longest, so the first to arrive are no fair sample of the calls in flight.
	t.seen++
	if t.seen > earlyReplies+2*dispatch.Concurrency(order.Model.Access) {
		return nil
	}
	t.outcomes[own.outcome]++
	t.examples[own.outcome] = fmt.Sprintf("To question %s it said: %.200q", r.Call(call).Question, own.Text)
	// Some refusals are data. Nearly all are not.
	if t.seen >= earlyReplies && 10*t.outcomes[reading.Refused] > 9*t.seen {
		return fmt.Errorf("of its first %d replies, %d were refusals or were blocked by a filter. %s\n    Try another prompt or model. %s",
			t.seen, t.outcomes[reading.Refused], t.examples[reading.Refused], keepGoing)
	}
	if t.seen < earlyReplies || 2*(t.outcomes[reading.CutOff]+t.outcomes[reading.Unreadable]) <= t.seen {
		return nil
	}
	worst, remedy := reading.Unreadable, `Try elicitation: "constrained", or another prompt`
	if t.outcomes[reading.CutOff] > t.outcomes[worst] {
		worst, remedy = reading.CutOff, fmt.Sprintf("Raise maxTokens (%d, which includes reasoning), or lower reasoning", order.Model.MaxTokens)
	}
	return fmt.Errorf("of its first %d replies, %d were cut off and %d unreadable. %s\n    %s. %s",
		t.seen, t.outcomes[reading.CutOff], t.outcomes[reading.Unreadable], t.examples[worst], remedy, keepGoing)
}
