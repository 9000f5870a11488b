package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gocarina/gocsv"

	"adjudicate/cmd/internal/ledger"
)

// csvText is untrusted text in a cell.
type csvText string

// MarshalCSV keeps the text from starting a formula.
func (t csvText) MarshalCSV() (string, error) { return ledger.Cell(string(t)), nil }

type auditRow struct {
	Repo           csvText `csv:"repo"`
	PR             int     `csv:"pr"`
	URL            csvText `csv:"url"`
	Title          csvText `csv:"title"`
	Author         csvText `csv:"author"`
	MergedAt       string  `csv:"merged_at"`
	MergedBy       csvText `csv:"merged_by"`
	ApprovedBy     csvText `csv:"approved_by"`
	HeadSHA        csvText `csv:"head_sha"`
	MergeCommit    csvText `csv:"merge_commit"`
	Class          string  `csv:"class"`
	Causes         csvText `csv:"causes"`
	Summary        csvText `csv:"summary"`
	Snapshot       csvText `csv:"snapshot"`
	SnapshotSHA256 string  `csv:"snapshot_sha256"`
	PolicySHA256   string  `csv:"policy_sha256"`
}

// csv has a row for every merge, oldest first. One with no snapshot has a row too, since an
// auditor takes the file for the whole population.
func (a auditView) csv() ([]byte, error) {
	var rows []auditRow
	for _, m := range a.ByTime() {
		var causes []string
		for _, obstacle := range m.Causes {
			causes = append(causes, string(obstacle.Cause)+" ("+obstacle.Subject+")")
		}
		rows = append(rows, auditRow{
			Repo: csvText(m.Repo), PR: m.Number, URL: csvText(m.URL), Title: csvText(m.Title), Author: csvText(m.Author),
			MergedAt: m.MergedAt.Format(time.RFC3339), MergedBy: csvText(m.MergedBy), ApprovedBy: csvText(strings.Join(m.ApprovedBy, ", ")),
			HeadSHA: csvText(m.HeadSHA), MergeCommit: csvText(m.MergeCommit),
			Class: string(m.Class), Causes: csvText(strings.Join(causes, ", ")), Summary: csvText(a.Story(m)),
			Snapshot: csvText(m.Snapshot.Path), SnapshotSHA256: m.Snapshot.SHA256, PolicySHA256: m.Policy.SHA256,
		})
	}
	for _, m := range a.Missing {
		rows = append(rows, auditRow{
			Repo: csvText(m.Repo), PR: m.Number, URL: csvText(m.URL), MergedAt: m.MergedAt.Format(time.RFC3339),
			Class: "no_snapshot", Summary: csvText(m.Failure),
		})
	}
	slices.SortStableFunc(rows, func(a, b auditRow) int { return cmp.Compare(a.MergedAt, b.MergedAt) })
	file, err := gocsv.MarshalBytes(rows)
	if err != nil {
		return nil, fmt.Errorf("writing CSV: %w", err)
	}
	return file, nil
}
