package table

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

// appendCellInteger appends a whole number. Most answers are one digit.
func appendCellInteger(cell []byte, n int64) []byte {
	if uint64(n) < 10 {
		return append(cell, '0'+byte(n))
	}
	return strconv.AppendInt(cell, n, 10)
}

// appendCellFloat appends the shortest decimal that identifies a float of so many bits, and nothing for NaN.
// A whole number keeps all its digits, so that it matches its label.
func appendCellFloat(cell []byte, x float64, bits int) []byte {
	if n := int64(x); float64(n) == x && math.Abs(x) < 1<<53 {
		return appendCellInteger(cell, n)
	}
	if math.IsNaN(x) {
		return cell
	}
	return strconv.AppendFloat(cell, x, 'f', -1, bits)
}

// A storedText turns the strings of an SPSS or Stata file into UTF-8.
type storedText struct {
	keepUTF8 bool              // a string that is valid UTF-8 is taken as that
	mayBeCut bool              // and so is one that its field's width cut in the middle of a character
	decoder  *encoding.Decoder // for all other strings
}

// undeclaredText is for old formats. They mostly hold Windows-1252, but today's programs put UTF-8 in them.
func undeclaredText() storedText {
	return storedText{keepUTF8: true, decoder: charmap.Windows1252.NewDecoder()}
}

// utf8Text is for files that declare UTF-8. Strings carried over from an old file may not be.
func utf8Text() storedText {
	text := undeclaredText()
	text.mayBeCut = true
	return text
}

func (s storedText) append(cell, raw []byte) []byte {
	raw = withoutPadding(raw)
	if s.keepUTF8 && utf8.Valid(raw) {
		return append(cell, raw...)
	}
	if s.mayBeCut {
		for end := len(raw) - 1; end >= 0 && end > len(raw)-utf8.UTFMax; end-- {
			if !utf8.FullRune(raw[end:]) && utf8.Valid(raw[:end]) && isCut(raw[:end], raw[end:]) {
				return append(cell, withoutPadding(raw[:end])...)
			}
		}
	}
	if s.keepUTF8 && inAnotherScript(raw) {
		return append(cell, raw...) // for withoutUnknownScripts to find
	}
	cell, _, _ = transform.Append(s.decoder, cell, raw) // a decoder replaces what it cannot read
	return cell
}

// isCut tells the start of a UTF-8 character from a last letter in Windows-1252, as in "Mari\xe9".
// In doubt it is a letter, since a wrong one shows and a lost one does not.
func isCut(text, tail []byte) bool {
	switch lead := tail[0]; {
	case asciiPrefix(text) < len(text): // The rest is UTF-8.
		return true
	case lead == 0xe2, lead >= 0xf0 && len(tail) > 1: // Punctuation and emoji follow ASCII, and words seldom end in â.
		return true
	default: // Nor do they end in a capital, Â to Þ, after a small letter.
		return lead < 0xdf && len(text) > 0 && unicode.IsLower(rune(text[len(text)-1]))
	}
}

func (s storedText) string(raw []byte) string { return string(s.append(nil, raw)) }

func withoutPadding(raw []byte) []byte { return bytes.TrimRight(raw, " \x00") }

// sortedLabels sorts labels in place, keeping the first for each value. It drops those of an empty number,
// which cannot be told from any other.
func sortedLabels(labels []ValueLabel, numeric bool) []ValueLabel {
	if numeric {
		labels = slices.DeleteFunc(labels, func(l ValueLabel) bool { return l.Value == "" })
	}
	slices.SortStableFunc(labels, func(a, b ValueLabel) int {
		if !numeric {
			return cmp.Compare(a.Value, b.Value)
		}
		x, _ := strconv.ParseFloat(a.Value, 64)
		y, _ := strconv.ParseFloat(b.Value, 64)
		return cmp.Compare(x, y)
	})
	return slices.Clip(slices.CompactFunc(labels, func(a, b ValueLabel) bool { return a.Value == b.Value }))
}
