package draft

import (
	"slices"
	"strings"
	"testing"
)

// endingIn returns a column of 400 cells: some that are repeated, and then the last ones.
func endingIn(name, repeated string, last ...string) string {
	cells := strings.Split(strings.Repeat(repeated+"|", 400), "|")[:400-len(last)]
	return name + "|" + strings.Join(append(cells, last...), "|")
}

// peopleWho counts those whose answers start so.
func (r result) peopleWho(answers ...int16) (people int) {
	for row := range r.data.Len() {
		if slices.Equal(r.data.Row(row)[:len(answers)], answers) {
			people++
		}
	}
	return people
}

func TestNoTypedTextIsWritten(t *testing.T) {
	const scale = "Never|Rarely|Often|Always"
	r := draftOf(t, csv(t,
		endingIn("scale", scale, "only with Zelda"),
		endingIn("aside", "Never|Often|Always", "Rarely (Zelda drives)"),
		endingIn("amount", "1 year|2 years|5 years", "3 years at Zelda's"), endingIn("glossed", "Never (0)|Often (5)|Always (9)", "Rarely (Zelda)"),
		endingIn("numbered", "1|2|3", "4) Zelda"), endingIn("safe", "Very safe|Somewhat safe|Somewhat unsafe", "Very unsafe"),
		endingIn("pet", "Cat|Dog|Fish", "Zelda the newt", "Zelda the newt", "Other"),
		endingIn("unsure", "Yes|No", "don't know, ask Zelda"),
		endingIn("How likely is it?", "10|20|30|45|50|60|70|85", "as Zelda says"),
		endingIn("gender", "Male|Female", "Zelda's own"),
		endingIn("age", "20|35|50|70", "as old as Zelda"),
		endingIn("G_1", "Red|Green|Blue", "Zelda's pink"), endingIn("G_2", "Red|Green|Blue"), endingIn("G_3", "Red|Green", "Blue"),
		"B_1|Bus|", endingIn("B_2", "", "Zelda's van"), "B_3||Tram|",
		endingIn("use", "Bus;Tram|Bike|Tram|Bus", "Bus;Zelda's van", "Zelda's van"),
		endingIn("a", scale, "refused by Zelda"), endingIn("b", scale, "refused by Zelda"), endingIn("c", scale, "refused by Zelda"),
		endingIn("rare", "Disagree|Neither agree nor disagree|Agree|Strongly agree", "Strongly disagree"),
	))
	r.equal("typed text is written", strings.Contains(strings.ToLower(r.cue), "zelda"), false)
	for name, want := range map[string]string{
		"scale": "ordinal " + scale + " unlisted", "aside": "ordinal Never|Often|Always unlisted", "pet": "nominal Cat|Dog|Fish|Other unlisted",
		"How likely is it?": "rating 0 100 unlisted", "G_2": "nominal Blue|Green|Red", "G_3": "nominal Blue|Green|Red",
		"B": "multiple Bus|Tram", "use": "multiple Bike|Bus|Tram unlisted", "rare": agree,
		"safe": "ordinal Very unsafe|Somewhat unsafe|Somewhat safe|Very safe",
	} {
		r.equal(name, r.scale(name), want)
	}
	r.equal("attributes", r.Attributes, []string{"gender", "age"})
	r.holds(`CHECK: so few filled "B_2" that`, true)
	r.holds("Note: rare answers (1) are taken for write-ins", true)
}

func TestAWriteInCostsNoOtherTick(t *testing.T) {
	r := draftOf(t, csv(t, "walk|Yes|No", endingIn("use", "Bus;Tram|Bike|Tram|Bus", "Tram;a van;Bike", "a sledge")))
	r.equal("Bike and Tram beside a write-in", r.peopleWho(1, 0, 1), 1)
	r.equal("a write-in alone", r.peopleWho(-1, -1, -1), 1)
	r.equal("counted", r.data.Unlisted, map[string]int{"use": 2})
}

func TestAListOfCodesNeedsNoChoices(t *testing.T) {
	r := draftOf(t, csv(t, "walk|Yes|No", "use|1,2|1|2|7|1,2,7"))
	r.equal("use", r.scale("use"), "multiple [1 2 7]")
	r.equal("the ticks of 7", r.peopleWho(0, 0, 1), 80)
}

func TestOneOfTwoAnswersMayBeRare(t *testing.T) {
	r := draftOf(t, csv(t,
		endingIn("Do you have a garden?", "Yes, I have a garden", "No, I do not have a garden"),
		endingIn("Do you have a shed?", "Yes", "Zelda has one"), endingIn("Do you have a pond?", "Yes", "since 1/2/1985"),
		endingIn("Do you have gout?", "No", "I have gout"), endingIn("Who is your tutor?", "None", "Will Long"),
		endingIn("How often?", "Never|Sometimes|Often", "Rarely (Will)")))
	r.equal("questions", r.Questions, []string{"Do you have a garden?", "How often?"})
	r.holds("I have gout", false)
	r.holds("Will", false)
	r.holds("Zelda", false)
	r.holds("1985", false)
}

func TestAQuestionThatAllAnswerAlikeIsADoubt(t *testing.T) {
	r := draftOf(t, csv(t, plain, "Do you own a phone?|Yes", "wave|3"))
	r.equal("doubts", r.Doubts, []Doubt{{concerns[aboutLeftOut], []string{"Do you own a phone?"}}})
}

func TestARareAnswerIsAChoiceWhereNobodyCouldType(t *testing.T) {
	// headed puts a tool's other header rows above a column's cells.
	headed := func(name, rows string) string {
		return name + "|" + rows + "|" + strings.Repeat("Bus|Tram|", 198) + "Bus|Ferry"
	}
	qualtrics := func(id string) string { return `How do you travel?|{'ImportId':'` + id + `'}` }
	r := draftOf(t, csv(t, headed("Q1", qualtrics("QID1")), headed("Q2", qualtrics("QID2_TEXT")), headed("Q3", qualtrics("QID3_1"))))
	r.equal("a multiple choice", r.scale("Q1"), "nominal Bus|Ferry|Tram")
	r.equal("a text entry", r.scale("Q2"), "nominal Bus|Tram unlisted")
	r.equal("perhaps a form's field", r.scale("Q3"), "nominal Bus|Tram unlisted")

	r = draftOf(t, csv(t, headed("Closed", "Response|Bus"), headed("Open", "Open-Ended Response|Bus")))
	r.equal("SurveyMonkey", []string{r.scale("Closed"), r.scale("Open")}, []string{"nominal Bus|Ferry|Tram", "nominal Bus|Tram unlisted"})

	r = draftOf(t, csv(t, endingIn("kobo", "by_bus|on_foot", "by_ferry"), endingIn("typed", "Bus|Foot", "zelda_1985")))
	r.equal("names", []string{r.scale("kobo"), r.scale("typed")}, []string{"nominal by_bus|by_ferry|on_foot", "nominal Bus|Foot unlisted"})
}

func TestARareEndKeepsItsPlaceAmongNumberedPoints(t *testing.T) {
	r := draftOf(t, csv(t, endingIn("q", "(2)|(3)|(4)|(5) full of meaning", "(1) without any goal")))
	r.equal("q", r.scale("q"), "ordinal (1) without any goal|(2)|(3)|(4)|(5) full of meaning")
}

func TestATypedTextMayLookLikeAChoice(t *testing.T) {
	const ten = "1|2|3|4|5|6|7|8|9|10"
	r := draftOf(t, csv(t,
		endingIn("words", "Bus|On foot|by_car", "zelda_lopez"), endingIn("modes", "by_bus|on_foot", "my_boss zelda drives me"),
		endingIn("plain", "Yes|No", "(1) ask Zelda", "(2) pay Zelda", "(3) see Zelda", "(4) be Zelda"),
		endingIn("numbered", "(1) Bus|(2) Car|(3) Tram|(4) Foot", "(1) fire Zelda"),
		endingIn("rating", ten, "20481937"), endingIn("short", "1|2|3|4|5", "20481937")))
	r.holds("elda", false)
	r.holds("20481937", false)
	r.equal("rating", r.scale("rating"), "rating 1 10 unlisted")

	comments := "Q2|Anything else?|{'ImportId':'QID2'}"
	for i := range 20 {
		comments += "|Zelda has " + strings.Repeat("very ", i) + "long hair"
	}
	r = draftOf(t, csv(t, "Q1|Do you walk?|{'ImportId':'QID1'}"+strings.Repeat("|Yes|No", 199), comments+strings.Repeat("|", 378)))
	r.holds("Zelda", false)
}

func TestHalvesWithDecimalCommasAreNoLists(t *testing.T) {
	r := draftOf(t, csv(t, "Q1|Do you walk?|{'ImportId':'QID1'}"+strings.Repeat("|Yes|No", 199), "Q2|How many hours?|{'ImportId':'QID2'}"+strings.Repeat("|0,5|1|1,5|2,5|5", 80)))
	r.holds(`"multiple"`, false)
}
