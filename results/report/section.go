package report

import (
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"

	"example.com/canvass/results/figure"
	"example.com/canvass/results/summary"
)

const mainExperiment = "main"

// A section is an experiment's part of the page. It gathers its tables, figures and paragraphs as it is written.
type section struct {
	Name  string
	Pilot int

	surveys         []*surveyPart
	tables          []*table
	figures, packed []*drawing
	texts           map[string]string // by file name
	defined         bool              // RCG and OSR have been spelled out
}

// A topic is a kind of chapter. Place orders the chapters of all experiments: the reader's questions come first.
type topic struct {
	place           int
	id, link, title string
	write           func(*surveyPart) []block
}

// The places of chapters.
const (
	amongQuestions = iota
	afterQuestions
	amongAblations
	atTheEnd
)

func (s *section) topics() []topic {
	const pilotTitle = "Can a few people make a usable sample?"
	if s.Name != mainExperiment {
		return []topic{
			{amongQuestions, "pilot-" + s.Name, "A few people", pilotTitle, (*surveyPart).pilotCurve},
			{amongAblations, "ablation-" + s.Name, s.Name, "Ablation: " + s.Name, (*surveyPart).ablation},
		}
	}
	effects, estimates := "Would it have predicted the experiment?", "What may be claimed?"
	if !slices.ContainsFunc(s.surveys, func(p *surveyPart) bool { return !p.Unchecked }) {
		effects, estimates = "What effects does it predict?", "What does it estimate?"
	}
	return []topic{
		{amongQuestions, "limits", "Limits", "What limits these results", (*surveyPart).limits},
		{amongQuestions, "coverage", "Coverage", "Do generated respondents cover the people?", (*surveyPart).coverage},
		{amongQuestions, "twins", "Twins", "Does it know each person?", (*surveyPart).twins},
		{amongQuestions, "effects", "Effects", effects, (*surveyPart).effects},
		{amongQuestions, "estimates", "Estimates", estimates, (*surveyPart).estimates},
		{amongQuestions, "pilot", "A few people", pilotTitle, (*surveyPart).pilotCurve},
		{afterQuestions, "answers", "Answers", "How was each question answered?", (*surveyPart).answers},
		{atTheEnd, "replies", "Replies and cost", "Prompts, replies and cost", (*surveyPart).replies},
		{atTheEnd, "methods", "Methods", "Methods, to paste into a paper", (*surveyPart).methods},
	}
}

// Files returns an experiment's tables and figures, their index, and its section of the page, by file name.
func Files(e *summary.Experiment, facts *Facts, evidence *Evidence) (map[string][]byte, error) {
	s, next, palette := newSection(e), 0, figure.Palette(facts.Generators)
	stored := contents{Name: e.Name, Pilot: e.Pilot}
	for _, part := range s.surveys {
		part.Facts, part.Survey, part.diagnoses = facts, facts.Surveys[part.name], evidence.Diagnoses[part.name]
		for _, a := range part.arms {
			a.Settings, a.ArmEvidence, a.style = facts.Arms[next], evidence.Arms[next], palette[a.Generator]
			next++
		}
		if title := cmp.Or(part.Title, part.name); !slices.Contains(stored.Surveys, title) {
			stored.Surveys = append(stored.Surveys, title)
		}
	}
	stored.Warnings, stored.OnControls = s.warnings()
	topics := s.topics()
	written := each(topics, s.write)
	err := s.draw()
	if err != nil {
		return nil, fmt.Errorf("cannot draw the figures of %s: %w", e.Name, err)
	}
	for i, t := range topics {
		var html strings.Builder
		if err := templates.ExecuteTemplate(&html, "blocks", written[i]); err != nil {
			return nil, err
		}
		if written[i] != nil {
			stored.Chapters = append(stored.Chapters, chapter{t.place, t.id, t.link, t.title, e.Name, e.Pilot > 0, template.HTML(html.String())})
		}
	}

	files := CSV(e)
	s.addCSVs(files)
	if stored.Pack, err = s.save(files); err != nil {
		return nil, err
	}
	private := s.privateFiles()
	files[indexName] = index(e.Name, slices.Collect(maps.Keys(files)), private)
	if private != nil {
		files[".gitignore"] = []byte("# These describe small groups of people.\n" + strings.Join(private, "\n") + "\n")
	}
	files[SectionName], err = stored.encode()
	return files, err
}

// write has each survey write its part of a chapter. It is nil if none has anything to say.
func (s *section) write(t topic) (all []block) {
	for _, part := range s.byInterest() {
		blocks := t.write(part)
		if blocks != nil && len(s.surveys) > 1 {
			heading := part.name
			if part.Title != "" {
				heading = part.Title + " (" + part.name + ")"
			}
			all = append(all, block{Heading: paragraph(heading, map[bool]string{true: "(not checked against people)"}[part.Unchecked])})
		}
		all = append(all, blocks...)
	}
	return all
}
