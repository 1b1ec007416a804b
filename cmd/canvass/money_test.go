package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

const (
	pricedModel = "price: {input: 10, output: 40}, maxTokens: 200"
	madeUpKey   = "sk-made-up-0123456789"
)

// billOf is the provider's own account of some calls to pricedModel.
func billOf(requests []mockchat.Request, answer func(mockchat.Request) mockchat.Response) (usd float64) {
	for _, request := range requests {
		r := answer(request)
		usd += 10*float64(cmp.Or(r.InputTokens, (len(request.Prompt)+3)/4))/1e6 + 40*float64((len(r.Text)+3)/4+r.ReasoningTokens)/1e6
	}
	return usd
}

// thinking has a tokenizer and a length of reply that no guess from the prompt would get right.
func thinking(r mockchat.Request) mockchat.Response {
	response := bySeed(r)
	response.InputTokens, response.ReasoningTokens = 30+len(r.Prompt)/3, 40+r.Seed/3%120
	return response
}

func TestPriceAndConsent(t *testing.T) {
	t.Parallel()
	const keyed = `access: keyEnv: "MY_KEY"`
	for _, test := range []struct {
		name, fields, flags string
		status, calls       int
		says                string
	}{
		{"on this machine", "", "", 0, 100, "Bought 100 replies"},
		{"on this machine and free", "price: {input: 0, output: 0}", "", 0, 100, ""},
		{"priced, without a budget", pricedModel, "", 2, 0, `would make 100 calls(?s:.*)--budget \d`},
		{"priced, with a budget of 0", pricedModel, "--budget 0", 3, 0, `\$0\.0000 is left, and the next call could cost \$0\.01`},
		{"priced, offline", pricedModel, "--offline --budget 9", 3, 0, `100 calls to buy, about \$(?s:.*)--offline calls no model`},
		{"a key, and no price", keyed, "--budget 9", 2, 0, `models\.cue:\d+.*needs a price`},
		{"a key and free, without a budget", keyed + ", price: {input: 0, output: 0}", "", 2, 0, "send a key(?s:.*)--budget 0"},
		{"a key and free", keyed + ", price: {input: 0, output: 0}", "--budget 0", 0, 100, ""},
		{"a key that is not set", `access: keyEnv: "NO_SUCH_KEY", ` + pricedModel, "--budget 9", 2, 0, "NO_SUCH_KEY is not set"},
		{"a negative budget", pricedModel, "--budget -1", 2, 0, "0 or more"},
		{"a budget that is no number", pricedModel, "--budget NaN", 2, 0, "0 or more"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 1)
			s.env = []string{"MY_KEY=" + madeUpKey}
			server := s.withModel(bySeed, test.fields)
			s.canvass(test.status, append([]string{"run", "."}, strings.Fields(test.flags)...)...).says(test.says)
			equal(t, "calls", server.Calls(), test.calls)
			if test.status == 0 {
				// With nothing to buy, neither a key nor consent is needed.
				s.env = nil
				s.remove(".cache")
				s.run()
			}
		})
	}
}

func TestTheBudgetIsACeiling(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 6)
	server := s.withModel(thinking, pricedModel)
	s.write("other.cue", fmt.Sprintf(`models: other: {model: "other", access: url: %q, %s}`, server.URL, pricedModel))
	var stop struct {
		totals
		Left     totals
		Complete bool
		Error    string
	}
	for _, budget := range []float64{0.02, 0.3, 2} {
		before := server.Calls()
		must(t, json.Unmarshal(s.canvass(3, "run", ".", "--json", "--budget", fmt.Sprint(budget)).stdout.Bytes(), &stop))
		bill := billOf(server.Requests()[before:], thinking)
		// No call's worst case is as much as two cents.
		inRange(t, "the bill", bill, budget-0.02, budget)
		inRange(t, "reported dollars", stop.USD, bill-1e-9, bill+1e-9)
		equal(t, "reported calls", stop.Calls, struct{ New, Reused int }{server.Calls() - before, before})
		equal(t, "calls left", stop.Left.Calls.New, 1200-server.Calls())
		equal(t, "the reason", !stop.Complete && strings.Contains(stop.Error, "the budget is used up"), true)
		equal(t, "results", len(s.files("results", ".csv")), 0)
	}
	before := server.Calls()
	advice := regexp.MustCompile(`run again with --budget ([\d.]+)\.`).FindStringSubmatch(s.canvass(3, "run", ".", "--budget", "0").output())
	s.run("--budget", advice[1])
	equal(t, "calls", server.Calls(), 1200)
	inRange(t, "the estimate of what was left, over its bill", stop.Left.USD/billOf(server.Requests()[before:], thinking), 0.9, 1.1)
}

func TestCallsThatMayBeBilledCountAtTheirWorst(t *testing.T) {
	t.Parallel()
	for name, response := range map[string]mockchat.Response{"no counts": {Text: "1", NoUsage: true}, "broken": {Raw: `{"choices": [`}} {
		s := newStudy(t, 6)
		server := s.withModel(func(mockchat.Request) mockchat.Response { return response }, "price: {input: 0, output: 50}, maxTokens: 200")
		s.canvass(3, "run", ".", "--budget", "0.055").says(`may have cost up to \$0\.0500 more`)
		equal(t, name+": calls at a cent each", server.Calls(), 5)
	}
}

func TestAPilotOfOnePercentPredictsTheBill(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 10)
	people := strings.Split(strings.TrimSpace(s.read("people.csv")), "\n")
	var groups []string
	for i := range people[1:] {
		name := strings.Repeat("long ", i%100%7) + strconv.Itoa(i%100)
		if people[i+1] = name + people[i+1][1:]; i < 100 {
			groups = append(groups, strconv.Quote(name))
		}
	}
	s.write("people.csv", strings.Join(people, "\n"))
	s.edit("study.cue", `"A", "B"`, strings.Join(groups, ", "))
	s.edit("study.cue", "cells: depths: [0]", "cells: {depths: [1], minHumans: 2}\nsettings: {humans: 2, respondents: 6}")
	server := s.withModel(thinking, pricedModel+`, reasoning: "low"`)

	s.canvass(0, "plan", ".").says(`6,000 calls to buy, for at least \$`, "lower bound", "guessed")
	equal(t, "the pilot's calls", s.run("--cells", "1", "--budget", "9").Calls.New, 60)
	s.canvass(0, "plan", ".").says(`5,940 calls to buy, for about \$[\d.]+; 60 replies already stored\.\nFor m, a server of unknown kind [^\n]*\n$`)
	estimate := s.plan().USD

	// Another temperature is priced by the replies at this one.
	s.write("hot.cue", "ablations: hot: vary: temperature: [1.5]")
	both := s.plan().USD
	s.remove("hot.cue")

	s.run("--budget", "99")
	bill := billOf(server.Requests()[60:], thinking)
	t.Logf("estimate $%.2f, bill $%.2f", estimate, bill)
	inRange(t, "the estimate over the bill", estimate/bill, 0.9, 1.1)
	inRange(t, "that of two arms over the bill of one", both/bill, 1.8, 2.2)
}

func TestKeysAreWrittenNowhere(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name   string
		status int
		echo   func(header string) mockchat.Response
	}{
		{"a 401", 1, func(h string) mockchat.Response { return mockchat.Error(401, "invalid_api_key", "Not a key: "+h) }},
		{"a 500", 1, func(h string) mockchat.Response { return mockchat.Response{Status: 500, Raw: "<p>" + h} }},
		{"a reply", 0, func(h string) mockchat.Response {
			return mockchat.Response{Text: h + " <ans>1</ans>", Model: h, ServiceTier: h}
		}},
		{"a reply in a batch", 0, func(h string) mockchat.Response { return mockchat.Response{Text: h + " <ans>1</ans>", Model: h} }},
		{"an unreadable reply", 1, func(h string) mockchat.Response { return mockchat.Response{Text: h} }},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 3)
			s.env = []string{"MY_KEY=" + madeUpKey}
			s.withModel(func(r mockchat.Request) mockchat.Response { return test.echo(r.Header.Get("Authorization")) },
				pricedModel+`, access: {keyEnv: "MY_KEY", patience: "1ms"}`)
			if strings.HasSuffix(test.name, "batch") {
				s.write("batch.cue", `models: m: access: service: "batch"`)
			}
			written := s.canvass(test.status, "run", ".", "--budget", "9").output() + s.canvass(0, "replies", "list", ".").output()
			for _, name := range s.files(".", "") {
				if written += s.read(name); strings.HasSuffix(name, ".zst") {
					written += s.unsealed(name)
				}
			}
			equal(t, "the echo is there", strings.Contains(written, "Bearer "), true)
			equal(t, "the key is there", strings.Contains(written, madeUpKey), false)
		})
	}
}

func TestOpenAIsKeyGoesElsewhereOnlyIfTheStudySaysSo(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ fields, route, header string }{
		{"", `no key -> 127\.0\.0\.1`, ""},
		{`access: env: ["OPENAI_API_KEY"]`, `OPENAI_API_KEY -> 127\.0\.0\.1`, ""},
		{`access: keyEnv: "OPENAI_API_KEY"`, `OPENAI_API_KEY -> 127\.0\.0\.1`, "Bearer " + madeUpKey},
	} {
		s := newStudy(t, 1)
		s.env = []string{"OPENAI_API_KEY=" + madeUpKey}
		server := s.withModel(bySeed, pricedModel+"\n"+test.fields)
		s.canvass(0, "plan", ".").says(test.route)
		equal(t, "calls", s.run("--budget", "9").Calls.New, 100)
		for _, request := range server.Requests() {
			equal(t, "the key sent", request.Header.Get("Authorization"), test.header)
		}
	}
}
