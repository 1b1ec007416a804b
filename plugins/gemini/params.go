package gemini

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/genai"

	"example.com/canvass/internal/mistake"
)

// paramFields lists what each object in params may hold, by its path. genai drops the rest in silence.
var paramFields = map[string][]string{
	"params": {
		"thinkingConfig", "safetySettings", "stopSequences", "presencePenalty", "frequencyPenalty", "enableEnhancedCivicAnswers",
	},
	"params.thinkingConfig": {"thinkingBudget", "includeThoughts"},
	"params.safetySettings": {"category", "threshold", "method"},
}

// params checks the study's own fields, and returns the start of a call's configuration.
func (m *model) params(params json.RawMessage) (*genai.GenerateContentConfig, error) {
	config := &genai.GenerateContentConfig{}
	if params == nil {
		return config, nil
	}
	var fields map[string]any
	if json.Unmarshal(params, &fields) != nil {
		return nil, errors.New("params is not an object")
	}
	if err := checkFields("params", fields); err != nil {
		return nil, err
	}
	err := json.Unmarshal(params, config)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("params.%s cannot be this %s; see Gemini in docs/providers.md for its form", wrong.Field, wrong.Value)
	} else if err != nil {
		return nil, fmt.Errorf("params: %w", err)
	}
	for _, setting := range config.SafetySettings {
		switch {
		case setting == nil || setting.Category == "" || setting.Threshold == "":
			return nil, errors.New(`each of params.safetySettings needs both fields of {category: "HARM_CATEGORY_HATE_SPEECH", threshold: "OFF"}`)
		case setting.Method != "" && !m.vertex():
			return nil, errors.New("params.safetySettings.method is for Vertex AI alone; remove it")
		}
	}
	if config.EnableEnhancedCivicAnswers != nil && m.vertex() {
		return nil, errors.New("params.enableEnhancedCivicAnswers is for the Gemini API alone; remove it")
	}
	return config, nil
}

func checkFields(path string, value any) error {
	var mistakes []error
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if err := checkFields(path, item); err != nil {
				return err
			}
		}
	case map[string]any:
		known := paramFields[path]
		if known == nil {
			return nil // no object belongs here, as decoding will say
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			switch reason := reserved(name); {
			case slices.Contains(known, name):
				mistakes = append(mistakes, checkFields(path+"."+name, value[name]))
			case reason != "":
				mistakes = append(mistakes, fmt.Errorf("%s.%s is not allowed: %s", path, name, reason))
			default:
				mistakes = append(mistakes, fmt.Errorf("%s has no field %q%s", path, name, mistake.Suggest(name, known)))
			}
		}
	}
	return errors.Join(mistakes...)
}

// reserved says what to use in place of one of Google's fields, however it is spelt, or returns "".
func reserved(name string) string {
	switch strings.ToLower(strings.ReplaceAll(name, "_", "")) {
	case "temperature":
		return "use the study's temperature field"
	case "topp":
		return "use the study's topP field"
	case "topk":
		return "use the study's topK field"
	case "maxoutputtokens", "maxtokens":
		return "use the study's maxTokens field"
	case "thinkinglevel":
		return "use the study's reasoning field"
	case "thinkingbudget":
		return "write params: thinkingConfig: thinkingBudget"
	case "generationconfig":
		return "put its fields directly in params"
	case "servicetier":
		return "use access.service"
	case "contents", "systeminstruction":
		return "the wording comes from the study's prompts field"
	case "seed":
		return "each call has its own; for new respondents, use settings.replicate"
	case "candidatecount":
		return "a call has one reply; for more, use settings.respondents"
	case "responselogprobs", "logprobs":
		return `the probabilities would be thrown away; use elicitation: "logprobs"`
	case "responsemimetype", "responseschema", "responsejsonschema":
		return `use elicitation: "constrained"`
	}
	return ""
}
