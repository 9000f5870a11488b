package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// sharedMeanings are the members and columns that need no comment, because they mean the same in every output.
var sharedMeanings = map[string]string{
	"schema_version": "the version of this format",
	"repo":           "the repository, as owner/name",
	"number":         "the pull request's number",
	"pr":             "the pull request's number",
	"url":            "its address on GitHub",
	"title":          "its title",
	"author":         "who opened the pull request",
	"head_sha":       "the head commit",
	"base_ref":       "the branch that it was merged into",
	"merged_at":      "when the pull request was merged",
	"merged_by":      "who merged it",
	"merge_commit":   "the commit that the merge made",
	"fetched_at":     "when the snapshot was fetched",
	"since":          "the start of the period, which is included",
	"until":          "the end of the period, which is included",
	"cause":          "the [cause](reviewers.md#causes)",
	"subject":        "the reviewer, or what the hold is about",
}

// schemaObjects lead to the pages that are made from the JSON Schemas.
var schemaObjects = map[string]string{
	"schema.Actor":      "[actor](snapshot-members.md#actor)",
	"schema.FileRef":    "[file_ref](result-members.md#file_ref)",
	"schema.Finding":    "[finding](result-members.md#finding)",
	"schema.Override":   "[override](result-members.md#override)",
	"schema.PolicyUsed": "[policy_used](result-members.md#policy_used)",
}

// goTypes has structs and string constants by the name of their type, as "audit.Merge".
// They are read from the source, because reflection shows no comments.
type goTypes struct {
	structs   map[string]*ast.StructType
	constants map[string][]string
}

func readGoTypes(t *testing.T) goTypes {
	t.Helper()
	found := goTypes{map[string]*ast.StructType{}, map[string][]string{}}
	err := filepath.WalkDir(root+"/cmd/internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err == nil {
			found.add(file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func (g goTypes) add(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch spec := node.(type) {
		case *ast.TypeSpec:
			if fields, ok := spec.Type.(*ast.StructType); ok {
				g.structs[file.Name.Name+"."+spec.Name.Name] = fields
			}
		case *ast.ValueSpec:
			if spec.Type == nil || len(spec.Values) != 1 {
				continue
			}
			if value, err := strconv.Unquote(types.ExprString(spec.Values[0])); err == nil {
				name := typeName(file.Name.Name, spec.Type)
				g.constants[name] = append(g.constants[name], value)
			}
		}
	}
}

// typeName drops the brackets of a list and the star of a pointer.
func typeName(pkg string, expr ast.Expr) string {
	name := strings.TrimLeft(types.ExprString(expr), "[]*")
	if strings.Contains(name, ".") {
		return name
	}
	return pkg + "." + name
}

// outputTables writes a table for a struct, and then one for each struct in it, under the first member that holds it.
type outputTables struct {
	goTypes
	t     *testing.T
	tag   string
	queue []string
	paths map[string]string // by the struct's name
}

func (g goTypes) tables(t *testing.T, tag, name string) string {
	t.Helper()
	o := &outputTables{g, t, tag, []string{name}, map[string]string{}}
	page := ""
	for done := 0; done < len(o.queue); done++ {
		path := o.paths[o.queue[done]]
		if path != "" {
			page += "\n### " + path + "\n"
		}
		page += "\n" + header("Name", "Meaning", "Values") + o.rows(o.queue[done], path)
	}
	return page
}

func (o *outputTables) rows(name, path string) string {
	if link := schemaObjects[name]; link != "" {
		return row("", "Every member of a "+link+".", "")
	}
	if o.structs[name] == nil {
		o.t.Fatalf("there is no struct %s", name)
	}
	pkg, _, _ := strings.Cut(name, ".")
	rows := ""
	for _, field := range o.structs[name].Fields.List {
		if field.Names == nil {
			rows += o.rows(typeName(pkg, field.Type), path)
		}
		if field.Tag == nil {
			continue
		}
		member, options, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get(o.tag), ",")
		if member == "-" {
			continue
		}
		meaning := cmp.Or(strings.TrimSpace(field.Comment.Text()), sharedMeanings[member])
		if meaning == "" {
			o.t.Fatalf("%s.%s needs a comment at the end of its line, for the manual", name, field.Names[0])
		}
		values, label := o.values(typeName(pkg, field.Type), strings.TrimPrefix(path+"."+member, ".")), code(member)
		if _, isList := field.Type.(*ast.ArrayType); isList {
			values = "a list of " + cmp.Or(values, "texts")
		}
		if options != "" {
			label += " (may be absent)"
		}
		rows += row(label, strings.ToUpper(meaning[:1])+meaning[1:]+".", values)
	}
	return rows
}

func (o *outputTables) values(name, path string) string {
	if o.structs[name] == nil {
		return cmp.Or(schemaObjects[name], code(o.constants[name]...))
	}
	if o.paths[name] == "" {
		o.paths[name], o.queue = path, append(o.queue, name)
	}
	return fmt.Sprintf("[%s](#%s)", o.paths[name], strings.ReplaceAll(o.paths[name], ".", ""))
}

func TestThePagesOfOutputsAreMadeFromTheGoTypes(t *testing.T) {
	source := readGoTypes(t)
	members := func(name string) string { return source.tables(t, "json", name) }
	columns := func(name string) string { return source.tables(t, "csv", name) }
	assertPage(t, "audit-members", "# Columns and members of the audit\n\n[The audit](audit.md) explains the classes, and how it counts.\n"+
		"\n## CSV\n\n`adjudicate audit --format csv` prints these columns.\n"+columns("audit.csvRow")+
		"\n## JSON\n\n`adjudicate audit --format json` prints this.\n"+members("audit.Audit"))
	assertPage(t, "listing-members", "# Members of the listing\n\nA [bulk fetch](fetch.md#the-listing) writes `adjudicate-listing.json`.\n"+
		"\n## JSON\n"+members("store.Listing"))
	assertPage(t, "ledger-members", "# Columns of the ledger, and members of its review\n\n[The ledger](ledger.md) explains what gets a row, and how the review counts.\n"+
		"\n## CSV\n\nA new ledger has these columns.\n"+columns("ledger.Row")+
		"\n## JSON\n\n`adjudicate ledger --format json` prints this.\n"+members("weekly.Review"))
	assertPage(t, "triage-members", "# Members of the JSON of findings and ack\n\n[Triage](triage.md) explains both commands.\n"+
		"\n## adjudicate findings\n"+members("findings.List")+"\n## adjudicate ack\n"+members("ack.document"))
	assertPage(t, "digest-members", "# Members of the digest\n\n[The digest](digest.md) explains the states and the notices.\n"+
		"\n## JSON\n\n`adjudicate digest --format json` prints this.\n"+members("digest.Digest"))
}
