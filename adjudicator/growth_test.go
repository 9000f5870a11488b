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
