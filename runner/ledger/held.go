package ledger

import (
	"fmt"
	"os"
	"strings"
)

// A Held reply is one that is kept for later use. Of a text that was moved to disk, Text is only the start.
type Held struct {
	Reply
	moved *movedText
}

type movedText struct {
	file   *os.File
	offset int64
	size   int
}

// A Holder keeps replies, and moves long texts to a temporary file once it has many. A block of a model
// that reasons at length can be larger than memory.
type Holder struct {
	inMemory int
	file     *os.File // closed when no reply refers to it
	size     int64
}

const mostTextInMemory, textStart = 4 << 20, 1 << 10

// Hold returns a copy of a reply.
func (h *Holder) Hold(reply Reply) *Held {
	held := &Held{Reply: reply}
	if len(reply.Text) > textStart && h.inMemory+len(reply.Text) > mostTextInMemory {
		held.moved = h.move(reply.Text)
	}
	if held.moved != nil {
		held.Text = strings.Clone(reply.Text[:textStart])
	}
	h.inMemory += len(held.Text)
	return held
}

// move returns nil if the text has to stay in memory.
func (h *Holder) move(text string) *movedText {
	if h.file == nil {
		file, err := os.CreateTemp("", "canvass-replies-")
		if err != nil {
			return nil
		}
		// A twin's replies are personal, so the file has no name that could outlast the process.
		if os.Remove(file.Name()) != nil {
			file.Close()
			_ = os.Remove(file.Name())
		}
		h.file = file
	}
	if _, err := h.file.WriteAt([]byte(text), h.size); err != nil {
		return nil
	}
	moved := &movedText{h.file, h.size, len(text)}
	h.size += int64(len(text))
	return moved
}

// Whole returns the reply with all of its text.
func (h *Held) Whole() (*Reply, error) {
	if h.moved == nil {
		return &h.Reply, nil
	}
	text := make([]byte, h.moved.size)
	if _, err := h.moved.file.ReadAt(text, h.moved.offset); err != nil {
		return nil, fmt.Errorf("cannot read a temporary file: %w; nothing is lost, so run again", err)
	}
	whole := h.Reply
	whole.Text = string(text)
	return &whole, nil
}
