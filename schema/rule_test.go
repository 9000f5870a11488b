package schema

import (
	stdjson "encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// repetitive has each kind of value twice or more, so that a fault can follow what has passed.
const repetitive = `{
  "schema_version": 1, "fetched_at": "2026-09-22T11:00:00+02:00",
  "pull_request": {"repo": "acme/shop", "number": 7, "state": "open", "draft": true, "labels": ["a", "b"],
    "head_sha": "fbcc645760ec4e92963dfdcc1bbf4d3304171e8a", "author": {"login": "dev-a", "type": "user", "id": 1}},
  "reads": {"threads": "complete", "files": "failed"}, "read_errors": {"files": "no"},
  "reviews": [
    {"id": "1", "state": "approved", "commit": "fbcc645760ec4e92963dfdcc1bbf4d3304171e8a", "can_push": false},
    {"id": "2", "state": "approved", "commit": "fbcc645760ec4e92963dfdcc1bbf4d3304171e8a", "can_push": true}],
  "threads": [
    {"id": "a", "line": 1, "comments": [{"id": "3", "created_at": "2026-09-22T10:00:00Z", "body": "a",
      "author": {"login": "dev-a", "type": "user", "id": 1}, "edits": [{"at": "2026-09-22T10:00:00.5Z", "body": ""}]}]},
    {"id": "b", "line": 2, "comments": [{"id": "4", "created_at": "2026-09-22T10:00:00Z", "body": "b",
      "author": {"login": "dev-a", "type": "user", "id": 1}, "edits": []}]}],
  "review_requests": [{"login": "dev-b"}, null],
  "policy": {"any_of": [["a", "b"], ["c", "d"]], "approvals": 2, "reviewers": [{"name": "a"}, {"name": "b"}]}
}`

var oddValues = []tree{
	nil, true, "", "text", "1", "2026-13-01T00:00:00Z", "approved", list{}, list{nil}, list{"a"}, object{}, object{"login": ""},
	stdjson.Number("0"), stdjson.Number("1"), stdjson.Number("2"), stdjson.Number("-1"), stdjson.Number("1.5"), stdjson.Number("1e-1"),
}

// eachChange makes every small change to a tree in turn, calls check, and undoes it.
func eachChange(node tree, check func()) {
	switch node := node.(type) {
	case list:
		for i, item := range node {
			for _, node[i] = range oddValues {
				check()
			}
			node[i] = item
			eachChange(item, check)
		}
	case object:
		for _, name := range append(slices.Sorted(maps.Keys(node)), "x-a", "unknown") {
			member, present := node[name]
			for _, node[name] = range oddValues {
				check()
			}
			delete(node, name)
			check()
			if present {
				node[name] = member
				eachChange(member, check)
			}
		}
	}
}

func TestValidatingPartByPartEqualsValidatingTheWhole(t *testing.T) {
	root, _, err := parseJSON([]byte(repetitive))
	if err != nil {
		t.Fatal(err)
	}
	v := snapshotValidator()
	outcomes := map[bool]int{}
	eachChange(root, func() {
		valid := v.schema.Validate(root) == nil
		if v.accepts(root) != valid {
			text, _ := stdjson.Marshal(root)
			t.Fatalf("valid as a whole: %t; part by part: %t\n%s", valid, !valid, text)
		}
		outcomes[valid]++
	})
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("too few changes of each outcome were tried: %v", outcomes)
	}
}

func TestNoKeywordOfASchemaTiesOneValueToAnother(t *testing.T) {
	for _, v := range []validator{snapshotValidator(), policyValidator(), resultValidator()} {
		root, _, err := parseJSON([]byte(v.source))
		if err != nil {
			t.Fatal(err)
		}
		expectIndependent(t, root.(object))
	}
}

func expectIndependent(t *testing.T, rule object) {
	t.Helper()
	for keyword, value := range rule {
		independent := true
		switch keyword {
		case "$schema", "title", "description", "examples":
			continue
		case "$ref", "type", "format", "pattern", "minimum", "minLength", "minItems", "required":
		case "enum":
			independent = !strings.ContainsAny(strings.Join(words(value), ""), "[") // as an object or a list prints
		case "additionalProperties":
			independent = value == false
		case "patternProperties":
			independent = reflect.DeepEqual(value, object{`^(x-|\$schema$)`: true})
		case "items":
			expectIndependent(t, value.(object))
		case "properties", "$defs":
			for _, inner := range value.(object) {
				expectIndependent(t, inner.(object))
			}
		default:
			independent = false
		}
		if !independent || rule["$ref"] != nil && keyword != "$ref" {
			t.Errorf("rule.go does not handle %s in %v", keyword, rule)
		}
	}
}

func FuzzBindAgreesWithTheJSONLibrary(f *testing.F) {
	f.Add(repetitive)
	f.Add(changed("Café", `\n\r\t\b\f\"\\\/n\\u`))
	f.Add(changed("Café", `\n\u00e9\ud83d\ude00 \ud83d`))
	f.Fuzz(func(t *testing.T, file string) {
		got, err := DecodeSnapshot([]byte(file))
		if err != nil || file[0] != '{' {
			return
		}
		var want struct {
			Snapshot
			Reads      any `json:"reads"` // the library would keep their extensions and nulls
			ReadErrors any `json:"read_errors"`
		}
		if err := json.Unmarshal([]byte(file), &want, jsontext.AllowInvalidUTF8(true)); err != nil {
			t.Fatal(err)
		}
		if got.Reads, got.ReadErrors = nil, nil; !reflect.DeepEqual(*got, want.Snapshot) {
			t.Fatalf("got  %+v\nwant %+v", *got, want.Snapshot)
		}
	})
}
