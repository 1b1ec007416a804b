package draft

import (
	"fmt"
	"strings"
	"testing"

	"example.com/canvass/spec/survey"
)

// declared describes the drafted questions of one kind.
func (r result) declared(kind survey.Kind) (all string) {
	for _, q := range r.questions {
		if own := q.declared; own.Kind == kind {
			all += fmt.Sprintf("%s %q %q %q %q %q %v\n", own.Name, own.Text, own.Choices, own.Columns, own.Ticked, own.Separator, own.AskIf)
		}
	}
	return all
}

func TestSelectAllsAreFound(t *testing.T) {
	const other = "Fares are fair.|Agree|Disagree"
	for want, columns := range map[string][]string{
		`use "" ["Bike" "Bus" "Tram"] [] [] ";" []`:                                                             {"use|Bus;Tram|Bike|Tram|Bus|Tram;Bike"},
		`use "" ["Bike" "Bus" "Tram"] [] [] "┋" []`:                                                             {"use|Bus┋Tram|Bike|Tram|Bus|Tram┋Bike"},
		`use "" ["Bike" "Bus" "Tram"] [] [] "," []`:                                                             {"use|Bus, Tram|Bike|Tram|Bus|"},
		`use "" ["Bike" "Rail (tram, metro)"] [] [] "," []`:                                                     {"use|Bike, Rail (tram, metro)|Bike|Rail (tram, metro)"},
		`Use? "Use?" ["Bus" "Tram"] ["Use? [Bus]" "Use? [Tram]"] ["Yes" "1"] "" []`:                             {"Use? [Bus]|Yes|No|N/A", "Use? [Tram]|No"},
		`Use? "Use?" ["Bus" "Tram"] ["Use?/Bus" "Use?/Tram"] ["Yes" "1"] "" []`:                                 {"Use?|Bus|Tram|Bus Tram", "Use?/Bus|1|0|1", "Use?/Tram|0|1|1"},
		`Q1 "" ["Bus" "Tram"] ["Q1_1" "Q1_2"] [] "" []`:                                                         {"Q1_1|Bus|", "Q1_2||Tram|"},
		`Q1 "" [] ["Q1_1" "Q1_2"] ["1" "2"] "" []`:                                                              {"Q1_1|1|", "Q1_2||2|"},
		`Do you use "Do you use" ["a bus" "a tram"] ["Do you use - a bus" "Do you use - a tram"] ["Yes"] "" []`: {"Do you use - a bus|Yes|", "Do you use - a tram||Yes|"},
		`Use? "Use?" ["Bus" "Tram"] ["Use? (choice=Bus)" "Use? (choice=Tram)"] ["Checked"] "" []`:               {"Use? (choice=Bus)|Checked|Unchecked", "Use? (choice=Tram)|Unchecked"},
		`use "" ["Bus" "Tram"] [] [] ";" []`:                                                                    {"use|Bus;Tram;|Tram;|Bus;"},
		`Used. Use? "Use?" ["Bus" "Tram"] ["Used[a]. Use? [Bus]" "Used[b]. Use? [Tram]"] ["Yes" "1"] "" []`:     {"Used[a]. Use? [Bus]|Yes|No", "Used[b]. Use? [Tram]|No"},
		`use "" ["Bike" "Bus, tram or metro" "Car"] [] [] "," []`:                                               {"use|Bike, Bus, tram or metro|Bus, tram or metro, Car|Bike, Car|Bike, Bus, tram or metro, Car"},
		`use "" [] [] [] "," []`:                                                                                {"use|1,2|1|2|3|1,2,3"},
		`Go? "Go?" ["Bus" "Bike & ride"] ["Go? [Bus]" "Go? [Bike &amp; ride]"] ["Yes" "1"] "" []`:               {"Go? [Bus]|Yes|No", "Go? [Bus][Comment]|slow||", "Go? [Bike &amp; ride]|No"},
		`3. "" ["Bus" "Tram"] ["3. Bus" "3. Tram"] [] "" []`:                                                    {"3. Bus|Bus|", "3. Boat|", "3. Tram||Tram|", "4. Car|Car|"},
		`Go? "Go?" ["Bus" "Tram"] ["Go? Bus" "Go? Tram"] [] "" []`:                                              {"Go? Bus|Bus|", "Go? Tram||Tram|"},
		`Go? "Go?" ["Bus" "Tram"] ["Go? [Bus]" "Go? [Tram]"] ["Y"] "" []`:                                       {"Go? [Bus]|Y|", "Go? [Tram]||Y|"},
		`Q4 "" ["Bus" "Tram"] ["Q4_1" "Q4_3"] [] "" []`:                                                         {"Q4_1|Bus|0|-99", "Q4_2|0|0|-99", "Q4_3|0|Tram|-99"},
		`Los? "Los?" ["Bus" "Bahn"] ["Los? [Bus]" "Los? [Bahn]"] ["Ja"] "" []`:                                  {"Los? [Bus]|Ja|Nein", "Los? [Bahn]|Nein|Nein|Ja"},
		`Bus "" ["Bus" "Tram"] ["Bus" "Tram"] [] "" []`:                                                         {"Bus|Bus|", "Tram||Tram", "Other||", "Red|Red|"},
		`How to go? "How to go?" ["Bus" "Don't know"] ["How to go?#1" "How to go?#2"] [] "" []`:                 {"How to go?|Bus|", "How to go?||Don't know|"},
		`go "" ["bus" "tram"] ["go_bus" "go_tram"] ["1"] "" []`:                                                 {"go_bus|1|0", "go_tram|0|0|1"},
		`go "" [] ["go___1" "go___2"] ["1"] "" []`:                                                              {"go___1|1|0", "go___2|0|0|1"},
		`use "" ["Bike" "Bus, Tram" "Car"] [] [] "," []`:                                                        {"use|Bike,Bus, Tram|Bike,Car|Car|Bike|Bus, Tram"},
		`use "" ["Car" "Yes, a bike" "Yes, a boat"] [] [] "," []`:                                               {"use|Yes, a bike|Yes, a boat|Car|Yes, a bike, Car|Yes, a bike, Yes, a boat"},
		`How to go? "How to go?" ["Bus" "Tram"] ["Bus:How to go?" "Tram:How to go?"] [] "" []`:                  {"Bus:How to go?|Bus|", "Tram:How to go?||Tram|"},
		"": {"often|Yes, often|Yes, rarely|No|Never|Once|Twice|Yes", "Q2_1|Bus|", "Q3_1||Tram|", "I agree [to this]|Yes", "I agree [to that]|Yes", "home/car|1|0", "home/garden|0|1|1"},
	} {
		if got := draftOf(t, csv(t, append(columns, other)...)).declared(survey.Multiple); got != want+map[bool]string{true: "\n"}[want != ""] {
			t.Errorf("%q gives %s, want %s", columns, got, want)
		}
	}
}

func TestWriteInsDoNotHideASelectAll(t *testing.T) {
	r := draftOf(t, csv(t, plain, "use"+strings.Repeat("|Bus;Tram|Bike;Bus|Bike;Tram|Bike;Bus;Tram", 2)+"|Bus;route #"))
	r.equal("choices", r.question("use").Box.Of.Choices, []string{"Bike", "Bus", "Tram"})
	r.holds("route", false)
	r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutWriteIns], []string{"use"}}})
}

func TestABoxThatIsLeftOutIsADoubt(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Bus|x|"))
	r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutLeftOut], []string{"Bus"}}})
}

func TestListsMayBeVeryVaried(t *testing.T) {
	r := draftOf(t, csv(t, plain, "use|Bus;Tram;route #|Bike;Bus;route #|Bike;Tram;Bus;route #|Tram;Bike;Bus;route #"))
	r.equal("use", r.scale("use"), "multiple Bike|Bus|Tram unlisted")
}

func TestARankingIsNoSelectAll(t *testing.T) {
	r := draftOf(t, csv(t, plain, "best|Bus;Tram;Bike;|Tram;Bus;Bike;|Bike;Bus;Tram;"))
	r.equal("left out", r.LeftOut, []LeftOut{{ranking, []string{"best"}}})
}

func TestBoxesThatMayExcludeEachOtherAreADoubt(t *testing.T) {
	for _, columns := range [][]string{{"How far? - Near|x|", "How far? - Far||x"}, {"How far? [Near]|Yes|No", "How far? [Far]|No|Yes"}} {
		r := draftOf(t, csv(t, append(columns, plain)...))
		r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutKind], []string{strings.Split(columns[0], "|")[0]}}})
	}
	r := draftOf(t, csv(t, plain, "Is it safe? - Safe|Safe|", endingIn("Is it safe? - Unsafe", "|Unsafe", "Unsafe", "Unsafe")))
	r.equal("though one person ticked both", r.Checks, 1)
	r = draftOf(t, csv(t, plain, "How to go? - Bus|Bus|Bus|", "How to go? - Tram||Tram|Tram"))
	r.equal("with more ticks than people", r.Checks, 0)
}

func TestColumnsOfZeroAndOneAreADoubt(t *testing.T) {
	r := draftOf(t, csv(t, "test_1|0|1", "test_2|1|1|0", "test_3|0|1|1"))
	r.equal("numbered items", []any{len(r.Questions), r.Checks}, []int{3, 1})
	for _, columns := range [][]string{
		{"Is it true? - Cats swim|0|1|1", "Is it true? - Dogs fly|1|1|0"},
		{"P5[O1]|Sí|No|Sí", "P5[O2]|Sí|Sí|No"},
		{"why_go_cost|True|False", "why_go_good_food|True", "why_go_view|False|True"},
		{"owns/car|0|1|1", "owns/bike|1|1|0", "owns/boat|1|0"},
	} {
		r := draftOf(t, csv(t, columns...))
		r.equal(columns[0], len(r.Questions), 1)
		r.holds("CHECK: "+mayBeItems, true)
	}
}

func TestAListMayBeJoinedBySlashes(t *testing.T) {
	r := draftOf(t, csv(t, "use|Bus / Tram|Bike|Tram|Bus|Bike / Bus", "job|Sales / marketing|Law|Art / design"))
	r.equal("use", r.scale("use"), "multiple Bike|Bus|Tram")
	r.equal("job", r.scale("job"), "nominal Art / design|Law|Sales / marketing")
}

func TestBoxesMayDifferOnlyByTheirNumber(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Which, 01, do you use?|Bus|||", "Which, 02, do you use?|Tram||||"))
	r.equal("choices", r.scale("Which, 01, do you use?"), "multiple Bus|Tram")
	r.equal("marked, though somebody ticked both", r.Checks, 0)
}

func TestODKsSelectAllsAreFound(t *testing.T) {
	r := draftOf(t, csv(t, "go|bus|bus tram", "go-bus|True", "go-tram|False|True", "go-boat|False",
		"eat|raw_fish|raw_fish red_meat|red_meat", "view|strongly agree|agree|disagree|strongly disagree"))
	r.equal("boxes", r.scale("go"), "multiple bus|tram|boat")
	r.equal("a list", r.scale("eat"), "multiple raw_fish|red_meat")
	r.equal("words", r.scale("view"), "ordinal strongly disagree|disagree|agree|strongly agree")
}

func TestAQuestionMaySayThatItIsASelectAll(t *testing.T) {
	const asked = "Who taught you? Tick all that apply"
	r := draftOf(t, csv(t, asked+"|Aunt|Friend", "Do you knit? Tick all that apply|Yes|No"))
	r.equal("with no list in it", r.declared(survey.Multiple), fmt.Sprintf("%s %[1]q [\"Aunt\" \"Friend\"] [] [] \",\" []\n", asked))
}

func TestBoxesAsToolsAndScriptsLeaveThem(t *testing.T) {
	for want, columns := range map[string][]string{
		"Go? [Bus Tram]|Go? [Bus]#2 [Bus Tram]":  {"Go? [Bus]|Yes|No", "Go? [Tram]|Yes", "Why?|Cost|Time", "Go? [Bus]|No|Yes", "Go? [Tram]|Yes"},
		"Own? [Bike Car/van]":                    {"Own?|Bike|Car/van|Bike Car/van", "Own?/Bike|1|0|1", "Own?/Car/van|0|1|1"},
		"How.do.you.go [By bus On foot, mostly]": {"How.do.you.go....By.bus|By bus|", "How.do.you.go....On.foot..mostly|On foot, mostly||"},
		"Field [Law Art Music]|Tool [Pen Brush]": {"Field|Law|", "Column2|Art||", "Column3||Music", "Tool|Pen|", "Unnamed: 5|Brush||"},
		"Metro2 [Metro Tram]":                    {"Metro2|Metro|", "Tram2|Tram||"},
		"v_7 []|v_31 []":                         {"v_7|quoted|not quoted", "v_9|quoted|quoted|not quoted", "v_10|text #", "v_31|not quoted|quoted", "v_2|quoted|quoted|not quoted"},
		"Go? [1. Bus 2. Tram 3. Bike]":           {"Go?|1. Bus;2. Tram|1. Bus|2. Tram|3. Bike|2. Tram;3. Bike"},
		"go-by [bus tram]":                       {"go-by-bus|1|", "go-by-tram|1||"},
		"Insured? [Private State]":               {"Insured?|State;|Private;"},
		"paper [Star Globe]":                     {"paper1|0. no Star|1. Star", "paper2|1. Globe|1. Globe|0. no Globe"},
		"5 [Bus On foot, mostly]|6 [Red Blue]":   {"5.1. Bus|1|", "5.2. On foot, mostly|1||", "6.1. Red|1|", "6.2. Blue|1||"},
		"Go []":                                  {"Go[SQ001]|Yes|No", "Go[SQ001comment]|slow||", "Go[SQ002]|No|Yes|Yes"},
		"go-bus [bus car]":                       {"go-bus|1|0", "go-car|0|1|1", "go|Yes|No"},
		"AB01 []":                                {"AB01|1|2|0|0", "AB01_01|2|2|1|1", "AB01_02|1|2|1|-9", "AB01_02a||text #||"},
		"Q1 []|Q2 []|Q3_1 []":                    {"Q1_1|0|1", "Q1_2|1|0|1", "Q2_1|0|1", "Q2_2|1|0|1", "Q2_3|1|0", "Q3_1_a_1|0|1", "Q3_1_b_1|0|1", "Q3_1_c_1|1|0", "Q3_1_d_1|1|0"},
		"":                                       {"Timestamp|2024-01-01", "Do you own? [Bike]|Yes|No", "Do you own? [Car]|Yes|Yes|No"},
	} {
		var got []string
		r := draftOf(t, csv(t, append(columns, plain)...))
		for _, q := range r.questions {
			if q.declared.Kind == survey.Multiple {
				got = append(got, fmt.Sprint(q.declared.Name, " ", q.declared.Choices))
			}
		}
		r.equal(columns[0], strings.Join(got, "|"), want)
	}
}

func TestSoScisTwoIsATick(t *testing.T) {
	r := draftOf(t, csv(t, "AB01|1|2|0|0", "AB01_01|2|2|1|1", "AB01_02|1|2|1|1"))
	r.equal("questions", r.Questions, []string{"AB01"})
	r.equal("the first box alone", r.peopleWho(1, 0), 100)
	r = draftOf(t, csv(t, "Q101|Bad|Good|Very good", "Q101_01|1|2", "Q101_02|2|1|1"))
	r.equal("after a column that is no count", r.Questions, []string{"Q101", "Q101_01", "Q101_02"})
}

func TestBoxesWhoseWordsDifferOnlyInCaseStillLoad(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Go? - by bus|x|", "Go? - By Bus||x|x"))
	r.holds("codes and no choices", true)
}

func TestAChoiceMayHoldManyCommas(t *testing.T) {
	long := "North (" + strings.Repeat("a town, ", 30) + "and others)"
	r := draftOf(t, csv(t, "Where? Tick all that apply|"+long+"|South|South, "+long+"|South"))
	r.equal("both", r.peopleWho(1, 1), 100)
}

func TestOneListIsEnoughWhereNobodyCouldType(t *testing.T) {
	column := func(id string) string {
		return "Q" + id + "|How do you travel?|{'ImportId':'QID" + id + "'}|" + strings.Repeat("Bus|Tram|", 198) + "Bus|Bus,Tram"
	}
	r := draftOf(t, csv(t, column("1"), column("2_TEXT")))
	r.equal("closed", r.scale("Q1"), "multiple Bus|Tram")
	r.equal("typed", r.scale("Q2_TEXT"), "nominal Bus|Tram unlisted")
}

func TestARunOfYesAndNoMayBeOneQuestion(t *testing.T) {
	const doubt = "CHECK: the kind of this and the next 2"
	draftOf(t, csv(t, "bus|Yes|No", "tram|No|Yes", "bike|Yes|Yes|No")).holds(doubt, true)
	draftOf(t, csv(t, "Do you row?|Yes|No", "Do you swim?|No|Yes", "Do you ski?|Yes|Yes|No")).holds(doubt, false)
}
