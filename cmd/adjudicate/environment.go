package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"adjudicate/cmd/internal/render"
)

// environment is all that a command takes from its process, so that tests run commands in theirs.
type environment struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(name string) string
	now            func() time.Time
	// interruptible turns Ctrl-C into the end of a context, for a command that has work to save.
	interruptible func() (context.Context, context.CancelFunc)
}

// warn writes a message for the person at the terminal. It may hold untrusted text.
func (e *environment) warn(message string) {
	_, _ = fmt.Fprintln(e.stderr, "adjudicate:", render.Terminal(message)) // nowhere is left to report a failure
}

// print writes a command's result.
func (e *environment) print(output []byte) error {
	if _, err := e.stdout.Write(output); err != nil {
		return ioFailure(fmt.Errorf("writing to standard output: %w", err))
	}
	return nil
}

// colour reports whether standard output may be coloured.
func (e *environment) colour() bool {
	return isTerminal(e.stdout) && e.getenv("NO_COLOR") == "" && e.getenv("TERM") != "dumb"
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
