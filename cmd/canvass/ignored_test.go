package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// completion is a response with more fields in its message, and with a usage of its own.
func completion(text, message, usage string) mockchat.Response {
	return mockchat.Response{Raw: fmt.Sprintf(`{"model":"mock","choices":[{"finish_reason":"stop","message":{"content":%q%s}}],"usage":{%s}}`, text, message, usage)}
}

func TestSettingsThatWouldHaveNoEffectFailInPlan(t *testing.T) {
	t.Parallel()
	const ollama, levels = `access: options: server: "ollama"`, `ablations: a: vary: reasoning: ["low", "high"]`
	for _, test := range []struct{ model, more, says string }{
		{`model: "qwen3:8b", ` + ollama, levels, `on ollama, reasoning "low" and "high" are the same for qwen3:8b.*thinkingLevels`},
		{`model: "qwen3:8b", ` + ollama, `ablations: a: vary: reasoning: ["none", "high"]`, ""},
		{`model: "mine", access: options: thinkingLevels: true, ` + ollama, levels, ""},
		{`model: "gpt-oss:20b", ` + ollama, levels, ""},
		{`model: "gpt-oss:20b", reasoning: "minimal", ` + ollama, levels, `"minimal" and "low" are the same`},
		{`model: "gpt-oss:20b", reasoning: "none", ` + ollama, "", "always thinks"},
		{`model: "gpt-oss:20b-cloud", elicitation: "constrained", ` + ollama, "", `does not honour "constrained"`},
		{`model: "x", elicitation: "constrained", access: url: "https://ollama.com/v1"`, "", `does not honour "constrained"`},
		{`model: "Qwen/Qwen3-8B", access: options: server: "vllm"`, levels, `on vllm, reasoning "low" and "high" are the same`},
		{`model: "x", reasoning: "low", params: reasoning: effort: "high"`, "", "params.reasoning is not allowed"},
		{`plugin: "gemini", model: "gemini-2.5-flash", topK: 0`, "", "topK 0 means no limit"},
		{`plugin: "gemini", model: "gemini-2.5-flash"`, `ablations: a: vary: reasoning: ["none"]`, "not one of Gemini's thinking levels"},
		{`plugin: "gemini", model: "gemini-2.5-flash", reasoning: "low", params: thinkingConfig: thinkingBudget: 0`, "", "Gemini takes only one"},
	} {
		t.Run(test.model, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 1)
			s.write("models.cue", fmt.Sprintf("models: m: {%s}\n%s", test.model, test.more))
			if test.says == "" {
				s.canvass(0, "plan", ".").says("calls to buy")
			} else {
				s.canvass(2, "plan", ".").says(`models\.cue:1:\d+: model m: .*` + test.says)
			}
		})
	}
}

func TestAnUnnamedOllamaIsHeldToItsLevelsToo(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	s.withModel(func(mockchat.Request) mockchat.Response {
		return mockchat.Response{Raw: `{"system_fingerprint":"fp_ollama","choices":[{"message":{"content":"1"}}]}`}
	}, "")
	s.write("levels.cue", `ablations: a: vary: reasoning: ["low", "high"]`)
	s.canvass(1, "run", ".").says("are the same for mock")
	equal(t, "files of replies", len(s.files("replies", ".zst")), 0)
}

func TestVLLMMustLeaveAConstrainedModelRoomToThink(t *testing.T) {
	t.Parallel()
	const model = `reasoning: "high", elicitation: "constrained", access: options: server: "vllm"`
	s := newStudy(t, 1)
	answering := func(thoughts string) {
		s.withModel(func(mockchat.Request) mockchat.Response {
			return completion(`{"answer":"1"}`, `,"reasoning":`+thoughts, `"prompt_tokens":90,"completion_tokens":7`)
		}, model)
	}
	answering("null")
	s.canvass(1, "run", ".").says("--reasoning-parser")
	equal(t, "files of replies", len(s.files("replies", ".zst")), 0)
	answering(`"Well."`)
	equal(t, "replies", s.run().Calls.New, 100)
}

func TestAPromptThatOllamaCutsStopsTheModel(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name          string
		context, kept int
	}{{"far too long", 4096, 4096}, {"a little too long", 24_900, 24_900}, {"cut to half", 24_900, 12_452}, {"whole", 26_000, 0}} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newStudy(t, 1)
			s.edit("questions.cue", "Item 1?", strings.Repeat("the ", 25_000))
			server := s.withModel(func(r mockchat.Request) mockchat.Response {
				response := bySeed(r)
				if response.InputTokens = len(r.Prompt) / 4; response.InputTokens > test.context {
					response.InputTokens = test.kept
				}
				return response
			}, `access: {concurrency: 2, options: server: "ollama"}`)
			if test.kept == 0 {
				equal(t, "replies", s.run().Calls.New, 100)
				inRange(t, "calls, with those that check", server.Calls(), 101, 106)
				return
			}
			s.canvass(1, "run", ".").says(fmt.Sprintf(`read only %d tokens of a prompt of 100\d+ bytes`, test.kept), "num_ctx")
			equal(t, "files of replies", len(s.files("replies", ".zst")), 0)
			inRange(t, "calls", server.Calls(), 2, 4)
		})
	}
}

func TestAMisspeltParamIsRefusedBeforeAnyCall(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	server := s.withModel(bySeed, `params: {tempratur: 1, minP: 0, chat_template_kwargs: enable_thinkng: false}`)
	s.canvass(2, "run", ".").says(`models\.cue:2:\d+: params has "tempratur".*study's temperature field`, `did you mean "min_p"`, `did you mean "enable_thinking"`)
	equal(t, "calls", server.Calls(), 0)
	s.withModel(bySeed, `params: {min_p: 0, top_a: 0, min_tokens: 1, repeat_penalty: 1, repetition_penalty: 1, reasoning_format: "none"}`)
	equal(t, "calls with servers' own fields", s.plan().Calls.New, 100)
}

func TestWhatAServerMayDoUnseenIsSaidBeforeBuying(t *testing.T) {
	t.Parallel()
	const router = `access: url: "https://openrouter.ai/api/v1"`
	on := func(server string) string {
		return fmt.Sprintf(`access: {url: "http://localhost:8000/v1", options: server: %q}, `, server)
	}
	for fields, want := range map[string]string{
		on("llama.cpp") + "temperature: 0.7":            "set topP: 1, topK: 0, params: min_p: 0.",
		on("ollama"):                                    "set temperature: 1, topP: 1.",
		on("vllm") + "temperature: 1, topP: 1, topK: 0": "",
		on("vllm") + `elicitation: "logprobs"`:          "",
		router:                                          "may mix hosts",
		router + `, params: provider: only: ["a"]`:      "",
		`topK: 5, access: url: "http://localhost/v1"`:   "unknown kind may ignore",
		`reasoning: "low"`:                              "",
	} {
		s := newStudy(t, 1)
		s.write("models.cue", fmt.Sprintf(`models: {m: {model: "x", %s}, n: {model: "y", %[1]s}}`, fields))
		said := regexp.MustCompile(`(?m)^For m, n, .*`).FindString(s.canvass(0, "plan", ".").output())
		equal(t, fields+": "+said, strings.Contains(said, want) && (said == "") == (want == ""), true)
	}
}

func TestARunWithoutConsentCautionsOfAnUnknownServerToo(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	s.withModel(bySeed, "")
	s.write("more.cue", "ablations: a: vary: topK: [1, 40]")
	s.canvass(0, "run", ".").says("For m, a server of unknown kind may ignore topK")
	equal(t, "said with nothing to buy", strings.Contains(s.canvass(0, "plan", ".").output(), "unknown kind"), false)
}
