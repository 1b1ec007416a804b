package spec

import (
	_ "embed" // the schema
	"maps"
	"slices"

	"cuelang.org/go/cue"

	"example.com/canvass/internal/mistake"
)

//go:embed schema.cue
var schemaText string

func (l *loader) definition(name string) cue.Value { return l.schema.LookupPath(cue.ParsePath(name)) }

// complete checks what the study writes against the schema, and adds the defaults to what fits.
func (l *loader) complete() {
	written := l.written()
	schema := l.definition("#Study")
	complete := schema.Unify(l.cue.Encode(written))
	if complete.Validate(cue.Concrete(true)) != nil {
		l.conform(l.root, schema, written, nil)
		complete = schema.Unify(l.cue.Encode(written))
	}
	// Only a required field can be lost here, and conform has reported it.
	all, _ := plain(complete, l.root, l.markUnsound)
	l.fields = fields(all)
}

func (l *loader) fits(schema cue.Value, value any) bool {
	return schema.Unify(l.cue.Encode(value)).Validate(cue.Concrete(true)) == nil
}

func fieldSchema(schema cue.Value, name string) cue.Value {
	for _, selector := range []cue.Selector{cue.Str(name), cue.Str(name).Optional()} {
		if field := schema.LookupPath(cue.MakePath(selector)); field.Exists() {
			return field
		}
	}
	return cue.Value{}
}

// fieldNames returns the fields that a schema names, and those of them that it requires.
func fieldNames(schema cue.Value) (known, required []string) {
	for declared, _ := schema.Fields(cue.Optional(true)); declared.Next(); {
		name := declared.Selector().Unquoted()
		if known = append(known, name); declared.Selector().ConstraintType() == cue.RequiredConstraint {
			required = append(required, name)
		}
	}
	return known, required
}

// conform reports each way in which value departs from schema, and deletes the fields at fault. CUE
// alone would stop at some of them, and describe others as empty disjunctions. It returns whether
// the value can stay. Siblings are the names beside its own.
func (l *loader) conform(at Place, schema cue.Value, value any, siblings []string) bool {
	if l.fits(schema, value) {
		return true
	}
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	switch item := itemSchema(schema); {
	case l.lacksName(at, schema, value):
	case isObject && schema.IncompleteKind() == cue.StructKind:
		l.conformFields(at, schema, object, siblings)
		return true
	case isList && item.Exists() && !l.allWrong(item, list):
		for i, value := range list {
			l.conform(at.Item(i), item, value, nil)
		}
	default:
		l.reportWrong(at, subject(at), schema, value)
	}
	return false
}

func itemSchema(schema cue.Value) cue.Value {
	return schema.LookupPath(cue.MakePath(cue.AnyIndex))
}

// allWrong reports whether a list is of the wrong sort throughout, which is one mistake and not many.
func (l *loader) allWrong(item cue.Value, list []any) bool {
	return !slices.ContainsFunc(list, func(value any) bool {
		return fields(value) != nil && item.IncompleteKind() == cue.StructKind || l.fits(item, value)
	})
}

func (l *loader) conformFields(at Place, schema cue.Value, object map[string]any, siblings []string) {
	known, required := fieldNames(schema)
	names := slices.Sorted(maps.Keys(object))
	for _, name := range names {
		if !schema.Allows(cue.Str(name)) {
			l.reportUnknown(at, name, known)
			delete(object, name)
		} else if field := fieldSchema(schema, name); field.Exists() && !l.conform(at.In(name), field, object[name], names) {
			l.markUnsound(at.In(name))
			delete(object, name)
		}
	}
	for _, name := range required {
		if _, given := object[name]; given || !l.sound(at.In(name)) {
			continue
		}
		hint := ""
		// A slip in a name declares a second survey or model, which lacks all that the first has.
		others := slices.DeleteFunc(slices.Clone(siblings), func(other string) bool {
			return !at.parent().In(other, name).value().Exists()
		})
		if other, ok := mistake.Closest(at.name(), others); ok && at.parent().name() != "questions" {
			hint = "; or did you mean to add to " + subject(at.parent().In(other)) + "?"
			l.markUnsound(at)
		}
		l.report(at, "%s needs %s: %s%s", subject(at), name, describe(fieldSchema(schema, name)), hint)
	}
}
