package table

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/net/html/charset"
)

// A textReader yields a file's bytes as UTF-8. The library judges an encoding by 1,024 bytes, and ASCII
// tells it nothing, so it is shown the file from where ASCII ends. What comes before needs no decoding.
type textReader struct {
	source  *bufio.Reader
	decoded io.Reader
}

func newTextReader(r io.Reader) *textReader {
	return &textReader{source: bufio.NewReaderSize(r, 64<<10)}
}

func (t *textReader) Read(p []byte) (int, error) {
	if t.decoded != nil {
		return t.decoded.Read(p)
	}
	if _, err := t.source.Peek(1); err != nil {
		return 0, err
	}
	ahead, _ := t.source.Peek(min(len(p), t.source.Buffered()))
	if n := asciiPrefix(ahead); n > 0 {
		return t.source.Read(p[:n])
	}
	sample, _ := t.source.Peek(1024) // An error comes again when the bytes are read.
	// The library takes the last character for a torn one, so a file's only accent must not be the last.
	encoding, name, _ := charset.DetermineEncoding(append(bytes.Clone(sample), '\n'), "")
	more, _ := t.source.Peek(t.source.Size())
	// A decoder would hide damage in UTF-8 behind U+FFFD, and another script behind Western letters. Left as
	// they are, those bytes are refused where they are wanted.
	if t.decoded = t.source; name != "utf-8" && (name != "windows-1252" || !inAnotherScript(more)) {
		t.decoded = encoding.NewDecoder().Reader(t.source)
	}
	return t.decoded.Read(p)
}

// inAnotherScript reports whether most bytes beyond ASCII stand three or more in a row, as in Cyrillic, Greek,
// Arabic or Chinese words. Western accents stand among plain letters, and a repeated sign, as in €€€, is no word.
func inAnotherScript(text []byte) bool {
	const noBreakSpace = 0xa0
	all, inWords, start := 0, 0, 0
	for end := range len(text) + 1 {
		if end < len(text) && text[end] >= 0x80 && text[end] != noBreakSpace {
			continue
		}
		run := text[start:end]
		if all, start = all+len(run), end+1; len(run) >= 3 && bytes.Count(run, run[:1]) < len(run) {
			inWords += len(run)
		}
	}
	return 2*inWords > all
}

func asciiPrefix(b []byte) (n int) {
	for n+8 <= len(b) && binary.LittleEndian.Uint64(b[n:])&0x8080808080808080 == 0 {
		n += 8
	}
	for n < len(b) && b[n] < 0x80 {
		n++
	}
	return n
}

// splitLines is a bufio.SplitFunc for lines that end in LF, CR or both. It keeps the line end.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	// In steps, or each line of a file without LF would cost a search of the whole buffer.
	const step = 2048
	for from := 0; from < len(data); from += step {
		window := data[from:min(from+step, len(data))]
		end := bytes.IndexByte(window, '\n')
		if end >= 0 {
			window = window[:end]
		}
		if cr := bytes.IndexByte(window, '\r'); cr >= 0 {
			// CR CR LF, which comes of translating line ends twice, is one line end.
			rest := data[from+cr:]
			if len(rest) < 3 && !atEOF {
				return 0, nil, nil
			}
			if end = cr; bytes.HasPrefix(rest, []byte("\r\n")) {
				end++
			} else if bytes.HasPrefix(rest, []byte("\r\r\n")) {
				end += 2
			}
		}
		if end >= 0 {
			return from + end + 1, data[:from+end+1], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
