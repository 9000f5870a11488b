package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// node is a JSON value of a shape that is not known beforehand. Its zero value is null.
//
// Its getters take paths such as "commit.oid" and give the first usable value. Names match
// whatever their case and underscores, so "created_at" finds createdAt too.
type node struct {
	raw any // []member, []node, string, numeral, bool or nil
}

type member struct {
	name  string
	value node
}

type numeral string

func (n node) members() []member {
	members, _ := n.raw.([]member)
	return members
}

func (n node) elements() []node {
	elements, _ := n.raw.([]node)
	return elements
}

func (n node) isNull() bool   { return n.raw == nil }
func (n node) isObject() bool { return is[[]member](n) }
func (n node) isList() bool   { return is[[]node](n) }

func is[T []member | []node | string | numeral | bool](n node) bool {
	_, ok := n.raw.(T)
	return ok
}

// join makes one object of several. Where they share a member, the getters prefer the earlier one.
func join(objects ...node) node {
	var members []member
	for _, object := range objects {
		members = append(members, object.members()...)
	}
	return node{members}
}

func objectOf(name string, value node) node { return node{[]member{{name, value}}} }

// all gives every value at the paths, null included. With no path it gives n.
func (n node) all(paths ...string) []node {
	if len(paths) == 0 {
		return []node{n}
	}
	var values []node
	for _, path := range paths {
		name, rest, nested := strings.Cut(path, ".")
		for _, m := range n.members() {
			switch {
			case !sameName(m.name, name):
			case nested:
				values = append(values, m.value.all(rest)...)
			default:
				values = append(values, m.value)
			}
		}
	}
	return values
}

// sameName compares the name of a member with one in snake case.
func sameName(found, wanted string) bool {
	const caseBit = 'a' - 'A'
	for {
		for found != "" && (found[0] == '_' || found[0] == '-') {
			found = found[1:]
		}
		wanted = strings.TrimPrefix(wanted, "_")
		if found == "" || wanted == "" {
			return found == wanted
		}
		if found[0] != wanted[0] && found[0] != wanted[0]-caseBit {
			return false
		}
		found, wanted = found[1:], wanted[1:]
	}
}

func namedAnyOf(name string, wanted ...string) bool {
	return slices.ContainsFunc(wanted, func(w string) bool { return sameName(name, w) })
}

// has reports whether a member is there, if only as null.
func (n node) has(paths ...string) bool { return len(n.all(paths...)) > 0 }

func (n node) get(paths ...string) node {
	for _, value := range n.all(paths...) {
		if !value.isNull() {
			return value
		}
	}
	return node{}
}

func (n node) text(paths ...string) string {
	return n.textWhere(func(text string) bool { return text != "" }, paths...)
}

func (n node) textWhere(usable func(string) bool, paths ...string) string {
	for _, value := range n.all(paths...) {
		if text, ok := value.raw.(string); ok && usable(text) {
			return text
		}
	}
	return ""
}

// literal gives a string, a number or a truth value as it is written, for jq may have made a string of any.
func (n node) literal() string {
	switch raw := n.raw.(type) {
	case string:
		return raw
	case numeral, bool:
		return fmt.Sprint(raw)
	}
	return ""
}

var fullSHA = regexp.MustCompile(`^[0-9a-fA-F]{40}$`)

func (n node) sha(paths ...string) string {
	return strings.ToLower(n.textWhere(fullSHA.MatchString, paths...))
}

// number gives a positive whole number, written as a number or a string, or else 0.
func (n node) number(paths ...string) int64 {
	for _, value := range n.all(paths...) {
		number, err := strconv.ParseInt(value.literal(), 10, 64)
		if err == nil && number > 0 && number <= largestNumber {
			return number
		}
	}
	return 0
}

// largestNumber is the last whole number that every JSON tool keeps exact.
const largestNumber = 1 << 53

// flag gives a truth value, or nil where there is none.
func (n node) flag(paths ...string) *bool {
	for _, value := range n.all(paths...) {
		flag, err := strconv.ParseBool(value.literal())
		if err == nil && !is[numeral](value) {
			return &flag
		}
	}
	return nil
}

func (n node) isTrue(paths ...string) bool {
	flag := n.flag(paths...)
	return flag != nil && *flag
}

// time gives a time in UTC. One with no zone is not guessed at, and gh writes a missing one as the year 1.
func (n node) time(paths ...string) time.Time {
	for _, value := range n.all(paths...) {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} { // the second has strftime's %z
			at, err := time.Parse(layout, strings.Replace(value.literal(), " ", "T", 1))
			if year := at.UTC().Year(); err == nil && year > 1970 && year <= 9999 {
				return at.UTC()
			}
		}
	}
	return time.Time{}
}

// isConnection reports whether n is GraphQL's wrapping of a list.
func (n node) isConnection() bool { return n.get("nodes", "edges").isList() }

func (n node) isListOrConnection() bool { return n.isList() || n.isConnection() }

// items gives the elements of a list or of a connection.
func (n node) items() []node {
	if n.isList() {
		return n.elements()
	}
	if nodes := n.get("nodes"); nodes.isList() {
		return nodes.elements()
	}
	var items []node
	for _, edge := range n.get("edges").elements() {
		item := edge.get("node")
		if edge.has("permission") { // a collaborator's is on the edge
			item = join(item, objectOf("permission", edge.get("permission")))
		}
		items = append(items, item)
	}
	return items
}
