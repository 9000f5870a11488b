package schema

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const smallSnapshot = `{
  "schema_version": 1,
  "fetched_at": "2026-09-22T11:00:00Z",
  "pull_request": {
    "repo": "acme/shop", "number": 7, "state": "open", "title": "Café ☕",
    "head_sha": "fbcc645760ec4e92963dfdcc1bbf4d3304171e8a"
  },
  "reads": {"reviews": "complete"},
  "reviews": [{"id": "1", "state": "approved"}]
}`

func changed(old, replacement string) string {
	return strings.Replace(smallSnapshot, old, replacement, 1)
}

func TestBadSnapshotsNameThePlaceAndTheCause(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"wrong type":       {changed(`7`, `"7"`), `line 5, column 26: pull_request.number: expected a whole number, found the string "7"`},
		"misspelt member":  {changed(`"head_sha"`, `"headSha"`), `line 6, column 5: pull_request.headSha: unknown member "headSha"; the nearest known one is "head_sha"`},
		"misspelt at top":  {changed(`"reads"`, `"raeds"`), `the nearest known one is "reads"`},
		"short head":       {changed(`60ec4e92963dfdcc1bbf4d3304171e8a`, ``), `head_sha: expected a full commit SHA of 40 hex digits, found the string "fbcc6457"`},
		"newer version":    {changed(`: 1,`, `: 3, "novelty": 1,`), `version 3 is newer than this program reads (2); upgrade`},
		"no version":       {changed(`: 1,`, `: 1e99,`), `schema_version: expected one of 1, 2, found the number 1e99`},
		"unknown state":    {changed(`"approved"`, `"APPROVED"`), `line 9, column 27: reviews[0].state: expected one of approved, changes_requested`},
		"missing member":   {changed(`"id": "1", `, ``), `line 9, column 15: reviews[0]: a required member is missing: id`},
		"null member":      {changed(`"id": "1"`, `"id": null`), `reviews[0].id: expected a string, found null`},
		"time, no zone":    {changed(`00Z`, `00`), `fetched_at: expected an RFC 3339 time`},
		"huge number":      {changed(`7`, `99999999999999999999`), `pull_request.number: the number 99999999999999999999 is out of range`},
		"huge exponent":    {changed(`7`, `1e999999999`), `line 5, column 26: pull_request.number: the number 1e999999999 is out of range`},
		"endless number":   {changed(`7`, strings.Repeat("9", 1<<20)+".5"), `pull_request.number: the number 9999`},
		"long id":          {changed(`"id": "1"`, `"id": 12345678901234567891`), `reviews[0].id: expected a string, found the number 12345678901234567891`},
		"fraction of zero": {changed(`7`, `7.0`), `line 5, column 26: pull_request.number: the number 7.0 is out of range, or not in its plain form`},
		"wrong item":       {changed(`"reads"`, `"files": [{"path": "a"}, "b"], "reads"`), `line 8, column 28: files[1]: expected an object, found the string "b"`},
		"odd name":         {changed(`"reads"`, `"a/b ~%é": 1, "reads"`), `line 8, column 3: a/b ~%é: unknown member "a/b ~%é"`},
		"endless value":    {changed(`"open"`, `"`+strings.Repeat("é", 1000)+`"`), `found the string "` + strings.Repeat("é", 60) + `..."`},
		"endless name":     {changed(`"reads"`, `"`+strings.Repeat("a", 1000)+`"`), `column 3: ` + strings.Repeat("a", 60) + `: unknown member "` + strings.Repeat("a", 60) + `";`},
		"repeated in x-":   {changed(`"reads"`, `"x-a": {"b": 1, "\u0062": 2}, "reads"`), `line 8, column 19: x-a.b: this member stands twice`},
		"far too deep":     {changed(`"reads"`, `"x-a": `+strings.Repeat("[", 20_000)), `line 8, column 74: nested deeper than the limit of 64 levels`},
		"leap second":      {changed(`11:00:00`, `23:59:60`), `line 3, column 3: fetched_at: the string "2026-09-22T23:59:60Z" is out of range`},
		"repeated member":  {changed(`"number": 7,`, `"number": 7, "number": 8,`), `pull_request.number: this member stands twice`},
		"complete, absent": {changed(`"reviews": "complete"`, `"threads": "complete"`), `reads.threads: it says complete, but threads is absent`},
		"merged, no time":  {changed(`"open"`, `"merged"`), `a merged pull request needs merged_at`},
		"bad policy":       {changed(`"reads"`, `"policy": {"self_triage": true, "recheck_fixes": true}, "reads"`), `line 8, column 35: policy.recheck_fixes`},
		"empty":            {" \n", `the file is empty`},
		"cut off":          {smallSnapshot[:100], `line 5, column 16: the file is cut off`},
		"two objects":      {smallSnapshot + "\n{}", `line 11, column 1: more text follows`},
		"trailing comma":   {changed(`"approved"}`, `"approved",}`), `line 9, column 46: not valid JSON`},
		"code page":        {changed("é", "\xe9"), `line 5, column 69: byte 0xE9 is not UTF-8`},
		"too deep":         {changed(`"reads"`, `"x-a": `+strings.Repeat("[", 64)+strings.Repeat("]", 64)+`, "reads"`), `limit of 64 levels`},
		"too large":        {smallSnapshot + strings.Repeat(" ", MaxBytes), `limit of 64 MiB`},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := DecodeSnapshot([]byte(c.file))
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got  %v\nwant %s", err, c.want)
			}
		})
	}
}

func TestSavedFormsOfASnapshotDecodeAlike(t *testing.T) {
	want, err := DecodeSnapshot([]byte(smallSnapshot))
	if err != nil {
		t.Fatal(err)
	}
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(smallSnapshot)
		return text
	}
	for name, file := range map[string]string{
		"byte-order mark": "\ufeff" + smallSnapshot,
		"CRLF":            strings.ReplaceAll(smallSnapshot, "\n", "\r\n"),
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"nulls":           changed(`"reads": {`, `"threads": null, "policy": null, "read_errors": null, "reads": {"files": null, `),
		"extensions":      changed(`"reads": {`, `"$schema": "s.json", "x-a": [{}], "reads": {"x-b": 1, `),
		"huge numbers":    changed(`"reads": {`, `"x-a": [1e999, -1e999], "reads": {"x-b": 1e999, `),
		"half an emoji":   changed(`"reads": {`, `"x-a": "\ud83d", "reads": {"x-b": "\ud83d", `),
		"64 levels":       changed(`"reads"`, `"x-a": `+strings.Repeat("[", 63)+strings.Repeat("]", 63)+`, "reads"`),
	} {
		if got, err := DecodeSnapshot([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAnEmptyListIsPresentAndNullIsAbsent(t *testing.T) {
	got, err := DecodeSnapshot([]byte(changed(`"reads"`, `"files": [], "commits": null, "review_requests": [null], "reads"`)))
	if err != nil {
		t.Fatal(err)
	}
	if !got.Has(SurfaceFiles) || got.Has(SurfaceCommits) || !reflect.DeepEqual(got.ReviewRequests, []*Actor{nil}) {
		t.Errorf("got %+v", got)
	}
}

func TestHalfAnEmojiBecomesTheReplacementCharacter(t *testing.T) {
	got, err := DecodeSnapshot([]byte(changed("☕", `\ud83d\ude00 \ud83d`)))
	if err != nil || got.PullRequest.Title != "Café 😀 \ufffd" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSavedGitHubOutputIsToldFromABrokenSnapshot(t *testing.T) {
	for _, dump := range []string{`[{"id": 1}][{"id": 2}]`, `{"headRefOid": "a"}`, "\x1b[1;38m{\x1b[m"} {
		if _, err := DecodeSnapshot([]byte(dump)); !errors.Is(err, ErrNotSnapshot) {
			t.Errorf("%q: got %v", dump, err)
		}
	}
	if _, err := DecodeSnapshot([]byte(changed(`"schema_version": 1,`, ""))); err == nil || errors.Is(err, ErrNotSnapshot) {
		t.Errorf("a snapshot with no version: got %v", err)
	}
}

func TestBadPoliciesNameTheLine(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"reviewers:\n  - name: codex\n    requierd: false\n", `line 3, column 5: reviewers[0].requierd: unknown member "requierd"; the nearest known one is "required"`},
		{"approvals: 1\nblock_at: high\n", `line 2, column 1: block_at: expected one of blocker, major, minor, nit`},
		{"{\n\t\"approvals\": -1\n}", `line 2, column 2: approvals: expected 0 or more`},
		{"self_triage: yes\n", `expected true or false, found the string "yes"`},
		{"self_triage: true\nrecheck_fixes: true\n", `line 2, column 1: recheck_fixes: it cannot be true together`},
		{"reviewers:\n- name: a\n  marker: '('\n", `line 3, column 3: reviewers[0].marker: not an RE2 pattern`},
		{"reviewers:\n- name: a\n  marker: '.*'\n", `matches an empty line`},
		{"exempt:\n  paths:\n    - docs/\n", `line 3, column 7: exempt.paths[0]: "docs/" is no pattern for files`},
		{"approvals: 1\napprovals: 2\n", `line 2: not valid YAML: mapping key "approvals" already defined`},
		{"checks:\n\tscope: all\n", `line 2: not valid YAML`},
		{"approvals:\u00a01\nblock_at: nit\n", `replace any no-break space`},
		{"approvals: 1\n---\napprovals: 2\n", `a second YAML document`},
		{"1: 2\n", `unknown member "1"`},
		{"- codex\n", `expected an object, found a list`},
		{"x-a: " + strings.Repeat("[", 70) + strings.Repeat("]", 70), `limit of 64 levels`},
		{"", `the file is empty`},
	} {
		if _, err := DecodePolicy([]byte(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q:\ngot  %v\nwant %s", c.file, err, c.want)
		}
	}
}

func TestPolicyReadsAlikeInYAMLAndJSON(t *testing.T) {
	want := &Policy{Reviewers: []ReviewerPolicy{{Name: "codex", Required: new(false)}}, Approvals: 2}
	for _, file := range []string{
		"\ufeff# ours\r\nreviewers:\r\n  - name: codex\r\n    required: false\r\napprovals: 2\r\nchecks:\r\n",
		"x-optional: &optional {required: false}\nreviewers: [{name: codex, <<: *optional}]\napprovals: 2\n---\n",
		`{"reviewers": [{"name": "codex", "required": false}], "approvals": 2}`,
	} {
		if got, err := DecodePolicy([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", file, got, err)
		}
	}
}

func TestEncodeRefusesASnapshotThatWouldNotOpen(t *testing.T) {
	snapshot, _ := DecodeSnapshot([]byte(smallSnapshot))
	snapshot.Reviews[0].Commit = "abc"
	if _, err := EncodeSnapshot(snapshot); err == nil || !strings.Contains(err.Error(), "reviews[0].commit") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecodeSnapshot(f *testing.F) {
	f.Add([]byte(smallSnapshot))
	f.Add([]byte(changed(`"reads"`, `"policy": {"reviewers": [{"name": "a", "paths": ["b/**"]}]}, "threads": [{"id": "t", "comments": [{"id": "c", "created_at": "2026-01-01T00:00:00+02:00", "edits": [{"at": "2026-01-01T00:00:00Z", "body": ""}]}]}], "reads"`)))
	f.Fuzz(func(t *testing.T, file []byte) {
		snapshot, err := DecodeSnapshot(file)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		first, err := EncodeSnapshot(snapshot)
		if err != nil {
			t.Fatalf("an accepted snapshot cannot be written: %v", err)
		}
		again, _ := DecodeSnapshot(first)
		if second, _ := EncodeSnapshot(again); !bytes.Equal(first, second) {
			t.Fatalf("a round trip changed it:\n%s\n%s", first, second)
		}
	})
}

func FuzzDecodePolicy(f *testing.F) {
	f.Add([]byte("reviewers:\n  - name: a\n    marker: '^b$'\nany_of: [[a, b]]\nchecks: {scope: all}\n"))
	f.Fuzz(func(t *testing.T, file []byte) {
		policy, err := DecodePolicy(file)
		if _, placed := errors.AsType[*Error](err); placed == (policy != nil) {
			t.Fatalf("got the policy %v with the error %v", policy, err)
		}
	})
}
