package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

type waitFlags struct {
	Wait  time.Duration `placeholder:"DURATION" help:"Poll for up to this long, such as 20m, until the required reviewers and the checks have finished."`
	Phase phase         `enum:"checks,reviews" default:"checks" help:"checks returns at the first failing check or block; reviews waits for everything."`
	policyFlags
}

// phase says how much a wait is for.
type phase string

const (
	phaseChecks  phase = "checks"
	phaseReviews phase = "reviews"
)

const (
	firstPause   = 2 * time.Second
	longestPause = 30 * time.Second
	// longestTrust bounds the delay from a change that the pulse does not show, such as a resolved thread.
	longestTrust = 5 * time.Minute
	// timeToAppear is how long after a push a required check may still be on its way.
	timeToAppear = 10 * time.Minute
)

// waiter fetches a pull request again and again, until its verdict is worth having.
type waiter struct {
	flags waitFlags
	env   *environment
	clock github.Clock
	judge judge
	pull  remotePull
}

func (w waiter) wait(ctx context.Context) (*fetchedFile, error) {
	deadline := w.clock.Now().Add(w.flags.Wait)
	pause, announced := firstPause, ""
	// The pulse is taken before each read, so that a change during the read is not missed.
	pulse, err := w.pulse(ctx)
	if err != nil {
		return nil, err
	}
	for {
		file, err := w.pull.fetch(ctx)
		if err != nil || !file.complete() {
			return file, err
		}
		result, err := file.judgedBy(w.judge)
		if err != nil {
			return nil, err
		}
		awaited := strings.Join(w.flags.Phase.awaited(result, file.snapshot.PullRequest), ", ")
		switch {
		case awaited == "":
			return file, nil
		case !w.clock.Now().Before(deadline):
			return w.giveUp(file, result, awaited)
		case awaited != announced:
			w.env.warn("waiting for " + awaited)
			announced = awaited
		}
		if pulse, pause, err = w.untilChange(ctx, pulse, pause, deadline); err != nil {
			return nil, err
		}
	}
}

func (w waiter) giveUp(file *fetchedFile, result schema.Result, awaited string) (*fetchedFile, error) {
	w.env.warn(fmt.Sprintf("gave up after %s, still waiting for %s", w.flags.Wait, awaited))
	if w.flags.Policy != "" || len(w.flags.Expect) > 0 {
		w.env.warn("--policy and --expect are not stored, so give them to the command that judges the snapshot too")
	}
	file.snapshot.TimedOut = result.Verdict != schema.MergeOK // else only a reviewer that is not required is late
	return encodeFetched(file.snapshot)
}

// untilChange polls with growing pauses, and returns when a full read is due.
func (w waiter) untilChange(ctx context.Context, last github.Pulse, pause time.Duration, deadline time.Time) (github.Pulse, time.Duration, error) {
	for due := w.clock.Now().Add(longestTrust); ; {
		if err := w.clock.Sleep(ctx, min(pause, deadline.Sub(w.clock.Now()))); err != nil {
			return last, pause, readFailure(err)
		}
		pause = min(pause*3/2, longestPause)
		if !w.clock.Now().Before(deadline) {
			return last, pause, nil
		}
		pulse, err := w.pulse(ctx)
		if err != nil || pulse != last || pulse == (github.Pulse{}) || !w.clock.Now().Before(due) {
			return pulse, pause, err
		}
	}
}

// pulse gives the zero pulse for a poll that failed, which leaves the full read to say what is wrong.
func (w waiter) pulse(ctx context.Context) (github.Pulse, error) {
	pulse, err := w.pull.client.Pulse(ctx, w.pull.ref)
	if github.StopsRun(err) {
		return pulse, readFailure(err)
	}
	return pulse, nil
}

// awaited names what may still change the verdict with nobody's help.
func (p phase) awaited(result schema.Result, pull schema.PullRequest) []string {
	if result.State != schema.StateOpen || p == phaseChecks && (pull.MergeState == schema.MergeStateDirty || blocked(result)) {
		return nil
	}
	var names []string
	for _, reviewer := range result.Reviewers {
		if p.awaits(reviewer) {
			names = append(names, reviewer.Name)
		}
	}
	justPushed := pull.HeadPushedAt.IsZero() || result.AsOf.Sub(pull.HeadPushedAt) < timeToAppear
	for _, hold := range result.Holds {
		switch {
		case hold.Cause == schema.CauseMergeState && pull.MergeState == schema.MergeStateUnknown:
			names = append(names, "GitHub's merge state")
		case hold.Action == schema.ActionWait, hold.Cause == schema.CauseCheckMissing && justPushed:
			names = append(names, hold.Subject)
		}
	}
	return names
}

// blocked is false for the findings of a reviewer that is at work again, and may yet withdraw them.
func blocked(result schema.Result) bool {
	return result.HasHold(schema.CauseCheckFailed) ||
		slices.ContainsFunc(result.Reviewers, func(reviewer schema.ReviewerResult) bool {
			return reviewer.Verdict == schema.Blocked && reviewer.StopsMerge() && !reviewer.HasCause(schema.CauseRunning)
		})
}

func (p phase) awaits(reviewer schema.ReviewerResult) bool {
	switch {
	case reviewer.Excused:
		return false
	case reviewer.HasCause(schema.CauseRunning):
		return reviewer.StopsMerge() || p == phaseReviews
	case !reviewer.Required, reviewer.HasCause(schema.CauseRefused, schema.CauseErrored, schema.CauseSkipped, schema.CauseCheckFailed):
		return false
	}
	return reviewer.HasCause(schema.CauseSilent, schema.CauseStale, schema.CauseRequested, schema.CauseGreenOnly)
}
