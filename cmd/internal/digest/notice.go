package digest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Step is what an idle notice suggests.
type Step string

// The values of [Step].
const (
	Reminder     Step = "reminder"
	SuggestDraft Step = "suggest_draft"
	SuggestClose Step = "suggest_close"
)

// after is the number of idle days at which a step is due. It is 0 for what is no step.
func (s Step) after() int {
	return map[Step]int{Reminder: 7, SuggestDraft: 14, SuggestClose: 30}[s]
}

// Notice is a comment that is due on an idle pull request, for a person to post.
type Notice struct {
	Ref
	Step  Step   `json:"step"` // what the notice suggests
	Body  string `json:"body"` // the comment to post
	Entry Entry  `json:"-"`
}

const noticeMarkerPrefix = "<!-- adjudicate:idle "

var noticeMarker = regexp.MustCompile(`^` + noticeMarkerPrefix + `number=(\d+) step=(\w+) since=(\S+) -->$`)

// Marker is the hidden last line by which a later snapshot shows the notice posted.
func (n Notice) Marker() string {
	return fmt.Sprintf("%snumber=%d step=%s since=%s -->", noticeMarkerPrefix, n.Number, n.Step, n.Entry.Idle.Since.Format(time.RFC3339))
}

func noticesDue(entries []Entry) []Notice {
	notices := []Notice{}
	for _, entry := range entries {
		if entry.Idle == nil || entry.Idle.Exempt {
			continue
		}
		if step := highestStep(entry); step.after() > entry.Idle.Posted.after() {
			notices = append(notices, Notice{Ref: entry.Ref, Step: step, Entry: entry})
		}
	}
	return notices
}

func highestStep(entry Entry) Step {
	for _, step := range []Step{SuggestClose, SuggestDraft, Reminder} {
		if entry.Idle.Days >= step.after() && (step != SuggestDraft || entry.State != Draft) {
			return step
		}
	}
	return ""
}

// postedStep is the highest step that was posted in the conversation for the stretch that began at since.
func postedStep(snapshot *schema.Snapshot, since time.Time, coordinator string) (highest Step) {
	for _, comment := range snapshot.Comments {
		marker := noticeMarker.FindStringSubmatch(lastLine(comment.Body))
		if marker == nil || marker[1] != strconv.Itoa(snapshot.PullRequest.Number) || !mayGiveNotice(comment, snapshot, coordinator) {
			continue
		}
		// A notice that was overtaken by an act before it was posted belongs to the stretch before.
		writtenFor, err := time.Parse(time.RFC3339, marker[3])
		if step := Step(marker[2]); err == nil && !writtenFor.Before(since) && comment.CreatedAt.After(since) && step.after() > highest.after() {
			highest = step
		}
	}
	return highest
}

// mayGiveNotice keeps the author, an outsider and a review bot that echoes text from silencing the notices.
func mayGiveNotice(comment schema.Comment, snapshot *schema.Snapshot, coordinator string) bool {
	by, author := comment.Author, snapshot.PullRequest.Author
	switch {
	case by == nil:
		return false
	case strings.EqualFold(by.Login, coordinator):
		return true
	case author != nil && strings.EqualFold(by.Login, author.Login):
		return false
	case adjudicator.IsBot(by):
		return pull.BuiltInWithLogin(by.Login).Name == ""
	case comment.CanPush != nil:
		return *comment.CanPush
	}
	return pull.IsInsider(comment.Association)
}
