package schema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestSchemasAndGoTypesAreInStep(t *testing.T) {
	constants := declaredConstants(t)
	for name, goType := range map[Name]reflect.Type{
		NameSnapshot: reflect.TypeFor[Snapshot](), NamePolicy: reflect.TypeFor[Policy](), NameResult: reflect.TypeFor[Result](),
	} {
		comparison{t, schemaTree(t, name), constants}.compare(string(name), schemaTree(t, name), goType)
	}
}

func TestSnapshotSchemaHoldsThePolicySchema(t *testing.T) {
	snapshot, policy := schemaTree(t, NameSnapshot), schemaTree(t, NamePolicy)
	if !reflect.DeepEqual(definition(snapshot, "policy")["properties"], policy["properties"]) {
		t.Error("the policy's members differ between the two schemas")
	}
	for name := range policy["$defs"].(object) {
		if !reflect.DeepEqual(definition(snapshot, name), definition(policy, name)) {
			t.Errorf("%s differs between the two schemas", name)
		}
	}
}

func schemaTree(t *testing.T, name Name) object {
	t.Helper()
	text, err := Source(name)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := readJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc.root.(object)
}

func definition(root object, name string) object { return root["$defs"].(object)[name].(object) }

type comparison struct {
	t         *testing.T
	root      object
	constants map[string][]string
}

func (c comparison) compare(path string, rule object, goType reflect.Type) {
	if ref, ok := rule["$ref"].(string); ok {
		for keyword := range rule {
			if keyword != "$ref" && keyword != "description" {
				c.t.Errorf("%s: leanCopy would drop %s, which stands beside a $ref", path, keyword)
			}
		}
		rule = definition(c.root, strings.TrimPrefix(ref, "#/$defs/"))
	}
	patterns, _ := rule["patternProperties"].(object)
	for pattern, demand := range patterns {
		if demand != true {
			c.t.Errorf("%s: leanCopy would drop what %s demands", path, pattern)
		}
	}
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	want := "integer"
	switch {
	case rule["enum"] != nil && rule["type"] == nil:
		if got, want := words(rule["enum"]), c.constants[goType.Name()]; !slices.Equal(got, want) {
			c.t.Errorf("%s: the schema allows %v, Go declares %v", path, got, want)
		}
		return
	case goType == reflect.TypeFor[time.Time](), goType.Kind() == reflect.String:
		want = "string"
	case goType == reflect.TypeFor[Row](): // the adjudicator has a test that it reads each of a row's keys
		want = "object"
	case goType.Kind() == reflect.Bool:
		want = "boolean"
	case goType.Kind() == reflect.Slice:
		want = "array"
		c.compare(path+"[]", rule["items"].(object), goType.Elem())
	case goType.Kind() == reflect.Map:
		want = "object"
		got := slices.Sorted(maps.Keys(rule["properties"].(object)))
		if !slices.Equal(got, slices.Sorted(slices.Values(c.constants["Surface"]))) || len(got) != len(Surfaces()) {
			c.t.Errorf("%s: the schema has the surfaces %v", path, got)
		}
	case goType.Kind() == reflect.Struct:
		want = "object"
		c.compareMembers(path, rule, goType)
	}
	if got := words(rule["type"]); len(got) == 0 || got[0] != want {
		c.t.Errorf("%s: the schema has the type %v, Go has %s", path, got, want)
	}
}

func (c comparison) compareMembers(path string, rule object, goType reflect.Type) {
	members := maps.Clone(rule["properties"].(object))
	for _, field := range reflect.VisibleFields(goType) {
		if field.Anonymous {
			continue
		}
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		member, ok := members[name].(object)
		if !ok {
			c.t.Errorf("%s.%s is not in the schema", path, name)
			continue
		}
		delete(members, name)
		if description, _ := member["description"].(string); description == "" {
			c.t.Errorf("%s.%s has no description", path, name)
		}
		if required := slices.Contains(words(rule["required"]), name); required != (options == "") {
			c.t.Errorf("%s.%s: required is %t in the schema, and the Go tag has %q", path, name, required, options)
		}
		c.compare(path+"."+name, member, field.Type)
	}
	for name := range members {
		c.t.Errorf("%s.%s is not in the Go type", path, name)
	}
}

// declaredConstants lists the values of each named string type, from the package's source.
func declaredConstants(t *testing.T) map[string][]string {
	t.Helper()
	found := map[string][]string{"ReviewerVerdict": {EarnedPass.String(), Blocked.String(), Unearned.String()}}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || len(spec.Values) != 1 {
				continue
			}
			name, named := spec.Type.(*ast.Ident)
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok && named {
				value, _ := strconv.Unquote(literal.Value)
				found[name.Name] = append(found[name.Name], value)
			}
		}
	}
	return found
}
