package main

import (
	"errors"

	"adjudicate/cmd/internal/store"
)

// status is the exit status of the program.
type status int

const (
	statusOK       status = 0
	statusRefused  status = 1 // DO_NOT_MERGE, or an audit that found an unearned merge
	statusBadInput status = 2
	statusIO       status = 3
)

// exitError ends the program with a status. With no cause it ends it silently.
type exitError struct {
	status status
	cause  error
}

func (e *exitError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func (e *exitError) Unwrap() error { return e.cause }

// exitWith ends a command whose output has said all there is to say.
func exitWith(s status) error { return &exitError{status: s} }

// exitAfterScan ends a command that has printed its result. An unreadable file outranks any verdict.
func exitAfterScan(unreadable int, otherwise status) error {
	if unreadable > 0 {
		return exitWith(statusBadInput)
	}
	return exitWith(otherwise)
}

// ioFailure marks a failed read or write. Any unmarked error is wrong usage or bad input.
func ioFailure(cause error) error { return store.IOError{Err: cause} }

func statusOf(err error) status {
	if err == nil {
		return statusOK
	}
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.status
	}
	if errors.As(err, &store.IOError{}) {
		return statusIO
	}
	return statusBadInput
}
