package policy

import "testing"

func TestTheLastGlobThatMatchesDecides(t *testing.T) {
	for _, c := range []struct {
		globs Globs
		path  string
		want  bool
	}{
		{Globs{"docs/**", "!docs/conf.py"}, "docs/index.md", true},
		{Globs{"docs/**", "!docs/conf.py"}, "docs/conf.py", false},
		{Globs{"docs/**", "!docs/conf.py"}, "main.go", false},
		{Globs{"!docs/conf.py", "docs/**"}, "docs/conf.py", true},
		{Globs{"docs/**", "!**/*.py", "docs/examples/**"}, "docs/examples/a.py", true},
		{Globs{"docs/**", "!/docs/conf.py"}, "docs/conf.py", false},
		{Globs{"docs/**", "!./docs/conf.py"}, "docs/conf.py", false},
		{Globs{`\!notes`}, "!notes", true},
		{Globs{"*.sql"}, "db/a.sql", false},
		{Globs{"db"}, "db/a.sql", false},
	} {
		paths := []string{c.path}
		if c.globs.MatchAll(paths) != c.want || c.globs.MatchNone(paths) == c.want {
			t.Errorf("%q on %s: want %t", c.globs, c.path, c.want)
		}
	}
}

func TestOnlyNegationsExemptNothingAndExcuseAReviewerOnlyForTheirFiles(t *testing.T) {
	globs := Globs{"!docs/**"}
	if globs.MatchAll([]string{"main.go"}) || globs.MatchAll([]string{"docs/a.md"}) {
		t.Error("a file is exempt")
	}
	if globs.MatchNone([]string{"docs/a.md", "main.go"}) || !globs.MatchNone([]string{"docs/a.md"}) {
		t.Error("the reviewer is excused for the wrong files")
	}
}
