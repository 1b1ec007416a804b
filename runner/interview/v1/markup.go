package v1

import (
	"regexp"
	"strings"
)

// reasoningMarks open and close the reasoning that a server has left in a reply. They are in lower case.
var reasoningMarks = [][2]string{
	{"<think>", "</think>"},
	{"<thinking>", "</thinking>"},
	{"<thought>", "</thought>"},
	{"<reasoning>", "</reasoning>"},
	{"[think]", "[/think]"},                                // Mistral
	{"<|channel>", "<channel|>"},                           // Gemma 4
	{"<|channel|>analysis", "<|channel|>final<|message|>"}, // gpt-oss
}

// withoutReasoning returns what is outside the reasoning blocks of a reply in lower case. A server's
// template may open a block in the prompt, and a reply may end before its block closes.
func withoutReasoning(text string) string {
	for _, marks := range reasoningMarks {
		if strings.Contains(text, marks[0]) || strings.Contains(text, marks[1]) {
			text = outsideOf(text, marks[0], marks[1])
		}
	}
	return text
}

func outsideOf(text, opening, closing string) string {
	var outside []string
	for text != "" {
		before, inside, _ := strings.Cut(text, opening)
		if end := strings.LastIndex(before, closing); end >= 0 {
			outside, before = nil, before[end+len(closing):]
		}
		outside = append(outside, before)
		_, text, _ = strings.Cut(inside, closing)
	}
	// The line break keeps the digits on either side of a block from joining up.
	return strings.Join(outside, "\n")
}

var answerMark = regexp.MustCompile(`<\s*/?\s*ans\s*>`)

// inLastTag returns what the last answer tag holds, or the whole text if it has none. A tag that only
// repeats the instruction does not count. One that is left open holds nothing, and still hides those
// before it: the model has taken them back.
func inLastTag(text string) string {
	inside := strings.TrimSuffix(strings.TrimPrefix(text, "<ans>"), "</ans>")
	if len(text)-len(inside) == len("<ans></ans>") && strings.Trim(inside, "0123456789") == "" {
		// Nearly every reply is like this.
		return inside
	}
	last, start := text, -1
	for _, mark := range answerMark.FindAllStringIndex(text, -1) {
		if !strings.Contains(text[mark[0]:mark[1]], "/") {
			start = mark[1]
		} else if start >= 0 {
			if inside := strings.TrimSpace(text[start:mark[0]]); inside != "" && inside != "n" {
				last = inside
			}
			start = -1
		}
	}
	if start >= 0 {
		return ""
	}
	return last
}
