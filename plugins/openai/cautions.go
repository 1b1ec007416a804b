package openai

import (
	"encoding/json"
	"strings"

	"example.com/canvass/plugins/sdk"
)

// Cautions says what a server may do to the replies to its samples that no reply will show. Open reports any mistake.
func Cautions(config sdk.Config) (cautions []string) {
	base, err := parseURL(config.URL)
	if err != nil {
		return nil
	}
	options, _ := readOptions(config.Options)
	server, _ := chooseServer(options, base.Hostname(), config.Model)
	var params struct {
		MinP     *float64 `json:"min_p"`
		Provider struct{ Only, Order []string }
	}
	_ = json.Unmarshal(config.Params, &params)
	if server.name == openRouter.name && params.Provider.Only == nil && params.Provider.Order == nil {
		cautions = append(cautions, `OpenRouter may mix hosts, whose quantizations and prices differ. Pin one with params: provider: only: ["HOST"].`)
	}
	for _, r := range config.Samples {
		if server.name == "" && (r.TopK != nil || r.Reasoning != "" && !onlyAtOpenAI.MatchString(config.Model)) {
			cautions = append(cautions, "a server of unknown kind may ignore topK and reasoning, and results would still claim them. "+
				"Check that it reads them, or name it in access.options.server.")
		}
		// Probabilities come before any sampling.
		if uncut := server.uncut(r, params.MinP != nil); uncut != nil && r.Choices == nil {
			cautions = append(cautions, "the defaults of "+server.name+" can cut off rare answers, which bears on every score. To sample the whole model, set "+strings.Join(uncut, ", ")+".")
		}
	}
	return cautions
}

// uncut returns the settings that a request lacks to lift the limits which a server puts on sampling by itself.
func (s server) uncut(r sdk.Request, hasMinP bool) (settings []string) {
	if s.name != vLLM.name && s.name != llamaCpp.name && s.name != ollama.name || r.Temperature != nil && *r.Temperature == 0 {
		return nil
	}
	add := func(setting string, lacking bool) {
		if lacking {
			settings = append(settings, setting)
		}
	}
	add("temperature: 1", r.Temperature == nil)
	add("topP: 1", r.TopP == nil)
	add("topK: 0", r.TopK == nil && s.name != ollama.name) // Ollama takes it only from a Modelfile.
	add("params: min_p: 0", !hasMinP && s.name == llamaCpp.name)
	return settings
}
