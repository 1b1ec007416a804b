package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/canvass/internal/mistake"
)

// Servers have many fields of their own, so only a near miss of one of these is taken for a slip.
var commonParams = []string{
	"temperature", "max_tokens", "reasoning_effort", "min_p", "presence_penalty", "frequency_penalty", "repetition_penalty",
	"repeat_penalty", "logit_bias", "response_format", "verbosity", "chat_template_kwargs", "enable_thinking",
}

// ownFields are those of them that a model sets outside its params.
var ownFields = map[string]string{"temperature": "temperature", "max_tokens": "maxTokens", "reasoning_effort": "reasoning"}

// MisspeltParams returns a mistake for each field that a server would ignore, while results claim it.
func (m *Model) MisspeltParams() error {
	var params, template map[string]json.RawMessage
	if m.Plugin != "openai" || json.Unmarshal(m.Params, &params) != nil {
		return nil //nolint:nilerr // there are none
	}
	_ = json.Unmarshal(params["chat_template_kwargs"], &template)
	return mistake.Join(append(misspelt(m.At.In("params"), params), misspelt(m.At.In("params", "chat_template_kwargs"), template)...)...)
}

func misspelt(at Place, fields map[string]json.RawMessage) (mistakes []error) {
	bare := strings.NewReplacer("_", "", "-", "").Replace
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		for _, known := range commonParams {
			// Short names lie close together: min_p and top_p, or max_tokens and min_tokens.
			if name != known && levenshtein.ComputeDistance(bare(strings.ToLower(name)), bare(known)) <= min(len(bare(known))/5, 2) {
				advice := fmt.Sprintf("did you mean %q?", known)
				if own := ownFields[known]; own != "" {
					advice = "use the study's " + own + " field"
				}
				mistakes = append(mistakes, at.In(name).Mistake("params has %q, which a server would ignore; %s", name, advice))
			}
		}
	}
	return mistakes
}
