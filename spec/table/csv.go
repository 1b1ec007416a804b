package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"unicode/utf8"

	"example.com/canvass/internal/mistake"
)

// openCSV tries each delimiter on the first rows. Commas come last, being the likeliest inside cells.
func openCSV(file io.ReaderAt, size int64, wanted wish) (Table, error) {
	var best *grid
	var failure error
	for _, delimiter := range []byte("\t;|,") {
		g, err := newGrid(func() (records, error) { return newCSVReader(io.NewSectionReader(file, 0, size), delimiter), nil }, wanted)
		if err != nil {
			failure = err
		} else if best == nil || cmp.Or(g.fit.compare(best.fit), best.header.number-g.header.number, len(g.columns)-len(best.columns)) > 0 {
			best = g
		}
	}
	// Any text can be read as one column, which should not hide why it cannot be read as several.
	if best == nil || failure != nil && len(best.columns) == 1 && best.fit.wanted == 0 {
		return nil, failure
	}
	for i := range best.columns {
		best.columns[i].DecimalComma = best.header.delimiter == ';'
	}
	return best, nil
}

const notText = `holds bytes that are not text in UTF-8 or a Western European encoding; save the file again as "CSV UTF-8"`

// A csvReader reads as encoding/csv does, several times as fast. It also takes any line end, and the
// stray quotes that leave no doubt about where a cell ends.
type csvReader struct {
	scanner *bufio.Scanner
	line    []byte // what is left of the current one, without its end
	record
}

func newCSVReader(r io.Reader, delimiter byte) *csvReader {
	c := &csvReader{scanner: bufio.NewScanner(newTextReader(r)), record: record{delimiter: delimiter}}
	c.scanner.Buffer(make([]byte, 64<<10), MaxRowBytes)
	c.scanner.Split(splitLines)
	return c
}

func (c *csvReader) Close() error { return nil }

func (c *csvReader) nextLine() error {
	if !c.scanner.Scan() {
		if errors.Is(c.scanner.Err(), bufio.ErrTooLong) {
			return longRow(c.number)
		}
		return cmp.Or(c.scanner.Err(), io.EOF)
	}
	c.line = bytes.TrimRight(c.scanner.Bytes(), "\r\n")
	c.unended = len(c.line) == len(c.scanner.Bytes())
	if c.lines++; len(c.text)+len(c.line) > MaxRowBytes {
		return longRow(c.number)
	}
	return nil
}

func (c *csvReader) next() (*record, error) {
	c.reset()
	if err := c.nextLine(); err != nil {
		return nil, err
	}
	// Files that were joined have a byte-order mark each.
	c.line = bytes.TrimLeft(c.line, "\ufeff")
	if c.number == 1 {
		// Excel obeys this line, and does not show it.
		if hint := bytes.Trim(c.line, `"`); len(hint) > 4 && bytes.EqualFold(hint[:4], []byte("sep=")) {
			c.delimiter, c.lines = hint[4], 0
			if err := c.nextLine(); err != nil {
				return nil, err
			}
		}
	}
	if c.unended && string(c.line) == "\x1a" { // the end of a file, to DOS
		return nil, io.EOF
	}
	if err := c.readCells(); err != nil {
		return nil, err
	}
	if c.len() > MaxColumns {
		return nil, errColumns
	}
	if !utf8.Valid(c.text) || bytes.IndexByte(c.text, 0) >= 0 {
		c.flaw = notText
		for i := range c.len() {
			if !utf8.Valid(c.cell(i)) || bytes.IndexByte(c.cell(i), 0) >= 0 {
				c.flawed = append(c.flawed, i)
			}
		}
	}
	return &c.record, nil
}

func (c *csvReader) readCells() error {
	for c.len() <= MaxColumns {
		start, quote := c.openingQuote()
		if quote < 0 {
			c.addPlain(c.line)
			c.endCell()
			break
		}
		c.addPlain(c.line[:start])
		c.line = c.line[quote:]
		if err := c.addQuoted(); err != nil {
			return err
		}
		if c.endCell(); len(c.line) == 0 {
			break
		}
		c.line = c.line[1:]
	}
	return nil
}

// openingQuote finds the next cell that starts with a quote, perhaps after spaces.
func (c *csvReader) openingQuote() (start, quote int) {
	for from := 0; ; from = quote + 1 {
		if quote = bytes.IndexByte(c.line[from:], '"'); quote < 0 {
			return 0, -1
		}
		quote += from
		start = len(bytes.TrimRight(c.line[:quote], " "))
		if start == 0 || c.line[start-1] == c.delimiter {
			return start, quote
		}
	}
}

// addPlain appends text in which every delimiter ends a cell. Most of the time goes here, so delimiters
// are found 64 bytes at a time, as the bits of a word.
func (c *csvReader) addPlain(text []byte) {
	edges, at := c.edges, int32(len(c.text))+1
	c.text = append(c.text, text...)
	for ; len(text) >= 64; text, at = text[64:], at+64 {
		for found := findAll((*[64]byte)(text), c.delimiter); found != 0; found &= found - 1 {
			edges = append(edges, at+int32(bits.TrailingZeros64(found)))
		}
	}
	for i, b := range text {
		if b == c.delimiter {
			edges = append(edges, at+int32(i))
		}
	}
	c.edges = edges
}

// findAll returns a word in which bit i is set if block[i] is b.
func findAll(block *[64]byte, b byte) (found uint64) {
	const ones, low, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	for i := 56; i >= 0; i -= 8 {
		x := binary.LittleEndian.Uint64(block[i:]) ^ ones*uint64(b)
		zero := ^(x&low + low | x | low) // the top bit of each byte that is 0
		found = found<<8 | zero*gather>>56
	}
	return found
}

// addQuoted appends the cell that the line starts with, and leaves the line at the delimiter after it.
func (c *csvReader) addQuoted() error {
	whole, start, firstLine := c.line, len(c.text), c.lines
	for c.line = c.line[1:]; ; {
		before, after, found := bytes.Cut(c.line, []byte{'"'})
		c.text = append(c.text, before...)
		switch rest := bytes.TrimLeft(after, " "); {
		case !found:
			c.text = append(c.text, '\n')
			if err := c.nextLine(); errors.Is(err, io.EOF) {
				return unclosedQuote(c.number, c.len())
			} else if err != nil {
				return err
			}
		case len(after) > 0 && after[0] == '"':
			c.text, c.line = append(c.text, '"'), after[1:]
		case len(rest) == 0 || rest[0] == c.delimiter:
			c.line = rest
			return nil
		case c.lines > firstLine:
			return unclosedQuote(c.number, c.len())
		default:
			c.text, c.line = c.text[:start], whole
			return c.addStrayQuotes()
		}
	}
}

// addStrayQuotes appends a cell whose inner quotes were not doubled: "Very" good, or "a "big" one".
// Quotes that do not pair up could hide a delimiter, and move the cells after them.
func (c *csvReader) addStrayQuotes() error {
	end, open := 0, false
	for ; end < len(c.line) && (open || c.line[end] != c.delimiter); end++ {
		open = open != (c.line[end] == '"')
	}
	cell := c.line[:end]
	enclosed := cell[end-1] == '"'
	if open || !enclosed && bytes.IndexByte(cell, c.delimiter) >= 0 {
		return unclosedQuote(c.number, c.len())
	}
	if enclosed {
		cell = cell[1 : end-1]
	}
	c.text, c.line = append(c.text, cell...), c.line[end:]
	return nil
}

func unclosedQuote(row, cell int) error {
	return mistake.New(`row %d, cell %d: a quote opens here and is not closed where the cell ends; close it or remove it, and write a quote inside quotes as ""`, row, cell+1)
}
