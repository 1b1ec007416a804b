package draft

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/canvass/spec/survey"
)

func attributeFields(a survey.Attribute) (fields []string) {
	if a.Columns != nil {
		fields = append(fields, "columns: "+list(a.Columns, quote))
	} else if a.Column != a.Name {
		fields = append(fields, "column: "+quote(a.Column))
	}
	if a.Text == a.Name {
		a.Text = ""
	}
	if fields = append(fields, variableFields(a.Variable)...); a.Bins != nil {
		fields = append(fields, "bins: "+list(a.Bins, number))
	}
	if a.Shares != nil {
		fields = append(fields, "shares: "+list(a.Shares, number))
	}
	return fields
}

func treatmentFields(t survey.Treatment) []string {
	fields := []string{"arms: " + list(t.Arms, quote)}
	if t.Shares != nil {
		fields = append(fields, "shares: "+list(t.Shares, number))
	}
	if t.Column != "" {
		fields = append(fields, "column: "+quote(t.Column))
	}
	if !slices.EqualFunc(t.Codes, t.Arms, func(c survey.Codes, arm string) bool { return len(c) == 1 && c[0] == arm && isWorded(value{code: arm}) }) {
		fields = append(fields, variableFields(survey.Variable{Codes: t.Codes})...)
	}
	for _, arm := range t.Arms {
		if text := t.Shown[arm]; text != "" {
			fields = append(fields, "shown: "+label(arm)+": "+quote(text))
		}
	}
	return fields
}

// variesFields writes what each arm has of its own.
func variesFields(q question) (fields []string) {
	for arm, variant := range q.variants {
		var own []string
		if variant.Column != "" {
			own = append(own, "column: "+quote(variant.Column))
		}
		if variant.Text == q.declared.Text {
			variant.Text = ""
		}
		if slices.Equal(variant.Choices, q.declared.Choices) {
			variant.Choices = nil
		}
		if own = append(own, variableFields(variant)...); own != nil {
			fields = append(fields, "varies: "+label(q.variesBy.Name)+": "+label(q.variesBy.Arms[arm])+": {"+strings.Join(own, ", ")+"}")
		}
	}
	return fields
}

func questionFields(q survey.Question) []string {
	fields := append([]string{"kind: " + quote(string(q.Kind))}, variableFields(q.Variable)...)
	if q.Kind == survey.Rating {
		fields = append(fields, fmt.Sprintf("min: %d, max: %d", q.Min, q.Max))
	}
	if q.Low != "" {
		fields = append(fields, "low: "+quote(q.Low)+", high: "+quote(q.High))
	}
	if q.Columns != nil {
		fields = append(fields, "columns: "+list(q.Columns, quote))
	}
	if q.Ticked != nil {
		fields = append(fields, "ticked: "+codes(q.Ticked))
	}
	if q.Separator != "" {
		fields = append(fields, "separator: "+quote(q.Separator))
	}
	if q.Last != nil {
		fields = append(fields, "last: "+list(q.Last, quote))
	}
	if q.AskIf != nil {
		conditions, _ := json.Marshal(q.AskIf) // which is CUE too
		fields = append(fields, "askIf: "+string(conditions))
	}
	return fields
}

func variableFields(v survey.Variable) (fields []string) {
	if v.Text != "" {
		fields = append(fields, "text: "+quote(v.Text))
	}
	if v.Choices != nil {
		fields = append(fields, "choices: "+list(v.Choices, quote))
	}
	if v.Codes != nil {
		fields = append(fields, "codes: "+list(v.Codes, func(c survey.Codes) string {
			if len(c) == 1 {
				return code(c[0])
			}
			return codes(c)
		}))
	}
	return fields
}

func list[T any](items []T, write func(T) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

func codes(c survey.Codes) string { return list(c, code) }

func code(text string) string {
	if n, ok := survey.Number(text); ok {
		return number(n)
	}
	return quote(text)
}

// quote writes a JSON string, which CUE reads as the same text.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.ReplaceAll(strings.TrimSpace(quoted.String()), "\uFEFF", `\uFEFF`)
}

var (
	identifier = pattern(`^[A-Za-z][A-Za-z0-9_]*$`)
	keywords   = strings.Fields("if for in let null true false package import func else try otherwise fallback")
)

func label(name string) string {
	if identifier().MatchString(name) && !slices.Contains(keywords, name) {
		return name
	}
	return quote(name)
}

// comment keeps a file's text from ending the comment that it stands in.
func comment(text string) string {
	quoted := quote(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}
