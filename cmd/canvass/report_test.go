package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

const reportPage = "results/report.html"

func (s *study) pageSays(said bool, texts ...string) {
	s.t.Helper()
	page := packInPage.ReplaceAllString(s.read(reportPage), "") // which holds any short text by chance
	for _, text := range texts {
		equal(s.t, "the page says "+text, strings.Contains(page, text), said)
	}
}

func TestReportInABrowser(t *testing.T) {
	t.Parallel()
	tool(t, "chromium")
	s := copyStudy(t, "../../experiments/quickstart")
	s.remove("holdout.cue", "masking.cue", "recording.cue")
	s.write("quick.cue", "settings: draws: 3")
	s.canvass(0, "run", ".").says(`Open .*report\.html`)
	b := s.openPage()

	type number struct{ Experiment, Generator, Arm, Metric, Text string }
	numbers := evaluate[[]number](b, `$$("td[data-metric]").map(td => ({
		Experiment: td.closest("section").dataset.experiment, Generator: td.parentNode.cells[0].textContent,
		Arm: td.closest("section").dataset.experiment == "main" ? "main" : td.parentNode.cells[1].textContent,
		Metric: td.dataset.metric, Text: td.textContent})).filter(n => n.Text)`)
	shown := map[number]bool{}
	for _, n := range numbers {
		row := s.metric(n.Experiment, n.Generator, n.Arm, n.Metric)
		texts := strings.Fields(strings.NewReplacer("[", "", ",", "", "]", "", "or more", "", "under", "").Replace(n.Text))
		rounding := 0.000501
		if n.Metric == "worth" {
			// It is in whole people, with no interval where that has no width.
			if rounding = 0.501; row["low"] == row["high"] {
				row["low"] = ""
			}
		}
		equal(t, fmt.Sprint(n, " has its interval"), len(texts) == 3, row["low"] != "")
		for i, text := range texts {
			got, err := strconv.ParseFloat(text, 64)
			must(t, err)
			want, err := strconv.ParseFloat(row[[]string{"value", "low", "high"}[i]], 64)
			must(t, err)
			inRange(t, fmt.Sprint(n), got, want-rounding, want+rounding)
		}
		n.Text = ""
		shown[n] = true
	}
	for _, experiment := range []string{"main", "percentile", "size"} {
		wanted := map[bool]string{true: "worth rcg osr jsd alignment structure rcg-marginals rcg-copula rcg-lca", false: "rcg osr jsd rcg-main"}[experiment == "main"]
		for _, row := range s.rows("results/" + experiment + "/summary.csv") {
			if row["value"] != "" && slices.Contains(strings.Fields(wanted), row["metric"]) {
				equal(t, fmt.Sprint(row, " is shown"), shown[number{experiment, row["generator"], row["arm"], row["metric"], ""}], true)
			}
		}
	}

	b.unfold(true)
	figures := evaluate[[]string](b, `$$("figure[data-figure]").filter(f => f.querySelector("svg").getBBox().width > 100)
		.map(f => f.closest("section").dataset.experiment + "/" + f.dataset.figure)`)
	equal(t, "figures", strings.ReplaceAll(strings.Join(figures, " "), "-bfi", ""),
		"main/rcg-osr main/distances main/depth main/rcg-jsd main/rcg-structure main/map main/answers percentile/effect size/size size/effect")
	for _, name := range figures {
		s.pageSays(true, s.read("results/"+name+".svg"))
		equal(t, name+" as PDF", s.read("results/" + name + ".pdf")[:5], "%PDF-")
	}

	equal(t, "chapters", strings.Join(b.texts("nav a"), ", "), "Coverage, Answers, percentile, size, Methods, Terms")
	for i, link := range b.texts("nav a") {
		b.enter(fmt.Sprintf(`$$("nav a")[%d]`, i))
		equal(t, link+" leads to its heading", evaluate[bool](b, `(top => top >= -1 && top < innerHeight)($$(":target h2")[0].getBoundingClientRect().top)`), true)
	}

	equal(t, "questions with a figure", len(b.texts(".gallery figure > svg")), 25)
	equal(t, "what a search finds", evaluate[string](b, `(search => (search.value = "PEOPLE  ease", search.dispatchEvent(new Event("input")),
		$$(".gallery figure").filter(f => f.checkVisibility()).map(f => f.firstChild.textContent.split(":")[0]) + " " + $$("output")[0].value))($$("input")[0])`),
		"A5 1 of 25")

	const scores = "#coverage [data-table^=scores] "
	for column, selector := range map[int]string{0: scores + "tbody th", 2: scores + `td[data-metric="rcg"]`} {
		want := slices.Sorted(slices.Values(b.texts(selector)))
		for range 2 {
			b.enter(fmt.Sprintf(`$$("%s th button")[%d]`, scores, column))
			equal(t, "sorted "+selector, fmt.Sprint(b.texts(selector)), fmt.Sprint(want))
			slices.Reverse(want)
		}
	}
	equal(t, "console messages and requests", b.heard(), "")

	// The policy holds, and a complaint would have been heard.
	equal(t, "a script that is not the page's ran", evaluate[bool](b, `
		document.body.append(Object.assign(document.createElement("script"), {textContent: "window.ran = true"})), !!window.ran`), false)
	equal(t, "the refusal was heard", strings.Contains(b.heard(), "Content Security Policy"), true)
}

const markup = `<img src=x onerror=alert(1)></svg></pre> *a* | \input{x} & 5% $_^#~`

// markedUp has markup and other scripts in a title, question, choice, attribute value, model and reply.
func markedUp(t *testing.T) *study {
	s, quoted := newStudy(t, 3), strconv.Quote(markup)
	s.edit("questions.cue", `"Item 1?"`, quoted)
	s.edit("questions.cue", `"Green"`, quoted)
	s.edit("questions.cue", `"Blue"`, `"青い"`)
	s.edit("people.csv", "\nA,", "\n1,")
	s.edit("people.csv", "\nB,", "\n2,")
	s.edit("study.cue", `["A", "B"]`, `[`+quoted+`, "Женщины"]`)
	s.edit("study.cue", "depths: [0]", "depths: [0, 1]")
	s.write("more.cue", "surveys: poll: title: "+quoted+"\nsettings: {respondents: 20, humans: 20}\nablations: words: vary: reasoning: ["+quoted+"]")
	s.withModel(func(r mockchat.Request) mockchat.Response {
		return mockchat.Response{Text: markup + choosing("Red")(r).Text}
	}, "note: "+quoted)
	s.edit("models.cue", `"mock"`, quoted)
	s.run()
	return s
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	s := markedUp(t)
	for _, name := range slices.Concat([]string{reportPage}, s.files("results", ".svg"), s.files("results", ".md")) {
		equal(t, name+" holds a tag", strings.Contains(strings.ReplaceAll(s.read(name), `\<`, ""), "<img"), false)
	}
	t.Run("page", func(t *testing.T) {
		b := (&study{t: t, dir: s.dir}).openPage()
		for _, selector := range []string{"h1", "tbody th", "figcaption", "[data-table^=questions] th[scope=row]", "[data-table^=attributes] td", "[data-table^=cost] td", "pre", "blockquote", "li"} {
			equal(t, selector+" shows it as text", strings.Contains(strings.Join(b.texts(selector), ""), markup), true)
		}
		equal(t, "a figure shows it as text", strings.Contains(strings.Join(b.texts("svg text"), ""), "<img"), true)
		equal(t, "images and scripts", len(b.texts("img, script")), 1)
		for _, label := range []string{"青い", "Женщины"} {
			equal(t, label+" is shown", slices.Contains(b.texts("td, tbody th"), label), true)
		}
		b.fitsAPhone()
		equal(t, "console messages and requests", b.heard(), "")
	})
	t.Run("LaTeX", func(t *testing.T) {
		document := `\documentclass{article}\usepackage{booktabs}\begin{document}`
		for _, name := range s.files("results", ".tex") {
			document += "\n\\input{" + name + "}\\par"
		}
		s.write("all.tex", document+`\end{document}`)
		latex := exec.Command(tool(t, "pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "all.tex")
		latex.Dir = s.dir
		if out, err := latex.CombinedOutput(); err != nil || !strings.Contains(string(out), "scores-poll.tex") {
			t.Errorf("%v\n%s", err, out)
		}
	})
}

func TestThePageIsTruthfulWithLittleToShow(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.run()
	s.pageSays(true, "No model or panel answered", "With 1 cell to rank", "no figure of RCG by depth", "everyone as one cell", "People were not weighted", "100.0% for copula")
	s.pageSays(false, "Replies and cost", "sampling of cells", "NaN", "%!")

	s.withModel(func(mockchat.Request) mockchat.Response { return mockchat.Response{Text: "I would rather not."} }, "")
	s.run("--keep-going")
	s.pageSays(true, "m lacks too many answers to be judged.", "m has no score: 100% of its answers are missing", "replies that were unusable is 100.0% for m", "no price set", "I would rather not.", "counted as: unreadable")
	s.pageSays(false, "m: RCG", "NaN", "%!")

	s.remove("models.cue")
	s.write("few.cue", "settings: {humans: 12, respondents: 15}")
	s.run()
	s.pageSays(true, "differ in size", "With 15 generated respondents against 12 people, 1 is not the mark", "cannot be ranked", "no figure of distances")
	s.pageSays(false, "of 1 are as good as real people", "For scale", "stroke-dasharray")
	equal(t, "tables of answers", len(s.files("results", "-copula.md")), 0)
}

func TestTooFewQuestionsGetNoReading(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 2)
	s.edit("study.cue", "draws: 3", "{draws: 20, humans: 15, respondents: 15, percentile: 0.75}")
	run := s.canvass(0, "run", ".")
	run.says("draws are left out", "get no reading")
	equal(t, "a reading is printed", strings.Contains(run.output(), "near human"), false)
	s.pageSays(true, "No baseline can be judged")
}

func TestThePageShowsWhatWasAskedAndPaid(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	server := s.withModel(choosing("Red"), "temperature: 0.7, price: {input: 1, output: 2}")
	paid := s.run("--budget", "100").USD
	s.pageSays(true, "m leaves real people uncovered", "temperature 0.7", "up to 3 earlier answers", "240 people to 6 questions", "3 random draws of 100 people", fmt.Sprintf(">%.4f<", paid))
	unescape := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&#34;", `"`, "&#39;", "'", "&amp;", "&")
	_, prompt, _ := strings.Cut(s.read(reportPage), "<pre>\n")
	prompt, _, _ = strings.Cut(prompt, "</pre>")
	equal(t, "the prompt was sent", slices.ContainsFunc(server.Requests(), func(r mockchat.Request) bool { return r.Prompt == unescape.Replace(prompt) }), true)

	computed := s.read("results/main/shares-poll.md")
	s.write("calibration.cue", "ablations: calibration: vary: calibration: [true]")
	s.run()
	calibrated, err := strconv.ParseFloat(s.metric("calibration", "m", "calibration=true", "rcg")["value"], 64)
	must(t, err)
	equal(t, "the table of shares holds calibrated RCG", strings.Contains(computed, fmt.Sprintf(" %.3f ", calibrated)), true)
	equal(t, "that table with the ablation", s.read("results/main/shares-poll.md"), computed)
}

func TestThePageIsNeverStale(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	s.write("masking.cue", "ablations: masking: vary: masking: [true]")
	s.run()
	whole, written := s.read(reportPage), map[string]os.FileInfo{}
	for _, name := range s.files("results", "") {
		written[name], _ = os.Stat(s.path(name))
	}
	equal(t, "report jobs of an unchanged study", s.run().Stages["report"].Run, 0)
	for name, before := range written {
		after, err := os.Stat(s.path(name))
		must(t, err)
		equal(t, name+" is left alone", os.SameFile(before, after) && before.ModTime().Equal(after.ModTime()), true)
	}

	s.write("typo.cue", "setings: draws: 5")
	s.canvass(2, "run", ".")
	equal(t, "a page for a study that cannot be read", s.exists(reportPage), false)

	s.remove("typo.cue", ".cache", "results")
	s.env = []string{"GOMAXPROCS=1"}
	s.canvass(0, "run", "masking.cue")
	s.pageSays(true, "Left out: main.")
	s.canvass(0, "run", "study.cue")
	equal(t, "two runs make the page of one", s.read(reportPage) == whole, true)

	s.write("results/main/report.part", s.read("results/main/report.part")+"<p>An edit</p>")
	s.canvass(0, "run", "masking.cue")
	s.pageSays(false, "An edit")
	s.pageSays(true, "Left out: main.")

	s.canvass(0, "run", "masking.cue", "--cells", "1")
	for _, label := range []string{"The results of masking come from a few cells", "<mark>pilot</mark>"} {
		equal(t, "the pilot's page says "+label, strings.Contains(s.read("results/_pilot/report.html"), label), true)
		s.pageSays(false, label)
	}
	equal(t, "a pilot's table is labelled", strings.HasPrefix(s.read(filepath.Join("results", "_pilot", "masking", "scores-poll.md")), "Pilot"), true)

	s.withModel(bySeed, "")
	s.canvass(3, "run", ".", "--offline")
	equal(t, "a page when nothing is complete", s.exists(reportPage), false)
	s.write("fit.cue", `ablations: fit: {models: [], vary: fit: ["holdOut"]}`)
	s.canvass(3, "run", ".", "--offline")
	s.pageSays(true, "Experiments on this page: fit.", "Left out: main, masking.")
}

func TestTwinsThatFailInAnAblationAreNamedFirstToo(t *testing.T) {
	t.Parallel()
	s := twinStudy(t, madeUpPeople(40))
	s.withModel(knowing, "")
	s.edit("study.cue", `persona: "person", `, "")
	s.write("twins.cue", `ablations: twins: vary: persona: ["attributes", "person"]`)
	const warning = "m (persona=attributes) and m (persona=person) do not beat a trivial guess"
	for _, path := range []string{"twins.cue", "."} {
		equal(t, "the first words of "+path, strings.HasPrefix(s.canvass(0, "run", path).stdout.String(), warning), true)
		s.pageSays(true, "</h1>\n"+`<p class="warning lead">`+warning)
		_, page, _ := strings.Cut(s.read(reportPage), "<main>")
		equal(t, "RCG is spelled out where it first stands", strings.Index(page, "RCG"), strings.Index(page, "coverage gap (RCG)")+len("coverage gap ("))
	}
}

func TestDollarsThatLeaveOutACachesDiscountSaySo(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	for price, said := range map[string]bool{"": true, "cachedInput: 0.1": false} {
		s.withModel(func(r mockchat.Request) mockchat.Response {
			response := bySeed(r)
			response.CachedTokens = 10
			return response
		}, "price: {input: 1, output: 2, "+price+"}")
		s.run("--budget", "100")
		s.pageSays(said, "The dollars of m may be too high")
	}
}
