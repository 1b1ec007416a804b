package draft

import (
	"strings"
	"testing"
)

func TestAChoiceMayHaveAColumnForEachAnswer(t *testing.T) {
	r := draftOf(t, csv(t,
		"What is your gender? - Woman|Woman|", "What is your gender? - Man||Man",
		"How often? - Never|", "How often? - Rarely|Rarely||", "How often? - Often||Often|", "How often? - Don't know|||Don't know",
		"Which pet? - Fish|1||", "Which pet? - Cat||2|", "Which pet? - Dog|||3",
		"Is it good? - Poor|Poor||||", "Is it good? - 2||2|||", "Is it good? - 3|||3||", "Is it good? - 4||||4|", "Is it good? - Great|||||Great",
		"Tick all that apply - Bus|Bus|", "Tick all that apply - Tram||Tram"))
	r.equal("a scale", r.scale("How often?"), "ordinal Never|Rarely|Often missing [Don't know]")
	r.equal("codes", r.scale("Which pet?"), "nominal Fish|Cat|Dog")
	r.equal("a rating", r.scale("Is it good?"), "rating 1 5")
	r.equal("boxes", r.scale("Tick all that apply"), "multiple Bus|Tram")
	r.equal("an attribute", r.book.Attributes[0].Choices, []string{"Woman", "Man"})
	r.equal("left out", r.LeftOut, []LeftOut{})
}

func TestFewPeopleDoNotShowThatBoxesExcludeEachOther(t *testing.T) {
	nobody := strings.Repeat("|", 98)
	r := draftOf(t, csv(t, plain, "Which pet? - Cat|Cat|"+nobody, "Which pet? - Dog||Dog"+nobody))
	r.holds("CHECK: the kind: nobody ticked two", true)
}
