package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"adjudicate/schema"
)

// header is the first line of a new ledger.
const header = "occurred_at,repo,pr,head_sha,subject,verdict,cause,detail,outcome,override_by,override_reason," +
	"author,merged_by,merge_commit,url,snapshot,logged_at"

var (
	allColumns = strings.Split(header, ",")
	// reviewColumns are those without which no review is possible.
	reviewColumns = []string{"occurred_at", "repo", "pr", "subject", "cause", "outcome"}
	// sparseColumns are empty in most rows, and a spreadsheet may leave them off the end of a line.
	sparseColumns = []string{"override_by", "override_reason", "merged_by", "merge_commit"}
)

// record is a row as the text of its cells.
type record struct {
	OccurredAt     string `csv:"occurred_at"`
	Repo           string `csv:"repo"`
	PR             string `csv:"pr"`
	HeadSHA        string `csv:"head_sha"`
	Subject        string `csv:"subject"`
	Verdict        string `csv:"verdict"`
	Cause          string `csv:"cause"`
	Detail         string `csv:"detail"`
	Outcome        string `csv:"outcome"`
	OverrideBy     string `csv:"override_by"`
	OverrideReason string `csv:"override_reason"`
	Author         string `csv:"author"`
	MergedBy       string `csv:"merged_by"`
	MergeCommit    string `csv:"merge_commit"`
	URL            string `csv:"url"`
	Snapshot       string `csv:"snapshot"`
	LoggedAt       string `csv:"logged_at"`
}

func (r Row) record() record {
	return record{
		OccurredAt: r.OccurredAt.UTC().Format(time.RFC3339), Repo: r.Repo, PR: strconv.Itoa(r.PR), HeadSHA: r.HeadSHA,
		Subject: r.Subject, Verdict: r.Verdict, Cause: string(r.Cause), Detail: r.Detail, Outcome: string(r.Outcome),
		OverrideBy: r.OverrideBy, OverrideReason: r.OverrideReason, Author: r.Author, MergedBy: r.MergedBy,
		MergeCommit: r.MergeCommit, URL: r.URL, Snapshot: r.Snapshot, LoggedAt: r.LoggedAt.UTC().Format(time.RFC3339),
	}
}

var errCutOff = errors.New("the row is cut off")

// row checks a record. It leaves the times out, because their order of day and month takes the whole file to tell.
func (r record) row() (Row, error) {
	number, isNumber := parseNumber(r.PR)
	row := Row{
		Repo: r.Repo, PR: number, HeadSHA: r.HeadSHA, Subject: r.Subject, Verdict: strings.ToUpper(r.Verdict),
		Cause: schema.Cause(word(r.Cause)), Detail: r.Detail, Outcome: Outcome(word(r.Outcome)),
		OverrideBy: r.OverrideBy, OverrideReason: r.OverrideReason, Author: r.Author, MergedBy: r.MergedBy,
		MergeCommit: r.MergeCommit, URL: r.URL, Snapshot: r.Snapshot,
	}
	switch {
	case isCutOffTime(r.OccurredAt), isCutOffTime(r.LoggedAt):
		return row, errCutOff
	case row.Repo == "":
		return row, errors.New("repo is empty")
	case !isNumber:
		return row, fmt.Errorf("pr is %s, not the number of a pull request", shown(r.PR))
	case row.Cause == "":
		return row, errors.New("cause is empty")
	case !slices.Contains(outcomes, row.Outcome):
		return row, fmt.Errorf("outcome is %s, not merged, auto_merge, override or stopped", shown(r.Outcome))
	}
	return row, nil
}

// word reads a fixed value as a person retypes it: Auto-merge is auto_merge.
func word(cell string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' {
			return '_'
		}
		return r
	}, strings.ToLower(cell))
}

// isCutOffTime reports whether a cell starts as the times written here do, and ends where no time ends.
func isCutOffTime(cell string) bool {
	const shape = "0000-00-00T00:00:00"
	if len(cell) >= len(shape) || slices.Contains([]int{0, len(time.DateOnly), len("0000-00-00T00:00")}, len(cell)) {
		return false
	}
	return strings.HasPrefix(shape, strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '0'
		}
		return r
	}, cell))
}

// shown quotes a cell for a message.
func shown(cell string) string {
	if cell == "" {
		return "empty"
	}
	return fmt.Sprintf("%.60q", cell)
}
