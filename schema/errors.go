package schema

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// ErrNotSnapshot is wrapped by the error for JSON that is no snapshot at all, such as saved gh output.
var ErrNotSnapshot = errors.New("not a snapshot")

// Error says where a snapshot or a policy is wrong, and how.
type Error struct {
	// Pointer is the JSON Pointer of the member at fault. It is empty for the file as a whole.
	Pointer string
	// Line and Column count from 1. They are 0 where they are not known.
	Line, Column int
	Message      string

	cause error
}

func (e *Error) Error() string {
	var parts []string
	switch {
	case e.Column > 0:
		parts = append(parts, fmt.Sprintf("line %d, column %d", e.Line, e.Column))
	case e.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", e.Line))
	}
	if e.Pointer != "" {
		parts = append(parts, memberPath(e.Pointer))
	}
	return strings.Join(append(parts, e.Message), ": ")
}

func (e *Error) Unwrap() error { return e.cause }

func errorAt(pointer, message string) *Error { return &Error{Pointer: pointer, Message: message} }

func errorAtOffset(text []byte, offset int, message string) *Error {
	line, column := position(text, offset)
	return &Error{Line: line, Column: column, Message: message}
}

// memberPath writes a JSON Pointer as people write paths: reviews[2].state.
func memberPath(pointer string) string {
	var path strings.Builder
	for token := range jsontext.Pointer(pointer).Tokens() {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
			continue
		}
		if path.Len() > 0 {
			path.WriteByte('.')
		}
		fmt.Fprintf(&path, "%.60s", token)
	}
	return path.String()
}
