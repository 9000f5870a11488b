package github

import (
	"context"
	"errors"
	"fmt"
	"time"

	"adjudicate/cmd/internal/render"
)

const (
	answerTimeout = 30 * time.Second // GitHub gives up after 10 s; the rest is for the network
	bodyTimeout   = 2 * time.Minute
	maxRetries    = 4
	retryPause    = 200 * time.Millisecond // times the number of tries so far
	// longestPause is the most that is waited where GitHub asks for a pause. A longer one stops the run.
	longestPause = time.Minute
)

// Clock is the passing of time, which tests replace.
type Clock struct {
	Now func() time.Time
	// Sleep returns early, with an error, when the context ends.
	Sleep func(context.Context, time.Duration) error
}

// Sleep is a [Clock]'s Sleep in real time.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// Patience says how long a client keeps trying.
type Patience struct {
	// Deadline, if set, ends the wait for an answer. Near it and after it a request still gets Grace,
	// so that a read which is making progress can finish.
	Deadline time.Time
	Grace    time.Duration
	// WaitOutLimit repeats a request once after a short secondary rate limit.
	WaitOutLimit bool
}

// timeout shortens a request's time to fit the deadline.
func (c *Client) timeout(usual time.Duration) time.Duration {
	if c.patience.Deadline.IsZero() {
		return usual
	}
	return min(usual, max(c.patience.Deadline.Sub(c.clock.Now()), c.patience.Grace))
}

func (c *Client) hasTimeFor(pause time.Duration) bool {
	return c.patience.Deadline.IsZero() || c.clock.Now().Add(pause).Before(c.patience.Deadline.Add(c.patience.Grace))
}

// retry repeats an attempt that GitHub was too busy for. It is told how often that was so far.
// A pause that GitHub asked for holds for the next request too, whichever that is.
func (c *Client) retry(ctx context.Context, attempt func(retries int) error) error {
	waitedOut, wasUnanswered := false, false
	for retries := 0; ; {
		if err := c.pause(ctx); err != nil {
			return err
		}
		err := attempt(retries)
		f, isFailure := errors.AsType[*failure](err)
		if !isFailure {
			return err
		}
		switch {
		case f.kind == overloaded:
			c.owedPause = f.retryAfter
			retries++
			backOff := max(f.retryAfter, time.Duration(retries)*retryPause)
			if retries > maxRetries || !c.hasTimeFor(backOff) {
				return failf(failed, "after %s, %v; fetch again later", render.Count(retries, "try"), err)
			}
			c.owedPause = backOff
		case f.kind == rateLimited && f.retryAfter > 0 && c.patience.WaitOutLimit && !waitedOut:
			c.warn(fmt.Sprintf("waiting %s for GitHub's secondary rate limit", f.retryAfter))
			c.owedPause, waitedOut = f.retryAfter, true
		case f.kind == unanswered && !wasUnanswered && c.hasTimeFor(c.patience.Grace):
			wasUnanswered = true
		default:
			return err
		}
	}
}

func (c *Client) pause(ctx context.Context) error {
	owed := c.owedPause
	switch {
	case owed == 0:
		return nil
	case !c.hasTimeFor(owed):
		return failf(unanswered, "GitHub asks for a pause of %s, and the time is up; fetch again later", owed)
	}
	c.owedPause = 0
	return c.clock.Sleep(ctx, owed)
}
