package draft

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// ordered sorts some labels from the alphabet's order, and reports whether a scale placed them.
func ordered(scale string, place func([]value) []float64) (string, bool) {
	var values []value
	for _, words := range slices.Sorted(strings.SplitSeq(scale, "|")) {
		values = append(values, value{code: words})
	}
	found := sortBy(values, place(values))
	var got []string
	for _, x := range values {
		got = append(got, x.code)
	}
	return strings.Join(got, "|"), found
}

// The orders in this file are model-labelled.
func TestWordsArePutInOrder(t *testing.T) {
	for _, scale := range []string{
		"Not at all safe|Not very safe|Neutral|Somewhat safe|Extremely safe",
		"Not at all comfortable|Not so comfortable|Somewhat comfortably|Very comfortable",
		"Disagree strongly|Tend to disagree|Tend to agree|Agree strongly",
		"Much worse|A little worse|About the same|A little better|Much better",
		"Very liberal|Liberal|Moderate|Conservative|Very conservative",
		"Never|Once a year or less|Every few months|A few times per month|Weekly|Twice a day",
		"Less than once a week|Once a week|2-3 times a week|Every day",
		"Less than 6 months|6 months to a year|1-2 years|More than 2 years",
		"None|$500 to $1k|$1,000 - $9,999|$40-75k|$1 million or more",
		"Rare|Medium rare|Medium|Medium Well|Well",
		"Not at all|Very rarely|Rarely|Rather rarely|Rather often|Often|Very often|Always",
		"Dreadful|Pretty bad|In between|Good|Really good|Great",
		"I don't agree at all|I rather disagree|I partly agree|I fully agree",
		"Very unlikely|Not likely|Likely|Very likely",
		"Not useful at all|A bit useful|Useful|Super useful!",
		"very_unhappy|unhappy|neutral|happy|very_happy",
		"Never|Rarely|Monthly|2 times/week|Daily|Multiple times a day",
		"Never (0%)|Seldom (a trip in ten)|Usually (most trips)|Every time",
		"No|Yes, sometimes|Yes, always",
		"To a very small extent|To some extent|To a large extent",
		"The fare is too low|The fare is about right|The fare is too high",
		"I don't drive|Less than an hour|1-2 hours|3+ hours",
		"0|0-2|3|3+",
		"In the last week|In the past 6 months|Over a year ago|Never",
		"First year|Second year|Third year",
		"Not at all [OR]|A little|A lot (VOL.)",
		"Unfair in all cases|Unfair in most cases|Fair in most cases|Fair in all cases",
		"Less often than weekly|Weekly|Daily",
		`Under 5 ft|5'2"|5'11"|6'0"`,
		"Under ten|Dozens|Hundreds|Tens of thousands",
		"18 - 24 years|25 - 64 years|65 and older",
		"Less than $10,000|10 to under $20,000|$20,000 or more",
		"Monthly|Every other week|Weekly",
		"Never|Weekly|Daily or almost daily",
		"Hours|Days|Years",
		"I had not tried it|Tried once|Between once a month and once a week|Between once a day and once a week|Twice a day",
		"Not a worry|Minor worry|Major worry",
		"(0) No trouble|(1) Trivial|(2) Minor|(3) Grave",
		"Worsen|No effect|Improve",
		"We do not hire|Just me|2-10|More than 10",
		"Never|A few times|About once a month|About once a week|Multiple times per week",
		"Not a concern|Low concern|High concern|Top concern",
		"Beginner|Intermediate|Advanced|Expert",
		"Never|Once a semester|1x a month|Weekly",
		"Totalmente en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|Muy de acuerdo",
		"Nada satisfecho|Poco satisfecho|Satisfecho|Muy satisfecho",
		"Muy baja|Baja|Media|Alta|Muy alta",
		"Nunca|Una vez al mes|2 o 3 veces a la semana|Todos los días",
		"Discordo totalmente|Discordo parcialmente|Indiferente|Concordo parcialmente|Concordo totalmente",
		"Péssimo|Ruim|Regular|Bom|Ótimo",
		"Até R$ 900|De R$ 901 a R$ 2.500|De R$ 2.501 a R$ 10.000|Acima de R$ 10.000",
		"Pas du tout d'accord|Plutôt pas d'accord|Plutôt d'accord|Tout à fait d'accord",
		"Moins d'un an|1 à 5 ans|Plus de 5 ans",
		"Jamais|Rarement|Parfois|Souvent|Très souvent",
		"Stimme überhaupt nicht zu|Stimme eher nicht zu|Teils/teils|Stimme eher zu|Stimme voll und ganz zu",
		"Sehr unzufrieden|Eher unzufrieden|Weder noch|Eher zufrieden|Sehr zufrieden",
		"Nie|Einmal im Monat|2-3 mal pro Woche|Täglich|Mehrmals täglich",
		"KeinNutzen|GeringerNutzen|HoherNutzen|Sehr hoherNutzen",
		"Zdecydowanie się nie zgadzam|Raczej się nie zgadzam|Nie mam zdania|Raczej się zgadzam|Zdecydowanie się zgadzam",
		"Zdecydowanie nie|Raczej nie|Raczej tak|Zdecydowanie tak",
		"Kesinlikle katılmıyorum|Katılmıyorum|Kararsızım|Katılıyorum|Kesinlikle katılıyorum",
		"Совершенно не согласен|Скорее не согласен|Скорее согласен|Полностью согласен",
		"Sangat tidak setuju|Tidak setuju|Netral|Setuju|Sangat setuju",
		"Aldrig|Sällan|Ibland|Ofta|Alltid",
		"Täysin eri mieltä|Jokseenkin eri mieltä|Jokseenkin samaa mieltä|Täysin samaa mieltä",
		"Nikdy|Zřídka|Někdy|Často|Vždy",
		"Soha|Ritkán|Néha|Gyakran|Mindig",
		"Ποτέ|Σπάνια|Μερικές φορές|Συχνά|Πάντα",
		"Ніколи|Рідко|Іноді|Часто|Завжди",
		"น้อยที่สุด|น้อย|ปานกลาง|มาก|มากที่สุด",
		"Strongly disagree|Disgree|Neutral|Agree|Strongly agree",
		"Strongly disagree|Disagree|Not sure|Agree|Strongly agree",
		"Not at all useful|Less useful|Useful|Very useful",
		"Before 10 pm|10-11 pm|11-1 am|After 1 am",
		"6:30 am|9 am|Noon|4 pm",
		"<10 min|10 - 60 min|1 - 2 h|> 2h",
		"Not effective|Least effective|Effective|Most effective",
		"Very unfair|Unfair|Neutral|Fair|Very fair",
		"Least important|Less important|Neutral|Important|Most important",
		"No trust at all|Not very much trust|Quite a lot of trust|A great deal of trust",
		"Definitely will not|Probably will not|Might or might not|Probably will|Definitely will",
		"Definitely not true|Probably not true|Unsure|Probably true|Definitely true",
		"Clearly does not describe me|Mostly does not describe me|Mostly describes me|Clearly describes me",
		"Did not meet expectations|Met expectations|Exceeded expectations",
	} {
		if got, found := ordered(scale, places); !found || got != scale {
			t.Errorf("%s: got %s, ordered %v", scale, got, found)
		}
	}
}

func TestAWordOfEachLabelGivesARoughOrder(t *testing.T) {
	for _, scale := range []string{
		"We never eat out|Sometimes on a Friday|Nearly always when we travel",
		"Sometimes|Often|Frequently",
		"I mean to stop|It should decrease|It should stay the same|It should increase",
		"Never|On some trips|On most trips|On every trip",
		"Not relevant to my job|Fairly helpful|Essential for it",
		"Alle 18 vuotta|18-29 vuotta|30-44 vuotta|Yli 44 vuotta",
		"A team of 2-5|A firm of 6-50|A firm of more than 50",
		"Never, and not keen|Never, but keen|Rarely|Often",
		"No|No, but soon|Yes, but late|Yes",
		"Cannot lift any boxes|Can lift a few boxes|Can lift all boxes",
		"Somewhat familiar|Very familiar|Extremely skilled",
		"A poor choice for us|Good enough for now|Very good value",
		"Very unsafe|Unsafe|Could go either way|Safe|Very safe",
		"On 1-2 nights|On 3-5 nights|Every night",
	} {
		_, sure := ordered(scale, places)
		if got, found := ordered(scale, roughPlaces); sure || !found || got != scale {
			t.Errorf("%s: got %s, ordered %v, sure %v", scale, got, found, sure)
		}
	}
}

func TestScalesInPeoplesOwnWords(t *testing.T) {
	expect := map[string]string{}
	for _, scale := range []string{
		"Clumsy and slow|Average|Quick|Very quick",
		"Often late|Sometimes late|Mostly on time and reliable|Always reliable",
		"Not important|Less important|Neutral|Important|Crucial",
		"No impact|Slight impact|Considerable impact|Devastating impact",
		"I am unaware of the library|I am aware of the library, but don't use it|I use the library",
		"I have not heard of it|I use it sometimes|I use it often",
		"I didn't know there was a newsletter|I know about the newsletter, but I don't read it|I know about the newsletter and occasionally read it|I know about the newsletter and regularly read it",
		"No, there are other priorities|Yes, but only moderately|Yes, a lot more",
		"Never walk|Walk about ¼ of the time|Walk about half of the time|Always walk",
		"Not divisive|Low divisive|Neutral|Somewhat divisive|Strongly divisive",
		"Independent|Some assistance|Full assistance",
		"I have never thought about it|Rarely|Sometimes|Often|Always",
		"Not as expected|Partly as expected|Exactly as expected",
		"Negatively|Does not affect me|Positively",
		"Worse than I expected|About as I expected|Better than I expected",
		"Nothing|$1-$100|$101-$500",
		"No income|Less than GHS 1,000|GHS 1,000 - 3,000|GHS 3,000 - 6,000|More than GHS 6,000",
		"Under $1 million|$1 million to $999 million|Over $1 billion",
		"Никогда|Редко|Иногда|Часто|Всегда",
		"Nigdy|Raz w miesiącu|Kilka razy w tygodniu|Codziennie",
		"非常不同意|不同意|一般|同意|非常同意",
		"完全不严重|不太严重|比较严重|非常严重",
		"全くそう思わない|あまりそう思わない|どちらともいえない|ややそう思う|とてもそう思う",
		"전혀 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다",
		"غير موافق بشدة|غير موافق|محايد|موافق|موافق بشدة",
		"Never|Only when necessary|Once a year|Once in 3 months",
		"Less often than now|The same amount|More often than now",
		"Çok kötü|Kötü|Orta|İyi|Çok iyi",
	} {
		expect[scale] = "ordinal " + scale
	}
	expectScales(t, expect)
}

func TestWordsOfDegreeDoNotMakeAScale(t *testing.T) {
	for _, column := range []string{
		"What hit your farm?|High prices|Low rainfall|Serious illness|No seed",
		"What is the main reason?|It is very slow|It is a little expensive|It is not safe",
		"Did you vote?|Yes|No|I cannot remember",
		"Did you vote?|Yes|No|I never had the right",
	} {
		r := draftOf(t, csv(t, column))
		r.equal(column, r.book.Questions[0].Kind, "nominal")
	}
}

func TestTheCodesOrLettersMayGiveTheOrder(t *testing.T) {
	expectScales(t, map[string]string{
		"a) Very reliable|b) Reliable|c) Slow|d) Unreliable":                            "ordinal a) Very reliable|b) Reliable|c) Slow|d) Unreliable",
		"1. Strong Whig|2. Whig|3. Unaligned|4. Tory|5. Strong Tory|6. Other":           "ordinal Strong Whig|Whig|Unaligned|Tory|Strong Tory missing [6]",
		"1. A great deal|2. A little|3. Heard of it, know nothing|4. Never heard of it": "ordinal A great deal|A little|Heard of it, know nothing|Never heard of it",
		"1. It is easy|2. It takes a while|3. It is hard|4. It is impossible":           "ordinal It is easy|It takes a while|It is hard|It is impossible",
	})
	children := draftOf(t, csv(t, "How many children have you?|1|2|3|4|5|6|11. None"))
	children.equal("none, coded last", children.scale(children.Questions[0]), "ordinal None|1|2|3|4|5|6 [11 1 2 3 4 5 6]")
	const cells = "|1. Unsure|2. Myth|3. Rumour|4. Hearsay|5. Fact"
	r := draftOf(t, csv(t, "a"+cells, "b"+cells, "c"+cells, "d"+cells, "e|1|2|3"))
	r.equal("a non-answer at an end", r.scale("a"), "ordinal Myth|Rumour|Hearsay|Fact [2 3 4 5] missing [1]")
}

// Whatever the words, the draft loads, the rows' order changes nothing, and an answer is a choice or is listed as missing.
func TestAnyWordsOfLevelGiveAStudy(t *testing.T) {
	words := append(slices.Sorted(maps.Keys(levels())), "yes,", "no,", "not", "but", "and", "neutral", "I", "don't", "twice a week")
	random := rand.New(rand.NewPCG(1, 2))
	var forwards, backwards []string
	for i := range 150 {
		var labels []string
		for range 3 + random.IntN(3) {
			labels = append(labels, tidy(words[len(words)-1-random.IntN(20)]+" "+words[random.IntN(len(words))]+strings.Repeat(" x", len(labels)%2)))
		}
		forwards = append(forwards, fmt.Sprintf("Is it %d?|%s", i, strings.Join(labels, "|")))
		slices.Reverse(labels)
		backwards = append(backwards, fmt.Sprintf("Is it %d?|%s", i, strings.Join(labels, "|")))
	}
	a, b := draftOf(t, csv(t, forwards...)), draftOf(t, csv(t, backwards...))
	a.equal("unlisted answers", a.data.Unlisted, map[string]int{})
	for _, name := range a.Questions {
		a.equal(name, b.scale(name), a.scale(name))
	}
}

func TestOtherWordsHaveNoOrder(t *testing.T) {
	for _, scale := range []string{
		"Democrat|Neither|Republican", "Democrat|Independent|Republican", "Plan 1|Plan 2|Plan 3", "No|Not sure|Yes", "A bus|A car|A tram",
		"Not good at all|Neutral|OK|Good", "none|A|other", "It is very hard to see how the engine picks its words|Users are not told that an engine is at work",
		"Very mild|Quite hot|Somewhat fiery", "No|Yes, a cat|Yes, a dog", "Twice|Once a month|Three times a week", "Good food|Good prices|Long hours",
	} {
		for _, place := range []func([]value) []float64{places, roughPlaces} {
			if got, found := ordered(scale, place); found {
				t.Errorf("%s: got %s", scale, got)
			}
		}
	}
}

func TestAnOddLabelAmongDegreesIsADoubt(t *testing.T) {
	for cells, want := range map[string]bool{"Not at all|Slightly|Useless|Very": true, "Not at all|Slightly|Useful|Very useful": false} {
		draftOf(t, csv(t, "q|"+cells)).holds("CHECK: the order: two readings", want)
	}
}

// Each standard scale must survive the rules that run before it, such as those for answers that are off a scale.
func TestEveryStandardScaleIsDraftedWhole(t *testing.T) {
	expect := map[string]string{}
	for line := range strings.Lines(standardScales) {
		var points []string
		for point := range strings.SplitSeq(strings.TrimSpace(line), "|") {
			points = append(points, strings.Split(point, "/")[0])
		}
		if scale := strings.Join(points, "|"); scale != "" {
			expect[scale] = "ordinal " + scale
		}
	}
	expectScales(t, expect)
}

func TestAWholeScaleHasNoPlaceForAnotherAnswer(t *testing.T) {
	expect := map[string]string{}
	for scale, other := range map[string]string{
		"Ineffective|Marginally effective|Effective|Highly effective":              "Have not had the chance",
		"Very weak|Weak|Moderate|Strong|Very strong":                               "Outside my field",
		"Does not apply at all|Rather does not apply|Rather applies|Fully applies": "Cannot judge",
		"Before 6 months|6 to 12 months|After 12 months":                           "Do not remember",
		"Sharp decline|Slight decline|Stable|Slight increase|Sharp increase":       "Too early to tell",
		"Disagree|Neutral|Agree":                                                   "999",
		"Very hard|Hard|Easy|Very easy":                                            "No opinion",
	} {
		expect[scale+"|"+other] = "ordinal " + scale + " missing [" + other + "]"
	}
	expectScales(t, expect)
}

func TestNeutralIsTheCentreOfFive(t *testing.T) {
	const scale = "Not keen|Somewhat keen|Neutral|Keen|Very keen"
	r := draftOf(t, csv(t, "one|"+scale, "two|Disagree|Neutral|Somewhat agree|Agree|Strongly agree"))
	r.equal("one side", r.scale("one"), "ordinal "+scale)
	r.equal("two sides", r.scale("two"), "ordinal Disagree|Neutral|Somewhat agree|Agree|Strongly agree")
	r.equal("marked", r.Checks, 1)
}

func TestOneScaleInTwoLanguages(t *testing.T) {
	r := draftOf(t, csv(t, "q|I agree|I agree|Concordo|Neutral|Neutral|Neutro|I disagree|0", "two|Nunca|A menudo|Frecuentemente|Siempre"))
	r.equal("joined", r.scale("q"), "ordinal I disagree|Neutral|I agree [I disagree Neutral Neutro I agree Concordo] missing [0]")
	r.equal("people who agree", r.peopleWho(2), 150)
	r.equal("one pair", len(r.question("two").Choices), 4)
}
