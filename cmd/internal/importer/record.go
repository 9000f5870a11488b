package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// identity is how GitHub names an object. A source may give either part, both or none.
type identity struct {
	node   string
	number int64
}

func identityOf(n node) identity {
	return identity{
		node:   n.textWhere(func(id string) bool { return id != "" && node{id}.number() == 0 }, "node_id", "id"),
		number: cmp.Or(n.number("full_database_id", "database_id", "id", "comment_id"), submatch(n, anchored, 2, urlPaths...).number()),
	}
}

// sharesPart reports whether two identities have a part in common, by which they can be told apart.
func (a identity) sharesPart(b identity) bool {
	return a.number != 0 && b.number != 0 || a.node != "" && b.node != ""
}

// traits show that two copies are of one object, where their ids cannot. The key must be equal;
// each other part must be equal where both copies have it.
type traits struct {
	key          string
	at           time.Time
	who, variant string
}

func (a traits) fits(b traits) bool {
	return (a.at.IsZero() || b.at.IsZero() || a.at.Equal(b.at)) &&
		(a.who == "" || b.who == "" || a.who == b.who) && (a.variant == "" || b.variant == "" || a.variant == b.variant)
}

// record is one object of GitHub, with every copy that the files hold of it. After joinCopies
// its node has the members of all copies, those of the newest first.
type record struct {
	node
	id     identity
	traits traits
	copies []*item
	name   string // of a text: its id in the snapshot
}

// where names the place of a record, for a message.
func (r *record) where() place { return r.copies[0].list.at }

func (r *record) lastList() *savedList { return r.copies[len(r.copies)-1].list }

// recordSet joins the copies of one kind of object.
type recordSet struct {
	records  []*record
	byNode   map[string]*record
	byNumber map[int64]*record
	byKey    map[string][]*record
}

func newRecordSet() *recordSet {
	return &recordSet{byNode: map[string]*record{}, byNumber: map[int64]*record{}, byKey: map[string][]*record{}}
}

func (p *recordSet) find(id identity) *record {
	return cmp.Or(p.byNumber[id.number], p.byNode[id.node])
}

// findByTraits finds the record of which an item is a copy, where no id joins them. Two entries of one
// list are never the same object.
func (p *recordSet) findByTraits(it *item, id identity, seen traits) *record {
	const mostCompared = 300 // keeps thousands of equal texts from taking quadratic time
	candidates := p.byKey[seen.key]
	for _, r := range candidates[max(0, len(candidates)-mostCompared):] {
		if !r.id.sharesPart(id) && r.traits.fits(seen) && r.lastList() != it.list {
			return r
		}
	}
	return nil
}

func (p *recordSet) add(it *item, id identity, seen traits) *record {
	r := p.find(id)
	if r == nil {
		r = p.findByTraits(it, id, seen)
	}
	if r == nil {
		r = &record{traits: seen}
		p.records = append(p.records, r)
		p.byKey[seen.key] = append(p.byKey[seen.key], r)
	}
	if it.list.kind == it.kind && (len(r.copies) == 0 || r.lastList() != it.list) {
		it.list.records++
	}
	r.copies = append(r.copies, it)
	r.id = identity{cmp.Or(r.id.node, id.node), cmp.Or(r.id.number, id.number)}
	if id.node != "" {
		p.byNode[id.node] = r
	}
	if id.number != 0 {
		p.byNumber[id.number] = r
	}
	return r
}

// joinCopies gives each record the members of its copies. Where age does not order them, the later file is the newer.
func (p *recordSet) joinCopies(age func(a, b node) int) []*record {
	for _, r := range p.records {
		copies := latestFirst(r.copies)
		if age != nil {
			slices.SortStableFunc(copies, func(a, b node) int { return age(b, a) })
		}
		r.node = join(copies...)
	}
	return p.records
}

func latestFirst(items []*item) []node {
	var nodes []node
	for _, it := range slices.Backward(items) {
		nodes = append(nodes, it.node)
	}
	return nodes
}

// nameRecords gives each record the id that fetch would store, else its number, else a digest of
// what it is, so that the ids of its findings do not change from one import to the next.
func nameRecords(records []*record) {
	taken := map[string]int{}
	for _, r := range records {
		name := r.id.node
		if name == "" && r.id.number != 0 {
			name = strconv.FormatInt(r.id.number, 10)
		}
		if name == "" {
			digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", r.traits.key, r.traits.who, r.traits.variant, r.traits.at.Unix()))
			name = fmt.Sprintf("imported-%x", digest[:6])
		}
		taken[name]++
		if taken[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, taken[name])
		}
		r.name = name
	}
}
