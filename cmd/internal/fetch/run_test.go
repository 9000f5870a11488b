package fetch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// fakeGitHub runs fetches against the test server, with a sleep that only moves the clock.
type fakeGitHub struct {
	*githubtest.Server
	t      *testing.T
	now    time.Time
	sleeps []time.Duration
	cancel context.CancelFunc // Ctrl-C
}

func serveGitHub(t *testing.T, pulls ...*schema.Snapshot) *fakeGitHub {
	return &fakeGitHub{Server: githubtest.Serve(t, pulls...), t: t, now: pulls[0].FetchedAt}
}

type status string

const (
	statusOK       status = "success"
	statusBadInput status = "bad input"
	statusIO       status = "a failed read or write"
)

// outcome is how a fetch ended. Its output is the snapshot or the summary.
type outcome struct {
	status           status
	output, messages string
}

func (g *fakeGitHub) run(work func(context.Context, *Fetcher) (string, error)) (o outcome) {
	g.t.Helper()
	ctx, cancel := context.WithCancel(g.t.Context())
	g.Calls, g.sleeps, g.cancel = nil, nil, cancel
	fetcher := &Fetcher{
		Getenv: func(name string) string { return g.Env[name] },
		Warn:   func(message string) { o.messages += message + "\n" },
		Clock: github.Clock{Now: func() time.Time { return g.now }, Sleep: func(ctx context.Context, length time.Duration) error {
			g.now, g.sleeps = g.now.Add(length), append(g.sleeps, length)
			return ctx.Err()
		}},
	}
	output, err := work(ctx, fetcher)
	g.Idle()
	o.status, o.output = statusOK, output
	if err != nil {
		o.status = map[bool]status{true: statusIO, false: statusBadInput}[errors.As(err, new(store.IOError))]
		fetcher.Warn(err.Error())
	}
	if strings.Contains(o.output+o.messages, githubtest.Token) {
		g.t.Errorf("the output holds the token:\n%s", o.messages)
	}
	return o
}

func (g *fakeGitHub) fetch(pr string) outcome { return g.one(Target{PR: &pr}, Wait{}) }

func (g *fakeGitHub) one(target Target, wait Wait) outcome {
	return g.run(func(ctx context.Context, f *Fetcher) (string, error) {
		file, err := f.One(ctx, target, wait)
		if err != nil {
			return "", err
		}
		return string(file.Content), file.Incomplete()
	})
}

func (g *fakeGitHub) fetchFirstTo(path string) outcome {
	return g.run(func(ctx context.Context, f *Fetcher) (string, error) {
		file, err := f.One(ctx, Target{PR: new("acme/shop#1")}, Wait{})
		if err != nil {
			return "", err
		}
		return "", file.Save(path, false)
	})
}

func (g *fakeGitHub) many(bulk Bulk) outcome {
	if bulk.Repos == nil && bulk.Owners == nil {
		bulk.Repos = []string{"acme/shop"}
	}
	complete := true
	o := g.run(func(ctx context.Context, f *Fetcher) (string, error) {
		summary, err := f.Many(ctx, bulk)
		if summary == nil {
			return "", err
		}
		complete = summary.Complete
		return summary.Text, err
	})
	if !complete {
		o.status = statusIO
	}
	return o
}

// expect fails the test unless the fetch had this status, and gave each text as output or in a message.
func (o outcome) expect(t *testing.T, want status, texts ...string) {
	t.Helper()
	if o.status != want {
		t.Errorf("it ended in %s, want %s\n%s%s", o.status, want, o.output, o.messages)
	}
	for _, text := range texts {
		if !strings.Contains(o.output+o.messages, text) {
			t.Errorf("the output lacks %q:\n%s%s", text, o.output, o.messages)
		}
	}
}

func (o outcome) fetched(t *testing.T) *schema.Snapshot {
	t.Helper()
	snapshot, err := schema.DecodeSnapshot([]byte(o.output))
	if err != nil {
		t.Fatalf("no snapshot (%v):\n%s", err, o.messages)
	}
	return snapshot
}

func resultOf(t *testing.T, snapshot *schema.Snapshot) schema.Result {
	t.Helper()
	result, err := adjudicator.Adjudicate(snapshot, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
