package interview

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
)

var (
	word    = regexp.MustCompile(`\p{Han}|\p{Hiragana}{1,2}|\p{Katakana}{1,2}|[\pL\pN']+`)
	armWord = regexp.MustCompile(`(?i)^(arm|control|treat(ed|ments?)?|placebo|vignettes?|scenario|stimulus|fram(e|ing)|prime|manipulation|condition)$`)
)

// A sentence tells more than its choice if it adds this many words, or the fewer if the attribute is named like a treatment.
const manyAdded, fewAdded = 14, 5

// CheckPersonas finds a vignette that is written as an attribute's sentence. The interview voice uses no
// sentences, so a third of the respondents would never see it.
func CheckPersonas(s *spec.Survey) error {
	for _, a := range s.Attributes {
		if a.Choices == nil {
			return s.At.In("attributes", a.Name).Mistake("attribute %s has only codes, and a persona needs words; give it choices", a.Name)
		} else if err := checkSentences(a); err != nil {
			return s.At.In("attributes", a.Name).Mistake("%w", err)
		}
	}
	return nil
}

func checkSentences(a survey.Attribute) error {
	words := func(texts ...string) []string {
		return word.FindAllString(strings.ToLower(strings.Join(texts, " ")), -1)
	}
	limit := manyAdded
	if slices.ContainsFunc(words(append([]string{a.Name}, a.Choices...)...), armWord.MatchString) {
		limit = fewAdded
	}
	for _, sentences := range [][]string{a.FirstPerson, a.SecondPerson} {
		for i, sentence := range sentences {
			told := words(a.Text, a.Ask, a.Choices[i])
			added := slices.DeleteFunc(words(sentence), func(w string) bool { return slices.Contains(told, w) })
			if len(added) >= limit && !a.Paraphrase {
				return fmt.Errorf("the sentence for %q tells more than that choice of %s does, and a third of respondents would not see it: "+
					"the interview voice gives only the choice.\n"+
					"    If it is a vignette, declare treatments: %[2]s: {arms: [...], shown: ARM: \"TEXT\"} in place of this attribute.\n"+
					"    If it only puts the choice in other words, add paraphrase: true, which changes no prompt", a.Choices[i], a.Name)
			}
		}
	}
	return nil
}
