package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var awkwardNames = []string{
	`<script>alert("x")</script>`, `$a^2$ \b (c) & 'd'`, "tab\tnul\x00\xff\uffff", "日本語のモデル", "Ελληνικά Привет é 😀", "",
	strings.Repeat("meta-llama/Llama-3.3-70B-Instruct ", 3), strings.Repeat("W", 500), "undefined", "infinite",
}

func cases() map[string]map[string]Figure {
	same := slices.Repeat([]float64{1.2}, 10)
	return map[string]map[string]Figure{
		"paper":     everyKind(paperNames, paperRCG, paperOSR),
		"awkward":   everyKind(awkwardNames, append(paperRCG[:8:8], math.NaN(), math.Inf(1)), paperOSR),
		"together":  everyKind(paperNames, same, same),
		"far":       everyKind(paperNames[:3], []float64{1, 40, 1.1}, []float64{0, 30, 1}),
		"one":       everyKind(paperNames[:1], paperRCG, paperOSR),
		"undefined": everyKind(paperNames[:1], []float64{math.NaN()}, paperOSR),
		"none":      everyKind(nil, nil, nil),
	}
}

func TestTextIsNeverCutOffOrCovered(t *testing.T) {
	for name, kinds := range cases() {
		for kind, figure := range kinds {
			d := figure.draw()
			page := box{0, 0, width, d.height + margin}
			for i, l := range d.labels {
				if !page.holds(l.box()) {
					t.Errorf("%s %s: %q is cut off", name, kind, l.text)
				}
				for _, other := range d.labels[:i] {
					if l.box().grown(-0.01).overlaps(other.box()) {
						t.Errorf("%s %s: %q overlaps %q", name, kind, l.text, other.text)
					}
				}
			}
			for _, s := range d.shapes {
				b := bounds(slices.Concat(s.rings...))
				if !page.holds(b) {
					t.Errorf("%s %s: a shape at %v is off the page", name, kind, b)
				}
				isMarker := s.stroke == white && b.right-b.left < 13 && b.bottom-b.top < 13
				if isMarker && slices.ContainsFunc(d.labels, func(l label) bool { return l.box().overlaps(b) }) {
					t.Errorf("%s %s: text covers the marker at %v", name, kind, b)
				}
			}
		}
	}
}

// svgText returns all the text of an SVG without its spaces, and fails on anything but plain drawing.
func svgText(t *testing.T, figure Figure) string {
	t.Helper()
	svg, err := figure.draw().svg()
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.ReplaceAll(text, " ", "")
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "path", "text"}, token.Name.Local) ||
				slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "id" }) {
				t.Errorf("unexpected element %v", token)
			}
		}
	}
}

func TestEveryNameStaysTextInSVG(t *testing.T) {
	all := cases()
	for name, wanted := range map[string][]string{
		"together": paperNames[:9],
		"awkward":  append(awkwardNames[:2:2], "tabnul\uFFFD", awkwardNames[3], awkwardNames[4], "undefined", "infinite"),
	} {
		for kind, figure := range all[name] {
			text := svgText(t, figure)
			for _, want := range wanted {
				if !strings.Contains(text, strings.ReplaceAll(want, " ", "")) {
					t.Errorf("%s %s lacks %q", name, kind, want)
				}
			}
		}
	}
	if marker := (Style{Color: `"><a/>x`}).Marker(); strings.Contains(marker, "<a") {
		t.Errorf("a colour became markup: %s", marker)
	}
}

func TestOutputIsRepeatableAndSmall(t *testing.T) {
	for kind, figure := range everyKind(paperNames, paperRCG, paperOSR) {
		for _, write := range []func() ([]byte, error){func() ([]byte, error) { return figure.draw().svg() }, func() ([]byte, error) { return figure.draw().pdf() }} {
			first, err := write()
			if err != nil {
				t.Fatal(err)
			}
			if second, _ := write(); !bytes.Equal(first, second) || bytes.Contains(first, []byte("Date (")) {
				t.Errorf("%s: %.4s differs between runs, or is dated", kind, first)
			}
			if len(first) > 80_000 {
				t.Errorf("%s: %.4s takes %d bytes", kind, first, len(first))
			}
		}
	}
}

func TestPDFHoldsItsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs pdftotext")
	}
	pdf, err := cases()["awkward"]["depth"].draw().pdf()
	if err != nil {
		t.Fatal(err)
	}
	read := exec.Command("pdftotext", "-", "-")
	read.Stdin = bytes.NewReader(pdf)
	text, err := read.CombinedOutput()
	if err != nil || bytes.Contains(text, []byte("Error")) {
		t.Fatalf("%v: %s", err, text)
	}
	for _, want := range []string{awkwardNames[0], awkwardNames[1], "□□□□□□□", "Ελληνικά Привет é □"} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

// Reads each marker's value off the tick labels, as a reader would.
func TestMarkersStandAtTheirValues(t *testing.T) {
	style := Style{"#123456", Square}
	series := []Series{{"a", style, []float64{100, 1000, 10000}, []Estimate{Exact(1.4), Exact(1.2), Exact(1)}}}
	for _, c := range []struct {
		figure Figure
		ticks  [][2]string
	}{
		{Regions{Points: []Point{{"a", style, Exact(0.8), Exact(1.25)}}}, [][2]string{{"0.8", "1.25"}}},
		{Lines{Series: series, LogX: true}, [][2]string{{"100", "1.4"}, {"1,000", "1.2"}, {"10,000", "1.0"}}},
		{Forest{Rows: []Effect{{"", "a", style, Exact(-0.2)}}}, [][2]string{{"−0.20", "a"}}},
	} {
		d := c.figure.draw()
		tick := func(text string) xy {
			i := slices.IndexFunc(d.labels, func(l label) bool { return l.text == text || l.text == text+"0" })
			if i < 0 {
				t.Fatalf("%T has no tick %s in %v", c.figure, text, d.labels)
			}
			return d.labels[i].box().centre()
		}
		markers := slices.DeleteFunc(d.shapes, func(s shape) bool { return s.fill != style.Color })
		for i, ticks := range c.ticks {
			got, want := bounds(markers[i].rings[0]).centre(), xy{tick(ticks[0]).x, tick(ticks[1]).y}
			if math.Hypot(got.x-want.x, got.y-want.y) > 0.01 {
				t.Errorf("%T: the marker for %v is at %v, want %v", c.figure, ticks, got, want)
			}
		}
	}
}

func TestRegionsHoldTheirSharesAndNoLonePerson(t *testing.T) {
	lone := []xy{{9, 9}, {-9, 0}, {-9, 0}}
	for _, size := range []int{12, 50, 400} {
		points := append(positions(normalCloud(rand.New(rand.NewPCG(3, 4)), size, 0, 1)), lone...)
		for i, rings := range regions(points, bandwidth(points)) {
			held := slices.DeleteFunc(slices.Clone(points), func(p xy) bool { return !enclosed(rings, p) })
			if slices.Contains(held, lone[0]) || slices.Contains(held, lone[1]) {
				t.Errorf("of %d people, a lone one has a region", size)
			}
			if share, want := float64(len(held))/float64(len(points)), []float64{0.9, 0.5}[i]; size == 400 && math.Abs(share-want) > 0.02 {
				t.Errorf("a region holds %.3f, want %g", share, want)
			}
		}
	}
	if regions(make([]xy, fewestPoints-1), 1) != nil || len(regions(make([]xy, fewestPoints), 1)) != 2 {
		t.Error("regions must start at the fewest points, even if those coincide")
	}
}

func TestPaletteTellsGeneratorsApart(t *testing.T) {
	names := []string{Human, "0"}
	for i := range 84 {
		names = append(names, fmt.Sprint(i))
	}
	seen := map[Style]bool{}
	for _, style := range Palette(names) {
		seen[style] = true
	}
	if len(seen) != 85 || Palette(names)[Human].Color != ink {
		t.Errorf("%d styles for 85 names, with %v for people", len(seen), Palette(names)[Human])
	}
}
