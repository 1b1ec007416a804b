package main

import "testing"

// So few runs tell 95% from 70%, and not from 90%, in one quantity. Together they do.
func TestIntervalsCoverOnBFI(t *testing.T) {
	p, err := load("../../experiments/quickstart")
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range []design{{people: 150, humans: 50}, {people: 600, humans: 20, depth: 2, cells: 3}} {
		_, outcomes, err := p.simulate(d, 80)
		if err != nil {
			t.Fatal(err)
		}
		var mean outcome
		for q, o := range outcomes {
			if o.covered < 0.85 {
				t.Errorf("%+v: %s is covered in %.2f of the runs", d, quantities[q].title, o.covered)
			}
			mean.covered, mean.width = mean.covered+o.covered/float64(len(outcomes)), mean.width+o.width/float64(len(outcomes))
		}
		if !(mean.covered >= 0.9 && mean.width <= 1.5) {
			t.Errorf("%+v: got %+v", d, mean)
		}
	}
}
