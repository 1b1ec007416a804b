package draft

import (
	"cmp"
	"errors"
	"slices"

	"example.com/canvass/spec"
	"example.com/canvass/spec/survey"
	"example.com/canvass/spec/table"
)

// unfitTreatments returns those that the study cannot run with. It reads the written study as a run would, so that the
// draft has no second copy of the rules.
func (d *Draft) unfitTreatments() []*treatment {
	those := func(test func(*treatment) bool) []*treatment {
		return slices.DeleteFunc(slices.Clone(d.treatments), func(t *treatment) bool { return !test(t) })
	}
	if untold := those(func(t *treatment) bool { return !d.isTold(t) }); len(untold) > 0 || d.treatments == nil {
		return untold
	}
	_, err := d.tryReading()
	if err == nil {
		return nil
	}
	if empty, ok := errors.AsType[*survey.EmptyArmError](err); ok {
		return those(func(t *treatment) bool { return t.Name == empty.Treatment })
	}
	// Most likely somebody answered in two arms.
	if ofBlocks := those(func(t *treatment) bool { return t.Column == "" }); len(ofBlocks) > 0 {
		return ofBlocks
	}
	return d.treatments
}

// smallFile is the most people whom it costs little to read twice.
const smallFile = 10_000

// fitCells writes the study again if so many people gave too few answers that the rest could not fill its cells.
func (d *Draft) fitCells() error {
	if d.options.Data == "" || d.People > smallFile {
		return nil
	}
	people, err := d.tryReading()
	if err != nil || people.Len() >= cmp.Or(d.humans, usualHumans) {
		return nil //nolint:nilerr // a run says what is wrong, and the draft is there to be corrected
	}
	if people.Len() < 4 {
		d.minAnswers = 1
	}
	d.humans = max(people.Len()/2, 2)
	return d.write()
}

func (d *Draft) tryReading() (people *survey.Data, err error) {
	study, err := spec.Load(d.options.Dir)
	if err != nil || d.options.Data == "" {
		return nil, err
	}
	book := study.Surveys[0].Codebook
	for _, file := range append([]string{d.options.Data}, d.options.Panels...) {
		t, err := table.Open(file, book.Columns())
		if err != nil {
			return nil, err
		}
		defer t.Close()
		if people == nil {
			people, err = survey.Read(t, file, book)
		} else {
			_, err = survey.ReadPanel(t, file, book, people)
		}
		if err != nil {
			return nil, err
		}
	}
	return people, nil
}
