package adjudicator_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// pureImports lists what the adjudicator may import. For a package that can also do I/O or read
// the clock, it lists the names that may be used.
var pureImports = map[string][]string{
	"cmp": nil, "crypto/sha256": nil, "encoding/hex": nil, "errors": nil, "html": nil, "iter": nil, "maps": nil, "path": nil,
	"regexp": nil, "slices": nil, "strconv": nil, "strings": nil, "unicode": nil, "unicode/utf8": nil,
	"fmt":  {"Errorf", "Sprint", "Sprintf"},
	"time": {"DateOnly", "Duration", "Hour", "Minute", "ParseInLocation", "Second", "Time", "UTC"},

	"embed": nil, "sync": {"OnceValue"},

	"adjudicate/schema": nil, "github.com/dustin/go-humanize/english": nil,
	"github.com/agnivade/levenshtein":             nil,
	"github.com/go-json-experiment/json":          {"Marshal", "Unmarshal", "MatchCaseInsensitiveNames"},
	"github.com/go-json-experiment/json/jsontext": {"Value"},
	"github.com/bmatcuk/doublestar/v4":            {"MatchUnvalidated"},
	"go.yaml.in/yaml/v3":                          {"NewDecoder", "Node", "ScalarNode"},
}

func TestTheAdjudicatorDoesNoIOAndReadsNoClock(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			files++
			checkPurity(t, path, file)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func checkPurity(t *testing.T, path string, file *ast.File) {
	t.Helper()
	allowed := map[string][]string{}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		names, pure := pureImports[imported]
		pure = pure || strings.HasPrefix(imported, "adjudicate/adjudicator/internal/")
		if !pure || spec.Name != nil && spec.Name.Name != "_" {
			t.Errorf("%s imports %s, which is not known to be pure under that name", path, imported)
		}
		allowed[filepath.Base(strings.TrimSuffix(strings.TrimSuffix(imported, "/v4"), "/v3"))] = names
	}
	for node := range ast.Preorder(file) {
		if use, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := use.X.(*ast.Ident); ok && allowed[pkg.Name] != nil && !slices.Contains(allowed[pkg.Name], use.Sel.Name) {
				t.Errorf("%s uses %s.%s, which is not known to be pure", path, pkg.Name, use.Sel.Name)
			}
		}
	}
}
