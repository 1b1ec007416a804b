package main

import (
	"regexp"
	"slices"
	"strings"

	"example.com/canvass/results/metric"
)

type addPhrase func(cue, format string, args ...any)

var setRespondents = regexp.MustCompile(`\brespondents: +(\d+)`)

// phrases words every number that a sentence about one survey, or about any, may hold.
func (s *study) phrases(experiment, survey string) (phrases []phrase) {
	read := func(file string) (all records) {
		if name := "results/" + experiment + "/" + file; s.exists(name) {
			for _, row := range s.rows(name) {
				all = append(all, row)
			}
		}
		return all.that(func(r record) bool { return survey == "" || r["survey"] == survey })
	}
	add := func(cue, format string, args ...any) {
		phrases = append(phrases, phrase{cue, english.Sprintf(format, args...)})
	}
	summary, respondents := read("summary.csv"), "100"
	if set := setRespondents.FindStringSubmatch(s.read("study.cue")); set != nil {
		respondents = set[1]
	}
	for _, r := range summary {
		add("", "%s", r["generator"])
		scorePhrases(add, summary, r, respondents)
	}
	twinPhrases(add, read("paired.csv"))
	effectPhrases(add, read("effects.csv"))
	estimatePhrases(add, read("estimates.csv"))
	return phrases
}

func scorePhrases(add addPhrase, summary records, r record, respondents string) {
	name, peers := r["generator"], summary.where("survey", r["survey"], "metric", r["metric"]).that(func(r record) bool { return r["value"] != "" && r["generator"] != "human" })
	if models := peers.that(func(r record) bool {
		return !slices.Contains([]string{"copula", "lca", "marginals", "sequential"}, r["generator"])
	}); len(models) > 0 && !strings.HasSuffix(r["metric"], "-main") {
		peers = models
	}
	whose := name + map[bool]string{true: english.Sprintf(", the best of %d,", len(peers))}[len(peers) > 1]
	switch r["metric"] {
	case "worth":
		bounds := strings.NewReplacer(" 5 ", " under 5 ", " 100 ", " 100 or more ", " 100)", " 100 or more)")
		worth := " " + r.text("%.0f", "value") + " real ones"
		for _, text := range []string{worth, worth + strings.TrimPrefix(r.inWords("%.0f"), r.text("%.0f", "value"))} {
			add("", "%s respondents of %s cover these people as well as%s", respondents, whose, text)
			add("", "%s respondents of %s cover these people as well as%s", respondents, whose, bounds.Replace(text))
		}
		add(name, "in the %s cells with enough", r["cells"])
	case "rcg":
		add("", "%s (RCG %s, OSR %s)", name, r.inBrackets("%.2f"), summary.ofArm(r, "metric", "osr").first().text("%.2f", "value"))
		add("", "%s has a respondent coverage gap (RCG) of %s", whose, r.inWords("%.2f"))
		add("best baseline", "is %s (RCG %s)", name, r.text("%.2f", "value"))
		if name == "human" {
			add("", "other real people have an RCG of %s", r.inBrackets("%.2f"))
		}
		if size, calibrated := strings.CutPrefix(r["arm"], "calibration="); calibrated {
			add("", "Calibrated to %s people, RCG is %s for %s; those people alone have %s", size, r.inWords("%.2f"), name, summary.ofArm(r, "metric", "pilot_rcg").first().text("%.2f", "value"))
			add(name, map[bool]string{true: "a pilot sample of %s brings RCG to 1.05 or less", false: "no pilot sample of up to %s brings RCG down to 1.05"}[r.number("value") <= 1.05], size)
		}
		add(name, "about %.0f times the data", max(metric.TimesTheData(r.interval()), 2))
	case "jsd":
		add("", "shares of %s differ from the people's by a Jensen-Shannon distance of %s", whose, r.inWords("%.2f"))
		if name == "human" {
			add("", "other real people differ by %s", r.text("%.2f", "value"))
		}
	case "rcg-main":
		changePhrases(add, summary.where("survey", r["survey"], "metric", "rcg-main"), r)
	case "rcg_slope":
		add("ten times", "%s for %s", r.text("%+.3f", "value"), name)
	case "respondents_needed":
		add("low estimate", "%s for %s", r.text("%.0f", "value"), name)
	case "effect_r":
		add("correlation", "%s for %s", r.text("%.2f", "value"), r.who())
	case "unreadable":
		add("unusable", "%.1f%% for %s", 100*r.number("value"), r.who())
	default:
		if strings.HasPrefix(r["metric"], "rcg-") {
			add("Against it", "%s (%s)", name, r.inBrackets("%+.2f"))
		}
	}
}

func changePhrases(add addPhrase, changes records, r record) {
	beyond := changes.that(func(r record) bool { return metric.BeyondChance(r.interval(), len(changes)) })
	reach := 0.0
	for _, change := range changes {
		reach = max(reach, change.number("high"), -change.number("low"))
	}
	add("", "for %s: %s", r.who(), r.inWords("%+.3f"))
	add("", "for %s: %s", r.who(), r.inBrackets("%+.3f"))
	add("", "in %d of %d arms", len(beyond), len(changes))
	add("", "all %d comparisons", len(changes))
	if len(beyond) == 0 {
		add("", "in %s; changes of up to %.3f", counted(len(changes), "arm"), reach)
	}
}

func twinPhrases(add addPhrase, paired records) {
	for _, r := range paired.where("metric", "accuracy") {
		add("twins of "+r.who(), "accuracy of %s for %s people", r.text("%.3f", "value"), r.text("%.0f", "people"))
		for guess, words := range map[string]string{"median": "giving", "shuffled": "another", "predicted": "a regression"} {
			lead := paired.ofArm(r, "metric", "accuracy-"+guess).first()
			add("twins of "+r.who(), "%s above that of %s", lead.inWords("%.3f"), words)
			add("twins of "+r.who(), "%.3f (95%% interval %.3f to %.3f) below that of %s", -lead.number("value"), -lead.number("high"), -lead.number("low"), words)
		}
	}
}

func effectPhrases(add addPhrase, effects records) {
	human := effects.where("generator", "human", "arm", "main")
	add("", "Among the people, %d of %d effects", len(human.that(func(r record) bool { return r.sign() != 0 })), len(human))
	for _, r := range effects {
		own := effects.ofArm(r)
		tally := func(wanted func(own, theirs int) bool) int {
			return len(own.that(func(r record) bool {
				return wanted(r.sign(), human.where("question", r["question"], "treatment", r["treatment"], "contrast", r["contrast"]).first().sign())
			}))
		}
		add("Of those", "%s finds %d", r.who(), tally(func(own, theirs int) bool { return own*theirs > 0 }))
		add("", "%s reverses %d", r.who(), tally(func(own, theirs int) bool { return own*theirs < 0 }))
		add("show none", "%s finds %d", r.who(), tally(func(own, theirs int) bool { return own != 0 && theirs == 0 }))
		add("", "Of %d effects, the number beyond chance is %d for %s", len(own), tally(func(own, _ int) bool { return own != 0 }), r.who())
	}
}

func estimatePhrases(add addPhrase, estimates records) {
	human := func(r record) record {
		return estimates.where("source", "human", "estimate", r["estimate"], "term", r["term"]).first()
	}
	for _, r := range estimates {
		cue := r["estimate"] + " (" + r["term"] + ")"
		add("", "%s", cue)
		switch own := estimates.ofArm(r, "source", r["source"]).that(func(r record) bool { return r["value"] != "" }); r["source"] {
		case "human":
			add(cue, "%s from the people", r.inWords("%.3f"))
		case "generated":
			add(cue, "%s from %s alone", r.text("%.3f", "value"), r.who())
			add("population", "as %.0f people", own.first().number("people")+own[len(own)-1].number("people")) // of its two arms
			slopes := own.that(func(r record) bool {
				return r["term"] != "intercept" && len(own.where("estimate", r["estimate"], "term", "intercept")) > 0
			})
			add("opposite sign", "%d of %d for %s", len(slopes.that(func(r record) bool { return r.number("value")*human(r).number("value") < 0 })), len(slopes), r.who())
		case "difference":
			tested := own.that(func(r record) bool { return r["low"] != "" })
			add("beyond chance", "%d of %d for %s", len(tested.that(func(r record) bool { return r.sign() != 0 })), len(tested), r.who())
		case "combined":
			add(cue, "%s from the people and %s", r.inWords("%.3f"), r.who())
			slices.SortFunc(own, func(a, b record) int { return int(a.number("people") - b.number("people")) })
			median := own[len(own)/2]
			add("", "%s adds the worth of %.0f people to their %s", r.who(), median.number("people")-human(median).number("people"), human(median)["people"])
		}
	}
}
