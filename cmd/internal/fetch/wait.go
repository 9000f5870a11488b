package fetch

import (
	"context"
	"fmt"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Wait says how long to poll, and for what. Its zero value does not wait.
type Wait struct {
	Limit time.Duration
	Phase Phase
	Judge judge.Judge // its verdict shows what is still to come

	grace time.Duration // in place of lastAnswer, for tests
}

const (
	firstPause   = 2 * time.Second
	longestPause = 30 * time.Second
	// longestWithoutRead bounds the delay from a change that the pulse does not show, such as a resolved thread.
	longestWithoutRead = 5 * time.Minute
	// lastAnswer is how long a request may take once the time is up.
	lastAnswer = 3 * time.Second
)

// waiter fetches a pull request again and again, until its verdict is worth having.
type waiter struct {
	Wait
	fetcher *Fetcher
	client  *github.Client
	ref     github.Ref
}

// progress is a complete snapshot, and what it still lacks.
type progress struct {
	file    *File
	awaited string
}

// wait ends on time also where GitHub stops answering. The last snapshot that was read then stands.
func (w waiter) wait(ctx context.Context) (*File, error) {
	var last progress
	file, err := w.poll(ctx, &last)
	if last.file == nil || !github.Unanswered(err) || w.fetcher.Clock.Now().Before(w.fetcher.patience.Deadline) {
		return file, err
	}
	w.fetcher.Warn(fmt.Sprintf("the snapshot is that of an earlier poll: %v", err))
	last.file.Snapshot.TimedOut = true // what came since is unknown
	return w.giveUp(last)
}

func (w waiter) poll(ctx context.Context, last *progress) (*File, error) {
	deadline, pause := w.fetcher.patience.Deadline, firstPause
	// The pulse is taken before each read, so that a change during the read is not missed.
	pulse, err := w.pulse(ctx)
	if err != nil {
		return nil, err
	}
	for {
		file, err := w.fetcher.read(ctx, w.client, w.ref)
		if err != nil || !file.complete() {
			return file, err
		}
		result, err := w.Judge.Result(&store.File{Path: "the snapshot", Snapshot: file.Snapshot})
		if err != nil {
			return nil, err
		}
		announced := last.awaited
		*last = progress{file, strings.Join(w.Phase.awaited(result, file.Snapshot.PullRequest), ", ")}
		switch {
		case last.awaited == "":
			return file, nil
		case !w.fetcher.Clock.Now().Before(deadline):
			file.Snapshot.TimedOut = result.Verdict != schema.MergeOK // else only a reviewer that is not required is late
			return w.giveUp(*last)
		case last.awaited != announced:
			w.fetcher.Warn("waiting for " + last.awaited)
		}
		pulse, pause, err = w.untilChange(ctx, pulse, pause, deadline)
		if err != nil {
			return nil, err
		}
	}
}

func (w waiter) giveUp(last progress) (*File, error) {
	w.fetcher.Warn(fmt.Sprintf("gave up after %s, still waiting for %s", w.Limit, last.awaited))
	if w.Judge.Policy != nil || len(w.Judge.Expect) > 0 {
		w.fetcher.Warn("--policy and --expect are not stored, so give them to the command that judges the snapshot too")
	}
	return encode(last.file.Snapshot)
}

// untilChange polls with growing pauses, and returns when a full read is due.
func (w waiter) untilChange(ctx context.Context, last github.Pulse, pause time.Duration, deadline time.Time) (github.Pulse, time.Duration, error) {
	for due := w.fetcher.Clock.Now().Add(longestWithoutRead); ; {
		if err := w.fetcher.Clock.Sleep(ctx, min(pause, deadline.Sub(w.fetcher.Clock.Now()))); err != nil {
			return last, pause, readFailure(err)
		}
		pause = min(pause*3/2, longestPause)
		if !w.fetcher.Clock.Now().Before(deadline) {
			return last, pause, nil
		}
		pulse, err := w.pulse(ctx)
		if err != nil || pulse != last || pulse == (github.Pulse{}) || !w.fetcher.Clock.Now().Before(due) {
			return pulse, pause, err
		}
	}
}

// pulse gives the zero pulse for a poll that failed, which leaves the full read to say what is wrong.
func (w waiter) pulse(ctx context.Context) (github.Pulse, error) {
	pulse, err := w.client.Pulse(ctx, w.ref)
	if github.StopsRun(err) {
		return pulse, readFailure(err)
	}
	return pulse, nil
}
