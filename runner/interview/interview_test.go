package interview

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/canvass/internal/chance"
	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

var histories = []spec.History{0, 1, 3, 10, spec.FullHistory}

// plainHistory is docs/prompts.md read naively, for a finished interview: the turns that a turn shows,
// and those that it had to wait for.
func plainHistory(iv *Interview, respondent, turn int) (shown, needed []int) {
	name := func(turn int) string { return iv.Questions[iv.Order()[turn]].Name }
	key := chance.New(1, "interview").Name(youngRenters.Name()).Number(1).Number(respondent).Name("history").Name(name(turn))
	hashes, ranked := map[int]chance.Key{}, []int{}
	for earlier := range turn {
		hashes[earlier], ranked = key.Name(name(earlier)), append(ranked, earlier)
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Compare(hashes[a], hashes[b]) })
	for _, earlier := range ranked {
		if len(shown) == int(iv.History) {
			break
		}
		if needed = append(needed, earlier); iv.turns[earlier].readable {
			shown = append(shown, earlier)
		}
	}
	slices.Sort(shown)
	return shown, needed
}

var shownAnswer = regexp.MustCompile(`\[(q\d+)\]\?\n(?:Me|You answered|I answered): (.*)`)

func TestHistoryFollowsTheDefinition(t *testing.T) {
	for _, history := range histories {
		cohort := cohortOf(longPoll(t, 20, history))
		for respondent := 1; respondent <= 12; respondent++ {
			iv := cohort.Start(respondent)
			prompts, rounds := conduct(iv, []model{alwaysFirst, oftenUnreadable, erratic("2", "?", "?", "?")}[respondent%3])
			round := make([]int, len(iv.Order()))
			for turn, q := range iv.Order() {
				shown, needed := plainHistory(iv, respondent, turn)
				var got, want []string
				for _, earlier := range shown {
					earlier = iv.Order()[earlier]
					want = append(want, iv.Questions[earlier].Name+" "+iv.Questions[earlier].Choices[answersOf(iv)[earlier]])
				}
				for _, match := range shownAnswer.FindAllStringSubmatch(prompts[iv.Questions[q].Name], -1) {
					got = append(got, match[1]+" "+match[2])
				}
				if !slices.Equal(got, want) {
					t.Fatalf("history %d, respondent %d, turn %d shows %v, want %v", history, respondent, turn, got, want)
				}
				for _, earlier := range needed {
					round[turn] = max(round[turn], round[earlier]+1)
				}
			}
			if least := slices.Max(round) + 1; rounds != least || iv.Unanswered() != 0 {
				t.Errorf("history %d, respondent %d: %d rounds where %d would do, and %d unanswered", history, respondent, rounds, least, iv.Unanswered())
			}
		}
	}
}

func TestPromptsDoNotDependOnTheOrderOfReplies(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, history := range histories {
		cohort := cohortOf(longPoll(t, 30, history))
		for respondent := 1; respondent <= 20; respondent++ {
			want, _ := conduct(cohort.Start(respondent), oftenUnreadable)
			iv, got, calls := cohort.Start(respondent), map[string]string{}, 0
			for waiting := takeReady(iv, got); len(waiting) > 0; waiting = append(waiting, takeReady(iv, got)...) {
				i := rng.IntN(len(waiting))
				// A refusal or a cut-off must leave the same prompts as an unreadable reply.
				if reply := oftenUnreadable(iv, iv.Questions[waiting[i]].Name); strings.HasPrefix(reply, "<ans>") {
					iv.Hear(waiting[i], reply, false)
				} else {
					iv.Hear(waiting[i], "", false)
				}
				waiting, calls = slices.Delete(waiting, i, i+1), calls+1
			}
			// Sealing renders the prompts again, once all the replies are in.
			again := map[string]string{}
			for q, question := range iv.Questions {
				again[question.Name] = iv.Call(q).Prompt
			}
			if calls != 30 || !maps.Equal(got, want) || !maps.Equal(again, want) {
				t.Fatalf("history %d, respondent %d: %d calls, or other prompts", history, respondent, calls)
			}
		}
	}
}

func TestAHundredQuestionsTakeAbout19Rounds(t *testing.T) {
	const respondents = 300
	cohort, mean, most := cohortOf(longPoll(t, 100, 3)), 0.0, 0
	for r := range respondents {
		_, rounds := conduct(cohort.Start(r+1), alwaysFirst)
		mean, most = mean+float64(rounds)/respondents, max(most, rounds)
	}
	if t.Logf("%.1f rounds on average, and at most %d", mean, most); math.Abs(mean-19) > 1 || most > 30 {
		t.Fail()
	}
}

func TestFullHistoryPromptsShareTheirPrefix(t *testing.T) {
	cohort := cohortOf(longPoll(t, 20, spec.FullHistory))
	for style := range 9 {
		respondent := cohort.InStyle(style)
		iv := cohort.Start(respondent)
		prompts, _ := conduct(iv, oftenUnreadable)
		prefix := ""
		for turn, q := range iv.Order() {
			prompt := prompts[iv.Questions[q].Name]
			if !strings.HasPrefix(prompt, prefix) {
				t.Fatalf("style %d, turn %d:\n%s\ndoes not start with\n%s", style, turn, prompt, prefix)
			}
			prefix, _, _ = strings.Cut(prompt, "\nQuestion: ")
			prefix, _, _ = strings.Cut(prefix, "\n"+iv.Wording.Instructions.Request)
		}
	}
}

func TestAddingAQuestionDisturbsOnlyThePromptsThatShowIt(t *testing.T) {
	shorter, longer := longPoll(t, 40, 3), longPoll(t, 40, 3)
	longer.Questions = slices.Insert(longer.Questions, 5, choice(survey.Nominal, "added", "A", "B", "C"))
	before, after, disturbed := cohortOf(shorter), cohortOf(longer), 0
	for respondent := 1; respondent <= 50; respondent++ {
		old, _ := conduct(before.Start(respondent), oftenUnreadable)
		prompts, _ := conduct(after.Start(respondent), oftenUnreadable)
		for name, prompt := range old {
			if changed := prompts[name] != prompt; changed != strings.Contains(prompts[name], "[added]") {
				t.Fatalf("respondent %d:\n%s\nbecame\n%s", respondent, prompt, prompts[name])
			} else if changed {
				disturbed++
			}
		}
	}
	if disturbed == 0 {
		t.Error("no prompt shows the new question")
	}
}

func TestTheOrderOfDeclarationChangesNoPrompt(t *testing.T) {
	for elicitation, reply := range map[string]model{"tag": oftenUnreadable, "verbalized": erratic(`{"1": 0.2, "2": 0.3, "3": 0.5}`)} {
		design, reversed := longPoll(t, 10, 3), longPoll(t, 10, 3)
		design.Elicitation, reversed.Elicitation = elicitation, elicitation
		slices.Reverse(reversed.Attributes)
		slices.Reverse(reversed.Questions)
		for _, q := range reversed.Questions {
			if q.Kind == survey.Nominal {
				slices.Reverse(q.Choices)
			}
		}
		for respondent := 1; respondent <= 10; respondent++ {
			want, _ := conduct(cohortOf(design).Start(respondent), reply)
			if got, _ := conduct(cohortOf(reversed).Start(respondent), reply); !maps.Equal(got, want) {
				t.Errorf("%s: respondent %d gets other prompts", elicitation, respondent)
			}
		}
	}
}

func TestRandomChoicesAreUniform(t *testing.T) {
	const respondents = 4000
	cohort := cohortOf(longPoll(t, 4, 1))
	counts := map[string]map[string]float64{}
	count := func(what string, value ...any) {
		if counts[what] == nil {
			counts[what] = map[string]float64{}
		}
		counts[what][fmt.Sprint(value...)]++
	}
	orderIn := func(text string, words ...string) []string {
		return slices.SortedFunc(slices.Values(words), func(a, b string) int { return strings.Index(text, a) - strings.Index(text, b) })
	}
	for r := range respondents {
		iv := cohort.Start(r + 1)
		prompts, _ := conduct(iv, alwaysFirst)
		instruction, voice := iv.Style()
		count("style", instruction, voice)
		count("persona", orderIn(prompts["q0"], "Canada", "18 to 34", "Female", "home"))
		count("questions", iv.Order())
		count("choices", orderIn(prompts["q1"], ". A\n", ". B\n", ". C\n"), orderIn(prompts["q3"], ". A\n", ". B\n", ". C\n"))
		count("ordinal choices", orderIn(prompts["q0"], ". A\n", ". B\n", ". C\n"))
		last := prompts[iv.Questions[iv.Order()[3]].Name]
		count("history", slices.IndexFunc(iv.Order(), func(q int) bool { return strings.Contains(last, iv.Questions[q].Text) }))
	}
	for what, values := range map[string]float64{"style": 9, "persona": 24, "questions": 24, "choices": 36, "ordinal choices": 1, "history": 3} {
		seen := slices.Collect(maps.Values(counts[what]))
		chi := stat.ChiSquare(seen, slices.Repeat([]float64{respondents / values}, len(seen)))
		if len(counts[what]) != int(values) || values > 1 && (distuv.ChiSquared{K: values - 1}).Survival(chi) < 0.001 {
			t.Errorf("%s is not uniform over %v values: %v", what, values, counts[what])
		}
	}
}

func TestBracesInUsersTextStayText(t *testing.T) {
	const braces = "{title}{year}{country}{ask}{text}{choice}{question}{answer}{min}{max}{number} %s $1"
	prompts := func(text string) (all string) {
		design := townPoll(t, "default")
		design.Title, design.Country, design.History = text, text, spec.FullHistory
		design.Attributes = []survey.Attribute{
			{Variable: survey.Variable{Name: "a", Text: text, Choices: []string{text}}},
			{Variable: survey.Variable{Name: "b", Text: text, Choices: []string{text}}, Ask: text, FirstPerson: []string{text}},
		}
		design.Questions = []survey.Question{rating(1, 5, text, text), choice(survey.Ordinal, "q", text, "No")}
		design.Questions[0].Text, design.Questions[1].Text = text, text
		cohort := New(design).Cohort(1, survey.Cell{Traits: []survey.Trait{{Attribute: "a", Label: text}, {Attribute: "b", Label: text}}}, 1)
		// The cell's name holds the text, and must not change what is drawn.
		cohort.Key = 1
		for respondent := 1; respondent <= 60; respondent++ {
			asked, _ := conduct(cohort.Start(respondent), alwaysFirst)
			all += asked["rated"] + asked["q"]
		}
		return all
	}
	if got := prompts(braces); got != strings.ReplaceAll(prompts("PLAIN"), "PLAIN", braces) {
		t.Errorf("got prompts such as\n%.1500s", got)
	}
}

func TestMeanPromptBytes(t *testing.T) {
	for _, history := range histories {
		cohort, total := cohortOf(longPoll(t, 20, history)), 0.0
		for r := range 200 {
			prompts, _ := conduct(cohort.Start(r+1), alwaysFirst)
			for _, prompt := range prompts {
				total += float64(len(prompt))
			}
		}
		got, _ := cohort.MeanPromptBytes(1, 100)
		if want := total / 200 / 20; math.Abs(got/want-1) > 0.03 {
			t.Errorf("history %d: estimated %.0f bytes, measured %.0f", history, got, want)
		}
	}
}
