package github

import (
	"context"
	"slices"
	"strings"
	"time"

	"adjudicate/schema"
)

// account is an actor in a GraphQL reply. Null leaves it zero.
type account struct {
	Kind       string `json:"__typename"`
	Login      string
	DatabaseID int64
}

// unnamedTeam stands for a team, whose name GraphQL gives only to a token with read:org.
const unnamedTeam = "(team)"

func (a account) actor() *schema.Actor {
	if strings.HasSuffix(a.Kind, "Team") {
		a.Login = unnamedTeam
	}
	return Actor(a.Login, a.Kind, a.DatabaseID)
}

// textNode is what the pull request, reviews and comments share.
type textNode struct {
	identified
	Author, Editor               account
	AuthorAssociation, Body, URL string
	CreatedAt, LastEditedAt      time.Time
	IncludesCreatedEdit          bool
	textDetails

	byStranger bool
}

// textDetails come with the second request.
type textDetails struct {
	UserContentEdits *connection[editNode]
	ReactionGroups   []reactionGroup
}

type editNode struct {
	identified
	EditedAt, DeletedAt time.Time
	Editor              account
	Diff                *string // despite its name, the whole text of the revision
}

type reactionGroup struct {
	Content  string
	Reactors *connection[reactorEdge]
}

type reactorEdge struct {
	ReactedAt time.Time
	Node      account
}

func (e reactorEdge) key() string {
	if e.Node.actor() == nil {
		return ""
	}
	return e.Node.Kind + " " + e.Node.Login
}

// text converts a text, and reads the further pages of its edits and reactions.
func (r *reader) text(ctx context.Context, node *textNode, surface schema.Surface) schema.Text {
	text := schema.Text{
		Author: node.Author.actor(), Association: Enum[schema.Association](node.AuthorAssociation),
		Body: node.Body, URL: node.URL, EditedAt: node.LastEditedAt, Editor: node.Editor.actor(),
	}
	if node.UserContentEdits != nil {
		text.Edits = node.history(r.edits(ctx, node, surface))
	}
	for _, group := range node.ReactionGroups {
		more := func(cursor string) (*connection[reactorEdge], error) {
			return r.client.moreReactors(ctx, node.ID, group.Content, cursor)
		}
		for _, edge := range allPages(r, group.Reactors, more, surface) {
			text.Reactions = append(text.Reactions, schema.Reaction{Content: Reaction(group.Content), Actor: edge.Node.actor(), At: edge.ReactedAt})
		}
	}
	return text
}

// moreReactors keeps only the group that the cursor came from, since the query applies it to all.
func (c *Client) moreReactors(ctx context.Context, id, content, cursor string) (*connection[reactorEdge], error) {
	data, partial, err := query[struct{ Node textDetails }](ctx, c, opMoreReactors, variables{"id": id, "after": cursor})
	if err != nil {
		return nil, err
	}
	for _, group := range data.Node.ReactionGroups {
		if group.Content == content {
			return group.Reactors, nil
		}
	}
	return nil, whyAbsent(partial)
}

// history gives the revisions oldest first, or none where they do not lead up to the text as it was read.
func (n *textNode) history(newestFirst []*editNode) []schema.Edit {
	var edits []schema.Edit
	for _, node := range slices.Backward(newestFirst) {
		if node.EditedAt.After(n.LastEditedAt) && (node.Diff == nil || !sameText(*node.Diff, n.Body)) {
			continue // written between the two requests
		}
		edit := schema.Edit{At: node.EditedAt, Editor: node.Editor.actor()}
		if node.DeletedAt.IsZero() {
			edit.Body = node.Diff
		}
		edits = append(edits, edit)
	}
	slices.SortStableFunc(edits, func(a, b schema.Edit) int { return a.At.Compare(b.At) })
	if len(edits) == 0 {
		return nil
	}
	if newest := edits[len(edits)-1].Body; newest != nil && !sameText(*newest, n.Body) {
		return nil
	}
	if !n.IncludesCreatedEdit {
		edits = slices.Insert(edits, 0, schema.Edit{At: n.CreatedAt, Editor: n.Author.actor()})
	}
	return edits
}

func sameText(a, b string) bool {
	plain := func(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }
	return a == b || plain(a) == plain(b)
}
