package reading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
)

// joins ties the entries of a reviewer's lists to its threads, and to each other. A finding is
// filed under names, such as its place and its title. One list states a finding once, so two of
// its entries that read alike stay two findings.
type joins struct {
	byName map[string][]*Finding
	filed  map[filing]bool
	copies map[string]int

	// Of the current list:
	stated map[*Finding]bool
	next   map[string]int
}

type filing struct {
	name    string
	finding *Finding
}

func newJoins() joins {
	return joins{
		byName: map[string][]*Finding{}, filed: map[filing]bool{}, copies: map[string]int{},
		stated: map[*Finding]bool{}, next: map[string]int{},
	}
}

// StartList begins a list, in which each known finding may be stated again.
func (r *Reader) StartList() { r.stated, r.next = map[*Finding]bool{}, map[string]int{} }

// File lets later entries reach a finding by some names.
func (r *Reader) File(f *Finding, names ...string) {
	for _, name := range names {
		if name != "" && !r.filed[filing{name, f}] {
			r.filed[filing{name, f}] = true
			r.byName[name] = append(r.byName[name], f)
		}
	}
}

// Take finds, by the first name that fits, a finding that the current list has not stated yet.
func (r *Reader) Take(names ...string) *Finding {
	for _, name := range names {
		for ; r.next[name] < len(r.byName[name]); r.next[name]++ {
			if f := r.byName[name][r.next[name]]; !r.stated[f] {
				r.stated[f] = true
				return f
			}
		}
	}
	return nil
}

// AddEntry records an entry of the current list, and returns the finding that it states.
func (r *Reader) AddEntry(entry *Finding, names ...string) *Finding {
	f := r.Take(names...)
	if f == nil {
		entry.Key = cmp.Or(entry.Key, TitleKey(entry.Path, entry.Title))
		r.copies[entry.Key]++
		if r.copies[entry.Key] > 1 {
			entry.Key += "\x00" + strconv.Itoa(r.copies[entry.Key])
		}
		f = r.Add(entry)
		r.stated[f] = true
	} else {
		r.restate(f, entry)
	}
	r.File(f, names...)
	return f
}

func (r *Reader) restate(f, entry *Finding) {
	r.States(entry.Post, cmp.Or(entry.OwnText, entry.Text))
	if f.Unlabelled && entry.Severity != "" {
		f.Severity, f.Unlabelled = entry.Severity, false
	}
	r.Repeat(f, entry.Post, cmp.Or(entry.Severity, f.Severity))
	if at := (Place{Path: entry.Path, Line: entry.Line}); at.Path != "" && r.byPlace[at] == nil {
		r.byPlace[at] = f
	}
}

// NameOf makes a name from its pieces. There is none where a piece is unknown.
func NameOf(pieces ...string) string {
	if slices.Contains(pieces, "") {
		return ""
	}
	return strings.Join(pieces, "\x00")
}

// PlaceName names a line of a file.
func PlaceName(path string, line int) string {
	if line == 0 {
		return ""
	}
	return NameOf("place", path, strconv.Itoa(line))
}

// ReviewID is the id of the review that a thread came with, if that is known.
func ReviewID(thread *timeline.Post) string {
	if thread.Review == nil {
		return ""
	}
	return thread.Review.ID
}

// Gist is the start of a text in letters and digits, which is the same in HTML, Markdown and JSON.
func Gist(text string) string {
	return markup.Clip(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), 100)
}
