package github

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// inspectSource visits every node of the package's own code, with the declaration that holds it.
func inspectSource(t *testing.T, visit func(function string, node ast.Node)) {
	t.Helper()
	paths, _ := filepath.Glob("*.go")
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			name := ""
			if function, ok := declaration.(*ast.FuncDecl); ok {
				name = function.Name.Name
			}
			ast.Inspect(declaration, func(node ast.Node) bool { visit(name, node); return true })
		}
	}
}

func TestTheClientOffersOnlyReads(t *testing.T) {
	var methods []string
	for method := range reflect.TypeFor[*Client]().Methods() {
		methods = append(methods, method.Name)
	}
	if want := []string{"Fetch", "Host", "Merged", "OfBranch", "Open", "Pulse", "Pushes", "Repositories"}; !slices.Equal(methods, want) {
		t.Errorf("the client has the methods %v; list a new one here only if it cannot write", methods)
	}
	for field := range reflect.TypeFor[Client]().Fields() {
		if field.IsExported() {
			t.Errorf("the client exports its field %s", field.Name)
		}
	}
}

func TestTheOnlyRequestsAreAGetAndThePostOfAQuery(t *testing.T) {
	sending := regexp.MustCompile(`^(NewRequest.*|Method.*|Do|Post|PostForm|RoundTrip|Dial.*|Default(Client|Transport)|send|document)$`)
	var uses []string
	inspectSource(t, func(function string, node ast.Node) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if sending.MatchString(node.Sel.Name) {
				uses = append(uses, function+": "+types.ExprString(node))
			}
		case *ast.CallExpr:
			if types.ExprString(node.Fun) == "http.NewRequestWithContext" {
				uses = append(uses, fmt.Sprintf("%s: %s to %s", function, types.ExprString(node.Args[1]), types.ExprString(node.Args[2])))
			}
		case *ast.BasicLit:
			if strings.Contains(strings.ToLower(node.Value), "mutation") {
				uses = append(uses, function+": "+node.Value)
			}
		}
	})
	slices.Sort(uses)
	want := []string{
		"get: c.send", "get: http.MethodGet", "get: http.MethodGet to address", "get: http.NewRequestWithContext",
		"post: c.send", "post: http.MethodPost", "post: http.MethodPost to c.endpoint.graphQL", "post: http.NewRequestWithContext",
		"post: op.document", "send: c.http.Do",
	}
	if !slices.Equal(uses, want) {
		t.Errorf("the package can send something new:\n%s", strings.Join(uses, "\n"))
	}
}

func TestTheEmbeddedFilesHoldOnlyQueriesAndFragments(t *testing.T) {
	entries, _ := queryFiles.ReadDir("queries")
	for _, entry := range entries {
		text, _ := queryFiles.ReadFile("queries/" + entry.Name())
		rest := regexp.MustCompile(`(?m)^#.*$`).ReplaceAllString(definitionPattern.ReplaceAllString(string(text), ""), "")
		if strings.TrimSpace(rest) != "" || regexp.MustCompile(`mutation|subscription`).Match(text) {
			t.Errorf("%s holds something else: %s", entry.Name(), strings.TrimSpace(rest))
		}
	}
}

func TestEachOperationIsOneQueryWithEveryFragmentThatItUses(t *testing.T) {
	operations := 0
	inspectSource(t, func(_ string, node ast.Node) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || spec.Type == nil || types.ExprString(spec.Type) != "operation" {
			return
		}
		operations++
		name := strings.Trim(types.ExprString(spec.Values[0]), `"`)
		document := operation(name).document()
		if !strings.HasPrefix(document, "query "+name+"(") || strings.Contains(document, "\nquery ") || strings.Count(document, "{") != strings.Count(document, "}") {
			t.Errorf("%s is not one whole query:\n%s", name, document)
		}
		for _, spread := range spreadPattern.FindAllStringSubmatch(document, -1) {
			if strings.Count(document, "fragment "+spread[1]+" on ") != 1 {
				t.Errorf("%s does not define %s once", name, spread[1])
			}
		}
	})
	queries := 0
	for _, definition := range definitions() {
		if strings.HasPrefix(definition, "query ") {
			queries++
		}
	}
	if operations == 0 || operations != queries {
		t.Errorf("%d operations for %d queries", operations, queries)
	}
}
