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
		number: cmp.Or(n.number("full_database_id", "database_id", "id", "comment_id"), anchorOf(n).number),
	}
}

// comparable reports whether two identities have a part in common, by which they can be told apart.
func (a identity) comparable(b identity) bool {
	return a.number != 0 && b.number != 0 || a.node != "" && b.node != ""
}

// likeness is what tells two copies of one object where their ids do not. The key must be equal;
// each other part must be equal where both copies have it.
type likeness struct {
	key          string
	at           time.Time
	who, variant string
}

func (a likeness) fits(b likeness) bool {
	return (a.at.IsZero() || b.at.IsZero() || a.at.Equal(b.at)) &&
		(a.who == "" || b.who == "" || a.who == b.who) && (a.variant == "" || b.variant == "" || a.variant == b.variant)
}

// record is one object of GitHub, with every copy that the files hold of it. Once its pool is
// closed, its node has the members of all copies, those of the newest first.
type record struct {
	node
	id     identity
	like   likeness
	copies []*item
}

// where names the place of a record, for a message.
func (r *record) where() place { return r.copies[0].listing.at }

func (r *record) lastListing() *listing { return r.copies[len(r.copies)-1].listing }

// pool merges the copies of one kind of object.
type pool struct {
	records  []*record
	byNode   map[string]*record
	byNumber map[int64]*record
	byKey    map[string][]*record
}

func newPool() *pool {
	return &pool{byNode: map[string]*record{}, byNumber: map[int64]*record{}, byKey: map[string][]*record{}}
}

func (p *pool) find(id identity) *record { return cmp.Or(p.byNumber[id.number], p.byNode[id.node]) }

// lookalike finds the record of which an item is a copy, where no id joins them. Two entries of one
// list are never the same object.
func (p *pool) lookalike(it *item, id identity, like likeness) *record {
	const mostCompared = 300 // keeps thousands of equal texts from taking quadratic time
	candidates := p.byKey[like.key]
	for _, r := range candidates[max(0, len(candidates)-mostCompared):] {
		if !r.id.comparable(id) && r.like.fits(like) && r.lastListing() != it.listing {
			return r
		}
	}
	return nil
}

func (p *pool) add(it *item, id identity, like likeness) *record {
	r := p.find(id)
	if r == nil {
		r = p.lookalike(it, id, like)
	}
	if r == nil {
		r = &record{like: like}
		p.records = append(p.records, r)
		p.byKey[like.key] = append(p.byKey[like.key], r)
	}
	if it.listing.kind == it.kind && (len(r.copies) == 0 || r.lastListing() != it.listing) {
		it.listing.records++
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

// close joins the copies of each record. Where age does not order them, the later file is the newer.
func (p *pool) close(age func(a, b node) int) []*record {
	for _, r := range p.records {
		copies := make([]node, len(r.copies))
		for i, it := range r.copies {
			copies[len(copies)-1-i] = it.node
		}
		if age != nil {
			slices.SortStableFunc(copies, func(a, b node) int { return age(b, a) })
		}
		r.node = join(copies...)
	}
	return p.records
}

// nameRecords gives each record the id that fetch would store, else its number, else a digest of
// what it is, so that the ids of its findings do not change from one import to the next.
func nameRecords(records []*record) map[*record]string {
	names, taken := map[*record]string{}, map[string]int{}
	for _, r := range records {
		name := r.id.node
		if name == "" && r.id.number != 0 {
			name = strconv.FormatInt(r.id.number, 10)
		}
		if name == "" {
			digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d", r.like.key, r.like.who, r.like.variant, r.like.at.Unix()))
			name = fmt.Sprintf("imported-%x", digest[:6])
		}
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, taken[name])
		}
		names[r] = name
	}
	return names
}
