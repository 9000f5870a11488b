package ack

import (
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/posts"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

// scriptStart reads what the person who runs the script has posted. The same words from another account
// do not count, since a maintainer confirms the author's decision by posting it again.
// The subshell keeps set -e from ending a shell into which the script is pasted.
const scriptStart = `# Safe to run twice: it skips each comment that you have posted already.
(
set -e
me=$(%s -f query='{ viewer { login } }' --jq .data.viewer.login)
mine=".[] | select(.user.login == \"$me\") | .body"
comments=$(%s --paginate --jq "$mine")
replies=$(%s --paginate --jq "$mine")
is_posted() {
  case "$comments$replies" in *"$1"*) echo 'Skipped a comment that you have posted already.' >&2 ;; *) return 1 ;; esac
}`

// script is a POSIX shell script of gh commands that post the comments and add the thumbs.
// A finding with a thread is answered there; the others of one decision share a comment in the conversation.
func (b Batch) script() ([]byte, error) {
	if len(b.Acks) == 0 {
		return nil, nil
	}
	gh := ghCommands{b.snapshot.PullRequest, posts.In(b.snapshot)}
	listOf := func(kind string) string {
		return gh.read(fmt.Sprintf("repos/%s/%s/%d/comments", gh.pr.Repo, kind, gh.pr.Number))
	}
	script := []string{fmt.Sprintf(scriptStart, gh.read("graphql"), listOf("issues"), listOf("pulls"))}
	for _, ack := range b.Acks {
		for _, place := range gh.placesFor(ack.Findings) {
			ack.Findings = place.findings
			comments, err := commentsOf(ack)
			if err != nil {
				return nil, err
			}
			for _, c := range comments {
				script = append(script, "body="+render.ShellQuote(strings.TrimSpace(c.Body))+"\n"+`is_posted "$body" || `+place.command+`"$body"`)
			}
		}
	}
	return []byte(strings.Join(append(script, gh.thumbs(b.Acks)...), "\n\n") + "\n)\n"), nil
}

// place is where some findings are answered, as the command that posts there up to its body.
type place struct {
	command  string
	findings []schema.Finding
}

func (g ghCommands) placesFor(findings []schema.Finding) []place {
	var places []place
	conversation := place{command: g.comment()}
	for _, f := range findings {
		if reply := g.reply(g.sourceOf(f)); reply != "" {
			places = append(places, place{reply, []schema.Finding{f}})
		} else {
			conversation.findings = append(conversation.findings, f)
		}
	}
	if len(conversation.findings) > 0 {
		places = append(places, conversation)
	}
	return places
}

// thumbs tell a reviewer whether it was right. A finding that will not be fixed may well be, so it gets none.
// Nor does a text that holds findings of both kinds.
func (g ghCommands) thumbs(acks []Ack) []string {
	var sources []posts.Post
	right, wrong := map[posts.Post]bool{}, map[posts.Post]bool{}
	for _, ack := range acks {
		for _, f := range ack.Findings {
			source := g.sourceOf(f)
			if !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
			switch ack.Disposition {
			case Fixed, Duplicate:
				right[source] = true
			case FalsePositive, Dispute:
				wrong[source] = true
			case Wontfix:
			}
		}
	}
	var commands []string
	for _, source := range sources {
		if command := g.react(source, right[source]); command != "" && right[source] != wrong[source] {
			commands = append(commands, command)
		}
	}
	return commands
}
