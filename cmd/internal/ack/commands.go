package ack

import (
	"cmp"
	"fmt"
	"regexp"

	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// ghCommands writes commands about one pull request. A snapshot's ids are REST's numbers or
// GraphQL's node ids, depending on its source, so each command has a form for either.
type ghCommands struct {
	pr    schema.PullRequest
	posts []posts.Post
}

var (
	restID      = regexp.MustCompile(`^\d+$`)
	restIDInURL = regexp.MustCompile(`#(?:discussion_r|issuecomment-)(\d+)$`)
	nodeID      = regexp.MustCompile(`^(?:[A-Z]{2,4}_|MD)[\w=+/-]{8,}$`)
)

// sourceOf finds the post that a finding stands in. For a check or the description it is the zero value.
func (g ghCommands) sourceOf(f schema.Finding) posts.Post {
	for _, m := range g.posts {
		if m.Kind != posts.Reaction && m.ThreadID == f.ThreadID && (f.ThreadID != "" || m.ID == f.SourceID && m.URL == f.URL) {
			return m
		}
	}
	return posts.Post{}
}

// restNumber is the id by which REST knows a comment, or empty.
func restNumber(m posts.Post) string {
	if match := restIDInURL.FindStringSubmatch(m.URL); match != nil {
		return match[1]
	}
	return restID.FindString(m.ID)
}

func (g ghCommands) api(endpoint string) string { return g.read(endpoint) + " --silent" }

func (g ghCommands) read(endpoint string) string {
	return "gh api --hostname " + render.ShellQuote(cmp.Or(g.pr.Host, pull.PublicHost)) + " " + render.ShellQuote(endpoint)
}

// comment is the command that posts in the conversation, up to its body.
func (g ghCommands) comment() string {
	return fmt.Sprintf("gh pr comment %d -R %s --body ", g.pr.Number, render.GHRepo(g.pr.Host, g.pr.Repo))
}

// reply is the command that answers in a post's thread, up to its body. It is empty where
// there is no thread, or no id that GitHub would know.
func (g ghCommands) reply(to posts.Post) string {
	const mutation = "mutation($thread: ID!, $body: String!) { addPullRequestReviewThreadReply(" +
		"input: {pullRequestReviewThreadId: $thread, body: $body}) { clientMutationId } }"
	switch number := restNumber(to); {
	case to.ThreadID == "":
	case number != "":
		return g.api(fmt.Sprintf("repos/%s/pulls/%d/comments/%s/replies", g.pr.Repo, g.pr.Number, number)) + " -f body="
	case nodeID.MatchString(to.ThreadID):
		return g.api("graphql") + " -f query=" + render.ShellQuote(mutation) + " -f thread=" + render.ShellQuote(to.ThreadID) + " -f body="
	}
	return ""
}

// react is the command that puts a thumb on a post, or empty. REST has none for a review.
func (g ghCommands) react(to posts.Post, up bool) string {
	const mutation = "mutation($id: ID!) { addReaction(input: {subjectId: $id, content: %s}) { clientMutationId } }"
	rest, graphQL := "-1", "THUMBS_DOWN"
	if up {
		rest, graphQL = "+1", "THUMBS_UP"
	}
	switch number := restNumber(to); {
	case number != "" && to.Kind == posts.ThreadComment:
		return g.api("repos/"+g.pr.Repo+"/pulls/comments/"+number+"/reactions") + " -f content=" + rest
	case number != "" && to.Kind == posts.Comment:
		return g.api("repos/"+g.pr.Repo+"/issues/comments/"+number+"/reactions") + " -f content=" + rest
	case nodeID.MatchString(to.ID):
		return g.api("graphql") + " -f query=" + render.ShellQuote(fmt.Sprintf(mutation, graphQL)) + " -f id=" + render.ShellQuote(to.ID)
	}
	return ""
}
