package audit

import (
	"os"
	"strings"

	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// Overrides are the decisions to merge anyway that a ledger holds: the first for each head.
type Overrides map[overridden]ledger.Row

// overridden has no host, since a ledger has none. The commit tells two hosts apart.
type overridden struct {
	pull pull.Key
	head string
}

// ReadOverrides reads a ledger, which need not exist yet.
func ReadOverrides(path string) (Overrides, error) {
	found := Overrides{}
	info, _ := os.Stat(path) // appending to the ledger tells what is wrong with the path
	if info == nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return found, nil
	}
	_, err := ledger.ReadFile(path, ledger.DetectOrder, func(row ledger.Row) {
		key := overridden{pull.NewKey("", row.Repo, row.PR), strings.ToLower(row.HeadSHA)}
		if _, has := found[key]; row.Outcome == ledger.Overridden && !has {
			found[key] = row
		}
	})
	return found, err
}

// of gives the override in the pull request's own comments, or else the ledger's.
func (o Overrides) of(result schema.Result) *schema.Override {
	row, logged := o[overridden{pull.NewKey("", result.Repo, result.Number), strings.ToLower(result.HeadSHA)}]
	if result.Override != nil {
		own := *result.Override
		own.Reason = strings.Clone(own.Reason) // it is a part of a comment
		return &own
	}
	if !logged {
		return nil
	}
	// A row that knows of the merge was logged after it.
	late := row.MergedBy != "" || row.MergeCommit != "" || row.OccurredAt.After(result.AsOf)
	return &schema.Override{By: row.OverrideBy, At: row.OccurredAt.UTC(), Reason: row.OverrideReason, Late: late}
}
