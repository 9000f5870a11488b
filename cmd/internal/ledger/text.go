package ledger

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
)

// textFile is a file's bytes as text. It can be read many times, and is never held in memory whole.
type textFile struct {
	content  *io.SectionReader
	added    []byte            // what an append will write after the content, and reads as part of it
	encoding encoding.Encoding // UTF-16, or else Nop: UTF-8 and Windows-1252 are told apart record by record
	head     string            // the start of the text, with its byte-order mark
	tail     []byte            // the last bytes of the content
	newline  string
}

// sampleBytes is how much of each end of a file shows its encoding and its line ends.
const sampleBytes = 32 << 10

func openText(content *io.SectionReader) (*textFile, error) {
	head, headErr := io.ReadAll(io.NewSectionReader(content, 0, sampleBytes))
	tailStart := max(0, content.Size()-sampleBytes) &^ 1 // even, to stay in step with UTF-16
	tail, tailErr := io.ReadAll(io.NewSectionReader(content, tailStart, content.Size()))
	f := &textFile{content: content, encoding: encoding.Nop, tail: tail}
	switch {
	case len(head) < 2:
	case string(head[:2]) == "\xFF\xFE", head[1] == 0:
		f.encoding = utf16LE
	case string(head[:2]) == "\xFE\xFF", head[0] == 0:
		f.encoding = utf16BE
	}
	f.head = decode(f.encoding, string(head))
	f.newline = newlineOf(f.head + f.ending())
	return f, errors.Join(headErr, tailErr)
}

// newlineOf goes by the last line, because a title or a header can hold a line break of its own.
func newlineOf(text string) string {
	last := strings.LastIndexByte(text, '\n')
	switch {
	case last > 0 && text[last-1] == '\r':
		return "\r\n"
	case strings.Count(text, "\r") > 2*strings.Count(text, "\n"):
		return "\r"
	}
	return "\n"
}

// ending is the end of the text, with what was added.
func (f *textFile) ending() string { return decode(f.encoding, string(f.tail)+string(f.added)) }

func (f *textFile) isBlank() bool {
	return f.content.Size() <= sampleBytes && strings.TrimSpace(strings.TrimPrefix(f.head, byteOrderMark)) == ""
}

// reader gives the text from its start, with no byte-order mark and with line ends that encoding/csv knows.
func (f *textFile) reader() io.Reader {
	text := f.encoding.NewDecoder().Reader(io.MultiReader(io.NewSectionReader(f.content, 0, f.content.Size()), bytes.NewReader(f.added)))
	if strings.HasPrefix(f.head, byteOrderMark) {
		_, _ = io.CopyN(io.Discard, text, int64(len(byteOrderMark))) // the next read fails in the same way
	}
	if f.newline == "\r" {
		return crToLF{text}
	}
	return text
}

type crToLF struct{ io.Reader }

func (r crToLF) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// add puts text after the content, in the file's encoding and with its line ends.
func (f *textFile) add(text string) { f.addExactly(strings.ReplaceAll(text, "\n", f.newline)) }

func (f *textFile) addExactly(text string) { f.added = append(f.added, encode(f.encoding, text)...) }

// restOfCharacter gives the bytes that complete a character which a killed write cut in two.
// Without them the file is no valid text, and in UTF-16 all later rows are out of step.
func (f *textFile) restOfCharacter() string {
	in, endings := unicode.UTF8, []string{"", "\x80", "\x80\x80", "\xA0\x80", "\x80\x80\x80", "\x90\x80\x80"}
	switch f.encoding {
	case utf16LE:
		in, endings = utf16LE, []string{"", "\x00", "\xDC", "\x00\xDC"}
	case utf16BE:
		// The half that tells which character it was is lost, so it becomes one that CSV allows there.
		filler := map[string]string{"\x00\"\x00": `"`, "\x00\r\x00": "\n"}[string(f.tail[max(0, len(f.tail)-3):])]
		in, endings = utf16BE, []string{"", cmp.Or(filler, " "), "\xDC\x00", "\x00\xDC\x00"}
	}
	invalid := func(ending string) int {
		return strings.Count(decode(in, string(f.tail)+ending), string(utf8.RuneError))
	}
	return slices.MinFunc(endings, func(a, b string) int { return invalid(a) - invalid(b) })
}

func decode(from encoding.Encoding, text string) string {
	decoded, _ := from.NewDecoder().String(text) // a decoder replaces what it cannot read, and does not fail
	return decoded
}

// encode writes what an encoding lacks as &#10004;, which loses nothing.
func encode(to encoding.Encoding, text string) string {
	encoded, _ := encoding.HTMLEscapeUnsupported(to.NewEncoder()).String(text) // it escapes where it would fail
	return encoded
}

func inWindows1252(r rune) bool {
	_, ok := charmap.Windows1252.EncodeRune(r)
	return ok
}
