package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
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
	line := "adjudicate: " + render.Terminal(message) + "\n"
	_, _ = e.stderr.Write(render.ForLog([]byte(line))) // nowhere is left to report a failure
}

// warnAll writes each of a job's warnings on a line of its own.
func (e *environment) warnAll(warnings []string) {
	for _, warning := range warnings {
		e.warn(render.Line(warning))
	}
}

// print writes a command's result.
func (e *environment) print(text []byte) error {
	if _, err := e.stdout.Write(render.ForLog(text)); err != nil {
		return ioFailure(fmt.Errorf("writing to standard output: %w", err))
	}
	return nil
}

// output is what a job makes. It writes each format that its command takes.
type output interface {
	Render(format render.Format, colour bool) ([]byte, error)
}

// show prints a job's output in a format.
func (e *environment) show(o output, format render.Format) error {
	rendered, err := o.Render(format, e.colour())
	if err != nil {
		return err
	}
	return e.print(rendered)
}

const standardInput = store.Stdin

// files reads what the command line names. A scan draws its progress only on a terminal.
func (e *environment) files() store.Reader {
	reader := store.Reader{Stdin: e.stdin, Warn: e.warn}
	if isTerminal(e.stderr) && e.getenv("TERM") != "dumb" {
		reader.Progress = e.stderr
	}
	return reader
}

// colour reports whether standard output may be coloured.
func (e *environment) colour() bool {
	return isTerminal(e.stdout) && e.getenv("NO_COLOR") == "" && e.getenv("TERM") != "dumb"
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
