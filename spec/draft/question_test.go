package draft

import (
	"slices"
	"strings"
	"testing"

	"example.com/canvass/spec/table"
)

func TestScales(t *testing.T) {
	expectScales(t, map[string]string{
		"Yes|No|Don´t know":                 "nominal No|Yes missing [Don´t know]",
		"$0|$1-9|$10+|Not sure":             "ordinal $0|$1-9|$10+ missing [Not sure]",
		"-|Unlikely|Likely|Very likely":     "ordinal Unlikely|Likely|Very likely missing [-]",
		"Improved|Declined|Stayed the same": "ordinal Declined|Stayed the same|Improved",
		"Yes|No|Declined":                   "nominal No|Yes missing [Declined]",
		"1__no|2__a_bit|3__yes|don_t_know":  "ordinal 1__no|2__a_bit|3__yes missing [don_t_know]",
		"Yes|No|Not sure":                   "nominal No|Not sure|Yes",
		"Often|Never|Rarely|It depends":     "ordinal Never|Rarely|Often missing [It depends]",
		"Not safe|Quite safe|Very safe|I haven't tried it|I'm not familiar with it": "ordinal Not safe|Quite safe|Very safe missing [I haven't tried it I'm not familiar with it]",
		"2-9|10-49|50 or more|Retired or not working":                               "ordinal 2-9|10-49|50 or more missing [Retired or not working]",
		"No|A little|A lot|N/A - I have no car":                                     "ordinal No|A little|A lot missing [N/A - I have no car]",
		"Yes|No|Heard of it, but don't know how it works":                           "nominal Heard of it, but don't know how it works|No|Yes",
		"Sim|Não|Talvez|Não sei":                                                    "ordinal Não|Talvez|Sim missing [Não sei]",
		"2 GB|500 MB|1 TB":                                                          "ordinal 500 MB|2 GB|1 TB",
		"Plan B2|Plan C4|Plan D6|Other":                                             "nominal Other|Plan B2|Plan C4|Plan D6",
		"0 (Never)|3|4|7|10 (Always)":                                               "rating 0 10",
		"1|2|3|4|5|8|9":                                                             "ordinal [1 2 3 4 5] missing [8 9]",
		"0|1|9|20|35|50|80|99|100|999":                                              "rating 0 100 missing [999]",
		"1 Left|2|3|4|5 Right":                                                      "rating 1 5",
		"Never|2|3|4|5|6|7|8|9|Always":                                              "rating 1 10",
		"1. Never|2. Rarely|3. Often|7. Always":                                     "ordinal Never|Rarely|Often|Always [1 2 3 7]",
		"1. Very bad|2. Bad|3. Good|4. Very good|5. I walk":                         "ordinal Very bad|Bad|Good|Very good missing [5]",
		"1. Bus|2. Tram|3. Bike|9. Other":                                           "nominal Bus|Tram|Bike|Other [1 2 3 9]",
	})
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
	r = draftOf(t, csv(t, plain, "warmth_1"+cells))
	r.equal("without a text", r.LeftOut, []LeftOut{{mayBeSlider, []string{"warmth_1"}}})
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

func TestScalesOfFormsAndSmallSamples(t *testing.T) {
	rare := "q" + strings.Repeat("|Never|Rarely|Often", 132) + "|Always|only on my boat|Never|Never"
	for column, want := range map[string]struct {
		scale  string
		marked int
	}{
		"q|Agree|Strongly agree": {"ordinal Agree|Strongly agree", 1},
		"q|Agree|Disagree":       {"nominal Agree|Disagree", 0},
		"Do you ski?|4|5":        {"nominal [4 5]", 0},
		"q|3) Tense|1) Calm|2)":  {"ordinal Calm|2)|Tense [1 2) 3]", 1},
		"q|1. It helped|2. It hurt|3. It made no difference":         {"ordinal It helped|It made no difference|It hurt [1 3 2]", 0},
		"q|1. It soothed|2. It stung|3. It made no difference":       {"ordinal It soothed|It made no difference|It stung [1 3 2]", 1},
		"q|1. Left lane|2. Inner lane|3. Bus lane":                   {"nominal Left lane|Inner lane|Bus lane", 1},
		"q|2 miles|5 furlongs|9 yards":                               {"ordinal 2 miles|5 furlongs|9 yards", 1},
		"Which do you keep?|Cat|Dog|Fish":                            {"nominal Cat|Dog|Fish", 0},
		"How often do you ski?|A10|A2|A1":                            {"ordinal A1|A2|A10", 1},
		"Is the tram clean?|1|2|3|4|5":                               {"ordinal [1 2 3 4 5]", 0},
		"Is the bus clean?|1|2|5":                                    {"ordinal [1 2 3 4 5]", 0},
		"q|No|Yes, a cat|Yes, a dog":                                 {"nominal No|Yes, a cat|Yes, a dog", 1},
		"q|It aids|It neither aids nor hurts|It hurts":               {"ordinal It aids|It neither aids nor hurts|It hurts", 1},
		"q|Less often|Twice a week":                                  {"ordinal Less often|Twice a week", 1},
		"q|Awful|4|6|8|9|Great":                                      {"rating 1 10", 1},
		"q" + strings.Repeat("|1|2|3|4|5", 79) + "|1|2|3|4|nothing":  {"ordinal [1 2 3 4 5] missing [nothing]", 1},
		"q|Tier III|Tier I|Tier II":                                  {"ordinal Tier I|Tier II|Tier III", 0},
		"q|No|Yes|We are trying it":                                  {"nominal No|We are trying it|Yes", 1},
		"q|1st Ward - Lakeside|2nd Ward - Hilltop|3rd Ward - Market": {"ordinal 1st Ward - Lakeside|2nd Ward - Hilltop|3rd Ward - Market", 1},
		"What browser do you use?|1|2|4":                             {"ordinal [1 2 4]", 1},
		"Une liste d’idées utiles|1|2|3|4|5":                         {"ordinal [1 2 3 4 5]", 0},
		"q|4|5":                                                      {"ordinal [4 5]", 1},
		"q|1. Often|2. Never|3. Rarely":                              {"ordinal Never|Rarely|Often [2 3 1]", 1},
		"q|Sometimes at work|Never once|Always":                      {"ordinal Never once|Sometimes at work|Always", 1},
		rare:                                                         {"ordinal Never|Rarely|Often|Always unlisted", 0},
		"On a scale of 1 to 10, is it fun?|6|7|9":                    {"rating 1 10", 0},
		"q|Never|Within hours|Within days|Within weeks":              {"ordinal Within hours|Within days|Within weeks|Never", 0},
		"q|I do not commute|1-10 miles|11-20 miles|Over 20 miles":    {"ordinal I do not commute|1-10 miles|11-20 miles|Over 20 miles", 1},
		endingIn("Which is better?", "Plan B", "Plan A"):             {"nominal Plan A|Plan B", 0},
		"How ripe is it?|Green|Soft|Brown":                           {"nominal Brown|Green|Soft", 1},
	} {
		r := draftOf(t, csv(t, plain, column))
		r.equal(want.scale, r.scale(r.Questions[1]), want.scale)
		r.equal(want.scale+" is marked", r.Checks, want.marked)
	}
}

func TestAnItemsNumberIsNoPartOfItsText(t *testing.T) {
	for _, number := range []string{"26 - ", "Q4. ", "3.1) ", "2.10. ", "Travel[SQ001]. ", "Travel. ", "BIKE_A. "} {
		if got := wording(table.Column{Name: number + "Do you cycle?"}); got != "Do you cycle?" {
			t.Errorf("%q gives %q", number, got)
		}
	}
	if got := wording(table.Column{Name: "qb7", Label: "Q.B7 Do you&nbsp;cycle?"}); got != "Do you cycle?" {
		t.Errorf("a label that starts with its name gives %q", got)
	}
}

func TestWriteInsDoNotHideAQuestion(t *testing.T) {
	var towns string
	for i := range 70 {
		towns += "|Town " + string(rune('A'+i/20)) + string(rune('a'+i%20))
	}
	r := draftOf(t, csv(t, "pet"+strings.Repeat("|Cat|Dog|Fish", 3)+"|my own #", "gender"+strings.Repeat("|Man|Woman", 4)+"|my word #", "town"+towns, "story|Tale #"))
	r.equal("choices", r.question("pet").Choices, []string{"Cat", "Dog", "Fish"})
	r.equal("an attribute's", r.book.Attributes[0].Choices, []string{"Man", "Woman"})
	r.equal("write-ins", r.data.Unlisted["pet"], 40)
	r.equal("questions", r.Questions, []string{"pet"})
	r.equal("a doubt", slices.ContainsFunc(r.Doubts, func(d Doubt) bool {
		return d.About == concerns[aboutLeftOut] && slices.Equal(d.Columns, []string{"town"})
	}), true)
}

func TestTheEndsOfARatingMayHoldTheirNumbers(t *testing.T) {
	r := draftOf(t, csv(t, plain, "q|Blissful - 5|2|3|4|Wretched - 1"))
	r.equal("ends", []string{r.question("q").Low, r.question("q").High}, []string{"Wretched - 1", "Blissful - 5"})
	r.equal("marked", r.Checks, 0)
}

func TestLabelsThatManyColumnsShareAreAScale(t *testing.T) {
	const cells = "|1. Byth|2. Weithiau|3. Yn aml|4. Bob amser"
	r := draftOf(t, csv(t, "a"+cells, "b"+cells, "c"+cells, "d"+cells, "Which do you take?|1. Bus|2. Bahn|3. Rad|4. Auto"))
	r.equal("a", r.scale("a"), "ordinal Byth|Weithiau|Yn aml|Bob amser")
	r.equal("names", r.scale("Which do you take?"), "nominal Bus|Bahn|Rad|Auto")
	r.equal("marked", r.Checks, 4)
}

func TestNegativeCodesAreAnswersWhereOtherScalesHaveThem(t *testing.T) {
	const whole, part = "|-2|-1|0|1|2", "c|-2|0|1|2|-9"
	r := draftOf(t, csv(t, "a"+whole, "b"+whole, part))
	r.equal("beside such scales", r.scale("c"), "ordinal [-2 0 1 2] missing [-9]")
	r.equal("alone", draftOf(t, csv(t, plain, part)).scale("c"), "ordinal [0 1 2] missing [-9 -2]")
}

func TestCodesAreNominalIfTheQuestionAsksWhich(t *testing.T) {
	r := draftOf(t, csv(t, "Q1 Which do you ride?|1|2|3", "Q2 How often do you ride?|1|2|3|4"))
	r.equal("scales", []string{r.scale("Q1"), r.scale("Q2")}, []string{"nominal [1 2 3]", "ordinal [1 2 3 4]"})
	r.equal("marked", r.Checks, 1)
}

func TestAnItemThatAllAnsweredAlikeKeepsItsGridsYesAndNo(t *testing.T) {
	r := draftOf(t, csv(t, "Is it so? [Safe]|Yes|No|Don't know", "Is it so? [Dry]|No|Don't know"))
	r.equal("dry", r.scale("Is it so? [Dry]"), "nominal No|Yes missing [Don't know]")
}

// expectScales drafts a column of each list of cells, and compares its scale with the one that is wanted.
func expectScales(t *testing.T, wanted map[string]string) {
	t.Helper()
	for cells, want := range wanted {
		r := draftOf(t, csv(t, plain, "q|"+cells))
		r.equal(cells, r.scale("q"), want)
	}
}

func TestSoScisSliderStartsAtOne(t *testing.T) {
	r := draftOf(t, csv(t, "SL01_01|1|8|20|33|41|50|51|62|70|84|95|101"))
	r.equal("slider", r.scale("SL01_01"), "rating 1 101")
}

func TestWhatMayBeAClosedQuestionIsLeftOutWithADoubt(t *testing.T) {
	for reason, column := range map[string]string{
		onlyMissing: "mood|-1|-2|-3",
		finerSlider: "How likely are you to move?|1|2.37|4.18|6.5|7",
		mayBeNames:  "Which version do you use?|2.7|3.6|3.8",
		fewAnswers:  endingIn("Why did you leave?", "", "Cost", "Time", "Moved"),
	} {
		r := draftOf(t, csv(t, plain, column))
		r.equal(reason, r.LeftOut, []LeftOut{{reason, []string{strings.Split(column, "|")[0]}}})
	}
}

func TestAGridOfBareCodesThatAsksWhichIsADoubt(t *testing.T) {
	item := func(name, text string) string {
		return name + "|" + text + "|{'ImportId':'QID1_" + name[3:] + "'}" + strings.Repeat("|1|2|3|4", 99) + "|1|2"
	}
	for text, marked := range map[string]int{"Please select which word fits the picture.": 3, "The word fits the picture.": 0} {
		r := draftOf(t, csv(t, item("Q1_1", text), item("Q1_2", text), item("Q1_3", text)))
		r.equal(text, strings.Count(r.cue, "CHECK: the kind"), marked)
	}
}
