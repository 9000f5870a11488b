package ack

import (
	"fmt"

	"adjudicate/cmd/internal/render"
)

// Render writes the comments as Markdown or JSON, or the gh commands that post them.
func (b Batch) Render(format render.Format, _ bool) ([]byte, error) {
	if format == render.FormatGH {
		return b.script()
	}
	comments, err := commentsOf(b.Acks...)
	switch {
	case err != nil:
		return nil, err
	case format == render.FormatJSON:
		pr := b.snapshot.PullRequest
		return render.JSON(document{1, pr.Repo, pr.Number, pr.HeadSHA, comments, ids(b.LeftOut), b.Warnings})
	case len(comments) == 1:
		return []byte(comments[0].Body), nil
	}
	// A comment's first line decides about every finding in it. With a ruler first, the whole
	// output pasted as one comment decides nothing, rather than the same thing about all of them.
	var out []byte
	for i, c := range comments {
		out = fmt.Appendf(out, "======== Comment %d of %d. Post it by itself, without this line. ========\n\n%s\n", i+1, len(comments), c.Body)
	}
	return out, nil
}

// document is the JSON of adjudicate ack.
type document struct {
	SchemaVersion int       `json:"schema_version"`
	Repo          string    `json:"repo"`
	Number        int       `json:"number"`
	HeadSHA       string    `json:"head_sha"`
	Comments      []comment `json:"comments"` // the comments to post, each by itself
	LeftOut       []string  `json:"left_out"` // the ids that --all left out
	Warnings      []string  `json:"warnings"` // what standard error says too
}
