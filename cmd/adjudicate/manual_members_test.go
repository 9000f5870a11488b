package main

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"adjudicate/schema"
)

// rule is as much of a JSON Schema as the manual shows. YAML's reader keeps the order of the members.
type rule struct {
	Description string
	Ref         string `yaml:"$ref"`
	Required    []string
	Enum        []*string
	Items       *rule
	Properties  yaml.Node
	Defs        map[string]rule `yaml:"$defs"`
}

// memberTables writes a table for an object, and then one for each object in it that has none yet and is not left out.
func memberTables(t *testing.T, name schema.Name, leftOut ...string) string {
	t.Helper()
	source, err := schema.Source(name)
	var root rule
	if err = cmp.Or(err, yaml.Unmarshal(source, &root)); err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	root.Defs[string(name)] = root
	for queue, done := []string{string(name)}, 0; done < len(queue); done++ {
		object := root.Defs[queue[done]]
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s", queue[done], object.Description, header("Name", "Meaning", "Values"))
		for pair := range slices.Chunk(object.Properties.Content, 2) {
			var member rule
			if err := pair[1].Decode(&member); err != nil {
				t.Fatal(err)
			}
			values, inner := member.values(root, leftOut)
			if inner != "" && !slices.Contains(queue, inner) {
				queue = append(queue, inner)
			}
			page.WriteString(row(code(pair[0].Value)+map[bool]string{true: " (required)"}[slices.Contains(object.Required, pair[0].Value)], member.Description, values))
		}
	}
	return page.String()
}

// values says what a member may be, and names the object that it holds, if any.
func (r rule) values(root rule, leftOut []string) (words, inner string) {
	item := cmp.Or(r.Items, &r)
	inner = path.Base(item.Ref)
	if len(root.Defs[inner].Properties.Content) > 0 && !slices.Contains(leftOut, inner) {
		return fmt.Sprintf("%s[%s](#%[2]s)", map[bool]string{true: "a list of "}[r.Items != nil], inner), inner
	}
	var allowed []string
	for _, value := range item.Enum {
		if value != nil {
			allowed = append(allowed, *value)
		}
	}
	return code(allowed...), ""
}

func TestThePagesOfMembersAreMadeFromTheSchemas(t *testing.T) {
	assertPage(t, "policy-keys", "# Keys of the policy\n\n[Policy](policy.md) explains them with examples.\n"+memberTables(t, schema.NamePolicy))
	assertPage(t, "snapshot-members", "# Members of the snapshot\n\nSee also [formats](formats.md), and the [keys of its policy](policy-keys.md).\n"+
		memberTables(t, schema.NameSnapshot, "policy"))
	assertPage(t, "result-members", "# Members of the result\n\n`adjudicate check --format json` prints this. See also [formats](formats.md).\n"+
		memberTables(t, schema.NameResult))
}
