// Package posts lists what stands on a pull request, and helps a job to find its own output there
// once a person has pasted it.
package posts

import (
	"slices"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// Kind says what kind of thing an account left on a pull request.
type Kind string

// The values of [Kind].
const (
	Comment       Kind = "comment"
	Review        Kind = "review"
	ThreadComment Kind = "thread_comment"
	Reaction      Kind = "reaction"
)

// Post is a comment, a review or a reaction. A reaction has the id and the address of the
// text that it is on, and its emoji's name as the text.
type Post struct {
	Kind     Kind               `json:"kind"`               // what it is
	ID       string             `json:"id,omitzero"`        // its id; for a reaction, that of the text that it is on
	ThreadID string             `json:"thread_id,omitzero"` // the thread that it stands in
	By       string             `json:"by"`                 // who left it
	At       time.Time          `json:"at,omitzero"`        // when they did
	State    schema.ReviewState `json:"state,omitzero"`     // a review's state
	URL      string             `json:"url,omitzero"`
	Text     string             `json:"text"` // its text; for a reaction, the emoji's name
}

// In lists all that was posted on a pull request, oldest first.
func In(snapshot *schema.Snapshot) []Post {
	all := reactions(Post{}, snapshot.PullRequest.Text)
	add := func(post Post, text schema.Text) {
		post.By, post.URL, post.Text = loginOf(text.Author), text.URL, text.Body
		all = append(append(all, post), reactions(post, text)...)
	}
	for _, review := range snapshot.Reviews {
		if review.State != schema.ReviewPending {
			add(Post{Kind: Review, ID: review.ID, At: review.SubmittedAt, State: review.State}, review.Text)
		}
	}
	for _, comment := range snapshot.Comments {
		add(Post{Kind: Comment, ID: comment.ID, At: comment.CreatedAt}, comment.Text)
	}
	for _, thread := range snapshot.Threads {
		for _, comment := range thread.Comments {
			add(Post{Kind: ThreadComment, ID: comment.ID, ThreadID: thread.ID, At: comment.CreatedAt}, comment.Text)
		}
	}
	slices.SortStableFunc(all, func(a, b Post) int { return a.At.Compare(b.At) })
	return all
}

func reactions(on Post, text schema.Text) []Post {
	var all []Post
	for _, reaction := range text.Reactions {
		all = append(all, Post{
			Kind: Reaction, ID: on.ID, ThreadID: on.ThreadID, URL: text.URL,
			By: loginOf(reaction.Actor), At: reaction.At, Text: string(reaction.Content),
		})
	}
	return all
}

func loginOf(actor *schema.Actor) string {
	if actor == nil {
		return pull.Ghost
	}
	return actor.Login
}

// Where says who wrote a post, and where it stands.
func (p Post) Where() string { return "by " + p.By + render.Prefixed(": ", p.URL) }
