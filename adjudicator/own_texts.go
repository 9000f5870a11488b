package adjudicator

import (
	"strings"

	"adjudicate/adjudicator/internal/dialect"
	"adjudicate/schema"
)

// The hidden comments by which the program knows its own texts once a person has posted them.
const (
	// NoteMarkerPrefix opens the last line of a note. A note is never read as evidence.
	NoteMarkerPrefix = "<!-- adjudicate:note "
	ackMarkerPrefix  = "<!-- adjudicate:ack "
)

// AckMarker is the hidden line that ties a disposition to one revision of a finding or shortfall.
// It counts on a line of its own, in a comment whose first line is the disposition.
func AckMarker(finding schema.Finding) string {
	return ackMarkerPrefix + "id=" + finding.ID + " revision=" + finding.Revision + " -->"
}

func isNote(body string) bool {
	body = strings.TrimSpace(body)
	return strings.HasPrefix(body[strings.LastIndexByte(body, '\n')+1:], NoteMarkerPrefix)
}

// isPastedNote holds for no text that a built-in bot could be made to end with the marker, or that another account edited.
func isPastedNote(post *dialect.Post) bool {
	return isNote(post.Body) && post.Doubt == dialect.Sound && dialect.BotOf(post.Author) == nil
}
