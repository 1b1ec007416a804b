// Package mistake marks the errors that the user can put right: those in a command, a study or its data.
package mistake

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// New formats a mistake as fmt.Errorf does. It should say where, what, and what to do.
func New(format string, args ...any) error { return mistake{fmt.Errorf(format, args...)} }

// Is reports whether err is or holds a mistake.
func Is(err error) bool {
	_, ok := errors.AsType[mistake](err)
	return ok
}

// Closest returns the known name that got was probably meant to be: one a few slips away, or else the
// only one that it abbreviates. A wrong guess misleads more than none, so a short name is allowed one slip.
func Closest(got string, known []string) (name string, ok bool) {
	got = strings.ToLower(got)
	length := utf8.RuneCountInString(got)
	best := 1 + (length+1)/3
	var longer []string
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		if distance := slips(got, lower); distance < best {
			name, best, ok = candidate, distance, true
		}
		if length >= 3 && strings.HasPrefix(lower, got) {
			longer = append(longer, candidate)
		}
	}
	if !ok && len(longer) == 1 {
		return longer[0], true
	}
	return name, ok
}

// slips is the edit distance, but for two letters that have changed places, which count as one.
func slips(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(strings.SplitSeq(a, "")), slices.Sorted(strings.SplitSeq(b, ""))) {
		return 1
	}
	return distance
}

// Suggest ends a message about an unknown name with the closest known one, or else with some of them.
func Suggest(got string, known []string) string {
	if name, ok := Closest(got, known); ok {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	if len(known) == 0 {
		return "; there is none to choose from"
	}
	return "; choose from " + List(known, 20)
}

// List quotes the first few names.
func List(names []string, most int) string {
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, strconv.Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}

// Join joins errors, each message once.
func Join(errs ...error) error {
	var distinct []error
	seen := map[string]bool{}
	for _, err := range errs {
		if err != nil && !seen[err.Error()] {
			seen[err.Error()] = true
			distinct = append(distinct, err)
		}
	}
	return errors.Join(distinct...)
}
