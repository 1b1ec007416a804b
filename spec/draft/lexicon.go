package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/canvass/spec/table"
)

// This file holds the words of columns' names and labels, in English.

// A role is a kind of column that is no question.
type role struct {
	reason      string
	name, label func() *regexp.Regexp
	evenWorded  bool // otherwise worded choices make it a question, even one about weight or a date
}

var (
	anID = role{
		reason: "an id",
		name:   pattern(`\b(id|ids|uuid|serial|caseid|respid|responseid|respondentid|respno|rowid)\b`),
		label:  pattern(`\b(id|identifier|(interview|case|serial|respondent) number)$`),
	}
	aWeight = role{
		reason: "a weight",
		name:   pattern(`^(\w+ )?\w*(weight|wgt|wght|wt)s?$|^wt\w*$|^(weight|wgt) \w+$`),
		label:  pattern(`^.{0,50}\b(weights?|weighting factor)\b.{0,30}$`),
	}
	conditions = role{name: pattern(`^` + conditionWords + `$`), label: pattern(`^` + conditionWords + `$`)}
	roles      = []role{
		anID, aWeight,
		{reason: "a date or time", name: pattern(`\b(date|timestamp|datetime|duration)\b|^(start|end)( time)?$`), label: pattern(`^(date|time) of\b`)},
		{
			reason: fieldwork, evenWorded: true,
			name: pattern(`^(progress|finished|status|distribution channel|user language|sample|wave|mode|version|split|condition|treatment|canvass \w+)$|` +
				`^(last ?page|start ?language|seed|complete|redcap .*|maxpage|missrel|deg (miss|time))$|` +
				`^(device( type)?|form|calls|browser|lang)( w)?$|\b(latitude|longitude|recipient|attention( check|$)|^attention|consent|imputation|psu|strata|stratum|interviewer|enumerator)\b`),
			label: pattern(`^(survey |interview )(mode|sample|wave|version|language|length)|^mode of\b|oversample|\bdevice (type|used)$|` +
				`^(interviewer|enumerator|supervisor|fieldworker)\b|\b(form|ballot|version) assign|\b(language|length) of (the )?interview|` +
				`^number of (calls|callbacks|visits|(call |contact )?attempts)$`),
		},
		{reason: computed, name: pattern(`(score|index|correct)$`), label: pattern(`\b(score|index)$|^(total|sum of|mean of) `)},
		{
			reason: computed, evenWorded: true, name: pattern(`\b(derived|computed|recoded)\b|^q (text )?(actionability|effort|emotion|sentiment|(parent )?topics)\b`),
			label: pattern(`answered correctly|did not select any|^.{0,80}\b(imputed|derived|computed|recoded)\b.{0,80}$|^poverty status|^generation$|^census (division|tract)|^(county|tract) (pct|percent)`),
		},
	}
)

const (
	fieldwork = "about the interview, not an answer"
	computed  = "computed from other data"

	conditionWords = `((exp|experiment|experimental|study|trial|random|randomi[sz]ed|assigned|treatment) )?` +
		`(cond|condition|arm|treat|treatment|group assignment)( (group|arm|assignment|assigned))?$|^(exp|experimental|randomi[sz]ed|assigned) group`
)

// fits goes by the name and the label, unless they speak to a person: "I watch my weight" is no weight.
func (r role) fits(column table.Column) bool {
	// A pattern would end a word at an accent, and find an id in "idée".
	text := withoutAccents(fold(wording(column)))
	isSentence := strings.Contains(column.Name, " ") && addressed().MatchString(column.Name)
	return !isSentence && r.name().MatchString(withoutAccents(spaced(column.Name))) || !addressed().MatchString(text) && r.label().MatchString(text)
}

var (
	googleTimestamp = pattern(`^(timestamp|marca temporal|carimbo de data/hora|horodateur|zeitstempel|informazioni cronologiche|tijdstempel|sygnatura czasowa|zaman damgası|cap waktu|отметка времени)$`)
	control         = pattern(`\b(control|placebo|baseline)\b`)
	finalWeight     = pattern(`final`)
	bodyWeight      = pattern(`\b(kg|kilos?|kilograms?|lbs?|pounds|grams)\b|\b(body|birth)`)
	height          = pattern(`\b(height|bmi)\b`)
	dateValue       = pattern(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}\b|^\d{1,2}:\d\d(:\d\d)?$`)
	// These stand in the text of a question, or are added to it.
	fieldworkText = pattern(`^\{.*\}$|^last page$|display order|^timing\b|- (browser|version|operating system|resolution)$|attention check|^(do you|i) consent to (take part|participate)`)
	displayOrder  = pattern(`_DO(_\w+)?$`)
	writeInName   = pattern(`(?i)[\d_](oth|other|text|oe|specify)$`)
	writeInText   = pattern(`verbatim|open.ended|write.in|\bspecify\)?[:.]?$| - text$|\[text\]$|(^|\[| - )(other|comment)s?\]?:?(#\d+)?$|^(if|specify)[ _]+other|^other \(|\) comment$`)
	// Rq2, q2_rev and q2_grp3 may be copies of q2.
	copyAffixes = []func() *regexp.Regexp{
		pattern(`^r[_.]?`), pattern(`^(rev|rec)[_.]?`), pattern(`[_.]?(r|rc|rev|reversed?|rec|recoded?|inv|bin|cat|gr?p|group)\d?$`),
	}
)

// notAnAnswer returns why a column's name, label or values mark it as no question, if they do.
func (v *variable) notAnAnswer() string {
	if v.Date || len(v.answers) > 0 && all(v.answers, func(x value) bool { return dateValue().MatchString(x.code) }) {
		return "a date or time"
	}
	if v.IsWeight {
		return aWeight.reason
	}
	if fieldworkText().MatchString(inEnglish(cmp.Or(v.text, v.Name))) || displayOrder().MatchString(v.Name) {
		return fieldwork
	}
	// Most people leave a write-in empty, where a question that ends "please specify" has their answers.
	if count(v.answers, isNumber) == 0 && 2*v.answered() < v.rows && (writeInName().MatchString(v.Name) || writeInText().MatchString(inEnglish(cmp.Or(v.text, v.Name)))) {
		return "written in"
	}
	worded := (count(v.answers, isWorded) > 2 || len(v.answers) == 2 && count(v.answers, isNumber) == 0 && v.text != "") && len(v.answers) <= maxChoices
	for _, r := range roles {
		// Qualtrics gives a QID only to what people were asked.
		if (r.evenWorded || !worded) && (r.reason != computed || !strings.HasPrefix(v.ImportID, "QID")) && r.fits(v.Column) {
			return r.reason
		}
	}
	return ""
}

// A concept is a thing that surveys usually ask about their people.
type concept struct {
	name, text string
	pattern    string // for a column's name or label
}

var concepts = []concept{
	{"age", "age", `age|how old`},
	{"gender", "gender", `gender|sex`},
	{"race", "race or ethnicity", `race|ethm|ethnicity|ethnic|race ethnicity|raceeth`},
	{"education", "education", `edu|educ|education|educational|highest educational|highest degree|highest education|education qualification|educational qualification|educational background|educational attainment`},
	{"income", "income", `inc|incimp|income|faminc|hhincome|household income|how much money did all members household earn last year`},
	{"marital", "marital status", `marit|marital`},
	{"employment", "employment", `employ|employment|work|wrkstat`},
	{"region", "region", `reg|region|us region|location`},
	{"urban", "type of area", `urban|urbanicity|msa|urban rural`},
	{"religion", "religion", `relig|religion|religious denomination`},
	{"attendance", "religious attendance", `attend|attendance`},
	{"party", "party", `party|partyid|party id|party identification|pid`},
	{"ideology", "ideology", `ideo|ideology|polviews`},
	{"citizenship", "citizenship", `citizen|citizenship`},
	{"household", "household size", `hhsize|household size`},
}

var (
	itemOfSet     = pattern(`_\d+$`) // EMPLOY_3 is one box of many
	asksSchooling = pattern(`^[^?]*\b(highest|level of)\b[^?]*\b(education|schooling|degree|qualification)\b[^?]*\byou (have )?(completed|reached|obtained|attained|achieved|received|earned)|^what level of education have you`)
	asksOwn       = pattern(`\b(?:share|tell us|give|provide) your (age|gender)\W*$`)
	nameNoise     = pattern(`^(q )?(pp|dem |demos? |resp |respondent )| ?(cat|group|gr?p|band|bracket|level|status|rec|recode)$`)
	labelNoise    = pattern(`\b(what|which|is|a|e|your|the|respondents?|s|family|combined|annual|monthly|total|current|currently|present|primary|census|political|status|level|of|` +
		`groups?|category|categories|range|bracket|years|in|if any|please|select|specify|indicate|enter|state|choose|following|best|describes?|how would|` +
		`(do )?you (most )?(identify|belong|fall)( (as|with|to|into|under))?|identity|(that )?(you have|have you) (completed|attained|achieved)|are you|you)\b`)
)

// concept returns what a column measures, if its name or its short wording says so.
func (v *variable) concept() *concept {
	name := nameNoise().ReplaceAllString(spaced(v.Name), "")
	if itemOfSet().MatchString(v.Name) {
		name = ""
	}
	label := v.text
	if label == "" && !itemOfSet().MatchString(v.Name) {
		label = notWording().ReplaceAllString(v.Name, "")
	}
	if label, _, _ = strings.Cut(label, "("); asksSchooling().MatchString(fold(label)) {
		label = "education"
	} else if own := asksOwn().FindStringSubmatch(fold(label)); own != nil {
		label = own[1]
	}
	label = tidy(labelNoise().ReplaceAllString(inEnglish(spaced(label)), ""))
	for i, c := range concepts {
		// An abbreviation gives way to a question about something else: "reg" may be registration.
		misleads := len(name) < 4 && addressed().MatchString(v.text) && !slices.Contains([]string{"age", "sex"}, name) && !strings.Contains(fold(v.text), c.name)
		if words := strings.Split(c.pattern, "|"); slices.Contains(words, name) && !misleads || slices.Contains(words, label) {
			return &concepts[i]
		}
	}
	return nil
}
