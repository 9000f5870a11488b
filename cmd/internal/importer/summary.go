package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Summary says how a bulk import went. What many pull requests share stands in it once.
type Summary struct {
	// BadFiles could not be used, or not in full. Failed counts the pull requests that got no snapshot.
	BadFiles, Failed int
	// FailedIO reports that a read or write failed, so that trying again may help.
	FailedIO bool

	dir          string
	files, saved int
	kept         int
	warn         func(message string)
	gaps         map[surfaceRead]*repeated
	notes        []*repeated // in the order in which they first came
	noteOf       map[string]*repeated
}

type surfaceRead struct {
	surface schema.Surface
	read    schema.Read
}

// repeated is the first of some like remarks.
type repeated struct {
	first string
	count int
}

func newSummary(dir string, files int, warn func(string)) *Summary {
	return &Summary{dir: dir, files: files, warn: warn, gaps: map[surfaceRead]*repeated{}, noteOf: map[string]*repeated{}}
}

func (s *Summary) addFile(d *dump) {
	if d.fault != nil {
		s.BadFiles++
		s.report(d.fault)
	}
	for _, unknown := range d.notes.unknowns {
		s.addNote("not understood", unknown)
	}
	for _, n := range d.notes.all {
		s.addNote(n.form, n.text)
	}
}

func (s *Summary) addPull(done outcome) {
	if done.kept != "" {
		s.kept++
		s.warn(done.kept)
	}
	if done.err != nil {
		s.Failed++
		s.report(fmt.Errorf("%s: %w", done.pull, done.err))
		return
	}
	s.saved++
	for surface, read := range done.reads {
		key := surfaceRead{surface, read}
		s.gaps[key] = cmp.Or(s.gaps[key], &repeated{first: done.reasons[surface]})
		s.gaps[key].count++
	}
	for _, n := range done.notes {
		s.addNote(n.form, fmt.Sprintf("%s: %s", done.pull, n.text))
	}
}

func (s *Summary) report(err error) {
	s.FailedIO = s.FailedIO || errors.As(err, &store.IOError{})
	s.warn(err.Error())
}

func (s *Summary) addNote(form, text string) {
	if s.noteOf[form] == nil {
		s.noteOf[form] = &repeated{first: text}
		s.notes = append(s.notes, s.noteOf[form])
	}
	s.noteOf[form].count++
}

// Saved is the number of snapshots in the folder that are of this import.
func (s *Summary) Saved() int { return s.saved }

// String gives the summary as lines of text, with the counts first. They may hold untrusted text.
func (s *Summary) String() string {
	var lines []string
	if s.saved > 0 {
		lines = s.surfaceLines()
	}
	for _, n := range s.notes {
		line := "note: " + n.first
		if n.count > 1 {
			line += fmt.Sprintf(" (and %d more like it)", n.count-1)
		}
		lines = append(lines, line)
	}
	counts := fmt.Sprintf("%s in %s: %d saved in %s, %d failed", render.Count(s.saved+s.Failed, "pull request"), render.Count(s.files, "file"), s.saved, s.dir, s.Failed)
	if s.BadFiles > 0 {
		counts += "; " + render.Count(s.BadFiles, "file") + " could not be used"
	}
	if s.kept > 0 {
		counts += "; " + render.Count(s.kept, "earlier file") + " kept as .bak"
	}
	return strings.Join(slices.Insert(lines, 0, counts), "\n")
}

func (s *Summary) surfaceLines() []string {
	inAll := map[schema.Read][]string{}
	var lines []string
	for _, surface := range schema.Surfaces() {
		for _, read := range []schema.Read{schema.ReadComplete, schema.ReadTruncated, schema.ReadFailed, schema.ReadForbidden, schema.ReadNotRead} {
			switch found := s.gaps[surfaceRead{surface, read}]; {
			case found == nil:
			case found.count == s.saved && (read == schema.ReadComplete || read == schema.ReadNotRead):
				inAll[read] = append(inAll[read], string(surface))
			case read == schema.ReadNotRead:
				lines = append(lines, fmt.Sprintf("not read in %d: %s", found.count, surface))
			case read != schema.ReadComplete:
				lines = append(lines, fmt.Sprintf("%s in %d: %s, first because %s", read, found.count, surface, found.first))
			}
		}
	}
	if complete := inAll[schema.ReadComplete]; len(complete) > 0 {
		lines = slices.Insert(lines, 0, "complete in all: "+strings.Join(complete, ", "))
	}
	if absent := inAll[schema.ReadNotRead]; len(absent) > 0 {
		lines = append(lines, "not read in any: "+strings.Join(absent, ", "))
	}
	return lines
}
