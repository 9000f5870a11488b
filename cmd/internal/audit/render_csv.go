package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocarina/gocsv"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

type csvRow struct {
	Repo           render.CSVText `csv:"repo"`
	PR             string         `csv:"pr"`
	URL            render.CSVText `csv:"url"`
	Title          render.CSVText `csv:"title"`
	Author         render.CSVText `csv:"author"`
	MergedAt       string         `csv:"merged_at"`   // when it was merged or pushed, in UTC
	MergedBy       render.CSVText `csv:"merged_by"`   // who merged or pushed
	ApprovedBy     render.CSVText `csv:"approved_by"` // the people whose approval stood at the merge by GitHub's rule, on any commit
	HeadSHA        render.CSVText `csv:"head_sha"`
	MergeCommit    render.CSVText `csv:"merge_commit"`
	Class          string         `csv:"class"`           // its class; no_snapshot for a listed merge that has none; with --strict, direct_push for a push
	Causes         render.CSVText `csv:"causes"`          // each cause with its reviewer or check, as "refused (coderabbit), check_failed (e2e)"
	Summary        render.CSVText `csv:"summary"`         // the row in one sentence; for no_snapshot, why the fetch failed
	Snapshot       render.CSVText `csv:"snapshot"`        // the file that was judged
	SnapshotSHA256 string         `csv:"snapshot_sha256"` // its hash, as sha256sum prints it
	PolicySHA256   string         `csv:"policy_sha256"`   // the hash of the policy, which its comments and layout do not change; empty with none
	BaseRef        render.CSVText `csv:"base_ref"`
	Approved       string         `csv:"approved"`        // the best approval by a person: head, same_change, earlier or never
	OverrideBy     render.CSVText `csv:"override_by"`     // who decided to merge anyway
	OverrideReason render.CSVText `csv:"override_reason"` // why they did
}

func mergeRow(m *Merge) csvRow {
	var causes []string
	for _, obstacle := range m.Causes {
		causes = append(causes, string(obstacle.Cause)+" ("+obstacle.Subject+")")
	}
	override := cmp.Or(m.Override, &schema.Override{})
	return csvRow{
		Repo: render.CSVText(m.Repo), PR: strconv.Itoa(m.Number), URL: render.CSVText(m.URL), Title: render.CSVText(m.Title), Author: render.CSVText(m.Author),
		MergedAt: m.MergedAt.Format(time.RFC3339), MergedBy: render.CSVText(m.MergedBy), ApprovedBy: render.CSVText(strings.Join(m.ApprovedBy, ", ")),
		HeadSHA: render.CSVText(m.HeadSHA), MergeCommit: render.CSVText(m.MergeCommit),
		Class: string(m.Class), Causes: render.CSVText(strings.Join(causes, ", ")), Summary: render.CSVText(m.Sentence()),
		Snapshot: render.CSVText(m.Snapshot.Path), SnapshotSHA256: m.Snapshot.SHA256, PolicySHA256: m.Policy.SHA256,
		BaseRef: render.CSVText(m.BaseRef), Approved: string(m.Approved), OverrideBy: render.CSVText(override.By), OverrideReason: render.CSVText(override.Reason),
	}
}

func missingRow(m Missing) csvRow {
	return csvRow{
		Repo: render.CSVText(m.Repo), PR: strconv.Itoa(m.Number), URL: render.CSVText(m.URL), MergedAt: m.MergedAt.Format(time.RFC3339),
		Class: "no_snapshot", Summary: render.CSVText(m.Failure), BaseRef: render.CSVText(m.BaseRef),
	}
}

func pushRow(push store.Push) csvRow {
	return csvRow{
		Repo: render.CSVText(push.Repo), URL: render.CSVText(pushURL(push)), MergedAt: push.At.Format(time.RFC3339), MergedBy: render.CSVText(push.Actor.Login),
		HeadSHA: render.CSVText(push.After), Class: "direct_push", Summary: render.CSVText(pushSentence(push)),
		BaseRef: render.CSVText(push.Ref), Approved: string(schema.ApprovedNever),
	}
}

// csv has a row for every merge, oldest first. One with no snapshot has a row too, since an
// auditor takes the file for the whole population.
func (a Audit) csv() ([]byte, error) {
	rows := make([]csvRow, 0, len(a.Merges))
	for _, m := range a.ByTime() {
		rows = append(rows, mergeRow(m))
	}
	if !a.options.Narrowing.needsSnapshot() {
		for _, m := range a.Missing {
			rows = append(rows, missingRow(m))
		}
		if a.options.Strict {
			for _, push := range a.DirectPushes {
				rows = append(rows, pushRow(push))
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b csvRow) int { return cmp.Compare(a.MergedAt, b.MergedAt) })
	file, err := gocsv.MarshalBytes(rows)
	if err != nil {
		return nil, fmt.Errorf("writing CSV: %w", err)
	}
	return file, nil
}
