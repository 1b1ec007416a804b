package interview

// followUpsLater moves each question that a condition tests to just before the first question that needs it,
// unless it comes earlier anyway.
func (iv *Interview) followUpsLater(order []int) (moved []int) {
	placed := make([]bool, len(order))
	var place func(call int)
	place = func(call int) {
		if placed[call] {
			return
		}
		placed[call] = true
		for _, tested := range iv.rules[call].Tested() {
			place(iv.callOf[tested])
		}
		moved = append(moved, call)
	}
	for _, call := range order {
		place(call)
	}
	return moved
}

// leadsTo returns the turns that a turn's conditions test, once it is known to be asked. Until then it has the
// turn wait for them, or skips it.
func (iv *Interview) leadsTo(t int32) (leading []int32, asked bool) {
	rule, conditional := iv.rules[iv.order[t]]
	if !conditional {
		return nil, true
	}
	for _, tested := range rule.Tested() {
		call := iv.callOf[tested]
		if earlier := &iv.turns[iv.turnOf[call]]; !earlier.heard {
			earlier.waiters = append(earlier.waiters, t)
			return nil, false
		}
		leading = append(leading, iv.turnOf[call])
	}
	if !rule.Holds(iv.answers) {
		iv.turns[t].skipped = true
		iv.settle(iv.order[t])
		return nil, false
	}
	return leading, true
}
