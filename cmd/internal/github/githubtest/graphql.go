package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var firstPattern = regexp.MustCompile(`(\w+)\(first: \$(\w+)`)

// render keeps the fields that the query names, and cuts each list to its first page.
func (c Call) render(value any, sizes map[string]int, field string) any {
	switch value := value.(type) {
	case Object:
		kept := Object{}
		for name, child := range value {
			if c.words[name] {
				kept[name] = c.render(child, sizes, name)
			}
		}
		return kept
	case []Object:
		items := []any{}
		for _, item := range value {
			items = append(items, c.render(item, sizes, ""))
		}
		return items
	case apiList:
		start := 0
		if cursorField, offset, _ := strings.Cut(fmt.Sprint(c.Variables["after"]), " "); cursorField == field {
			start, _ = strconv.Atoi(offset)
		}
		end := min(start+cmp.Or(sizes[field], 100), len(value))
		return Object{
			"totalCount": len(value), "nodes": c.render([]Object(value[min(start, end):end]), sizes, ""),
			"pageInfo": Object{"hasNextPage": end < len(value), "endCursor": fmt.Sprint(field, " ", end)},
		}
	}
	return value
}

func (c Call) pageSizes() map[string]int {
	sizes := map[string]int{}
	for _, match := range slices.Backward(firstPattern.FindAllStringSubmatch(c.Query, -1)) {
		sizes[match[1]] = int(c.Variables[match[2]].(float64))
	}
	return sizes
}

func (g *Server) graphQL(call Call) Object {
	if call.Name == "Repositories" {
		return Object{"data": call.render(g.owner(call.Variables["owner"]), call.pageSizes(), "")}
	}
	vars, nodes := call.Variables, apiNodes{}
	name := fmt.Sprint(vars["owner"], "/", vars["name"])
	repo, listed := g.repository(name), apiList{}
	for _, s := range g.Pulls {
		if vars["owner"] != nil && s.PullRequest.Repo != name {
			continue
		}
		pull := nodes.pull(s)
		if vars["number"] == float64(s.PullRequest.Number) {
			repo["pullRequest"] = pull
		}
		if s.Policy != nil && vars["policy"] == baseOf(s)+":.adjudicate.yaml" {
			text, _ := json.Marshal(s.Policy)
			repo["policy"] = Object{"text": string(text)}
		}
		if matches := func(name string, value any) bool {
			return vars[name] == nil || fmt.Sprint(vars[name]) == fmt.Sprint(value)
		}; matches("states", []any{pull["state"]}) && matches("base", pull["baseRefName"]) && matches("head", pull["headRefName"]) {
			listed = append(listed, pull)
		}
	}
	if vars["owner"] != nil && len(nodes) == 0 || vars["number"] != nil && repo["pullRequest"] == nil {
		return Object{"data": Object{"repository": nil}, "errors": []any{Error("NOT_FOUND", "Could not resolve", "repository")}}
	}
	slices.SortStableFunc(listed, func(a, b Object) int { return b["updatedAt"].(time.Time).Compare(a["updatedAt"].(time.Time)) })
	repo["pullRequests"] = listed
	return Object{"data": call.answer(repo, nodes)}
}

var pagePattern = regexp.MustCompile(`page: (\w+)`)

func (c Call) answer(repo Object, nodes apiNodes) Object {
	vars, data := c.Variables, Object{"repository": repo}
	switch c.Name {
	case "Details":
		repo["base"], repo["baseChecks"] = Object{"oid": vars["base"]}, nodes[vars["base"].(string)]
		for _, alias := range []string{"edited", "reacted", "runs", "commits"} {
			data[alias] = []Object(apiListOf(vars[alias].([]any), func(id any) Object { return nodes[id.(string)] }))
		}
	case "HeadChecks":
		repo["head"] = nodes[vars["head"].(string)]
	case "Pulse":
		pull := repo["pullRequest"].(Object)
		pull["commits"] = pull["head"]
	}
	if id, ok := vars["id"].(string); ok {
		data = Object{"node": nodes[id]}
	}
	data = c.render(data, c.pageSizes(), "").(Object)
	if match := pagePattern.FindStringSubmatch(c.Query); match != nil {
		parent := data["node"]
		if parent == nil {
			parent = Dig(data, "repository", "pullRequest")
		}
		parent.(Object)["page"] = parent.(Object)[match[1]]
	}
	return data
}

// Dig follows a path of names and indexes into a reply.
func Dig(value any, path ...any) Object {
	for _, step := range path {
		if index, ok := step.(int); ok {
			value = value.([]any)[index]
		} else {
			value = value.(Object)[step.(string)]
		}
	}
	return value.(Object)
}

// Error is an entry of a GraphQL reply's errors.
func Error(kind, message string, path ...any) Object {
	return Object{"type": kind, "message": message, "path": path}
}
