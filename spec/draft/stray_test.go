package draft

import "testing"

func TestASlipOfTheKeyboardIsNoPointOfAScale(t *testing.T) {
	const cells = "1|2|3|4|5"
	r := draftOf(t, csv(t, endingIn("s1", cells, "44"), "s2|"+cells, "s3|"+cells, "s4|"+cells, "s5|"+cells, endingIn("pets", cells, "14")))
	r.equal("among its like", r.scale("s1"), "ordinal [1 2 3 4 5] missing [44]")
	r.equal("alone", r.scale("pets"), "ordinal [1 2 3 4 5 14]")

	r = draftOf(t, csv(t, "s1|"+cells, "s2|"+cells, "s3|"+cells, "s4|"+cells, "s5|"+cells, endingIn("s6", "18|19|20", "23")))
	r.equal("an item with another scale", r.scale("s6"), "ordinal [18 19 20 23]")
}

func TestARatingKeepsItsTopBesideAFewStrayCells(t *testing.T) {
	const cells = "1|2|3|4|5|6|7|8|9|10"
	r := draftOf(t, csv(t, endingIn("typed", cells, "810"), "marked|"+cells+"|R|X", "trips|"+cells+"|11|14"))
	r.equal("a slip", r.scale("typed"), "rating 1 10 missing [810]")
	r.equal("letters", r.scale("marked"), "rating 1 10 missing [R X]")
	r.equal("a count", r.LeftOut, []LeftOut{{"a count or an amount, with no fixed scale", []string{"trips"}}})
}
