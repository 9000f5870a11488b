package adjudicator_test

import (
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func TestSetUpNamesTheVendorsSettingBehindASkip(t *testing.T) {
	for words, want := range map[string]string{
		"Reviews paused: It looks like this branch is under active development.":                           "auto_pause_after_reviewed_commits",
		"Review skipped: Auto reviews are disabled on base/target branches other than the default branch.": "base_branches",
		"Review skipped: Auto reviews are disabled on this repository.":                                    "auto_review.enabled",
		"Review skipped: incremental reviews are disabled":                                                 "auto_incremental_review",
		"Review skipped: Draft detected.":                                                                  "drafts",
		"Review skipped: Bot user detected.":                                                               "exempt.authors",
	} {
		if got := adjudicator.SetUp("coderabbit", schema.CauseSkipped, words); !strings.Contains(got, want) {
			t.Errorf("%q gives %q", words, got)
		}
	}
	if info, _ := adjudicator.Explain(schema.CauseSkipped); adjudicator.SetUp("acme[bot]", schema.CauseSkipped, "Draft") != info.SetUp {
		t.Error("a bot that is not built in got a vendor's setting")
	}
}
