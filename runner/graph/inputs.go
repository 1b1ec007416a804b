package graph

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// An input is a job that stands in a field of some work.
type input struct {
	field string
	place int // in a slice
	*Node
}

// appendLabel tells the input from all the others that its work has or could have.
func (in input) appendLabel(text []byte) []byte {
	return append(strconv.AppendInt(append(append(text, in.field...), ' '), int64(in.place), 10), ' ')
}

type anyJob interface{ node() *Node }

func (j Job[T]) node() *Node { return j.Node }

// MarshalJSON stands in for an input among the parameters. Its content is hashed apart from them.
func (j Job[T]) MarshalJSON() ([]byte, error) { return null, nil }

var null = []byte("null")

var (
	jobType       = reflect.TypeFor[anyJob]()
	marshalerType = reflect.TypeFor[json.Marshaler]()
	fieldsByType  sync.Map
)

func appendInputs(inputs []input, work reflect.Value) []input {
	fields, ok := fieldsByType.Load(work.Type())
	if !ok {
		fields, _ = fieldsByType.LoadOrStore(work.Type(), inputFields(work.Type()))
	}
	for _, field := range fields.([]reflect.StructField) {
		add := func(place int, job reflect.Value) {
			if node := job.Field(0).Interface().(*Node); node != nil {
				inputs = append(inputs, input{field.Name, place, node})
			}
		}
		if value := work.FieldByIndex(field.Index); value.Kind() == reflect.Slice {
			for i := range value.Len() {
				add(i, value.Index(i))
			}
		} else {
			add(0, value)
		}
	}
	return inputs
}

// inputFields returns the fields that are jobs or slices of jobs. It panics at a type that would keep
// something out of its key, since that programming error would otherwise show only as a stale result.
func inputFields(work reflect.Type) (found []reflect.StructField) {
	for field := range work.Fields() {
		t := field.Type
		if t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		switch {
		case field.Anonymous && field.Type.Implements(marshalerType):
			panic(fmt.Sprintf("graph: %v embeds %v, whose JSON would stand for all its fields; name the field", work, field.Type))
		case !field.IsExported():
		case t.Implements(jobType):
			field.Name = strings.ToLower(field.Name)
			found = append(found, field)
		case holdsJob(t, map[reflect.Type]bool{}):
			panic(fmt.Sprintf("graph: %v holds a job inside %s, where it is not hashed; give it a field of its own", work, field.Name))
		}
	}
	return found
}

func holdsJob(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return holdsJob(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() && holdsJob(field.Type, seen) {
				return true
			}
		}
	}
	return t.Implements(jobType)
}
