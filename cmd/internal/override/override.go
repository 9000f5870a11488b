// Package override writes the comment by which a maintainer decides to merge over the verdict. It posts nothing.
package override

import (
	"embed"
	"errors"
	"text/template"

	"adjudicate/cmd/internal/judge"
	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

//go:embed templates
var templates embed.FS

// Stands reports whether a result has an override for the commit that is about to be merged.
func Stands(result schema.Result) bool {
	return result.Override != nil && result.Verdict != schema.MergeOK && !result.HasHold(schema.CauseHeadMoved)
}

// Comment is the text for a person to post, with what they should know before they do.
type Comment struct {
	Body     string
	Warnings []string
}

var errNoReason = errors.New("--reason needs some words: an override with no reason is none")

// New writes the comment for the head of a snapshot, and tries it out.
func New(reason string, file *store.File, j judge.Judge) (Comment, error) {
	if render.Line(reason) == "" {
		return Comment{}, errNoReason
	}
	result, err := j.Result(file)
	if err != nil {
		return Comment{}, err
	}
	body, err := write(reason, result)
	if err != nil {
		return Comment{}, err
	}
	who, err := whoMayPost(body, j.Try(file), file.Snapshot.PullRequest.Author)
	return Comment{body, append(warnings(result), who...)}, err
}

// obstacle is named by its cause alone. The comment counts as its poster's own words, so it quotes nobody.
type obstacle struct {
	Subject string
	Cause   schema.Cause
}

const mostObstacles = 20

func write(reason string, result schema.Result) (string, error) {
	var obstacles []obstacle
	for _, reviewer := range result.Reviewers {
		if reviewer.StopsMerge() {
			obstacles = append(obstacles, obstacle{reviewer.Name, reviewer.Reasons[0].Cause})
		}
	}
	for _, hold := range result.Holds {
		obstacles = append(obstacles, obstacle{hold.Subject, hold.Cause})
	}
	body, err := render.Markdown(templates, "override.md.tmpl", template.FuncMap{"ownWords": render.OwnWords}, struct {
		Head, Reason string
		Obstacles    render.Excerpt[obstacle]
	}{result.HeadSHA, reason, render.FirstOf(obstacles, mostObstacles)})
	if len(body) > posts.MaxComment {
		return "", posts.ErrTooLong
	}
	return string(body), err
}

func warnings(result schema.Result) []string {
	var all []string
	if result.Verdict == schema.MergeOK {
		all = append(all, "the verdict is MERGE_OK, so there is nothing to override")
	}
	if posted := result.Override; posted != nil {
		all = append(all, posted.By+" has overridden the verdict on this commit already"+render.Prefixed(": ", posted.URL))
	}
	if result.State == schema.StateMerged {
		all = append(all, "the pull request is merged, so the override will be shown as given after the merge")
	}
	return all
}

func whoMayPost(body string, trial judge.Trial, author *schema.Actor) ([]string, error) {
	if author == nil {
		return []string{posts.NoAuthor}, nil
	}
	counts := func(by *schema.Actor) (bool, error) {
		after, err := trial.Comment(by, body).Result()
		return after.Override != nil && after.Override.By == by.Login, err
	}
	fromMaintainer, err := counts(judge.Maintainer())
	if err != nil {
		return nil, err
	}
	if !fromMaintainer {
		return nil, errNoReason
	}
	fromAuthor, err := counts(author)
	if fromAuthor || err != nil {
		return nil, err
	}
	return []string{posts.NotByAuthor(author.Login)}, nil
}
