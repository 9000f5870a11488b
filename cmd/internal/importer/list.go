package importer

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// savedList is one list of one kind, with what it shows of its own completeness.
type savedList struct {
	kind kind
	at   place
	pull pullRef
	rest bool // it is from the REST API
	size int  // elements, of whatever kind
	// total is how many GitHub says there are in all. With countOnly, the list says nothing else.
	total     int
	countOnly bool
	// mayGoOn says why more may follow it, and continued that it is not the first page.
	mayGoOn   string
	continued bool
	// partial says why it proves nothing about the whole.
	partial string
	failure *gap
	unread  int // elements that were not understood
	records int // distinct records that it gave
}

// paging is what stands around a list.
type paging struct {
	loose          bool // they are objects on their own, and no list
	connection     bool
	counted        bool
	total          int
	next, previous *bool
}

func pagingOf(connection node) paging {
	return paging{
		connection: true, counted: connection.has("total_count"), total: int(connection.number("total_count")),
		next: connection.flag("page_info.has_next_page"), previous: connection.flag("page_info.has_previous_page"),
	}
}

const largestPage = 100

var (
	restPageSizes    = []int{30, 50, 250}
	graphQLPageSizes = []int{5, 10, 20, 25, 30, 50}

	selectionName = regexp.MustCompile(`(?i)unresolved|latest|filtered`)
	laterPageName = regexp.MustCompile(`(?i)page[-_ ]?0*([2-9]|[1-9]\d)`)
)

func isREST(n node) bool { return n.has("node_id", "html_url", "user", "filename", "ruleset_id") }

// isGH reports whether an object is in the form of gh pr view, which asks for the largest pages.
func isGH(n node) bool {
	return n.has("includes_created_edit", "message_headline", "additions", "workflow_name", "target_url", "bucket")
}

// impliedKinds gives the kinds that a list shows even by having none of them.
func impliedKinds(at place, elements []node) []kind {
	if namedAnyOf(at.name, "status_check_rollup", "contexts") {
		return []kind{kindCheckRun, kindStatus}
	}
	k := kindNamed(at.name)
	if len(elements) == 0 && k != kindUnknown && k != kindPull || sameName(at.name, "timeline_items") {
		return []kind{k}
	}
	return nil
}

func (f *finder) newList(k kind, at place, elements []node, p paging) *savedList {
	var sample node
	if len(elements) > 0 {
		sample = elements[0]
	}
	l := &savedList{kind: k, at: at, size: len(elements), rest: isREST(sample) || sample.has("event")}
	l.partial = cmp.Or(at.partial, whyPartial(k, at, sample, p))
	l.mayGoOn = whyMayGoOn(l, sample, p)
	l.continued = p.previous != nil && *p.previous || laterPageName.MatchString(at.file.base())
	if k != kindEvent && !sameName(at.name, "contexts") { // their totals count other kinds too
		l.total = p.total
	}
	f.lists = append(f.lists, l)
	return l
}

func whyPartial(k kind, at place, sample node, p paging) string {
	switch {
	case k == kindProtection:
		return ""
	case p.loose:
		return "holds single objects, not a list"
	case selectionName.MatchString(at.name), !p.connection && at.name == "" && selectionName.MatchString(at.file.base()):
		return "is a selection, by its name"
	case is[string](sample.get("user", "author", "reviewer")):
		return "was reshaped, as by jq, which may have left some out"
	case k == kindEvent && (p.connection || sample.has("typename")):
		return "is a GraphQL timeline, which holds only the kinds of event that its query asked for"
	case k != kindEvent && sameName(at.name, "timeline_items"):
		return "is a timeline, which need not show them all"
	case k == kindReviewRequest && !p.connection:
		return "may leave out the requests to bots"
	}
	return ""
}

func whyMayGoOn(l *savedList, sample node, p paging) string {
	sizes := graphQLPageSizes
	switch {
	case p.next != nil && *p.next:
		return "has a next page"
	case p.counted && l.kind != kindEvent && l.size >= p.total:
		return ""
	case p.counted && l.kind != kindEvent && p.next == nil:
		return fmt.Sprintf("holds %d of %d", l.size, p.total)
	case p.connection && l.kind == kindCommit && l.size == 1 && p.previous == nil:
		return "holds one commit, as commits(last: 1) does"
	case p.next != nil:
		return ""
	case l.rest:
		sizes = restPageSizes
	case !p.connection && isGH(sample) && l.kind != kindWorkflowRun && (l.size != largestPage || l.kind == kindCheckLine):
		return ""
	}
	if l.size > 0 && l.size%largestPage == 0 || slices.Contains(sizes, l.size) {
		return fmt.Sprintf("ends at %d, which is a page size", l.size)
	}
	return ""
}

// base gives the file's name without its folder, on any system.
func (f *source) base() string { return path.Base(strings.ReplaceAll(f.name, `\`, "/")) }
