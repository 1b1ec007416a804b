package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/build"
	cueerrors "cuelang.org/go/cue/errors"

	"example.com/canvass/internal/mistake"
)

// unify evaluates files that are known to parse, each after an edit.
func (l *loader) unify(edit func(*ast.File)) cue.Value {
	var syntax []*ast.File
	for _, f := range l.files {
		file, _ := f.parse()
		edit(file)
		syntax = append(syntax, file)
	}
	return l.build(syntax)
}

func (l *loader) build(syntax []*ast.File) cue.Value {
	instance := build.NewContext().NewInstance("", nil)
	// Braces, so that a study with no field is still one of fields.
	braces := &ast.File{Decls: []ast.Decl{packageLine(), &ast.EmbedDecl{Expr: ast.NewStruct()}}}
	for _, file := range append(syntax, braces) {
		// The instance keeps an error, and passes it on to its value.
		_ = instance.AddSyntax(file)
	}
	return l.cue.BuildInstance(instance)
}

// evaluate sets the study's root. It reports a file that does not parse and a word that names nothing,
// and steps over them, so that they do not hide the other mistakes.
func (l *loader) evaluate(files []sourceFile) {
	var syntax []*ast.File
	for _, f := range files {
		if file, mistakes := f.parse(); file == nil {
			l.mistakes, l.unread = append(l.mistakes, mistakes...), l.unread+string(f.text)
		} else {
			l.files, syntax = append(l.files, f), append(syntax, file)
		}
	}
	l.root.root = l.build(syntax)
	if l.unknown = l.unknownWords(cueErrors(l.root.root)); len(l.unknown) > 0 {
		l.root.root = l.unify(func(file *ast.File) {
			astutil.Apply(file, nil, func(c astutil.Cursor) bool {
				if word, ok := c.Node().(*ast.Ident); ok && l.unknown[word.Pos().String()] {
					c.Replace(&ast.BottomLit{Bottom: word.Pos()})
				}
				return true
			})
		})
	}
}

// written returns the study's fields that have a value, and reports the others.
func (l *loader) written() any {
	errs := cueErrors(l.root.root)
	written, ok := plain(l.root.root, l.root, func(at Place) {
		// Of the whole study, CUE does not mention an absent value while there is a conflict.
		errs = append(errs, cueErrors(at.value())...)
		l.markUnsound(at)
	})
	for _, e := range errs {
		if !l.unknown[e.Position().String()] && (l.unread == "" || !absentValue.MatchString(messageOf(e))) {
			l.reportCUE(e)
		}
	}
	if !ok {
		l.markUnsound(l.root)
		return map[string]any{}
	}
	return written
}

// absentValue matches what a file that does not parse may put right.
var absentValue = regexp.MustCompile(`incomplete|non-concrete|undefined field`)

func cueErrors(root cue.Value) []cueerrors.Error {
	err := root.Validate(cue.Concrete(true), cue.All())
	if err == nil {
		return nil
	}
	return cueerrors.Errors(cueerrors.Sanitize(cueerrors.Promote(err, "")))
}

// unknownWords reports each unquoted word that names nothing, and returns their positions.
func (l *loader) unknownWords(errs []cueerrors.Error) map[string]bool {
	positions := map[string]bool{}
	for _, e := range errs {
		format, args := e.Msg()
		if format != "reference %q not found" {
			continue
		}
		word := fmt.Sprint(args[0])
		positions[e.Position().String()] = true
		if !strings.Contains(l.unread, word+":") {
			l.mistakes = append(l.mistakes, located{e.Position(), word + " is not known; " + l.remedyFor(word)})
		}
	}
	return positions
}

func (l *loader) remedyFor(word string) string {
	switch lower := strings.ToLower(word); {
	case lower == "true" || lower == "false":
		return "write " + lower + " in small letters"
	case isHelper(word):
		if closest, ok := mistake.Closest(word, slices.DeleteFunc(l.words(), func(w string) bool { return w == word || !isHelper(w) })); ok {
			return "did you mean " + closest + "?"
		}
		return "declare it, as " + word + ": ..."
	case slices.Contains([]string{"list", "strings", "math", "strconv", "regexp"}, word):
		return fmt.Sprintf("put import %q at the top of this file", word)
	case slices.ContainsFunc(l.files, func(f sourceFile) bool { return strings.Contains(string(f.text), "let "+word+" ") }):
		return "a let is known only in its own file and braces, so declare it as _" + word + ": ... instead"
	}
	return fmt.Sprintf("text needs double quotes, as in %q", word)
}

// words returns every unquoted name in the files, as often as it stands there.
func (l *loader) words() (words []string) {
	for _, f := range l.files {
		file, _ := f.parse()
		ast.Walk(file, nil, func(node ast.Node) {
			if word, ok := node.(*ast.Ident); ok {
				words = append(words, word.Name)
			}
		})
	}
	return words
}

const oneValue = "a field has one value in the whole study, so remove one; to compare values, list them all in one ablation"

// evaluationHints turn CUE's messages into something to do.
var evaluationHints = []struct{ when, then string }{
	{"conflicting values", oneValue},
	{"incompatible list lengths", oneValue},
	{"incomplete value", "give it a value, with double quotes if it is text"},
	{"cycle", "it refers to itself; if that word is text, put it in double quotes"},
	{"field not allowed", "a helper named with # takes no new fields, so name it with _"},
	{"undefined field", "a reference sees what the study writes, and not the defaults"},
	{"unreferenced", "use it in this file, or remove it"},
	{"not used", "remove the import"},
	{"import", "a study can import only CUE's standard library"},
}

func (l *loader) reportCUE(e cueerrors.Error) {
	at, message := l.root.at(e.Path()), messageOf(e)
	if len(e.Path()) > 0 {
		message = strings.Join(e.Path(), ".") + ": " + message
	}
	positions := cueerrors.Positions(e)
	if len(positions) == 0 || strings.Contains(message, "list lengths") {
		positions = at.positions()
	}
	for _, other := range positions[1:min(len(positions), 3)] {
		message += " (see also " + other.String() + ")"
	}
	for _, hint := range evaluationHints {
		if strings.Contains(messageOf(e), hint.when) {
			message += "; " + hint.then
			break
		}
	}
	l.mistakes = append(l.mistakes, located{positions[0], message})
}

// messageOf returns what CUE says, with long values cut short.
func messageOf(e cueerrors.Error) string {
	format, args := e.Msg()
	if format == "" {
		return e.Error()
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if text := fmt.Sprint(arg); strings.HasPrefix(format, "conflicting") && shorten(text) != text {
			args[i] = shorten(text)
		}
	}
	return strings.TrimSuffix(strings.TrimSpace(fmt.Sprintf(format, args...)), " in")
}
