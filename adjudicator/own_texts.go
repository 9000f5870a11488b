package adjudicator

import (
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// NoteMarkerPrefix opens the last line of a note. A note is never read as evidence.
const NoteMarkerPrefix = timeline.NoteMarkerPrefix

// AckMarker is the hidden line that ties a disposition to one revision of a finding or shortfall.
// It counts on a line of its own, in a comment whose first line is the disposition.
func AckMarker(finding schema.Finding) string {
	return timeline.AckMarkerPrefix + "id=" + finding.ID + " revision=" + finding.Revision + " -->"
}
