package importer

import (
	"cmp"
	"slices"
	"strings"
)

// finder finds the objects that stand for evidence, wherever they are in the files.
type finder struct {
	sources []*source
	items   []*item
	lists   []*savedList
	notes   *notes
	// rejection is the first error that GitHub sent in place of a reply.
	rejection error
}

// item is one object of evidence.
type item struct {
	node
	kind   kind
	list   *savedList
	pull   pullRef
	commit string // of a check: the commit that it ran on, where known, perhaps abbreviated
}

// mark is how much had been found at some point, so that what came after can be told.
type mark struct{ items, lists, unknowns int }

func (f *finder) mark() mark { return mark{len(f.items), len(f.lists), f.notes.unknownCount} }

func (f *finder) foundSince(m mark) bool {
	return len(f.items) > m.items || len(f.lists) > m.lists
}

// file searches the values of a file. Several values are pages, or the lines that jq prints.
func (f *finder) file(file *source, values []node) {
	at := place{file: file}
	if len(values) == 1 {
		f.value(values[0], at)
		return
	}
	f.list(values, at, paging{loose: true})
}

func (f *finder) value(n node, at place) {
	switch {
	case isRESTError(n):
		f.restError(n, at)
	case n.isList():
		f.list(n.elements(), at, paging{})
	case n.isConnection():
		f.list(n.items(), at, pagingOf(n))
	case !n.isObject():
		if at.name == "" || hidesEvidence(n.text(), at) {
			f.notes.unknown(at, n)
		}
	default:
		if k := kindOf(n, at.hint()); k != kindUnknown && k != kindPull {
			f.add(n, k, f.newList(k, at, []node{n}, paging{loose: true}))
		} else {
			f.container(n, at, k == kindPull)
		}
	}
}

// hidesEvidence reports whether a string stands where a list belongs, or is JSON in its turn.
func hidesEvidence(text string, at place) bool {
	k := kindNamed(at.name)
	return text != "" && k != kindUnknown && k != kindPull ||
		!sameName(at.name, "body") && (strings.HasPrefix(text, "[{") || strings.HasPrefix(text, `{"`))
}

// list searches the elements of a list, which may be evidence, pages of it, or objects that hold it.
func (f *finder) list(elements []node, at place, p paging) {
	start, hint := f.mark(), at.hint()
	lists := map[kind]*savedList{}
	listFor := func(k kind) *savedList {
		if lists[k] == nil {
			lists[k] = f.newList(k, at, elements, p)
		}
		return lists[k]
	}
	for _, k := range impliedKinds(at, elements) {
		listFor(k)
	}
	unread, previous, ofPulls := 0, (*savedList)(nil), !p.loose && listsPulls(elements)
	for i, element := range elements {
		if k := kindOf(element, hint); k != kindUnknown && k != kindPull {
			f.add(element, k, listFor(k))
			continue
		}
		before := f.mark()
		previous = f.nested(element, at.element(i), previous)
		if ofPulls {
			f.inherit(before, pullRef{number: unnamedPull})
		}
		if !f.foundSince(before) && !element.isList() {
			unread++
		}
	}
	if len(lists) == 0 && hint != kindUnknown && hint != kindPull && unread > 0 {
		listFor(hint)
	}
	for _, l := range lists {
		l.unread = unread
	}
	f.closeList(start, at, elements, len(lists) > 0)
}

// closeList records which pull request a whole list is of, or notes that the list gave nothing.
func (f *finder) closeList(start mark, at place, elements []node, ofEvidence bool) {
	switch {
	case ofEvidence:
		f.inherit(start, f.commonPull(start))
	case len(elements) == 0 && at.name == "":
		f.notes.note("%s is an empty list that does not say of what; if you know, add --complete SURFACE", at)
	case len(elements) > 0 && !f.foundSince(start):
		f.notes.forgetUnknowns(start.unknowns)
		f.notes.unknown(at, node{elements})
	}
}

// nested searches an element that is no evidence itself. Where it is a page, it returns its list.
func (f *finder) nested(element node, at place, previous *savedList) *savedList {
	if element.isList() && len(element.elements()) == 0 && previous != nil {
		previous.mayGoOn = "" // the empty page shows that the one before was the last
		return nil
	}
	start := f.mark()
	f.value(element, at)
	if !element.isList() || len(f.lists) == start.lists {
		return nil
	}
	page := f.lists[start.lists]
	if previous != nil && previous.kind == page.kind {
		previous.mayGoOn = cmp.Or(previous.mayGoOn, "is followed by another page")
		if page.size >= previous.size {
			page.mayGoOn = cmp.Or(page.mayGoOn, "is as long as the page before it")
		}
	}
	return page
}

// listsPulls reports whether a list is the output of gh pr list, whose entries have the same members.
func listsPulls(elements []node) bool {
	return len(elements) > 1 && !elements[0].has("total_count") && (isPull(elements[0]) || holdsEvidence(elements[0])) &&
		slices.EqualFunc(elements[0].members(), elements[1].members(), func(a, b member) bool { return a.name == b.name })
}

// add keeps an object of evidence, and looks inside those that hold more.
func (f *finder) add(n node, k kind, l *savedList) {
	at := l.at
	it := &item{node: n, kind: k, list: l, pull: pullOf(n), commit: cmp.Or(commitOfCheck(n, k), at.commit)}
	if at.around.isObject() {
		it.node = join(n, at.around)
	}
	f.items = append(f.items, it)
	switch k {
	case kindThread:
		for _, comment := range commentsOf(n) {
			it.pull = it.pull.or(pullOf(comment))
		}
	case kindReview:
		at.around, at.partial = objectOf("pull_request_review", objectOf("id", n.get("id"))), "holds only the comments of one review"
		if comments := n.get("comments"); len(comments.items()) > 0 {
			f.value(comments, at.member("review_comments"))
		}
	case kindCommit:
		f.checksOfCommit(n, at)
	case kindEvent:
		f.insideEvent(n, at)
	default:
	}
}

func (f *finder) checksOfCommit(n node, at place) {
	at.commit = n.commitName(commitPaths...)
	for _, m := range join(n, n.get("commit")).members() {
		if namedAnyOf(m.name, "status_check_rollup", "status", "check_suites") {
			f.value(m.value, at.member(m.name))
		}
	}
}

// insideEvent takes the reviews, comments and commits that REST's timeline lists as events.
func (f *finder) insideEvent(n node, at place) {
	k := map[string]kind{"reviewed": kindReview, "commented": kindComment, "committed": kindCommit, "line-commented": kindInline}[n.text("event")]
	if k == kindUnknown {
		return
	}
	inner := []node{n}
	if k == kindInline {
		inner = n.get("comments").items()
	}
	at.partial = "is a timeline, which need not show them all"
	l := f.newList(k, at, inner, paging{})
	for _, object := range inner {
		f.add(object, k, l)
	}
}

// inherit gives a pull request to all that was found since start and names none.
func (f *finder) inherit(start mark, ref pullRef) {
	for _, it := range f.items[start.items:] {
		if it.pull.number == 0 {
			it.pull = ref.or(it.pull) // the address of a commit may be a fork's
		} else {
			it.pull = it.pull.or(ref)
		}
	}
	for _, l := range f.lists[start.lists:] {
		l.pull = l.pull.or(ref)
	}
}

// commonPull gives the one pull request that is named by what was found since start.
func (f *finder) commonPull(start mark) (common pullRef) {
	for _, it := range f.items[start.items:] {
		switch {
		case it.pull.number == 0:
		case common.number != 0 && common.number != it.pull.number:
			return pullRef{}
		default:
			common = common.or(it.pull)
		}
	}
	return common
}
