package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// survey finds the objects that stand for evidence, wherever they are in the files.
type survey struct {
	items    []*item
	listings []*listing
	log      *journal
	// rejection is the first error that GitHub sent in place of a reply.
	rejection error
}

// item is one object of evidence.
type item struct {
	node
	kind    kind
	listing *listing
	pull    pullRef
	commit  string // of a check: the commit that it ran on, where known
}

// place is a spot in a file, with what the objects around it say of everything inside them.
type place struct {
	file   *source
	path   string
	name   string // of the nearest member
	commit string
	// around holds members that an item inherits, such as the app of its check suite.
	around node
	// partial says why a list here cannot be all that there is of its kind.
	partial string
}

func (p place) member(name string) place {
	p.path, p.name = strings.TrimPrefix(p.path+"."+clip(name), "."), name
	return p
}

func (p place) element(index int) place {
	p.path = fmt.Sprintf("%s[%d]", p.path, index)
	return p
}

func (p place) String() string {
	if p.path == "" {
		return p.file.name
	}
	return p.file.name + " at " + p.path
}

// mark is how much has been found at some point of the survey.
type mark struct{ items, listings, strays int }

func (s *survey) mark() mark { return mark{len(s.items), len(s.listings), s.log.strayCount} }

func (s *survey) foundSince(m mark) bool {
	return len(s.items) > m.items || len(s.listings) > m.listings
}

// file surveys the values of a file. Several values are pages, or the lines that jq prints.
func (s *survey) file(file *source, values []node) {
	at := place{file: file}
	if len(values) == 1 {
		s.value(values[0], at)
		return
	}
	s.list(values, at, paging{loose: true})
}

func (s *survey) value(n node, at place) {
	switch {
	case isRESTError(n):
		s.restError(n, at)
	case n.isList():
		s.list(n.elements(), at, paging{})
	case n.isConnection():
		s.list(n.items(), at, pagingOf(n))
	case !n.isObject():
		if at.name == "" || hidesEvidence(n.text(), at) {
			s.log.stray(at, n)
		}
	default:
		if k := kindOf(n, at.hint()); k != kindUnknown && k != kindPull {
			s.add(n, k, s.newListing(k, at, []node{n}, paging{loose: true}))
		} else {
			s.container(n, at, k == kindPull)
		}
	}
}

// hidesEvidence reports whether a string stands where a list belongs, or is JSON in its turn.
func hidesEvidence(text string, at place) bool {
	k := kindNamed(at.name)
	return text != "" && k != kindUnknown && k != kindPull ||
		!sameName(at.name, "body") && (strings.HasPrefix(text, "[{") || strings.HasPrefix(text, `{"`))
}

// list surveys the elements of a list, which may be evidence, pages of it, or objects that hold it.
func (s *survey) list(elements []node, at place, p paging) {
	start, hint := s.mark(), at.hint()
	listings := map[kind]*listing{}
	listingOf := func(k kind) *listing {
		if listings[k] == nil {
			listings[k] = s.newListing(k, at, elements, p)
		}
		return listings[k]
	}
	for _, k := range impliedKinds(at, elements) {
		listingOf(k)
	}
	unread, previous, ofPulls := 0, (*listing)(nil), !p.loose && listsPulls(elements)
	for i, element := range elements {
		if k := kindOf(element, hint); k != kindUnknown && k != kindPull {
			s.add(element, k, listingOf(k))
			continue
		}
		before := s.mark()
		previous = s.nested(element, at.element(i), previous)
		if ofPulls {
			s.inherit(before, pullRef{number: unnamedPull})
		}
		if !s.foundSince(before) && !element.isList() {
			unread++
		}
	}
	if len(listings) == 0 && hint != kindUnknown && hint != kindPull && unread > 0 {
		listingOf(hint)
	}
	for _, l := range listings {
		l.unread = unread
	}
	s.closeList(start, at, elements, len(listings) > 0)
}

// closeList settles what a list says as a whole: whose it is, or that it says nothing.
func (s *survey) closeList(start mark, at place, elements []node, ofEvidence bool) {
	switch {
	case ofEvidence:
		s.inherit(start, s.commonPull(start))
	case len(elements) == 0 && at.name == "":
		s.log.note("%s is an empty list that does not say of what; if you know, add --complete SURFACE", at)
	case len(elements) > 0 && !s.foundSince(start):
		s.log.forgetStrays(start.strays)
		s.log.stray(at, node{elements})
	}
}

// nested surveys an element that is no evidence itself. Where it is a page, it returns its listing.
func (s *survey) nested(element node, at place, previous *listing) *listing {
	if element.isList() && len(element.elements()) == 0 && previous != nil {
		previous.open = "" // the empty page shows that the one before was the last
		return nil
	}
	start := s.mark()
	s.value(element, at)
	if !element.isList() || len(s.listings) == start.listings {
		return nil
	}
	page := s.listings[start.listings]
	if previous != nil && previous.kind == page.kind {
		previous.open = cmp.Or(previous.open, "is followed by another page")
		if page.size >= previous.size {
			page.open = cmp.Or(page.open, "is as long as the page before it")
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
func (s *survey) add(n node, k kind, l *listing) {
	at := l.at
	it := &item{node: n, kind: k, listing: l, pull: pullOf(n), commit: cmp.Or(commitOfCheck(n, k), at.commit)}
	if at.around.isObject() {
		it.node = join(n, at.around)
	}
	s.items = append(s.items, it)
	switch k {
	case kindThread:
		for _, comment := range commentsOf(n) {
			it.pull = it.pull.or(pullOf(comment))
		}
	case kindReview:
		at.around, at.partial = objectOf("pull_request_review", objectOf("id", n.get("id"))), "holds only the comments of one review"
		if comments := n.get("comments"); len(comments.items()) > 0 {
			s.value(comments, at.member("review_comments"))
		}
	case kindCommit:
		s.checksOfCommit(n, at)
	case kindEvent:
		s.insideEvent(n, at)
	default:
	}
}

func (s *survey) checksOfCommit(n node, at place) {
	at.commit = n.sha(commitPaths...)
	for _, m := range join(n, n.get("commit")).members() {
		if namedAnyOf(m.name, "status_check_rollup", "status", "check_suites") {
			s.value(m.value, at.member(m.name))
		}
	}
}

// insideEvent takes the reviews, comments and commits that REST's timeline lists as events.
func (s *survey) insideEvent(n node, at place) {
	k := map[string]kind{"reviewed": kindReview, "commented": kindComment, "committed": kindCommit, "line-commented": kindInline}[n.text("event")]
	if k == kindUnknown {
		return
	}
	inner := []node{n}
	if k == kindInline {
		inner = n.get("comments").items()
	}
	at.partial = "is a timeline, which need not show them all"
	l := s.newListing(k, at, inner, paging{})
	for _, object := range inner {
		s.add(object, k, l)
	}
}

// inherit gives a pull request to all that was found since start and names none.
func (s *survey) inherit(start mark, ref pullRef) {
	for _, it := range s.items[start.items:] {
		if it.pull.number == 0 {
			it.pull = ref.or(it.pull) // the address of a commit may be a fork's
		} else {
			it.pull = it.pull.or(ref)
		}
	}
	for _, l := range s.listings[start.listings:] {
		l.pull = l.pull.or(ref)
	}
}

// commonPull gives the one pull request that is named by what was found since start.
func (s *survey) commonPull(start mark) (common pullRef) {
	for _, it := range s.items[start.items:] {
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
