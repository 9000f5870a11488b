package store

import (
	"cmp"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Progress is a bar on a terminal. One that cannot be drawn is no reason to stop, so it gives no errors.
type Progress struct{ bar *progressbar.ProgressBar }

// NewProgress starts the bar of a task. With no terminal it draws nothing.
func NewProgress(terminal io.Writer, task string, steps int) Progress {
	return Progress{progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetVisibility(terminal != nil), progressbar.OptionSetWriter(cmp.Or(terminal, io.Discard)),
		progressbar.OptionSetDescription(task), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// Step counts one step as done. It is safe for concurrent use.
func (p Progress) Step() { _ = p.bar.Add(1) }

// Clear ends the bar, and leaves nothing of it behind.
func (p Progress) Clear() { _ = p.bar.Finish() }
