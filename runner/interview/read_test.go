package interview

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/canvass/spec/survey"
)

// The replies here are made up, in the forms that models use. How they are read is part of the stored
// format: see golden_test.go.

const (
	unreadable = "unreadable"
	dontKnow   = "don't know"
)

var (
	noYes      = choice(survey.Ordinal, "q", "No", "Yes", "It depends, really")
	oneToTen   = rating(1, 10, "Not at all", "Completely")
	aroundZero = rating(-3, 3, "", "")
)

func asking(t testing.TB, q survey.Question, elicitation string) Cohort {
	design := townPoll(t, "default")
	design.Questions, design.Elicitation = []survey.Question{q}, elicitation
	return cohortOf(design)
}

// heard returns the label or number that a reply is read as, if any.
func heard(iv *Interview, reply string) string {
	switch answer, ok := iv.Read(0, reply); {
	case !ok:
		return unreadable
	case answer == survey.Missing:
		return dontKnow
	case iv.Questions[0].Kind == survey.Rating:
		return strconv.Itoa(iv.Questions[0].Min + answer)
	default:
		return iv.Questions[0].Choices[answer]
	}
}

// readings lists replies under what they must be read as.
type readings map[string][]string

func (r readings) check(t *testing.T, q survey.Question) {
	t.Helper()
	for _, elicitation := range []string{"tag", "constrained"} {
		cohort := asking(t, q, elicitation)
		for want, replies := range r {
			for _, reply := range replies {
				if got := heard(cohort.Start(1), reply); got != want {
					t.Errorf("%s: %q is read as %q, want %q", elicitation, reply, got, want)
				}
			}
		}
	}
}

func TestReadingTags(t *testing.T) {
	readings{
		"Yes": {
			"<ans>2</ans>", "<ANS>2</Ans>", "< ans > 2 < / ans >", "<ans>\n2\n</ans>\n", "Me: <ans>2</ans>", "**<ans>2</ans>**",
			"```xml\n<ans>2</ans>\n```", "<ans>**2**</ans>", "<ans>2. Yes</ans>", "<ans>yes</ans>", "<ans><ans>2</ans></ans>",
			"Of options 1 to 3, I lean away from 1.\n\n<ans>2</ans>\n\nThough 3 is close.",
			"<ans>1</ans> Wait, no. <ans>2</ans>", "<ans>1</ans><ans>2</ans>", "I will use <ans> tags: <ans>2</ans>",
			"In the form <ans>N</ans>: <ans>2</ans>", "<ans>2</ans> (in the form <ans>N</ans>)", "<ans>2</ans>, inside <ans></ans>",
		},
		unreadable: {
			"<ans></ans>", "<ans>N</ans>", "<ans>0</ans>", "<ans>4</ans>", "<ans>99</ans>", "<ans>-2</ans>", "<ans>1, 2</ans>",
			"<ans>1 or 2</ans>", "<ans>1\n2</ans>", "<ans>2. No</ans>", "<ans>2", "2</ans>", "<ans>2<ans>", "<answer>2</answer>",
			"<ans>1</ans> No: <ans>7</ans>", "<ans>1</ans> No: <ans>2", "<ans>99999999999999999999</ans>", "<ans>18446744073709551618</ans>",
		},
	}.check(t, noYes)
	readings{"N": {"N", "<ans>2</ans>"}, unreadable: {"<ans>N</ans>"}}.check(t, choice(survey.Ordinal, "q", "Y", "N"))
}

func TestReasoningIsNeverRead(t *testing.T) {
	blocks := [][2]string{
		{"<think>", "</think>"}, {"<Thinking>", "</Thinking>"}, {"<thought>", "</thought>"}, {"<reasoning>", "</reasoning>"},
		{"[THINK]", "[/THINK]"}, {"<|channel>thought\n", "<channel|>"},
		{"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"},
	}
	for _, marks := range blocks {
		opened, unopened := marks[0]+"Perhaps <ans>1</ans>?", "Perhaps <ans>1</ans>?"+marks[1]
		block := marks[0] + unopened
		readings{
			"Yes":      {block + "<ans>2</ans>", block + "\n\n2", block + block + "Yes", unopened + "2", "<ans>2</ans>" + block, "<ans>2</ans>" + opened},
			unreadable: {block, opened, unopened, block + "I cannot say.", block + opened, block + unopened},
		}.check(t, noYes)
	}
	readings{
		"2":        {"<think><reasoning>a</reasoning><ans>1</ans></think>2", "<think><think>a</think><ans>1</ans></think>2"},
		unreadable: {"1<think>a</think>0", "<think><reasoning>a</reasoning><ans>1</ans>"},
	}.check(t, oneToTen)
}

func TestReadingWithoutTags(t *testing.T) {
	readings{
		"Yes": {
			"2", " 2\n", "2.", "2)", "(2)", "[2]", "**2**", "`2`", `"2"`, "```\n2\n```", "02", "2.0", "２", "2。",
			"2: Yes", "2. Yes", "2.Yes", "2) yes.", "2 - Yes", "2 – Yes", "2 = Yes", "2 Yes", "2 (Yes)", "(2) Yes", "[2] Yes", "2\nYes",
			"**2. Yes**", "**2.** Yes", "**2**: Yes", "2. **Yes**", "Yes", "YES.", "*Yes*", "“Yes”",
		},
		"It depends, really": {"it  depends,\nreally", "3. It depends, really"},
		unreadable: {
			"", " ", ".", "**", "2: No", "4. Yes", "2.5", ".2", "- 2", "1-2", "1 2", "2?", "2nd", "2/3", "Not 2", "Answer: 2", "2. Yes, but",
			"Yes and no", "Not yes", "Yesterday", "No idea", "It depends", "Don't know", "1. No\n2. Yes", `{"answer": 2}`, "\xff2",
			"I'm sorry, but I can't answer 2 questions.",
		},
	}.check(t, noYes)
}

func TestReadingRatings(t *testing.T) {
	readings{
		"1":        {"1", "Not at all", "1 (Not at all)"},
		"7":        {"<ans>7</ans>", "7.0", "7.00", "+7"},
		"10":       {"10", "10.", "10 - Completely", "completely"},
		dontKnow:   {"<ans>99</ans>", "99 (Don't know)", "Don’t know."},
		unreadable: {"0", "11", "-1", "-7", "7.5", "7,5", "7-8", "7 - 8", "7/10", "7%", "7 (Completely)", "1.000", "1e1", "1_0", "0x7", "seven", ""},
	}.check(t, oneToTen)
	readings{
		"-2":       {"-2", "<ans>-2</ans>", "−2", "–2", "**-2**", "(-2)", "-2.", "-2.0"},
		"0":        {"0", "-0"},
		"2":        {"2", "+2"},
		dontKnow:   {"99"},
		unreadable: {"-4", "4", "- 2", "--2", "±2", "-2.5", "-2-1", "", "*"},
	}.check(t, aroundZero)
	readings{"99": {"99"}, "0": {"0"}, dontKnow: {"-1"}, unreadable: {"101", "50.5", "1 0"}}.check(t, rating(0, 100, "", ""))
	readings{"99": {"99"}, "-1": {"-1"}, dontKnow: {"9999"}}.check(t, rating(-100, 100, "", ""))
	readings{"5": {"5 (Extreme)"}, unreadable: {"Extreme"}}.check(t, rating(1, 5, "Extreme", "Extreme"))
}

func TestReadingAwkwardLabels(t *testing.T) {
	ordinal := func(labels ...string) survey.Question { return choice(survey.Ordinal, "q", labels...) }
	readings{
		"0": {"0", "101", "101. 0"}, "1": {"1", "**1**", "102", "102: 1"}, "3 or more": {"104", "3 or more", "104. 3 or more"},
		unreadable: {"3", "4", "100", "105", "102. 2", "2. 1", "2.1", "2-1"},
	}.check(t, ordinal("0", "1", "2", "3 or more"))
	readings{"2": {"2", "2. 2", "**2**"}, "3 or more": {"3"}}.check(t, ordinal("1", "2", "3 or more"))
	readings{"1": {"1", "1002"}, "101": {"101", "1003"}, unreadable: {"2", "102"}}.check(t, ordinal("0", "1", "101"))
	readings{"2020": {"2", "2. 2020", "2020"}, unreadable: {"2018"}}.check(t, ordinal("2016", "2020"))
	readings{"1.5": {"1.5", "103"}, "2.0": {"2.0", "104. 2.0"}, unreadable: {"2", "3"}}.check(t, ordinal("0.5", "1.0", "1.5", "2.0"))
	readings{"Yes": {"1"}, unreadable: {"1 Yes"}}.check(t, ordinal("Yes", "No", "1 Yes"))
	readings{"1-2": {"1-2", "1–2", "2. 1-2"}, "<1": {"<ans><1</ans>"}, "3+": {"3+"}}.check(t, ordinal("<1", "1-2", "3+"))
	readings{"3*": {"3*", "3", "101"}, "5*": {"5*", "103"}}.check(t, ordinal("3*", "4*", "5*"))
	readings{"A": {"A", "1. A"}, "A*": {"a*", "2. A*"}, unreadable: {"**A**"}}.check(t, ordinal("A", "A*"))
	readings{"...": {"...", "2"}, unreadable: {"", "**", "<ans></ans>"}}.check(t, ordinal("Yes", "..."))
	readings{"Très bien": {"TRÈS BIEN", "Tre\u0300s bien"}, "はい": {"はい。"}, unreadable: {"Tres bien"}}.check(t, ordinal("Très bien", "はい"))
}

func TestShuffledNumbersAreReadAsListed(t *testing.T) {
	cohort, line := asking(t, choice(survey.Nominal, "q", "Walk", "Bicycle", "Bus", "Car"), "tag"), regexp.MustCompile(`(?m)^(\d)\. (.*)$`)
	for respondent := 1; respondent <= 30; respondent++ {
		listed := line.FindAllStringSubmatch(cohort.Start(respondent).Call(0).Prompt, -1)
		for i := range 4 {
			whole, number, label := listed[i][0], listed[i][1], listed[i][2]
			for reply, want := range map[string]string{whole: label, number: label, label: label, number + ". " + listed[(i+1)%4][2]: unreadable} {
				if got := heard(cohort.Start(respondent), reply); got != want {
					t.Errorf("respondent %d: %q is read as %q, want %q", respondent, reply, got, want)
				}
			}
		}
	}
}

func TestNoListedNumberIsAnotherChoicesLabel(t *testing.T) {
	random, line := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`(?m)^(\d+)\. (.*)$`)
	numbers := []string{"-1", "0", "1", "2", "3", "4", "5", "100", "101", "102", "1001", "1003"}
	for respondent := 1; respondent <= 200; respondent++ {
		random.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
		q := choice([]survey.Kind{survey.Ordinal, survey.Nominal}[respondent%2], "q", numbers[:2+random.IntN(5)]...)
		cohort := asking(t, q, "constrained")
		listed := line.FindAllStringSubmatch(cohort.Start(respondent).Call(0).Prompt, -1)
		for i, allowed := range cohort.Start(respondent).Call(0).Allowed {
			number, label := listed[i][1], listed[i][2]
			byNumber, byLabel := heard(cohort.Start(respondent), number), heard(cohort.Start(respondent), label)
			if allowed != number || byNumber != label || byLabel != label {
				t.Fatalf("%s %q: %q allows %s; its number is read as %q and its label as %q", q.Kind, q.Choices, listed[i][0], allowed, byNumber, byLabel)
			}
		}
	}
}

// What a model that is stuck in a loop might repeat.
var loops = []string{"<ans>", "<ans>x</ans>", "<think>", "<think>a</think>", "</think>a", "< ", "1", "1 ", "*", "{", `"1": 0.1, `, `"`, "// a\n", "\u0301"}

func TestLoopsAreUnreadable(t *testing.T) {
	for _, elicitation := range []string{"tag", "verbalized"} {
		cohort := asking(t, noYes, elicitation)
		for _, loop := range loops {
			if got := heard(cohort.Start(1), strings.Repeat(loop, 30_000/len(loop))); got != unreadable {
				t.Errorf("%s: %q repeated is read as %q", elicitation, loop, got)
			}
		}
	}
}

// BenchmarkRead shows that reading is linear: the speed is about the same at each length.
func BenchmarkRead(b *testing.B) {
	for _, elicitation := range []string{"tag", "verbalized"} {
		iv := asking(b, noYes, elicitation).Start(1)
		for _, loop := range loops {
			for _, length := range []int{1 << 16, 1 << 20} {
				reply := strings.Repeat(loop, length/len(loop))
				b.Run(fmt.Sprintf("%s/%q/%d", elicitation, loop, length), func(b *testing.B) {
					b.SetBytes(int64(len(reply)))
					for b.Loop() {
						iv.Read(0, reply)
					}
				})
			}
		}
	}
}
