package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// Each names.txt holds the names that its release added.
func TestEveryPromisedNameStillExists(t *testing.T) {
	names := currentNames(t)
	for _, folder := range []string{frozen, frozenV2} {
		for line := range strings.Lines(string(frozenFile(t, folder+"names.txt"))) {
			if name := strings.TrimSpace(line); !names[name] {
				t.Errorf("gone: %s", name)
			}
		}
	}
}

func currentNames(t *testing.T) map[string]bool {
	t.Helper()
	names := map[string]bool{}
	cli, _ := newParser(io.Discard, func() {})
	for _, command := range cli.Model.Children {
		names["command "+command.Name] = true
		for _, flag := range command.Flags {
			names["flag "+command.Name+" --"+flag.Name] = true
			for _, value := range flag.EnumSlice() {
				names[strings.TrimSpace("flag "+command.Name+" --"+flag.Name+" "+value)] = true
			}
		}
	}
	for _, args := range [][]string{
		{"findings", frozen + "snapshot.json", "--all"}, {"audit", root + "/examples/merges"}, {"digest", root + "/examples/open/today"},
		{"ledger", frozen + "ledger.csv", "--until", "2026-09-27"},
	} {
		addMembers(names, "json "+args[0], adjudicate(t, append(args, "--format", "json")...).stdout)
	}
	declared := readGoTypes(t)
	for command, name := range map[string]string{
		"ack": "ack.document", "audit": "audit.Audit", "digest": "digest.Digest", "findings": "findings.List", "ledger": "weekly.Review",
	} {
		declared.addMembers(names, "json", "json "+command+" ", name)
	}
	declared.addMembers(names, "csv", "csv audit ", "audit.csvRow")
	declared.addMembers(names, "csv", "csv ledger ", "ledger.Row")
	for _, pkg := range []string{"schema", "adjudicator"} {
		paths, _ := filepath.Glob(root + "/" + pkg + "/*.go")
		for _, path := range paths {
			if file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0); err == nil && !strings.HasSuffix(path, "_test.go") && ast.FileExports(file) {
				addGoNames(names, "go "+pkg+".", file)
			}
		}
	}
	return names
}

func addMembers(names map[string]bool, prefix, output string) {
	decoder := jsontext.NewDecoder(strings.NewReader(output))
	for _, err := decoder.ReadToken(); err == nil; _, err = decoder.ReadToken() {
		path := prefix + " "
		for name := range decoder.StackPointer().Tokens() {
			if strings.Trim(name, "0123456789") != "" {
				path += "." + name
			}
		}
		names[strings.TrimSpace(path)] = true
	}
}

// addMembers adds what a struct declares, since no example shows every member, and the values of each named type.
func (g goTypes) addMembers(names map[string]bool, tag, path, name string) {
	for _, value := range g.constants[name] {
		names[path+" = "+value] = true
	}
	if g.structs[name] == nil {
		return
	}
	pkg, _, _ := strings.Cut(name, ".")
	for _, field := range g.structs[name].Fields.List {
		if field.Names == nil {
			g.addMembers(names, tag, path, typeName(pkg, field.Type))
		}
		if field.Tag == nil {
			continue
		}
		member, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get(tag), ",")
		if member != "-" {
			names[path+"."+member] = true
			g.addMembers(names, tag, path+"."+member, typeName(pkg, field.Type))
		}
	}
}

// addGoNames includes the values of constants and the tags of fields, which are the names in the formats.
func addGoNames(names map[string]bool, prefix string, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if receiver := typesOf(node.Recv); receiver == "" || ast.IsExported(strings.TrimLeft(receiver, "*")) {
				names[fmt.Sprintf("%s(%s).%s(%s) (%s)", prefix, receiver, node.Name, typesOf(node.Type.Params), typesOf(node.Type.Results))] = true
			}
			node.Body = nil
		case *ast.ValueSpec:
			name := prefix + node.Names[0].Name
			if len(node.Values) == 1 && node.Type != nil {
				name += " = " + types.ExprString(node.Values[0])
			}
			names[name] = true
		case *ast.TypeSpec:
			names[prefix+node.Name.Name] = true
			if members, ok := node.Type.(*ast.StructType); ok {
				addFields(names, prefix+node.Name.Name+".", members)
			}
		}
	}
}

func addFields(names map[string]bool, prefix string, members *ast.StructType) {
	for _, field := range members.Fields.List {
		tag := ""
		if field.Tag != nil {
			tag, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimRight(field.Tag.Value, "\"`"), "`json:\""), ",")
		}
		for _, name := range field.Names {
			names[strings.TrimSpace(prefix+name.Name+" "+types.ExprString(field.Type)+" "+tag)] = true
		}
	}
}

func typesOf(fields *ast.FieldList) string {
	var list []string
	if fields != nil {
		for _, field := range fields.List {
			for range max(len(field.Names), 1) {
				list = append(list, types.ExprString(field.Type))
			}
		}
	}
	return strings.Join(list, ", ")
}
