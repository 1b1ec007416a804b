package draft

import (
	"strings"
	"testing"
)

func TestOnlyNonAnswersAreMissing(t *testing.T) {
	expectScales(t, map[string]string{
		"Inappropriate|Appropriate|Inap.":                                               "nominal Appropriate|Inappropriate missing [Inap.]",
		"♪ Version 1|♫ Version 2|♫♫ Version 3|No audio":                                 "nominal No audio|♪ Version 1|♫ Version 2|♫♫ Version 3",
		"Suerte|No se esfuerzan|No sé":                                                  "nominal No se esfuerzan|Suerte missing [No sé]",
		"By mail|We don't know where to send it":                                        "nominal By mail|We don't know where to send it",
		"1. Suerte|2. Trabajo|3. Herencia|4. Engaño|Otro":                               "nominal Suerte|Trabajo|Herencia|Engaño|Otro [1 2 3 4 Otro]",
		"Read very little|Read well|Read very well|Read perfectly|Read moderately well": "ordinal Read very little|Read moderately well|Read well|Read very well|Read perfectly",
		"Not at all|Slightly|Very|I have not been there":                                "ordinal Not at all|Slightly|Very missing [I have not been there]",
		"Not at all|Somewhat|Very much|Unsure":                                          "ordinal Not at all|Somewhat|Very much missing [Unsure]",
		"Very unhappy|Unhappy|Happy|Very happy|Never thought about it":                  "ordinal Very unhappy|Unhappy|Happy|Very happy missing [Never thought about it]",
		"Em casa|Na escola|NA - sem livros":                                             "nominal Em casa|Na escola missing [NA - sem livros]",
		"-10|-8|-6|-3|-2|-1|0|1|2|3|6|8|10":                                             "rating -10 10",
		"Malo|Regular|Bueno|No lo conozco":                                              "ordinal Malo|Regular|Bueno missing [No lo conozco]",
		"8:00-9:59|10:00-11:59|12:00-13:59|Did not come":                                "ordinal 8:00-9:59|10:00-11:59|12:00-13:59 missing [Did not come]",
		"Rarely|Often|Always|Does not apply":                                            "ordinal Rarely|Often|Always missing [Does not apply]",
		"A1|A2|B1|B2":                                                                   "nominal A1|A2|B1|B2",
		"A|D|N":                                                                         "nominal A|D|N",
		"Never|Rarely|Often|Always|```":                                                 "ordinal Never|Rarely|Often|Always missing [```]",
		"Before 6am|6am-9am|9am-5pm|5pm-10pm|After 10pm":                                "ordinal Before 6am|6am-9am|9am-5pm|5pm-10pm|After 10pm",
		"Διαφωνώ πολύ|Διαφωνώ λίγο|Συμφωνώ λίγο|Συμφωνώ πολύ": "ordinal Διαφωνώ πολύ|Διαφωνώ λίγο|Συμφωνώ λίγο|Συμφωνώ πολύ",
		"0|1. Awful|2|3|4|5. Superb": "rating 1 5 missing [0]",
	})
}

func TestACodeAboveTheAgesIsMissing(t *testing.T) {
	ages := "age"
	for age := 18; age <= 80; age++ {
		ages += "|" + number(float64(age))
	}
	r := draftOf(t, csv(t, plain, ages+"|99"))
	r.equal("missing", r.book.Attributes[0].Missing, []string{"99"})
	r.holds("CHECK: that 99 means no answer", true)

	// The code first stands after more amounts than are counted.
	r = draftOf(t, csv(t, plain, "income"+strings.Repeat("|1#", 399)+"|99999"))
	r.equal("among many amounts", r.book.Attributes[0].Missing, []string{"99999"})
}

func TestAMissingNumberIsNoCodeOfAChoice(t *testing.T) {
	r := draftOf(t, csv(t, plain, "q|Never|Rarely|Sometimes|Often|Always|1. I don't know"))
	r.equal("q", r.scale("q"), "ordinal Never|Rarely|Sometimes|Often|Always [Never Rarely Sometimes Often Always] missing [1]")
}
