package metric

import (
	"cmp"
	"slices"

	"example.com/canvass/spec/survey"
)

// A space lays answers out as bytes, so that one person is compared with many respondents at once. Sums
// are whole numbers, which makes them the same on every path and processor.
type space struct {
	quads    []quad
	segments []strip // the strips that hold only a part of an answer
	passes   []pass  // one, unless the scales' ranges have no common multiple that fits 31 bits
	shared   pass    // counts the questions that both answered
}

// A quad is four strips. After all the quads comes a strip for each, with a bit for each of its questions
// that is answered, so that those are counted four at a time.
type quad struct {
	questions [4]int32
	counted   byte // the bits of the strips that count their question
}

// width returns how many strips a respondent has.
func (s *space) width() int { return 5 * len(s.quads) }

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
	s := &space{}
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
	s.quads = make([]quad, (len(strips)+3)/4)
	for at, strip := range strips {
		s.quads[at/4].questions[at%4] = int32(strip.question)
		s.quads[at/4].counted |= byte(btoi(strip.counted) << (at % 4))
		if strip.at = at; strip.encode != nil {
			s.segments = append(s.segments, strip)
		}
	}
	s.shared.first = 4 * len(s.quads)
	for quads := range slices.Chunk(s.quads, 255/4) {
		s.shared.runs = append(s.shared.runs, run{strips: uint32(len(quads)), weight: 1, table: commonBits})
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

// encode writes one respondent's strips, stride bytes apart.
func (s *space) encode(into []byte, stride int, answers []int16) {
	at, bitsAt := 0, s.shared.first*stride
	for i := range s.quads {
		q := &s.quads[i]
		a, b, c, d := answers[q.questions[0]], answers[q.questions[1]], answers[q.questions[2]], answers[q.questions[3]]
		// Missing becomes noAnswer, and is the only answer with a sign.
		into[at], into[at+stride], into[at+2*stride], into[at+3*stride] = byte(a), byte(b), byte(c), byte(d)
		into[bitsAt] = q.counted &^ byte(a>>15&1|b>>15&2|c>>15&4|d>>15&8)
		at, bitsAt = at+4*stride, bitsAt+stride
	}
	for _, segment := range s.segments {
		if answer := answers[segment.question]; answer != survey.Missing {
			into[segment.at*stride] = byte(segment.encode(int(answer)))
		}
	}
}

// lanes is how many respondents a tile holds.
const lanes = 64

// points are respondents in tiles. A tile holds its first strip for all its lanes, then its second.
type points struct {
	count int
	tiles []byte
}

// pack lays out some rows of answers.
func (s *space) pack(answers survey.Answers, rows []int) points {
	size := lanes * s.width()
	p := points{len(rows), make([]byte, (len(rows)+lanes-1)/lanes*size)}
	for i, row := range rows {
		s.encode(p.tiles[i/lanes*size+i%lanes:], lanes, answers.Row(row))
	}
	return p
}

func (s *space) packAll(answers survey.Answers) points { return s.pack(answers, everyRow(answers)) }

// people are respondents one after another, each to be compared with many points.
type people struct {
	stride int
	strips []byte
}

func (p people) len() int        { return len(p.strips) / p.stride }
func (p people) at(i int) []byte { return p.strips[i*p.stride:][:p.stride] }

func (s *space) line(answers survey.Answers) people {
	p := people{s.width(), make([]byte, answers.Len()*s.width())}
	for i := range answers.Len() {
		s.encode(p.at(i), 1, answers.Row(i))
	}
	return p
}
