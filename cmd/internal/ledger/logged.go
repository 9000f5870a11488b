package ledger

import (
	"fmt"

	"adjudicate/cmd/internal/render"
)

// Logged is what one run appended to a ledger.
type Logged struct {
	Path  string
	Added []Row
	Due   int // the added rows, and those that the ledger had already
}

// Summary says what became of the rows.
func (l Logged) Summary() string {
	if l.Due == 0 {
		return "nothing to log in " + l.Path
	}
	summary := render.Count(len(l.Added), "row") + " added to " + l.Path
	if known := l.Due - len(l.Added); known > 0 {
		summary += fmt.Sprintf(", which had %d already", known)
	}
	return summary
}
