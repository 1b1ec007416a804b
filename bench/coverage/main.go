// Coverage simulates how often canvass's intervals hold the truth, and prints the table of docs/validation.md.
// Run it from the checkout's root, with the folder that holds the studies nonvoters and twins:
//
//	go run ./bench/coverage -studies DIR
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

var designs = []struct {
	study string
	design
}{
	{"bfi", design{people: 100, humans: 100}},
	{"bfi", design{people: 900, humans: 100}},
	{"bfi", design{people: 900, humans: 50, depth: 1, cells: 50}},
	{"bfi", design{people: 900, humans: 30, depth: 2, cells: 5}},
	{"nonvoters", design{people: 100, humans: 100}},
	{"nonvoters", design{people: 1500, humans: 100}},
	{"nonvoters", design{people: 900, humans: 100, depth: 1, cells: 50}},
	{"nonvoters", design{people: 1900, humans: 100, depth: 2, cells: 50}},
	{"nonvoters", design{people: 150, humans: 100, weighted: true}},
	{"nonvoters", design{people: 1500, humans: 100, weighted: true}},
	{"twins", design{people: 100, humans: 100}},
	{"twins", design{people: 300, humans: 100}},
	{"twins", design{people: 300, humans: 40, depth: 1, cells: 50}},
}

func main() {
	studies := flag.String("studies", "", "the `DIR` of the studies nonvoters and twins; without it, only bfi is used")
	runs := flag.Int("runs", 400, "the number of fresh samples for each row")
	flag.Parse()
	if err := printTable(*studies, *runs); err != nil {
		fmt.Fprintln(os.Stderr, "coverage:", err)
		os.Exit(1)
	}
}

func printTable(studies string, runs int) error {
	fmt.Print("| survey | people | `humans` | cells |")
	for _, q := range quantities {
		fmt.Printf(" %s |", q.title)
	}
	fmt.Printf("\n|%s\n", strings.Repeat("---|", 4+len(quantities)))
	for _, d := range designs {
		dir := filepath.Join(studies, d.study)
		if d.study == "bfi" {
			dir = "experiments/quickstart"
		} else if studies == "" {
			continue
		}
		p, err := load(dir)
		if err != nil {
			return err
		}
		cells, outcomes, err := p.simulate(d.design, runs)
		if err != nil {
			return err
		}
		fmt.Printf("| %s%s | %d | %d | %s |", d.study, map[bool]string{true: ", weighted"}[d.weighted], d.people, d.humans, cells)
		for _, o := range outcomes {
			if !math.IsNaN(o.width) {
				fmt.Printf(" %.0f (%.2f)", 100*o.covered, o.width)
			}
			fmt.Print(" |")
		}
		fmt.Println()
	}
	return nil
}
