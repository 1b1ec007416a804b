package metric

import (
	"cmp"
	"slices"

	"example.com/canvass/spec/survey"
)

// A space lays answers out as bytes, so that one person is compared with many respondents at once. Sums
// are whole numbers, which makes them the same on every path and processor.
type space struct {
	width    int     // the strips of a respondent
	stripOf  []int   // for each question, one that is its own
	segments []strip // the strips that hold only a part of an answer
	passes   []pass  // one, unless the scales' ranges have no common multiple that fits 31 bits

	// The last strips have a bit for each question that is answered, so that those are counted four at a time.
	counted []int // for each bit, the strip that it tells of
	shared  pass
}

// A strip is one byte of each respondent: a value below 128, or one with the top bit set for no answer.
// A question with more values than that takes several, whose distances add up to its own.
type strip struct {
	at, question int
	encode       func(answer int) int // nil: the answer itself
	divisor      int                  // negative: its distance is taken away
	size         int
	nominal      bool
	counted      bool // it is the one that counts its question as answered
}

// A pass is strips whose weights are whole numbers of one unit.
type pass struct {
	first    int
	runs     []run
	multiple int // of its divisors: the weight of a distance of 1
}

// A run is strips of one weight, few enough that their distances add up within a byte. The vector
// kernel reads it too.
type run struct {
	strips uint32
	weight uint32
	most   uint32 // the largest distance, which is 1 for nominals, in each of its bytes
	table  int32  // where its distances are in lookUp, or -1 for a scale of more than 16 values
}

const (
	stripSize = 128
	noAnswer  = 0xff
	fourTimes = 0x01010101
)

func stripsOf(q int, scale survey.Scale) (strips []strip) {
	own := strip{question: q, divisor: scale.Size - 1, size: scale.Size, nominal: !scale.Kind.Ordered(), counted: scale.Box == 0}
	if own.nominal {
		own.divisor = scale.Span()
	}
	if scale.Size <= stripSize {
		return []strip{own}
	}
	const step = stripSize - 1
	own.size = stripSize
	for from := 0; from < scale.Size; from += step {
		own.encode = func(answer int) int { return min(max(answer-from, 0), step) }
		if own.nominal {
			own.encode = func(answer int) int { return max(answer-from+1, 0) * btoi(answer < from+step) }
		}
		strips, own.counted = append(strips, own), false
	}
	if own.nominal {
		// Choices in different strips differ in both, which is once too often.
		own.encode, own.divisor = func(answer int) int { return answer / step }, -1
		strips = append(strips, own)
	}
	return strips
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (s strip) run() run {
	r := run{most: (stripSize - 1) * fourTimes, table: differences}
	if s.nominal {
		r = run{most: fourTimes, table: inequalities}
	}
	if s.size > 16 {
		r.table = -1
	}
	return r
}

func newSpace(scales []survey.Scale) *space {
	s := &space{stripOf: make([]int, len(scales))}
	var strips []strip
	for q, scale := range scales {
		strips = append(strips, stripsOf(q, scale)...)
	}
	slices.SortStableFunc(strips, func(a, b strip) int {
		return cmp.Or(a.divisor-b.divisor, int(a.run().table-b.run().table), btoi(a.nominal)-btoi(b.nominal))
	})
	for first := 0; first < len(strips); {
		p, end := pass{first: first, multiple: 1}, first
		for ; end < len(strips); end++ {
			divisor := max(strips[end].divisor, 1)
			multiple := p.multiple * divisor / gcd(p.multiple, divisor)
			if multiple*len(scales) >= 1<<31 {
				break
			}
			p.multiple = multiple
		}
		p.runs, first = runsOf(strips[first:end], p.multiple), end
		s.passes = append(s.passes, p)
	}
	for at, strip := range strips {
		if s.stripOf[strip.question], strip.at = at, at; strip.encode != nil {
			s.segments = append(s.segments, strip)
		}
		if strip.counted {
			s.counted = append(s.counted, at)
		}
	}
	s.shared.first, s.width = len(strips), len(strips)+(len(s.counted)+3)/4
	for left := s.width - len(strips); left > 0; left -= 255 / 4 {
		s.shared.runs = append(s.shared.runs, run{strips: uint32(min(left, 255/4)), weight: 1, table: commonBits})
	}
	return s
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func runsOf(strips []strip, multiple int) (runs []run) {
	var last run
	room := 0
	for _, strip := range strips {
		next := strip.run()
		next.weight = uint32(multiple / strip.divisor)
		largest := min(strip.size-1, int(byte(next.most)))
		if next != last || largest > room {
			runs, last, room = append(runs, next), next, 255
		}
		runs[len(runs)-1].strips++
		room -= largest
	}
	return runs
}
