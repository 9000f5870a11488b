package findings

import (
	"slices"
	"testing"
	"time"

	"adjudicate/schema"
)

func listOf(host string, fetchedAt int64, findings ...schema.Finding) List {
	return NewList(schema.Result{
		Host: host, Repo: "acme/shop", Number: 7, FetchedAt: time.Unix(fetchedAt, 0), Reviewers: []schema.ReviewerResult{{Findings: findings}},
	}, &schema.Snapshot{}, false)
}

func TestBlockingComesBeforeUnsettledAndTheGravestFirst(t *testing.T) {
	var got []string
	for _, entry := range listOf("", 0,
		schema.Finding{ID: "settled", Severity: schema.SeverityBlocker, Status: schema.FindingFixed},
		schema.Finding{ID: "nit", Severity: schema.SeverityNit},
		schema.Finding{ID: "major", Severity: schema.SeverityMajor},
		schema.Finding{ID: "blocking", Severity: schema.SeverityMinor, Blocking: true},
	).Findings {
		got = append(got, entry.ID)
	}
	if !slices.Equal(got, []string{"blocking", "major", "nit", "settled"}) {
		t.Error(got)
	}
}

func TestOnlyAnOlderListOfTheSamePullRequestCanBeCompared(t *testing.T) {
	for name, test := range map[string]struct {
		older List
		ok    bool
	}{
		"the same":              {listOf("", 1), true},
		"the public host named": {listOf("GitHub.com", 1), true},
		"another host":          {listOf("git.example", 1), false},
		"fetched later":         {listOf("", 3), false},
	} {
		list := listOf("", 2)
		if err := list.KeepChanges(test.older); (err == nil) != test.ok {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFindingThatBlockedStaysListedOnceItIsSettledOrGone(t *testing.T) {
	older := listOf("", 1, schema.Finding{ID: "a", Blocking: true}, schema.Finding{ID: "b", Blocking: true}, schema.Finding{ID: "nit"})
	list := listOf("", 2, schema.Finding{ID: "a", Status: schema.FindingFixed})
	if err := list.KeepChanges(older); err != nil {
		t.Fatal(err)
	}
	list.KeepBlocking()
	if got := list.Findings; len(got) != 2 || got[0].Change != changeSettled || got[1].Change != changeGone || got[1].Blocking {
		t.Errorf("%+v", got)
	}
}
