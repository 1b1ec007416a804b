package metric

import (
	"encoding/binary"

	"example.com/canvass/spec/survey"
)

// lanes is how many respondents a tile holds.
const lanes = 64

// points are respondents in tiles. A tile holds its first strip for all its lanes, then its second.
type points struct {
	count, width int
	tiles        []byte
}

// at returns the tiles from a respondent's first strip on. Their others follow, lanes apart.
func (p points) at(i int) []byte { return p.tiles[(i-i%lanes)*p.width+i%lanes:] }

func (s *space) packAll(answers survey.Answers) points { return s.pack(answers, everyRow(answers)) }

func (s *space) pack(answers survey.Answers, rows []int) points {
	return new(workspace).pack(s, answers, rows)
}

// pack lays out some rows of answers. The lanes after the last hold anything.
func (w *workspace) pack(s *space, answers survey.Answers, rows []int) points {
	p := points{len(rows), s.width, resize(&w.tiles, (len(rows)+lanes-1)/lanes*lanes*s.width)}
	var eight [8][]int16
	for from := 0; from < len(rows); from += len(eight) {
		for i := range eight {
			eight[i] = answers.Row(rows[min(from+i, len(rows)-1)])
		}
		s.encode(p.at(from), &eight)
	}
	return p
}

// encode writes eight respondents, a word to each strip.
func (s *space) encode(into []byte, rows *[8][]int16) {
	order, n := binary.LittleEndian, len(s.stripOf)
	a, b, c, d, e, f, g, h := rows[0][:n], rows[1][:n], rows[2][:n], rows[3][:n], rows[4][:n], rows[5][:n], rows[6][:n], rows[7][:n]
	for q, at := range s.stripOf {
		// Missing becomes noAnswer.
		strip := (*[8]byte)(into[at*lanes:])
		strip[0], strip[1], strip[2], strip[3] = byte(a[q]), byte(b[q]), byte(c[q]), byte(d[q])
		strip[4], strip[5], strip[6], strip[7] = byte(e[q]), byte(f[q]), byte(g[q]), byte(h[q])
	}
	for _, segment := range s.segments {
		for lane, row := range rows {
			if into[segment.at*lanes+lane] = noAnswer; row[segment.question] != survey.Missing {
				into[segment.at*lanes+lane] = byte(segment.encode(int(row[segment.question])))
			}
		}
	}
	var bits uint64
	for i, at := range s.counted {
		if bits = bits<<1 | ^order.Uint64(into[at*lanes:][:8])>>7&ones; i%4 == 3 || i == len(s.counted)-1 {
			order.PutUint64(into[(s.shared.first+i/4)*lanes:], bits)
			bits = 0
		}
	}
}
