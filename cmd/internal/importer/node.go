package importer

import (
	"iter"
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
	if len(objects) == 1 {
		return objects[0]
	}
	var members []member
	for _, object := range objects {
		members = append(members, object.members()...)
	}
	return node{members}
}

func objectOf(name string, value node) node { return node{[]member{{name, value}}} }

// all yields every value at the paths, null included. With no path it yields n.
func (n node) all(paths ...string) iter.Seq[node] {
	return func(yield func(node) bool) {
		if len(paths) == 0 {
			yield(n)
		}
		for _, path := range paths {
			if !n.follow(path, yield) {
				return
			}
		}
	}
}

func (n node) follow(path string, yield func(node) bool) bool {
	name, rest, nested := strings.Cut(path, ".")
	for _, m := range n.members() {
		if sameName(m.name, name) && (nested && !m.value.follow(rest, yield) || !nested && !yield(m.value)) {
			return false
		}
	}
	return true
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

func first[T any](values iter.Seq[node], read func(node) (T, bool)) (found T, ok bool) {
	for value := range values {
		if candidate, usable := read(value); usable {
			return candidate, true
		}
	}
	return found, false
}

// has reports whether a member is there, if only as null.
func (n node) has(paths ...string) bool {
	for range n.all(paths...) {
		return true
	}
	return false
}

func (n node) get(paths ...string) node {
	value, _ := first(n.all(paths...), func(v node) (node, bool) { return v, !v.isNull() })
	return value
}

func (n node) text(paths ...string) string {
	return n.textWhere(func(text string) bool { return text != "" }, paths...)
}

func (n node) textWhere(usable func(string) bool, paths ...string) string {
	text, _ := first(n.all(paths...), func(v node) (string, bool) {
		text, ok := v.raw.(string)
		return text, ok && usable(text)
	})
	return text
}

var fullSHA = regexp.MustCompile(`^[0-9a-fA-F]{40}$`)

func (n node) sha(paths ...string) string {
	return strings.ToLower(n.textWhere(fullSHA.MatchString, paths...))
}

// number gives a positive whole number, written as a number or a string, or else 0.
func (n node) number(paths ...string) int64 {
	number, _ := first(n.all(paths...), func(v node) (int64, bool) {
		var digits string
		switch raw := v.raw.(type) {
		case numeral:
			digits = strings.TrimSuffix(string(raw), ".0")
		case string:
			digits = raw
		}
		if digits == "" || digits[0] > '9' {
			return 0, false
		}
		number, err := strconv.ParseInt(digits, 10, 64)
		return number, err == nil && number > 0 && number <= largestNumber
	})
	return number
}

// largestNumber is the last whole number that every JSON tool keeps exact.
const largestNumber = 1 << 53

// flag gives a truth value, or nil where there is none.
func (n node) flag(paths ...string) *bool {
	flag, _ := first(n.all(paths...), func(v node) (*bool, bool) {
		if text, ok := v.raw.(string); ok {
			parsed, err := strconv.ParseBool(text)
			return &parsed, err == nil
		}
		flag, ok := v.raw.(bool)
		return &flag, ok
	})
	return flag
}

func (n node) isTrue(paths ...string) bool {
	flag := n.flag(paths...)
	return flag != nil && *flag
}

// time gives a time in UTC. One with no zone is not guessed at, and gh writes a missing one as the year 1.
func (n node) time(paths ...string) time.Time {
	at, _ := first(n.all(paths...), func(v node) (time.Time, bool) {
		text, _ := v.raw.(string)
		text = strings.Replace(text, " ", "T", 1)
		at, err := time.Parse(time.RFC3339, text)
		if err != nil {
			at, err = time.Parse("2006-01-02T15:04:05Z0700", text) // strftime's %z
		}
		at = at.UTC()
		return at, err == nil && at.Year() > 1970 && at.Year() <= 9999
	})
	return at
}

// isConnection reports whether n is GraphQL's wrapping of a list.
func (n node) isConnection() bool { return n.get("nodes", "edges").isList() }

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
		items = append(items, edge.get("node"))
	}
	return items
}
