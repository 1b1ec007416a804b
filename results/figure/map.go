package figure

import (
	"math"
	"slices"
)

// A Cloud is one generator's respondents on a map.
type Cloud struct {
	Name   string
	Style  Style
	Points [][2]float64
}

// A Map is small multiples of principal coordinates: each generator's respondents over the same people.
// Both are drawn only as smoothed regions, since generated respondents may be copies of real people.
type Map struct {
	Title     string
	People    [][2]float64
	Generated []Cloud
}

func (m Map) draw() *drawing {
	d := newDrawing(m.Title)
	// One bandwidth for all, so that a tighter cloud looks tighter.
	smoothing := bandwidth(positions(m.People))
	people := regions(positions(m.People), smoothing)
	if people == nil || len(m.Generated) == 0 {
		return d.note(nothing, width/2)
	}
	clouds, all := make([][][][]xy, len(m.Generated)), slices.Clone(people[0])
	for i, cloud := range m.Generated {
		if clouds[i] = regions(positions(cloud.Points), smoothing); clouds[i] != nil {
			all = append(all, clouds[i][0]...)
		}
	}
	extent := bounds(slices.Concat(all...))

	const gap, indent = 6, 14
	columns := 3
	if n := len(m.Generated); n <= 2 || n == 4 {
		columns = 2
	}
	side := (width-2*margin+gap)/float64(columns) - gap
	scale := 0.92 * side / max(extent.right-extent.left, extent.bottom-extent.top)
	height := max(0.6*side, scale*(extent.bottom-extent.top)+0.08*side)
	inset := margin + float64(max(0, columns-len(m.Generated)))*(side+gap)/2
	for first := 0; first < len(m.Generated); first += columns {
		row, lines := m.Generated[first:min(first+columns, len(m.Generated))], 1
		for _, cloud := range row {
			lines = max(lines, len(wrap(cloud.Name, side-indent)))
		}
		top := d.height + float64(lines)*lineHeight + 2
		for i, cloud := range row {
			left, name := inset+float64(i)*(side+gap), wrap(cloud.Name, side-indent)
			nameTop := top - 2 - float64(max(len(name), 1))*lineHeight
			d.marker(cloud.Style, xy{left + 6, nameTop + lineHeight/2})
			d.write(name, xy{left + indent, nameTop}, start, ink)
			panel := box{left, top, left + side, top + height}
			d.panel(panel, people, clouds[first+i], cloud.Style, func(p xy) xy {
				return xy{panel.centre().x + scale*(p.x-extent.centre().x), panel.centre().y - scale*(p.y-extent.centre().y)}
			})
		}
		d.height = top + height + gap
	}
	return d.note("Grey: real people. Colour: generated respondents. The inner region holds up to 50% of each, "+
		"and the outer up to 90%. The axes are the two directions in which people differ most.", width/2)
}

func (d *drawing) panel(b box, people, generated [][][]xy, style Style, place func(xy) xy) {
	placed := func(rings [][]xy) (out [][]xy) {
		for _, ring := range rings {
			points := make([]xy, len(ring))
			for i, p := range ring {
				points[i] = place(p)
			}
			out = append(out, points)
		}
		return out
	}
	d.add(shape{rings: b.ring(), stroke: "#cccccc", thickness: 0.6})
	for i, rings := range people {
		d.add(shape{rings: placed(rings), fill: []string{"#e0e0e0", "#bdbdbd"}[i]})
	}
	for i, rings := range generated {
		if i > 0 {
			d.add(shape{rings: placed(rings), fill: style.color(), transparency: 0.6})
		}
		d.add(shape{rings: placed(rings), stroke: style.color(), thickness: 1.3})
	}
	if generated == nil {
		d.write([]string{"too few to show"}, xy{b.centre().x, b.centre().y - lineHeight/2}, middle, ink)
	}
}

func positions(points [][2]float64) (kept []xy) {
	for _, p := range points {
		if defined(p[0]) && defined(p[1]) {
			kept = append(kept, xy{p[0], p[1]})
		}
	}
	return kept
}

func bounds(points []xy) box {
	b := box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		b = box{min(b.left, p.x), min(b.top, p.y), max(b.right, p.x), max(b.bottom, p.y)}
	}
	return b
}
