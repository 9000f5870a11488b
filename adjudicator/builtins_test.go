package adjudicator_test

import (
	"regexp"
	"strings"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

func TestEachBuiltInGradesTheEvidenceForItsWording(t *testing.T) {
	grade := regexp.MustCompile(`^(Seen|Reported|Documented|Unconfirmed)\b`)
	for _, b := range adjudicator.BuiltIns() {
		if !grade.MatchString(b.Evidence) {
			t.Errorf("%s: %q opens with no grade", b.Name, b.Evidence)
		}
	}
}

func TestAChangeToThePolicyOrToAReviewersConfigurationIsACaveat(t *testing.T) {
	caveats := func(s *scene) string { return strings.Join(s.result().Caveats, " | ") }
	for _, e := range []struct {
		name, want string
		file       schema.File
	}{
		{"the policy", "changes .adjudicate.yaml", schema.File{Path: ".adjudicate.yaml"}},
		{"a reviewer's file", "configuration of gitar (.gitar/review/rules.md)", schema.File{Path: ".gitar/review/rules.md"}},
		{"a reviewer's file, moved away", "configuration of gitar (.gitar/a.md)", schema.File{Path: "a.md", PreviousPath: ".gitar/a.md"}},
		{"the file of a bot that does not review", "", schema.File{Path: ".coderabbit.yaml"}},
		{"a sample of a policy", "", schema.File{Path: "examples/.adjudicate.yaml"}},
	} {
		s := newScene(t)
		s.check("gitar-bot", "Gitar", schema.ConclusionSuccess, "", "")
		s.Files = append(s.Files, e.file)
		if got := caveats(s); !strings.Contains(got, e.want) || e.want == "" && got != "" {
			t.Errorf("%s gives %q, want %q", e.name, got, e.want)
		}
	}
}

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
