package adjudicator_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

const growthPolicy = "reviewers: [{name: sql, login: 'sql[bot]', check: SQL, marker: ^Done}, {name: docs, app: docs, check: Docs}]"

func member(i int) *schema.Actor {
	return &schema.Actor{Login: fmt.Sprint("member-", i), Type: schema.ActorUser, ID: int64(10 + i)}
}

func nthCommit(i int) string { return fmt.Sprintf("%040x", i) }

// rebase adds the i-th of a chain of rebases.
func (s *scene) rebase(i int) {
	s.Events = append(s.Events, schema.Event{Type: schema.EventForcePushed, At: minute(60 + i), Actor: author, Before: nthCommit(i), After: nthCommit(i + 1)})
	s.Diffs = append(s.Diffs, schema.Diff{Commit: nthCommit(i), Digest: "d"})
}

func firstFinding(s *scene) schema.Finding {
	result, _ := adjudicator.Adjudicate(&s.Snapshot, nil)
	i := slices.IndexFunc(result.Reviewers, func(r schema.ReviewerResult) bool { return len(r.Findings) > 0 })
	return result.Reviewers[i].Findings[0]
}

// growing has, for each way in which a snapshot can be large, the step that adds its i-th piece.
var growing = map[string]func(s *scene, i int){
	"people": func(s *scene, i int) {
		person := &schema.Actor{Login: fmt.Sprint("dev-", i), Type: schema.ActorUser, ID: int64(10 + i)}
		s.thread(s.review(person, 70, schema.ReviewCommented, head, ""), "It leaks.")
		s.Events = append(s.Events, schema.Event{Type: schema.EventCommentDeleted, At: minute(80), Author: person, Actor: author})
	},
	"bots": func(s *scene, i int) {
		account := bot(fmt.Sprint("review-", i))
		resolve(s.thread(s.approve(account, 70), "High: it leaks."), account)
		s.comment(author, 80, fmt.Sprint("@review-", i, " resolve"))
		s.check("github-actions", fmt.Sprint("review-", i), "", "", "")
	},
	"listed people": func(s *scene, i int) {
		login := fmt.Sprint("@member-", i)
		s.Policy.Reviewers, s.Policy.AnyOf = append(s.Policy.Reviewers, schema.ReviewerPolicy{Name: login}), append(s.Policy.AnyOf, []string{login, "sql"})
		s.approve(&schema.Actor{Login: login[1:]}, 70)
	},
	"replies": func(s *scene, i int) {
		if i == 0 {
			s.thread(s.approve(otherBot, 70), "It leaks.")
		}
		s.reply(&s.Threads[0], author, 80, "/fixed {head}")
	},
	"objections": func(s *scene, i int) {
		if i == 0 {
			s.thread(s.review(maintainer, 10, schema.ReviewCommented, first, ""), "It leaks.")
		}
		s.reply(&s.Threads[0], member(i), 70+2*i, "This is not fixed.")
		s.reply(&s.Threads[0], author, 71+2*i, []string{"Fixed in {head}.", "I disagree."}[i%2])
	},
	"approvals and commits": func(s *scene, i int) {
		s.Policy.Independence = schema.IndependenceAll
		s.Commits = append(s.Commits, schema.Commit{SHA: nthCommit(i), CommittedAt: minute(i), Author: author, Parents: &[]string{first}})
		s.review(member(i), 70+i, schema.ReviewApproved, nthCommit(i), "")
	},
	"approvals and commits with no parents": func(s *scene, i int) {
		s.Commits = append(s.Commits, schema.Commit{SHA: nthCommit(i), CommittedAt: minute(i), Author: author})
		s.approve(member(i), 70)
	},
	"approvals and force-pushes": func(s *scene, i int) {
		s.rebase(i)
		s.review(member(i), 61+i, schema.ReviewApproved, nthCommit(i+1), "")
		resolve(s.thread(s.review(otherBot, 10, schema.ReviewCommented, first, ""), "High: it leaks."), author)
	},
	"approvals and findings of one person": func(s *scene, i int) {
		s.approve(maintainer, 70)
		s.thread(s.review(maintainer, 80+i, schema.ReviewCommented, head, ""), "It leaks.")
	},
	"approvals and merge commits": func(s *scene, i int) {
		s.Commits = slices.Insert(s.Commits, i+1, schema.Commit{SHA: nthCommit(i), CommittedAt: minute(20), Parents: &[]string{first, head}})
		s.review(member(i%200), 70, schema.ReviewApproved, nthCommit(i), "")
		resolve(s.thread(s.review(otherBot, 10, schema.ReviewCommented, first, ""), "High: it leaks."), author)
	},
	"approvals dated before their commit": func(s *scene, i int) {
		s.Commits = append(s.Commits, schema.Commit{SHA: nthCommit(i), CommittedAt: minute(100), Author: author})
		s.review(maintainer, 70, schema.ReviewApproved, nthCommit(i), "")
	},
	"carried reviews": func(s *scene, i int) {
		s.Policy.CarryOver = new(true)
		s.rebase(i)
		s.Diffs = append(s.Diffs, schema.Diff{Commit: head, Digest: "d"})
		s.review(bot("copilot-pull-request-reviewer"), 10, schema.ReviewCommented, nthCommit(i), "## Pull request overview\n\n### Changes recommended")
		s.review(codexBot, 10, schema.ReviewCommented, nthCommit(i), "### Codex Review")
		s.comment(codexBot, 5, "You have reached your Codex usage limits for code reviews.")
	},
	"stamps and edits": func(s *scene, i int) {
		rabbit := bot("coderabbitai")
		resolve(s.thread(s.review(rabbit, 10, schema.ReviewCommented, first, ""), "It leaks.\n\n✅ Addressed in commit 2b2b2b2"), rabbit)
		resolve(s.thread(s.review(rabbit, 10, schema.ReviewCommented, first, ""), "It leaks."), rabbit)
		s.comment(author, 5, "@coderabbitai resolve")
		s.comment(rabbit, 5, "<!-- This is an auto-generated reply by CodeRabbit -->\nComments resolved.")
		edit(&s.Comments[0].Text, minute(5), author, 6+i, fmt.Sprint("@coderabbitai resolve ", i))
	},
	"acks": func(s *scene, i int) {
		if i == 0 {
			s.thread(s.review(maintainer, 10, schema.ReviewCommented, first, ""), "It leaks.")
			s.comment(author, 70, "/wontfix It is fine.\n"+adjudicator.AckMarker(firstFinding(s)))
		}
		edit(&s.Threads[0].Comments[0].Text, minute(10), maintainer, 11+i, fmt.Sprint("It leaks ", i))
		s.comment(author, 70+i, s.Comments[0].Body)
	},
	"markers and checks": func(s *scene, i int) {
		s.comment(bot("sql"), 80+i, "Done")
		s.comment(bot("docs"), 80+i, "Out of quota.")
		for j, name := range []string{"SQL", "Docs"} {
			s.check(strings.ToLower(name), name, []schema.Conclusion{"success", "failure", "skipped"}[(i+j)%3], "", "").WorkflowRunID = int64(i + 1)
		}
		s.workflow(int64(i+1), "success").WorkflowID = int64(i + 1)
		s.RequiredChecks = append(s.RequiredChecks, schema.RequiredCheck{Name: fmt.Sprint("test ", i)})
		s.Events = append(s.Events, schema.Event{Type: schema.EventReviewRequested, At: minute(i), Reviewer: maintainer})
	},
	"verdicts": func(s *scene, _ int) {
		s.thread(s.review(maintainer, 70, schema.ReviewCommented, head,
			"<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} digest=0 -->\n## Verdict\n- status: block"), "It leaks.")
	},
	"late findings": func(s *scene, i int) {
		s.mergeAt(90)
		s.thread(s.review(codexBot, 89+2*(i%2), schema.ReviewCommented, head, "### Codex Review"), "It leaks.")
	},
	"statuses and jobs": func(s *scene, i int) {
		s.status(bot("coderabbitai"), 61+i, "CodeRabbit", []schema.StatusState{"pending", "success"}[i%2], "Review completed")
		s.check("github-actions", "PR Agent", "success", "", "").WorkflowRunID = int64(i + 1)
		s.check("github-actions", "claude-review", "success", "", "")
		s.comment(actionsBot, 65, "## PR Reviewer Guide")
		s.comment(bot("claude"), 65, "## Code review\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.")
	},
}

// BenchmarkGrowth shows that time grows in step with the input: ns/piece stays level as the size grows tenfold.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range slices.Sorted(maps.Keys(growing)) {
		for _, size := range []int{5_000, 50_000} {
			b.Run(fmt.Sprint(shape, "/", size), func(b *testing.B) {
				s := newScene(nil)
				s.Policy, _ = schema.DecodePolicy([]byte(growthPolicy))
				for i := range size {
					growing[shape](s, i)
				}
				for b.Loop() {
					if _, err := adjudicator.Adjudicate(&s.Snapshot, nil); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/piece")
			})
		}
	}
}
