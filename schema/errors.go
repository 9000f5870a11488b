package schema

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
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

// memberPath writes a JSON Pointer as people write paths: reviews[2].state.
func memberPath(pointer string) string {
	var path strings.Builder
	for _, token := range pointerTokens(pointer) {
		if _, err := strconv.Atoi(token); err == nil {
			path.WriteString("[" + token + "]")
			continue
		}
		if path.Len() > 0 {
			path.WriteByte('.')
		}
		path.WriteString(clip(token))
	}
	return path.String()
}

func pointerTokens(pointer string) []string {
	tokens := strings.Split(pointer, "/")[1:]
	for i, token := range tokens {
		tokens[i] = strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
	}
	return tokens
}

func childPointer(pointer, name string) string {
	return pointer + "/" + strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")
}

// clip keeps a hostile name or value from flooding a message.
func clip(text string) string {
	const most = 60
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}
