package table

import (
	"regexp"
	"slices"

	"example.com/canvass/internal/mistake"
)

// A wish is the columns that the caller wants, by their folded names.
type wish map[string]bool

func newWish(names []string) wish {
	w := wish{}
	for _, name := range names {
		w[Fold(name)] = true
	}
	return w
}

func (w wish) among(columns []Column) int {
	found := wish{}
	for _, column := range columns {
		if name := Fold(column.Name); w[name] {
			found[name] = true
		}
		if column.heading != "" && w[Fold(column.heading)] {
			found[Fold(column.heading)] = true
		}
	}
	return len(found)
}

func (w wish) count(t Table) int  { return w.among(t.Columns()) }
func (w wish) metBy(t Table) bool { return w.count(t) == len(w) }

// An option is a sheet or an archive's entry that could be the data.
type option struct {
	name  string
	table Table
	aside bool // hidden, or named like documentation
}

var isDocumentation = regexp.MustCompile(`(?i)(code.?book|read.?me|dictionary|licen[cs]e|citation|\b(notes?|about|variables|labels|cover)\b)[^/]*$`).MatchString

// choose returns the option that holds the most wanted columns, and closes the others. Failure is why some
// further option could not be opened, which matters unless the data are plainly elsewhere.
func choose(options []option, failure error, wanted wish, what, remedy string) (chosen Table, err error) {
	defer func() {
		for _, o := range options {
			if o.table != chosen {
				o.table.Close()
			}
		}
	}()
	most := 0
	for _, o := range options {
		most = max(most, wanted.count(o.table))
	}
	best := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return wanted.count(o.table) < most })
	onlyAside := !slices.ContainsFunc(best, func(o option) bool { return !o.aside })
	if failure != nil && (best == nil || most == 0 && (onlyAside || len(wanted) > 0)) {
		return nil, failure
	}
	if !onlyAside {
		best = slices.DeleteFunc(best, func(o option) bool { return o.aside })
	}
	if most == 0 {
		// Beside the data, notes and summaries are narrow.
		widest := 0
		for _, o := range best {
			widest = max(widest, len(o.table.Columns()))
		}
		best = slices.DeleteFunc(best, func(o option) bool { return 2*len(o.table.Columns()) <= widest })
	}
	if len(best) == 1 {
		return best[0].table, nil
	}
	var names []string
	for _, o := range best {
		names = append(names, o.name)
	}
	if most == 0 && len(wanted) > 0 {
		return nil, mistake.New("none of %s %s has any column that the study names. Is it the right file?", what, mistake.List(names, 8))
	}
	return nil, mistake.New("%s %s could each be the data; %s", what, mistake.List(names, 8), remedy)
}
