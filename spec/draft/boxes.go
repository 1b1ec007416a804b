package draft

import (
	"cmp"
	"slices"
	"strings"

	"example.com/canvass/internal/mistake"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// A box is a column of one tick. The boxes of a select-all stand side by side, and their headers have a stem in common.
type box struct {
	*variable
	tick   value
	echoes bool   // its header holds the tick
	stem   string // empty where each header is only its choice, as Typeform has them
}

// What "used" and "used_bus" have in common.
var nameStem = pattern(`^(\w+|\w+(?:-\w+)+)[_.-](\pL\w*)$`)

// v8.2 is a box only in a labelled file, as Qualtrics numbers all its questions so.
var dottedName = pattern(`^(\w+)\.\d+[a-z]?$`)

// Unipark numbers all its columns in one series, which tells nothing of their questions.
var uniparkName = pattern(`^v_\d+$`)

// "5.2. By bus" is the second box of question 5.
var numberedChoice = pattern(`^([A-Za-z]?\d+)\.\d+\.? \S`)

// asBox reports whether a column is one. Yes and No are the answers of a grid too, so they need the question to say so.
func (v *variable) asBox() (b box, ok bool) {
	if v.isQuantumBox() {
		return box{variable: v, tick: v.answers[1], stem: strings.TrimRight(v.Name, "0123456789_")}, true
	}
	if v.isSoSciBox() {
		b = box{variable: v, tick: value{code: "2", number: 2, isNumber: true}, stem: v.parent.Name}
		if at := slices.IndexFunc(v.answers, func(x value) bool { return x.code == "2" }); at >= 0 {
			b.tick = v.answers[at]
		}
		return b, true
	}
	held := without(slices.Concat(v.answers, v.missing), func(x value) bool { return x.number < 0 || v.IsMissing(x.code) })
	ticks := without(held, isUnticked)
	if len(held) == 1 {
		if _, echoes := v.around(held[0]); echoes {
			ticks = held // the choice may be "No"
		}
	}
	if len(ticks) != 1 || len(held) > 2 || ticks[0].people == v.rows || v.mayBeTyped(ticks[0]) || v.isPrivate {
		return b, false
	}
	b = box{variable: v, tick: ticks[0]}
	isPlain := func(x value) bool { return slices.Contains([]string{"no", "n", "false"}, x.folded()) }
	if len(held) == 2 && !allThatApply().MatchString(inEnglish(v.text)) && (slices.ContainsFunc(held, isPlain) || b.tick.label == "" && b.tick.number > 1) {
		return b, false
	}
	if b.stem, b.echoes = v.around(b.tick); b.echoes {
		return b, true
	}
	if v.parent != nil && isWorded(b.tick) && (v.parent == v || placeholder().MatchString(v.Name)) {
		b.stem, b.echoes = v.parent.Name, true
		return b, true
	}
	if uniparkName().MatchString(v.Name) && isTicked(b.tick) && isWorded(b.tick) && slices.ContainsFunc(held, isNotSelected) && v.text == "" {
		return b, true
	}
	if v.isNumberedBox() && !v.amongNumberedBoxes && !v.saysSeveral() {
		return b, false
	}
	if b.stem = v.grid(); b.stem == "" && nameStem().MatchString(v.Name) && v.notAnAnswer() == "" {
		b.stem = nameStem().FindStringSubmatch(v.Name)[1]
	}
	if parts := dottedName().FindStringSubmatch(v.Name); b.stem == "" && parts != nil && b.tick.code == "1" && v.Values != nil {
		b.stem = parts[1]
	}
	if parts := numberedChoice().FindStringSubmatch(v.Name); b.stem == "" && parts != nil && len(held) == 1 && !strings.Contains(v.Name, "?") {
		b.stem = parts[1]
	}
	if b.stem == "" && v.text != "" && isWorded(b.tick) && !isTicked(b.tick) {
		b.stem = itemNumber().ReplaceAllString(v.Name, "")
	}
	return b, b.stem != ""
}

const mayBeItems = "that these columns are the boxes of one question; they may be separate items of yes or no"

func (v *variable) isZeroOrOne() bool {
	return len(v.answers) == 2 && v.answers[0].code == "0" && v.answers[1].code == "1" && count(v.answers, isWorded) == 0
}

// saysSeveral goes by the question, or by the way that Qualtrics and REDCap name a box.
func (v *variable) saysSeveral() bool {
	return allThatApply().MatchString(inEnglish(v.text)) || strings.Contains(v.text, " - Selected Choice") || strings.Contains(v.Name, "___")
}

// itemNumber is all that may tell apart the headers of boxes: "Q7 01. Which?".
var itemNumber = pattern(`\b\d+\b`)

var repeatMark = pattern(`#\d+$`)

func unrepeated(name string) string { return repeatMark().ReplaceAllString(name, "") }

// bare is a header or a tick without what only one of the two may have.
func bare(text string) string {
	return strings.TrimRight(plainText(unrepeated(text)), ". ")
}

// R puts a point for each of these in a header.
var notInRName = pattern(`[^\pL\d_]`)

// around returns the rest of a header that ends in a value, or that starts with it and a colon, as Alchemer's do.
func (v *variable) around(x value) (stem string, ok bool) {
	header, tick := bare(v.Name), bare(x.code)
	if rest, ok := strings.CutPrefix(header, tick); ok && strings.HasPrefix(strings.TrimSpace(rest), ":") {
		return strings.TrimLeft(rest, " :"), true
	}
	if !strings.Contains(header, " ") && strings.Contains(header, "..") {
		tick = strings.TrimRight(notInRName().ReplaceAllString(tick, "."), ".")
	}
	// A table in Excel numbers the headers that it has met before.
	if !x.isNumber && len(tick) > 3 && strings.TrimRight(header, "0123456789") == tick {
		return "", true
	}
	at := len(header) - len(tick)
	if at < 0 || x.isNumber && !strings.HasSuffix(header[:at], " - ") || !strings.EqualFold(header[at:], tick) || spaced(tick) != "" && !holdsWords(spaced(header), spaced(tick)) {
		return "", false
	}
	if stem = strings.TrimRight(header[:at], " -:"); strings.HasSuffix(stem, "..") {
		stem = strings.TrimRight(stem, ".")
	}
	return stem, true
}

// boxesFrom returns the boxes of the first column's question. One that nobody ticked does not end them, nor does a
// write-in, unless nothing else tells where they end.
func boxesFrom(variables []*variable) (boxes []box) {
	first, ok := variables[0].asBox()
	if !ok {
		return nil
	}
	for _, v := range variables {
		b, isBox := v.asBox()
		switch isEmpty := all(v.answers, isUnticked); {
		case isBox && b.echoes && slices.ContainsFunc(boxes, func(other box) bool { return other.tick.code == b.tick.code }):
			return boxes
		case isBox && b.stem == first.stem:
			if boxes = append(boxes, b); b.stem == "" && isOffScale(b.tick) {
				return boxes
			}
		case isBox, first.stem == "" && (!isEmpty || isOffScale(value{code: v.Name})):
			return boxes
		case v.grid() == first.stem && len(v.answers) == 1 && v.mayBeTyped(v.answers[0]) && v.notAnAnswer() == "":
			first.rareBoxes = append(first.rareBoxes, v.Name)
		case !isEmpty && v.grid() != first.stem && !strings.HasPrefix(bare(v.Name), first.stem) && !all(v.answers, v.mayBeTyped) && (v.parent == nil || v.parent != first.parent):
			return boxes
		}
	}
	return boxes
}

func joinBoxes(boxes []box) {
	first := boxes[0]
	q := &survey.Question{Kind: survey.Multiple, Variable: survey.Variable{Name: cmp.Or(first.stem, first.Name)}}
	shared, ticks := first.text, 0
	for _, b := range boxes {
		for !strings.HasPrefix(b.text, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], " ")+1]
		}
	}
	// Choices may start alike too.
	if at := strings.LastIndex(shared, " - "); at >= 0 {
		shared = shared[:at+len(" - ")]
	} else if at := strings.LastIndexAny(shared, "?:"); at >= 0 && len(shared) < len(first.text) {
		shared = shared[:at+1]
	}
	if q.Text = strings.TrimSuffix(strings.TrimRight(shared, " -[:"), " - Selected Choice"); first.echoes {
		q.Text = wording(table.Column{Name: first.stem})
	} else if first.stem == itemNumber().ReplaceAllString(first.Name, "") {
		q.Name, q.Text = first.Name, first.text
	}
	for _, b := range boxes {
		label := strings.Trim(b.text[len(shared):], " []")
		if b.echoes || isWorded(b.tick) && !isTicked(b.tick) && (label == "" || !b.tick.isNumber) {
			label = plainText(b.tick.seen())
		} else if numberedChoice().MatchString(b.Name) && b.Label == "" {
			_, label, _ = strings.Cut(b.Name, " ")
		} else if own := strings.Trim(strings.TrimPrefix(b.Name, b.stem), "_.-[]"); label == "" && len(own) > 2 && !strings.ContainsAny(own, "0123456789") {
			label = own
		}
		ticks += b.tick.people
		if !(survey.Codes{label}).Has(b.tick.code) && !q.Ticked.Has(b.tick.code) {
			q.Ticked = append(q.Ticked, b.tick.code)
		}
		q.Columns, q.Choices = append(q.Columns, b.Name), append(q.Choices, redact(label))
		b.isLaterBox = b.variable != first.variable
		first.addMissing(without(b.missing, func(x value) bool { return x == b.tick || b.mayBeTyped(x) }))
	}
	if first.isSoSciBox() {
		first.parent.isLaterBox = true
	}
	first.missing, first.checks = without(first.missing, func(x value) bool { return x == first.tick }), nil
	if slices.Contains(q.Choices, "") || repeats(q.Choices) {
		for _, b := range boxes {
			if !q.Ticked.Has(b.tick.code) {
				q.Ticked = append(q.Ticked, b.tick.code)
			}
		}
		q.Choices = nil
		first.check(aboutCodes, "")
	}
	if first.selectAll, q.Text = q, redact(q.Text); q.Text == "" {
		first.check(aboutText, "")
	}
	if first.rareBoxes != nil {
		first.check(aboutChoices, "so few filled %s that their text is taken for a write-in; add any that is a box", mistake.List(first.rareBoxes, 4))
	}
	if two, some := tickedTogether(boxes); two > 0 {
		first.checkSeveral(some+two, some)
	} else if !slices.ContainsFunc(first.answers, isNotSelected) {
		first.checkSeveral(ticks, first.rows)
	}
	if first.stem == "" || first.parent == first.variable && len(boxes) == 2 {
		first.check(aboutKind, "that these columns are the boxes of one question, which the file does not name")
	} else if first.isZeroOrOne() && !first.saysSeveral() || isWorded(first.tick) && !isTicked(first.tick) && first.tick.seen() == boxes[1].tick.seen() {
		first.check(aboutKind, mayBeItems)
	}
}

// repeats goes by the spelling that a study compares.
func repeats(labels []string) bool {
	for i, label := range labels {
		if survey.Codes(labels[:i]).Has(label) {
			return true
		}
	}
	return false
}
