package importer

import (
	"cmp"
	"maps"
	"slices"
)

// split gives each pull request of a file a finder of its own, in one pass. name completes what an
// object says of its pull request. Objects that name none are only counted.
func (f *finder) split(name func(pullRef) pullRef) (parts map[pullRef]*finder, strays int) {
	parts = map[pullRef]*finder{}
	copies := map[*savedList]map[pullRef]*savedList{}
	copyFor := func(l *savedList, ref pullRef) *savedList {
		if parts[ref] == nil {
			parts[ref] = &finder{notes: &notes{}, sources: []*source{newSource(l.at.file.name)}}
		}
		if copies[l] == nil {
			copies[l] = map[pullRef]*savedList{}
		}
		if copies[l][ref] == nil {
			copies[l][ref] = new(*l) // a builder writes its counts into the list and its source
			copies[l][ref].at.file = parts[ref].sources[0]
		}
		return copies[l][ref]
	}
	hasStrays := map[*savedList]bool{}
	for _, it := range f.items {
		if it.pull.number <= 0 {
			strays, hasStrays[it.list] = strays+1, true
			continue
		}
		ref, own := name(it.pull), *it
		own.list = copyFor(it.list, ref)
		parts[ref].items = append(parts[ref].items, &own)
	}
	failures := map[kind]*savedList{}
	for _, l := range f.lists {
		switch {
		case len(copies[l]) > 0, hasStrays[l]:
		case l.pull.number > 0:
			copyFor(l, name(l.pull))
		case l.failure != nil:
			failures[l.kind] = cmp.Or(failures[l.kind], l)
		}
		for ref, own := range copies[l] {
			if len(copies[l]) > 1 || hasStrays[l] {
				own.partial, own.total = "also holds objects of other pull requests", 0
			}
			own.pull = ref
			parts[ref].lists = append(parts[ref].lists, own)
		}
	}
	// An error that names no pull request may have cost any of them a part.
	for _, k := range slices.Sorted(maps.Keys(failures)) {
		for ref, part := range parts {
			part.lists = append(part.lists, copyFor(failures[k], ref))
		}
	}
	return parts, strays
}

// include adds what another finder found, as if its files had been read after this one's.
func (f *finder) include(other *finder) {
	f.items, f.lists, f.sources = append(f.items, other.items...), append(f.lists, other.lists...), append(f.sources, other.sources...)
}
