package golden

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

const rounds = 10

func seeded() *rand.Rand { return rand.New(rand.NewPCG(512, 513)) }

func shuffled[T any](random *rand.Rand, list []T) []T {
	list = slices.Clone(list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// Commits, and the comments of a thread, are left as they are: their order is evidence.
func TestTheOrderOfListsChangesNothing(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		random, want := seeded(), encoded(t, c.judge(t, c.snapshot))
		for range rounds {
			s := *c.snapshot
			s.Reviews, s.Comments, s.Threads = shuffled(random, s.Reviews), shuffled(random, s.Comments), shuffled(random, s.Threads)
			s.CheckRuns, s.Statuses, s.WorkflowRuns = shuffled(random, s.CheckRuns), shuffled(random, s.Statuses), shuffled(random, s.WorkflowRuns)
			s.RequiredChecks, s.BaseChecks = shuffled(random, s.RequiredChecks), shuffled(random, s.BaseChecks)
			s.ReviewRequests, s.Files = shuffled(random, s.ReviewRequests), shuffled(random, s.Files)
			s.Events, s.Attestations = shuffled(random, s.Events), shuffled(random, s.Attestations)
			for i := range s.Comments {
				s.Comments[i].Edits = shuffled(random, s.Comments[i].Edits)
			}
			if got := encoded(t, c.judge(t, &s)); !bytes.Equal(got, want) {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	})
}

func TestJudgingLeavesTheSnapshotAsItIs(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		before := encoded(t, c.snapshot)
		if c.judge(t, c.snapshot); !bytes.Equal(encoded(t, c.snapshot), before) {
			t.Error("the snapshot changed")
		}
	})
}

func TestAnIncompleteReadNeverGivesAPass(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		random := seeded()
		for range rounds {
			s, verdict := *c.snapshot, c.want.Verdict
			s.Reads = map[schema.Surface]schema.Read{}
			maps.Copy(s.Reads, c.snapshot.Reads)
			for _, surface := range shuffled(random, schema.Surfaces()) {
				s.Reads[surface] = shuffled(random, []schema.Read{schema.ReadTruncated, schema.ReadFailed, schema.ReadForbidden})[0]
				now := c.judge(t, &s).Verdict
				if now == schema.MergeOK && verdict != schema.MergeOK {
					t.Fatalf("it passes once %s is incomplete: %v", surface, s.Reads)
				}
				verdict = now
			}
			if verdict == schema.MergeOK {
				t.Fatal("it passes with nothing read")
			}
		}
	})
}

func TestANewHeadWithNoNewEvidenceNeverPasses(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		for _, how := range []string{"push", "force-push", "rebase that moves approvals"} {
			result := c.judge(t, withNewHead(*c.snapshot, how))
			if result.Verdict == schema.MergeOK && result.Exempt == nil {
				t.Errorf("it passes after a %s", how)
			}
			for _, r := range result.Reviewers {
				if r.Verdict == schema.EarnedPass {
					t.Errorf("%s earns after a %s", r.Name, how)
				}
			}
		}
	})
}

func withNewHead(s schema.Snapshot, how string) *schema.Snapshot {
	const newHead = "0123456789abcdef0123456789abcdef01234567"
	pr, pushed := &s.PullRequest, s.FetchedAt.Add(time.Minute)
	commit := schema.Commit{SHA: newHead, CommittedAt: pushed, Author: pr.Author}
	if s.Commits = append(slices.Clone(s.Commits), commit); how != "push" {
		commit.CommittedAt = pr.CreatedAt // the client sets it
		s.Commits = []schema.Commit{commit}
		s.Events = append(slices.Clone(s.Events), schema.Event{Type: schema.EventForcePushed, At: pushed, Before: pr.HeadSHA, After: newHead})
	}
	s.Reviews = slices.Clone(s.Reviews)
	for i, review := range s.Reviews {
		if strings.HasPrefix(how, "rebase") && review.State == schema.ReviewApproved {
			s.Reviews[i].Commit = newHead
		}
	}
	s.CheckRuns, s.Statuses, s.WorkflowRuns, s.RequiredChecks = s.CheckRuns[:0], s.Statuses[:0], s.WorkflowRuns[:0], s.RequiredChecks[:0]
	pr.HeadSHA, pr.HeadPushedAt, s.FetchedAt = newHead, pushed, pushed.Add(time.Minute)
	if pr.State == schema.StateMerged {
		pr.MergedAt = s.FetchedAt
	}
	return &s
}

// obstacles is what stands against a merge in a result.
type obstacles struct {
	// names holds the logins of the reviewers that stop it, and the names of their checks and of held ones.
	names map[string]bool
	urls  map[string]bool
	// Events and commits stand against it where they make a marker stale or a review partial.
	history bool
}

func obstaclesIn(result schema.Result) obstacles {
	o := obstacles{names: map[string]bool{}, urls: map[string]bool{}}
	for _, hold := range result.Holds {
		o.names[bare(hold.Subject)] = true
	}
	for _, r := range result.Reviewers {
		for _, reason := range r.Reasons {
			o.history = o.history || reason.Cause == schema.CauseStale || reason.Cause == schema.CausePartial
		}
		if !r.StopsMerge() && !o.names[bare(r.Name)] && r.Verdict == schema.EarnedPass {
			continue
		}
		o.names[bare(r.Name)] = true
		if r.Check != nil {
			o.names[bare(r.Check.Name)] = true
		}
		for _, reason := range r.Reasons {
			o.urls[reason.URL] = true
		}
		for _, builtIn := range adjudicator.BuiltIns() {
			for _, login := range builtIn.Logins {
				o.names[login] = o.names[login] || builtIn.Name == r.Name
			}
		}
	}
	return o
}

func (o obstacles) includes(text schema.Text) bool {
	return text.URL != "" && o.urls[text.URL] || text.Author != nil && o.names[bare(text.Author.Login)] ||
		strings.Contains(text.Body, " resolve") // the command that makes a bot's resolving the author's
}

// thinned drops about a third of the items that are not kept.
func thinned[T any](random *rand.Rand, list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) && random.IntN(3) == 0 })
}

func TestRemovingEvidenceGivesNoPassUnlessItStoodAgainstTheMerge(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase) {
		if c.want.Verdict == schema.MergeOK {
			return
		}
		random, o := seeded(), obstaclesIn(c.judge(t, c.snapshot))
		hasPolicy := c.snapshot.Policy != nil // it may exempt by commits, pushes and files
		for range rounds {
			s := *c.snapshot
			s.Reviews = thinned(random, s.Reviews, func(r schema.Review) bool { return o.includes(r.Text) })
			s.Comments = thinned(random, s.Comments, func(c schema.Comment) bool { return o.includes(c.Text) })
			s.Threads = thinned(random, s.Threads, func(t schema.Thread) bool { return o.includes(t.Comments[0].Text) })
			s.CheckRuns = thinned(random, s.CheckRuns, func(r schema.CheckRun) bool {
				return o.names[bare(r.Name)] || r.Conclusion == schema.ConclusionFailure
			})
			s.Statuses = thinned(random, s.Statuses, func(s schema.Status) bool { return o.names[bare(s.Context)] })
			s.WorkflowRuns = thinned(random, s.WorkflowRuns, func(w schema.WorkflowRun) bool {
				return o.names[bare(w.Name)] || w.Event == "workflow_dispatch" // its jobs meet no requirement
			})
			s.RequiredChecks = thinned(random, s.RequiredChecks, func(r schema.RequiredCheck) bool { return o.names[bare(r.Name)] || o.names["snapshot"] })
			s.BaseChecks = thinned(random, s.BaseChecks, func(schema.BaseCheck) bool { return false })
			s.Events = thinned(random, s.Events, func(e schema.Event) bool {
				takesBack := e.Type == schema.EventReviewDismissed || e.Type == schema.EventCommentDeleted
				return o.history || takesBack || hasPolicy || s.PullRequest.State == schema.StateMerged
			})
			s.Commits = thinned(random, s.Commits, func(schema.Commit) bool { return o.history || hasPolicy })
			s.Files = thinned(random, s.Files, func(schema.File) bool { return hasPolicy })
			if c.judge(t, &s).Verdict == schema.MergeOK {
				t.Fatalf("it passes as %s", encoded(t, &s))
			}
		}
	})
}
