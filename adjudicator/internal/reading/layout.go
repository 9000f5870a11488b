package reading

import (
	"slices"
	"strings"
	"time"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// folded is what stands in the details block whose summary is at index i. Any other part has none.
func folded(parts markup.Parts, i int) markup.Parts {
	if parts[i].Kind != markup.Summary || i == 0 || parts[i-1].Kind != markup.Open {
		return nil
	}
	return parts.Under(i)
}

func isOuterItem(part markup.Part) bool {
	_, ok := part.Item()
	return ok && part.Indent < 2
}

// withoutBullet is a part's text without the bullet or number of a list item.
func withoutBullet(part markup.Part) string {
	if text, ok := part.Item(); ok {
		return text
	}
	return part.Text
}

// entrySource is an entry as written, less its number, which changes as other entries come and go.
func entrySource(entry markup.Parts) string {
	bullet := strings.TrimSuffix(entry[0].Text, withoutBullet(entry[0]))
	return strings.TrimPrefix(entry.Source(), bullet)
}

// hidesOwn reports whether a message has a hidden comment of its own, and does not just quote one.
func hidesOwn(parts markup.Parts, prefix string) bool {
	_, ok := lastHidden(parts, prefix)
	return ok
}

// lastHidden reads a hidden comment with which a bot ends its message. The model's text before it could hold another.
func lastHidden(parts markup.Parts, prefix string) (rest string, ok bool) {
	for _, part := range slices.Backward(parts) {
		if part.Kind == markup.Hidden && !part.Quoted && strings.HasPrefix(part.Text, prefix) {
			return strings.TrimSpace(part.Text[len(prefix):]), true
		}
	}
	return "", false
}

// firstBelowCallouts is the line with which a message opens, past any callout that the bot put above it.
func firstBelowCallouts(post *timeline.Post) markup.Part {
	return slices.DeleteFunc(post.Parts().Opening(12), func(part markup.Part) bool { return part.Quoted }).First()
}

func opensWithAny(line string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// opensWithSymbol reports whether a line starts with an emoji, whole or garbled.
func opensWithSymbol(line string) bool { return line != "" && line[0] >= 0x80 }

// lastEnded is when the last of some checks ended. A comment that announces a run stays
// after the run, and is no progress notice from then on.
func lastEnded(checks []*timeline.Post) time.Time {
	return lastWritten(slices.DeleteFunc(slices.Clone(checks), func(check *timeline.Post) bool { return !check.Run.Done() }))
}

// onHead counts the posts that are on the head, or may be.
func onHead(posts []*timeline.Post, e *Evidence) int {
	n := 0
	for _, post := range posts {
		if post.Commit == "" || post.Commit == e.Head {
			n++
		}
	}
	return n
}
