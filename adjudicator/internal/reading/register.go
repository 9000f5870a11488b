package reading

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// register joins the entries of a reviewer's lists to its threads, and to each other. A finding is
// filed under names, such as its place and its title. One list states a finding once, so two of
// its entries that read alike stay two findings.
type register struct {
	reading *Reading
	byName  map[string][]*Finding
	filed   map[filing]bool
	copies  map[string]int
	bare    map[*Finding]bool // threads that are major only for want of a label

	// Of the current list:
	stated map[*Finding]bool
	next   map[string]int
}

type filing struct {
	name    string
	finding *Finding
}

func newRegister(r *Reading) *register {
	g := &register{
		reading: r, byName: map[string][]*Finding{}, filed: map[filing]bool{},
		copies: map[string]int{}, bare: map[*Finding]bool{},
	}
	g.startList()
	return g
}

func (g *register) startList() { g.stated, g.next = map[*Finding]bool{}, map[string]int{} }

func (g *register) file(f *Finding, names ...string) {
	for _, name := range names {
		if name != "" && !g.filed[filing{name, f}] {
			g.filed[filing{name, f}] = true
			g.byName[name] = append(g.byName[name], f)
		}
	}
}

// addThread records a thread as a finding, and files it.
func (g *register) addThread(thread *timeline.Post, severity schema.Severity, title string, names ...string) *Finding {
	f := g.reading.addThread(thread, severity, title)
	g.bare[f] = severity == "" && !thread.Foreign
	g.file(f, names...)
	return f
}

// take finds, by the first name that fits, a finding that the current list has not stated yet.
func (g *register) take(names ...string) *Finding {
	for _, name := range names {
		for ; g.next[name] < len(g.byName[name]); g.next[name]++ {
			if f := g.byName[name][g.next[name]]; !g.stated[f] {
				g.stated[f] = true
				return f
			}
		}
	}
	return nil
}

// addEntry records an entry of the current list, and returns the finding that it states.
func (g *register) addEntry(entry *Finding, names ...string) *Finding {
	f := g.take(names...)
	if f == nil {
		entry.Key = cmp.Or(entry.Key, titleKey(entry.Path, entry.Title))
		if g.copies[entry.Key]++; g.copies[entry.Key] > 1 {
			entry.Key += "\x00" + strconv.Itoa(g.copies[entry.Key])
		}
		f = g.reading.add(entry)
		g.stated[f] = true
	} else {
		g.restate(f, entry)
	}
	g.file(f, names...)
	return f
}

func (g *register) restate(f, entry *Finding) {
	if g.bare[f] && entry.Severity != "" {
		f.Severity, g.bare[f] = entry.Severity, false
	}
	g.reading.repeat(f, entry.Post, cmp.Or(entry.Severity, f.Severity))
	if at := (place{entry.Path, entry.Line}); at.path != "" && g.reading.byPlace[at] == nil {
		g.reading.byPlace[at] = f
	}
}

// nameOf makes a name from its pieces. There is none where a piece is unknown.
func nameOf(pieces ...string) string {
	if slices.Contains(pieces, "") {
		return ""
	}
	return strings.Join(pieces, "\x00")
}

// placeName names a line of a file.
func placeName(path string, line int) string {
	if line == 0 {
		return ""
	}
	return nameOf("place", path, strconv.Itoa(line))
}

// reviewID is the id of the review that a thread came with, if that is known.
func reviewID(thread *timeline.Post) string {
	if thread.Review == nil {
		return ""
	}
	return thread.Review.ID
}

// gist is the start of a text in letters and digits, which is the same in HTML, Markdown and JSON.
func gist(text string) string {
	return markup.Clip(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), 100)
}

// diffAnchor is how a link to the changed files names a file.
func diffAnchor(path string) string {
	if path == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:])
}

var diffLink = regexp.MustCompile(`#diff-([0-9a-f]+)(?:[RL](\d+)(?:-[RL]?(\d+))?)?`)

// linkedLines reads a link to some lines of the changed files.
func linkedLines(text string) (anchor string, from, to int) {
	match := diffLink.FindStringSubmatch(text)
	if match == nil {
		return "", 0, 0
	}
	from, _ = leadingNumber(match[2])
	to, _ = leadingNumber(match[3])
	return match[1], from, cmp.Or(to, from)
}
