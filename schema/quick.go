package schema

import (
	"bytes"
	"encoding/binary"
	stdjson "encoding/json"
	"math/bits"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// quickReader reads JSON as programs write it, and gives up on anything else, valid or not. The
// library then reads the file, and words every fault. It exists because most of a snapshot is long
// strings, which the library goes through twice, a byte at a time.
type quickReader struct {
	rest    []byte
	scratch []byte // the string being unescaped
}

var scratches = sync.Pool{New: func() any { return new([]byte) }}

// readQuickly reads UTF-8 text that holds one value.
func readQuickly(text []byte) (root tree, ok bool) {
	scratch := scratches.Get().(*[]byte)
	defer scratches.Put(scratch)
	q := quickReader{rest: text, scratch: *scratch}
	root, ok = q.value(0)
	*scratch = q.scratch
	q.skipSpace()
	return root, ok && len(q.rest) == 0
}

func (q *quickReader) skipSpace() {
	rest := q.rest
	for len(rest) > 0 && (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\t') {
		rest = rest[1:]
	}
	q.rest = rest
}

// take passes over a token if it comes next.
func (q *quickReader) take(token string) bool {
	q.skipSpace()
	if len(q.rest) < len(token) || q.rest[0] != token[0] || string(q.rest[:len(token)]) != token {
		return false
	}
	q.rest = q.rest[len(token):]
	return true
}

func (q *quickReader) value(depth int) (node tree, ok bool) {
	switch {
	case q.take(`"`):
		return q.text()
	case depth < MaxDepth && q.take("{"):
		return q.object(depth + 1)
	case depth < MaxDepth && q.take("["):
		return q.list(depth + 1)
	case q.take("true"):
		return true, true
	case q.take("false"):
		return false, true
	case q.take("null"):
		return nil, true
	}
	// Only a whole number. What follows the digits of any other stops the caller.
	const longest = 19
	digits := 0
	for digits < min(len(q.rest), longest) && '0' <= q.rest[digits] && q.rest[digits] <= '9' {
		digits++
	}
	number := stdjson.Number(q.rest[:digits])
	q.rest = q.rest[digits:]
	return number, digits == 1 || digits > 1 && number[0] != '0'
}

func (q *quickReader) object(depth int) (tree, bool) {
	members := object{}
	if q.take("}") {
		return members, true
	}
	for count := 1; q.take(`"`); count++ {
		name, ok := q.text()
		if !ok || !q.take(":") {
			break
		}
		if members[name], ok = q.value(depth); !ok || len(members) < count { // a name stands twice
			break
		}
		if !q.take(",") {
			return members, q.take("}")
		}
	}
	return nil, false
}

func (q *quickReader) list(depth int) (tree, bool) {
	items := list{}
	if q.take("]") {
		return items, true
	}
	for {
		item, ok := q.value(depth)
		if items = append(items, item); !ok || !q.take(",") {
			return items, ok && q.take("]")
		}
	}
}

var shortEscapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f', '"': '"', '\\': '\\', '/': '/'}

// text reads the rest of a string, after its opening quote.
func (q *quickReader) text() (string, bool) {
	rest, out := q.rest, q.scratch[:0]
	for {
		run := plainRun(rest)
		out, rest = append(out, rest[:run]...), rest[run:]
		switch {
		case len(rest) > 0 && rest[0] == '"':
			q.rest, q.scratch = rest[1:], out
			return string(out), true
		case len(rest) < 2 || rest[0] != '\\':
			return "", false
		case shortEscapes[rest[1]] != 0:
			out, rest = append(out, shortEscapes[rest[1]]), rest[2:]
		default:
			var ok bool
			if out, rest, ok = unescapeRun(out, rest); !ok {
				return "", false
			}
		}
	}
}

// unescapeRun has the library read all \u escapes that follow each other, as the halves of an emoji do.
func unescapeRun(out, text []byte) (unescaped, rest []byte, ok bool) {
	const size = len(`\u0000`)
	for rest = text; len(rest) >= size && bytes.HasPrefix(rest, []byte(`\u`)); {
		rest = rest[size:]
	}
	var buffer [2*size + 2]byte
	quoted := append(append(append(buffer[:0], '"'), text[:len(text)-len(rest)]...), '"')
	unescaped, err := jsontext.AppendUnquote(out, quoted)
	return unescaped, rest, err == nil && len(rest) < len(text)
}

// plainRun counts the bytes before the first quote, backslash or control character, eight at a time.
func plainRun(text []byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	run := 0
	for ; run+8 <= len(text); run += 8 {
		word := binary.LittleEndian.Uint64(text[run:])
		// Each subtraction sets the high bit of the first ASCII byte that it is meant to find.
		found := ((word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) &^ word & highBits
		if found != 0 {
			return run + bits.TrailingZeros64(found)/8
		}
	}
	for run < len(text) && text[run] >= ' ' && text[run] != '"' && text[run] != '\\' {
		run++
	}
	return run
}
