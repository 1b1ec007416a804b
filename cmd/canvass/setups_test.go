package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"example.com/canvass/internal/mockchat"
)

// providerSetups cuts docs/providers.md into the part about the openai plugin, and the rest.
func providerSetups(t *testing.T) (openai, others string) {
	openai, others, _ = strings.Cut(page(t, "docs/providers.md"), "\n## Gemini\n")
	return openai, others
}

// TestDocumentedSetups runs each of the openai plugin's snippets, under the heading that it stands below.
func TestDocumentedSetups(t *testing.T) {
	t.Parallel()
	const key = "made-up-key-0123"
	setups := map[string]struct {
		server, route string
		sent          string // all but the messages and the seed
	}{
		"OpenAI": {"openai", "OPENAI_API_KEY -> api.openai.com", `{"max_completion_tokens":4096,"model":"gpt-6-luna","reasoning_effort":"none"}`},
		"Batch":  {"openai", "OPENAI_API_KEY -> api.openai.com", `{"max_completion_tokens":50,"model":"gpt-6-luna","reasoning_effort":"none"}`},
		"Azure":  {"azure", "AZURE_OPENAI_API_KEY -> resource.openai.azure.com", `{"max_completion_tokens":4096,"model":"my-deployment"}`},
		"vLLM": {"vllm", "no key -> localhost",
			`{"chat_template_kwargs":{"enable_thinking":false},"max_tokens":4096,"model":"Qwen/Qwen3.5-9B","temperature":1,"top_k":0,"top_p":1}`},
		"llama.cpp": {"llama.cpp", "no key -> localhost", `{"max_tokens":50,"min_p":0,"model":"SmolLM2-135M-Instruct","temperature":1,"top_k":0,"top_p":1}`},
		"Ollama":    {"ollama", "no key -> localhost", `{"max_tokens":50,"model":"smol","temperature":1,"top_p":1}`},
		"OpenRouter": {"openrouter", "OPENROUTER_API_KEY -> openrouter.ai",
			`{"max_tokens":4096,"model":"qwen/qwen3.5-9b","provider":{"allow_fallbacks":false,"only":["deepinfra"],"require_parameters":true}}`},
	}
	text, _ := providerSetups(t)
	snippets := regexp.MustCompile("(?m)^## (.*)\n\n```cue\n([^`]*)```").FindAllStringSubmatch(text, -1)
	if len(snippets) != len(setups) || len(snippets) != strings.Count(text, "```cue") {
		t.Fatalf("%d snippets are tested, for %d set-ups", len(snippets), len(setups))
	}
	for _, found := range snippets {
		setup, snippet := setups[found[1]], found[2]
		t.Run(found[1], func(t *testing.T) {
			s := newStudy(t, 2)
			s.write("size.cue", "settings: respondents: 5")
			variable, _, _ := strings.Cut(setup.route, " -> ")
			authorization := ""
			if variable != "no key" {
				s.env, authorization = []string{variable + "=" + key}, "Bearer "+key
			}
			// A plan calls nothing, so it can take the snippet as it stands.
			s.write("models.cue", snippet)
			s.canvass(0, "plan", ".").says("10 calls to buy.*" + regexp.QuoteMeta(setup.route))

			server, path := mockchat.New(t, bySeed), "/v1"
			if given := regexp.MustCompile(`url: "(.*?)", `).FindStringSubmatch(snippet); given != nil {
				address, err := url.Parse(given[1])
				must(t, err)
				path = address.Path
				s.edit("models.cue", given[0], "")
			}
			access := fmt.Sprintf("url: %q, options: server: %q", strings.TrimSuffix(server.URL, "/v1")+path, setup.server)
			if authorization != "" {
				access = fmt.Sprintf("keyEnv: %q, %s", variable, access)
			}
			name := regexp.MustCompile(`models: (\w+):`).FindStringSubmatch(snippet)[1]
			s.write("models.cue", fmt.Sprintf("%smodels: %s: access: {%s}\n", s.read("models.cue"), name, access))

			equal(t, "calls", s.run("--budget", "1").Calls.New, 10)
			equal(t, "calls at the mock", server.Calls(), 10)
			equal(t, "missing", s.metric("main", name, "main", "missing")["value"], "0.000000")
			for _, r := range server.Requests() {
				delete(r.Body, "messages")
				delete(r.Body, "seed")
				sent, _ := json.Marshal(r.Body)
				equal(t, "request", string(sent), setup.sent)
				equal(t, "path", r.Path, path+"/chat/completions")
				equal(t, "key", r.Header.Get("Authorization"), authorization)
				equal(t, "in a batch", r.Batch > 0, found[1] == "Batch")
			}
		})
	}
}

func TestPlanRefusesAForbiddenParam(t *testing.T) {
	t.Parallel()
	s := newStudy(t, 1)
	server := s.withModel(bySeed, "params: seed: 1")
	s.canvass(2, "plan", ".").says("params.seed is not allowed")
	equal(t, "calls", server.Calls(), 0)
}
