package github

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// maxOutsidersAsked keeps a crowd of strangers from using up the rate limit. The others keep their association, which gives no say.
const maxOutsidersAsked = 30

// collaborator is a person in one repository.
type collaborator struct{ repo, login string }

// readPermissions says of comments whether their authors can push. A review tells that for nothing, and
// otherwise it costs a request, which is spent only on a comment that may decide something.
func (r *reader) readPermissions(ctx context.Context) {
	p := permissions{reader: r, byReview: map[string]*bool{}, commits: map[string]bool{}, outsiders: map[string]bool{}}
	for _, review := range r.snapshot.Reviews {
		if isPerson(review.Author) && review.CanPush != nil {
			p.byReview[review.Author.Login] = review.CanPush
		}
	}
	for commit := range r.ownCommits() {
		p.commits[commit[:min(len(commit), pull.ShortestCommit)]] = true
	}
	for i := range r.snapshot.Comments {
		if comment := &r.snapshot.Comments[i]; p.mayDecide(comment.Text) {
			comment.CanPush = p.canPush(ctx, comment.Text, schema.SurfaceComments)
		}
	}
	for _, thread := range r.snapshot.Threads {
		for i := range thread.Comments {
			if comment := &thread.Comments[i]; isPerson(comment.Author) && p.byReview[comment.Author.Login] != nil || p.mayDecide(comment.Text) {
				comment.CanPush = p.canPush(ctx, comment.Text, schema.SurfaceThreads)
			}
		}
	}
}

// permissions is what one pull request shows of its commenters.
type permissions struct {
	*reader
	byReview  map[string]*bool // by login
	commits   map[string]bool  // abbreviated
	outsiders map[string]bool  // those who were asked about
}

func isPerson(actor *schema.Actor) bool { return actor != nil && actor.Type != schema.ActorBot }

var (
	// A disposition, an override, an ack, or a command that makes a bot resolve its threads.
	decidingPattern = regexp.MustCompile(`(?i)^\s*/(?:fixed|wontfix|false-positive|duplicate|dispute|merge-anyway)\b|adjudicate:ack |` +
		`@\S+\s+\W*(?:resolve|approve)\b`)
	commitPattern = regexp.MustCompile(`(?i)\b[0-9a-f]{7,40}\b`)
)

// mayDecide errs towards asking. A claim of a fix and an approval comment both name a commit of the pull request,
// whatever form a later policy gives to approvals.
func (p permissions) mayDecide(text schema.Text) bool {
	isOwn := func(word string) bool { return p.commits[strings.ToLower(word[:pull.ShortestCommit])] }
	decides := func(body string) bool {
		return decidingPattern.MatchString(body) || slices.ContainsFunc(commitPattern.FindAllString(body, -1), isOwn)
	}
	return isPerson(text.Author) &&
		(decides(text.Body) || slices.ContainsFunc(text.Edits, func(edit schema.Edit) bool { return edit.Body != nil && decides(*edit.Body) }))
}

// canPush is nil where it is unknown.
func (p permissions) canPush(ctx context.Context, text schema.Text, surface schema.Surface) *bool {
	login := text.Author.Login
	if known := p.byReview[login]; known != nil {
		return known
	}
	if !pull.IsInsider(text.Association) && !p.outsiders[login] {
		if len(p.outsiders) == maxOutsidersAsked {
			p.client.warn(fmt.Sprintf("only %d outsiders on a pull request are asked about, so the write access of the others is unknown", maxOutsidersAsked))
			return nil
		}
		p.outsiders[login] = true
	}
	who := collaborator{p.repo, login}
	canPush, asked := p.client.permissions[who]
	if asked || !p.mayComplete(surface) {
		return canPush
	}
	canPush, err := p.client.readPermission(ctx, who)
	switch {
	case isRefusal(err): // a token that cannot push gets a 403, whoever it asks about
		p.client.warn("GitHub does not tell this token whether a commenter can push, so their association is used; a token that can push is told")
	case err != nil:
		p.fail(fmt.Errorf("the permission of %s: %w", oneLine(login), err), surface)
		return nil
	}
	p.client.permissions[who] = canPush
	return canPush
}

// readPermission ignores the name of the role, which can be a custom one.
func (c *Client) readPermission(ctx context.Context, who collaborator) (*bool, error) {
	reply, _, err := get[struct{ Permission string }](ctx, c, c.repoURL(who.repo, "collaborators/"+url.PathEscape(who.login)+"/permission"))
	switch {
	case err != nil:
		return nil, err
	case reply.Permission == "":
		return nil, errWithheld
	}
	return new(slices.Contains([]string{"admin", "maintain", "write"}, reply.Permission)), nil
}
