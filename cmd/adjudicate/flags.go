package main

import (
	"errors"
	"strings"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/store"
)

// policyFlags are the flags of every command that judges.
type policyFlags struct {
	Policy string   `placeholder:"FILE" help:"Use this policy in place of the snapshot's own."`
	Expect []string `placeholder:"NAME" help:"Also require this reviewer: a built-in name or a login. May be repeated."`
}

func (f policyFlags) newJudge(env *environment) (judge.Judge, error) {
	return judge.New(env.files(), f.Policy, f.Expect)
}

// open reads the policy and the snapshot of a command that judges one pull request.
func (f policyFlags) open(env *environment, path string) (judge.Judge, *store.File, error) {
	if path == standardInput && f.Policy == standardInput {
		return judge.Judge{}, nil, errors.New("standard input can hold the snapshot or the policy, not both")
	}
	j, err := f.newJudge(env)
	if err != nil {
		return j, nil, err
	}
	file, err := env.files().Snapshot(path)
	return j, file, err
}

// login is an account's name as a person typed it, with or without the @.
func login(typed string) string { return strings.TrimPrefix(strings.TrimSpace(typed), "@") }

var errLedgerIsNoFile = errors.New("--ledger needs the name of a file")

// appendToLedger serves --ledger. A file that is no ledger is bad input, and any other failure is one of I/O.
func appendToLedger(path string, rows []ledger.Row) (ledger.Logged, error) {
	added, err := ledger.Append(path, rows)
	if err != nil && !errors.Is(err, ledger.ErrNotLedger) {
		err = ioFailure(err)
	}
	return ledger.Logged{Path: path, Added: added, Due: len(rows)}, err
}

// checkThirdFile refuses standard input for a further file, where the snapshot or the policy comes from there.
func (f policyFlags) checkThirdFile(path, snapshot string) error {
	if path == standardInput && (snapshot == standardInput || f.Policy == standardInput) {
		return errors.New("standard input can hold only one of the files")
	}
	return nil
}
