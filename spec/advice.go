package spec

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"example.com/canvass/internal/mistake"
)

// Sections hold things that the writer names.
var sections = []string{"surveys", "models", "baselines", "ablations", "prompts", "attributes", "questions", "tiers", "panels"}

func inSection(at Place) bool {
	return at.name() != "" && slices.Contains(sections, at.parent().name()) && len(at.path)%2 == 0
}

// subject names a place in a message.
func subject(at Place) string {
	switch {
	case len(at.path) == 0:
		return "the study"
	case inSection(at):
		return strings.TrimSuffix(at.parent().name(), "s") + " " + at.name()
	case at.path[len(at.path)-1].LabelType() == cue.IndexLabel:
		return "each of " + subject(at.parent())
	}
	return at.name()
}

// lacksName reports a field that stands where the name of a survey, a model or the like should.
func (l *loader) lacksName(at Place, schema cue.Value, value any) bool {
	known, _ := fieldNames(schema)
	if !inSection(at) || !slices.Contains(known, at.name()) || slices.ContainsFunc(known, func(name string) bool { return fields(value)[name] != nil }) {
		return false
	}
	l.report(at, "a name is missing before %s; write %s: NAME: %[1]s: ...", at.name(), at.parent().name())
	return true
}

// synonyms are what other tools call our fields.
var synonyms = map[string]string{
	"type": "kind", "options": "choices", "labels": "choices", "levels": "choices", "values": "codes", "breaks": "bins",
	"label": "text", "question": "text", "wording": "text", "variable": "column", "file": "data", "path": "data",
	"filter": "where", "demographics": "attributes", "items": "questions", "name": "model", "provider": "plugin",
	"key": "keyEnv", "apiKey": "keyEnv", "api_key": "keyEnv", "baseURL": "url", "base_url": "url", "n": "respondents",
}

// homes say where a field belongs, by its path in the schema.
var homes = []struct{ definition, home string }{
	{"#Study", "at the top of a file, outside all braces"},
	{"#Settings", "in settings"},
	{"#Cells", "in cells"},
	{"#Model", "in a model"},
	{"#Access", "in a model's access"},
	{"#Survey", "in a survey"},
	{"#Question", "in a question"},
	{"#Attribute", "in an attribute"},
	{"#Ablation", "in an ablation"},
}

// reportUnknown says which field was meant, or where this one belongs.
func (l *loader) reportUnknown(at Place, name string, known []string) {
	meant, ok := mistake.Closest(name, known)
	if slices.Contains(known, synonyms[name]) {
		meant, ok = synonyms[name], true
	}
	advice := mistake.Suggest(name, known)
	home := slices.IndexFunc(homes, func(h struct{ definition, home string }) bool {
		return l.definition(h.definition).Allows(cue.Str(name)) || l.definition(h.definition).Allows(cue.Str(synonyms[name])) && h.definition == "#Access"
	})
	switch {
	case slices.Contains(known, "vary") && appliesTo[name] != nil:
		meant, advice = "vary", fmt.Sprintf("; write vary: %s: [...]", name)
	case ok:
		advice = fmt.Sprintf("; did you mean %q?", meant)
	case home >= 0:
		advice = "; it belongs " + homes[home].home
	case len(at.path) == 0:
		advice += "; a helper's name starts with _"
	}
	if meant != "" {
		l.markUnsound(at.In(meant))
	}
	l.report(at.In(name), "%s has no field %q%s", subject(at), name, advice)
}

func (l *loader) reportWrong(at Place, subject string, schema cue.Value, value any) {
	l.report(at, "%s must be %s, not %s%s", subject, describe(schema), brief(value), l.valueMeant(schema, value))
}

// valueMeant ends a message about a value that does not fit with one like it that does.
func (l *loader) valueMeant(schema cue.Value, value any) string {
	if l.fits(schema, []any{value}) {
		return fmt.Sprintf("; did you mean [%s]?", brief(value))
	}
	if text, ok := value.(string); ok {
		if word, ok := mistake.Closest(text, literals(schema)); ok && word != "" {
			return fmt.Sprintf("; did you mean %q?", word)
		}
		if json.Valid([]byte(text)) && schema.Unify(l.cue.CompileString(text)).Validate() == nil {
			return "; leave out the quotes"
		}
	}
	return ""
}
