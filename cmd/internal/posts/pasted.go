package posts

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/render"
)

// MaxComment is the most characters that GitHub takes in a comment. Counting bytes is safe, as they are never fewer.
const MaxComment = 65_536

// AsPasted drops what a clipboard or a browser may change.
func AsPasted(text string) string {
	return render.Line(strings.ReplaceAll(text, render.ZeroWidthSpace, ""))
}

// NoteMarker is the last line of a text that must never be read as evidence once it is posted.
func NoteMarker(repo string, number int, head, content string) string {
	return fmt.Sprintf("%srepo=%s number=%d head=%s digest=%x -->",
		adjudicator.NoteMarkerPrefix, render.PercentEncode(repo), number, head, sha256.Sum256([]byte(content)))
}

// NoAuthor is the warning for a comment whose weight depends on who posts it.
const NoAuthor = "the snapshot names no author, so anyone's comment is taken for the author's; " +
	"take the next one with adjudicate fetch, or with import --author"

// ErrTooLong is the error for a comment whose reason takes it over [MaxComment].
var ErrTooLong = fmt.Errorf("the comment would be longer than GitHub's %d characters; give a shorter reason", MaxComment)

// NotByAuthor is the warning for a comment that would do nothing if the author posted it.
func NotByAuthor(author string) string {
	return "to count, it must be posted by someone with write access other than the author, " + author
}
