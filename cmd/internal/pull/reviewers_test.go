package pull

import "testing"

func TestAReviewerIsTakenByItsNameItsTitleOrALogin(t *testing.T) {
	for typed, want := range map[string]string{
		"seer": "seer", "Sentry Seer": "seer", "app/sentry": "seer", " @Seer-By-Sentry[bot]": "seer",
		"@Dev-A": "dev-a", "acme-review": "acme-review[bot]", "dev": "", "": "",
	} {
		for _, reviewer := range []string{"seer", "coderabbit", "dev-a", "acme-review[bot]"} {
			if got := (Reviewers{typed}).Take(reviewer); got != (reviewer == want) {
				t.Errorf("%q takes %s: %v", typed, reviewer, got)
			}
		}
	}
}

func TestAMisspeltReviewerIsNamed(t *testing.T) {
	if name, found := (Reviewers{"CodeRabbit", "dev-c"}).FirstUnknown([]string{"coderabbit", "dev-a"}); !found || name != "dev-c" {
		t.Errorf("got %q, %v", name, found)
	}
}
