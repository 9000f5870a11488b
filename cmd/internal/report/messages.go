package report

import (
	"slices"
	"time"

	"adjudicate/schema"
)

// MessageKind says what kind of thing an account left on a pull request.
type MessageKind string

// The values of [MessageKind].
const (
	messageComment       MessageKind = "comment"
	messageReview        MessageKind = "review"
	messageThreadComment MessageKind = "thread_comment"
	messageReaction      MessageKind = "reaction"
)

// Message is a comment, a review or a reaction. A reaction has the id and the address of the
// text that it is on, and its emoji's name as the text.
type Message struct {
	Kind     MessageKind        `json:"kind"`
	ID       string             `json:"id,omitzero"`
	ThreadID string             `json:"thread_id,omitzero"`
	By       string             `json:"by"`
	At       time.Time          `json:"at,omitzero"`
	State    schema.ReviewState `json:"state,omitzero"`
	URL      string             `json:"url,omitzero"`
	Text     string             `json:"text"`
}

// messagesIn lists all that was posted on a pull request, oldest first.
func messagesIn(snapshot *schema.Snapshot) []Message {
	all := reactions(Message{}, snapshot.PullRequest.Text)
	add := func(message Message, text schema.Text) {
		message.By, message.URL, message.Text = loginOf(text.Author), text.URL, text.Body
		all = append(append(all, message), reactions(message, text)...)
	}
	for _, review := range snapshot.Reviews {
		if review.State != schema.ReviewPending {
			add(Message{Kind: messageReview, ID: review.ID, At: review.SubmittedAt, State: review.State}, review.Text)
		}
	}
	for _, comment := range snapshot.Comments {
		add(Message{Kind: messageComment, ID: comment.ID, At: comment.CreatedAt}, comment.Text)
	}
	for _, thread := range snapshot.Threads {
		for _, comment := range thread.Comments {
			add(Message{Kind: messageThreadComment, ID: comment.ID, ThreadID: thread.ID, At: comment.CreatedAt}, comment.Text)
		}
	}
	slices.SortStableFunc(all, func(a, b Message) int { return a.At.Compare(b.At) })
	return all
}

func reactions(on Message, text schema.Text) []Message {
	var all []Message
	for _, reaction := range text.Reactions {
		all = append(all, Message{
			Kind: messageReaction, ID: on.ID, ThreadID: on.ThreadID, URL: text.URL,
			By: loginOf(reaction.Actor), At: reaction.At, Text: string(reaction.Content),
		})
	}
	return all
}

func loginOf(actor *schema.Actor) string {
	if actor == nil {
		return "ghost"
	}
	return actor.Login
}

// Where says who posted a message, and where it stands.
func (m Message) Where() string { return "by " + m.By + prefixed(": ", m.URL) }
