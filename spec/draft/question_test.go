package draft

import (
	"slices"
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

// The orders are model-labelled.
func TestWordsArePutInOrder(t *testing.T) {
	for scale, ordered := range map[string]bool{
		"Not at all safe|Not very safe|Neutral|Somewhat safe|Extremely safe":                  true,
		"Not at all comfortable|Not so comfortable|Somewhat comfortably|Very comfortable":     true,
		"Disagree strongly|Tend to disagree|Tend to agree|Agree strongly":                     true,
		"Much worse|A little worse|About the same|A little better|Much better":                true,
		"Very liberal|Liberal|Moderate|Conservative|Very conservative":                        true,
		"Never|Once a year or less|Every few months|A few times per month|Weekly|Twice a day": true,
		"Less than once a week|Once a week|2-3 times a week|Every day":                        true,
		"Less than 6 months|6 months to a year|1-2 years|More than 2 years":                   true,
		"None|$500 to $1k|$1,000 - $9,999|$40-75k|$1 million or more":                         true,
		"Rare|Medium rare|Medium|Medium Well|Well":                                            true,
		"Democrat|Neither|Republican":                                                         false,
		"Plan 1|Plan 2|Plan 3":                                                                false,
		"No|Not sure|Yes":                                                                     false,
		"A bus|A car|A tram":                                                                  false,
	} {
		var values []value
		for _, words := range slices.Sorted(strings.SplitSeq(scale, "|")) {
			values = append(values, value{code: words})
		}
		found := putInOrder(values)
		var got []string
		for _, x := range values {
			got = append(got, x.code)
		}
		if found != ordered || strings.Join(got, "|") != scale {
			t.Errorf("%s: got %q, ordered %v", scale, got, found)
		}
	}
}

func TestScales(t *testing.T) {
	for cells, want := range map[string]string{
		"Yes|No|Don´t know":                                 "nominal No|Yes missing [Don´t know]",
		"Yes|No|Not sure":                                   "nominal No|Not sure|Yes",
		"Often|Never|Rarely|It depends":                     "ordinal Never|Rarely|Often missing [It depends]",
		"1|2|3|4|5|8|9":                                     "ordinal [1 2 3 4 5] missing [8 9]",
		"0|1|9|20|35|50|80|99|100|999":                      "rating 0 100 missing [999]",
		"1 Left|2|3|4|5 Right":                              "rating 1 5",
		"Never|2|3|4|5|6|7|8|9|Always":                      "rating 1 10",
		"1. Never|2. Rarely|3. Often|7. Always":             "ordinal Never|Rarely|Often|Always [1 2 3 7]",
		"1. Very bad|2. Bad|3. Good|4. Very good|5. I walk": "ordinal Very bad|Bad|Good|Very good missing [5]",
		"1. Bus|2. Tram|3. Bike|9. Other":                   "nominal Bus|Tram|Bike|Other [1 2 3 9]",
	} {
		r := draftOf(t, csv(t, plain, "q|"+cells))
		r.equal(cells, r.scale("q"), want)
	}
}

func TestAFileMayDeclareAnOrder(t *testing.T) {
	r := draftOf(t, readersCases+"ordered-categories.parquet")
	r.equal("q5", r.scale("q5"), "ordinal Never|Monthly|Weekly|Daily")

	// No words give this order, and nobody chose its last.
	order := []string{"Seed", "Sapling", "Tree", "Log"}
	p := &profile{counts: map[string]*tally{}, Column: table.Column{Name: "q", Order: order}}
	for row, cell := range order[:3] {
		p.count([]byte(cell), row, 1)
	}
	q, _ := newVariable(p).question(false)
	a, _ := newVariable(p).attribute(nil)
	r.equal("question", []any{q.Kind, q.Choices}, []any{"ordinal", order})
	r.equal("attribute", a.Choices, order)
}

func TestASliderNeedNotReachItsEnds(t *testing.T) {
	const cells = "|5|10|20|35|40|50|55|60|70|75|80|95"
	r := draftOf(t, csv(t, "How likely is rain?"+cells, "How many books have you?"+cells))
	r.equal("scale", r.scale("How likely is rain?"), "rating 0 100")
	r.equal("questions", len(r.Questions), 1)
}

func TestManyFractionsMakeAnAmount(t *testing.T) {
	r := draftOf(t, csv(t, plain, "hours|1|2|2.5|3|4"))
	r.equal("left out", r.LeftOut, []LeftOut{{"an amount, with fractions", []string{"hours"}}})
}

func TestOnlyAGridSharesItsChoices(t *testing.T) {
	r := draftOf(t, csv(t, "g_1|1|2|3|4|5", "g_2|1|2|4|5", "g_3|1|2", "a|Disagree|Neutral|Agree|Strongly agree", "b|Strongly disagree|Disagree|Agree|Strongly agree"))
	r.equal("g_2", r.scale("g_2"), "ordinal [1 2 3 4 5]")
	r.equal("g_3", r.scale("g_3"), "nominal [1 2]")
	r.equal("b", r.scale("b"), "ordinal Strongly disagree|Disagree|Agree|Strongly agree")
	r.holds("lopsided; add any choice that was offered and that nobody chose\n\ta: {", true)
}

func TestATickBoxKeepsItsLabel(t *testing.T) {
	p := &profile{counts: map[string]*tally{}, Column: table.Column{Name: "q", Label: "Which do you play?", Values: []table.ValueLabel{{Value: "1", Label: "Chess"}}}}
	p.count([]byte("0"), 1, 1)
	p.count([]byte("1"), 2, 1)
	if q, _ := newVariable(p).question(false); q.Text != "Which do you play? - Chess" {
		t.Errorf("the text is %q", q.Text)
	}
}
