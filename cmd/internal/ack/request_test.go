package ack

import (
	"slices"
	"strings"
	"testing"

	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

func TestTheTargetComesFromTheFlagThenTheReasonThenTheHead(t *testing.T) {
	head, earlier := strings.Repeat("a", 40), strings.Repeat("b", 40)
	snapshot := &schema.Snapshot{PullRequest: schema.PullRequest{HeadSHA: head}, Commits: []schema.Commit{{SHA: earlier}}}
	known := findingsByID{"0a1b2c3d": {ID: "0a1b2c3d"}, "4e5f6a7b": {ID: "4e5f6a7b"}}
	for want, request := range map[string]Request{
		"/fixed ccccccc bbbbbbb is older":    {As: Fixed, Commit: "CCCCCCC", Reason: "bbbbbbb is older"},
		"/fixed bbbbbbb adds the lock":       {As: Fixed, Reason: "`bbbbbbb`: adds the lock"},
		"/fixed " + head + " defaced a test": {As: Fixed, Reason: "defaced a test"}, // hex digits, but no commit
		"/duplicate 4e5f6a7b":                {As: Duplicate, Of: "4E5F6A7B"},
		"/duplicate 4e5f6a7b See 4e5f6a7b.":  {As: Duplicate, Reason: "See 4e5f6a7b."},
	} {
		request.IDs = []string{"0a1b2c3d", "0A1B2C3D"}
		ack, err := request.decide(snapshot, known)
		if err != nil || ack.firstLine() != want || len(ack.Findings) != 1 {
			t.Errorf("got %q for %d findings, want %q for one: %v", ack.firstLine(), len(ack.Findings), want, err)
		}
	}
}

func TestACommentTooLongForGitHubIsRefused(t *testing.T) {
	ack := Ack{Disposition: Wontfix, Reason: strings.Repeat("a", posts.MaxComment)}
	if _, err := (Batch{Acks: []Ack{ack}}).Render(render.FormatMarkdown, false); err == nil {
		t.Error("it was written")
	}
}

func TestManyFindingsAreSpreadOverCommentsThatFit(t *testing.T) {
	ack := Ack{Disposition: Wontfix, Reason: "A prototype.", Findings: slices.Repeat([]schema.Finding{{Title: strings.Repeat("a", 150)}}, 1000)}
	comments, err := commentsOf(ack)
	markers := 0
	for _, c := range comments {
		markers += strings.Count(c.Body, "adjudicate:ack")
		if len(c.Body) > posts.MaxComment {
			t.Errorf("a comment has %d bytes", len(c.Body))
		}
	}
	if err != nil || markers != 1000 {
		t.Errorf("%d markers: %v", markers, err)
	}
}
