package schema

import (
	"fmt"
	"strings"
	"testing"
)

// refusal checks that an error says something, or for "" that there is none.
func refusal(t *testing.T, name string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %.200v, want %q", name, err, want)
	}
}

func TestASnapshotIsLimitedAsAWhole(t *testing.T) {
	const own = 15 // the values of smallSnapshot
	extension := func(value string) string { return changed(`"reads"`, `"x-a": `+value+`, "reads"`) }
	numbers := func(n int) string { return extension("[" + strings.Repeat("0,", n-1) + "0]") }
	lines := func(n int) string { return `"` + strings.Repeat(`\n`, n) + `"` }
	for name, c := range map[string]struct{ file, want string }{
		"values at the limit":  {numbers(maxValues - own - 1), ""},
		"one value more":       {numbers(maxValues - own), "limit of 1,000,000 values"},
		"commas in a text":     {extension(`"` + strings.Repeat(",", 2*maxValues) + `"`), ""},
		"one text of them all": {extension(lines(maxLines)), ""},
		"breaks in hex":        {extension(`"` + strings.Repeat(`\u000a\u000A`, maxLines/2+1) + `"`), "limit of 4,000,000 lines"},
		"one line more":        {extension("[" + lines(maxLines/2) + "," + lines(maxLines/2+1) + "]"), "limit of 4,000,000 lines"},
	} {
		_, err := DecodeSnapshot([]byte(c.file))
		refusal(t, name, err, c.want)
	}
}

func TestAPolicyIsLimitedAsAWhole(t *testing.T) {
	keys := func(n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "x-%d: 1\n", i)
		}
		return text.String()
	}
	aliased := func(key string, n int) string {
		return "x-a: &a " + strings.Repeat("a", 100_000) + "\n" + key + ": [" + strings.Repeat("*a,", n) + "]"
	}
	var laughs strings.Builder
	laughs.WriteString("x-0: &0 []\n")
	for i := range 40 {
		fmt.Fprintf(&laughs, "x-%d: &%[1]d [*%d, *%[2]d]\n", i+1, i)
	}
	exempt := func(globs ...string) string { return "exempt: {paths: ['" + strings.Join(globs, "', '") + "']}" }
	for name, c := range map[string]struct{ file, want string }{
		"some aliases":          {aliased("triagers", 10), ""},
		"large settings":        {aliased("triagers", 11), "limit of 1 MiB"},
		"many aliases":          {aliased("x-b", 10_000), "aliases written out, the file is larger than the limit of 64 MiB"},
		"aliases of aliases":    {laughs.String(), "limit of 1,000,000 values"},
		"an alias of itself":    {"x-a: &a [*a]", "contains itself"},
		"keys at the limit":     {keys(maxKeys), ""},
		"one key more":          {keys(maxKeys + 1), "limit of 1,000 keys"},
		"many small values":     {"x-a: [" + strings.Repeat("0,", maxSeparators) + "]", "limit of 500,000 of YAML's separators"},
		"braces in a row":       {exempt(strings.Repeat("{a,b}", 30)), "exempt.paths[0]: the braces in the policy's patterns spell out more than the limit of 10,000"},
		"braces in two globs":   {exempt(strings.Repeat("{a,b}", 13), strings.Repeat("{a,b}", 11)), "exempt.paths[1]: the braces"},
		"braces of a reviewer":  {"reviewers: [{name: a, paths: ['" + strings.Repeat("{a}", 100) + "']}]", "reviewers[0].paths[0]: the braces"},
		"braces inside another": {exempt("{a" + strings.Repeat(",{b,c}", 30) + "}/**/*.{js,ts}"), ""},
		"escaped braces":        {exempt(strings.Repeat(`\{a,b\}`, 30)), ""},
		"an unquoted negation":  {"exempt:\n  paths:\n    - docs/**\n    - !docs/conf.py\n", "YAML takes a leading ! for a tag"},
	} {
		_, err := DecodePolicy([]byte(c.file))
		refusal(t, name, err, c.want)
	}
}
