package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

// dump is a file of a bulk import, after its first reading.
type dump struct {
	store.Entry
	pulls []pullRef // those that it holds something of
	// whole is kept only for a pipe, which cannot be read again, and parts only for a file of several pull requests.
	whole *finder
	parts map[pullRef]*finder
	notes *notes
	empty bool // it holds nothing but empty lists
	// fault says why some or all of the file cannot be used.
	fault error
}

const numberAdvice = "With gh pr list, add url to the fields"

// readDump finds out which pull requests a file holds. repo is for those whose repository it does not name.
func readDump(files store.Reader, entry store.Entry, repo pullRef) *dump {
	d := &dump{Entry: entry, notes: &notes{}}
	f, err := search(files, entry.Path)
	if err != nil {
		d.fault = err
		return d
	}
	name := store.DisplayName(entry.Path)
	if len(f.items)+len(f.lists) == 0 {
		d.empty = f.notes.unknownCount == 0
		if !d.empty {
			d.fault = fmt.Errorf("%s holds nothing of a pull request: %s", name, f.notes.unknowns[0])
		}
		return d
	}
	named := f.namedPulls()
	if only := onlyRepo(named); only.repo != "" {
		repo = only
	}
	byName := map[pullRef]pullRef{}
	complete := func(ref pullRef) pullRef {
		if ref.repo == "" {
			ref.host, ref.repo = repo.host, repo.repo
		}
		if first, seen := byName[ref.name()]; seen {
			return first
		}
		byName[ref.name()], d.pulls = ref, append(d.pulls, ref)
		return ref
	}
	for _, ref := range named {
		complete(ref)
	}
	d.notes = f.notes
	strays := render.CountOf(f.items, func(it *item) bool { return it.pull.number == unnamedPull })
	if len(d.pulls) > 1 {
		d.parts, strays = f.split(complete)
	} else if !store.CanReadTwice(entry.Path) {
		d.whole = f
	}
	if strays > 0 {
		d.fault = fmt.Errorf("%s: left out %s whose pull request it does not name. %s", name, render.Count(strays, "object"), numberAdvice)
	}
	return d
}

func search(files store.Reader, path string) (*finder, error) {
	content, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	f := &finder{notes: &notes{}}
	return f, f.read([]File{{store.DisplayName(path), content}})
}

// about gives what the file holds of one of its pull requests.
func (d *dump) about(files store.Reader, ref pullRef) (*finder, error) {
	switch {
	case d.parts != nil:
		return d.parts[ref], nil
	case d.whole != nil:
		return d.whole, nil
	}
	return search(files, d.Path)
}

// name is equal for every spelling of a pull request. It has no host, which many files do not name.
func (p pullRef) name() pullRef { return pullRef{repo: strings.ToLower(p.repo), number: p.number} }

// onlyRepo gives the repository that some pull requests name, if they name just one.
func onlyRepo(refs []pullRef) (only pullRef) {
	for _, ref := range refs {
		if only.repo != "" && ref.repo != "" && !strings.EqualFold(only.repo, ref.repo) {
			return pullRef{}
		}
		only = only.or(pullRef{host: ref.host, repo: ref.repo})
	}
	return only
}

var digits = regexp.MustCompile(`\d+`)

// placeByName gives a file that names no pull request to the one whose file begins in the same way, up to
// its number: backup/7/threads.json goes with backup/7/view.json, and pr-7-threads.json with pr-7.json.
func placeByName(dumps []*dump) {
	stems := map[string][]pullRef{}
	for _, d := range dumps {
		for _, run := range slices.Backward(digits.FindAllStringIndex(d.Path, -1)) {
			if number, _ := strconv.Atoi(d.Path[run[0]:run[1]]); len(d.pulls) == 1 && d.pulls[0].number == number {
				stems[d.Path[:run[1]]] = append(stems[d.Path[:run[1]]], d.pulls[0])
				break
			}
		}
	}
	for _, d := range dumps {
		if len(d.pulls) > 0 || d.fault != nil || d.empty {
			continue
		}
		for _, run := range digits.FindAllStringIndex(d.Path, -1) {
			refs := stems[d.Path[:run[1]]]
			if only := onlyRepo(refs); len(refs) > 0 && (only.repo != "" || !slices.ContainsFunc(refs, pullRef.hasRepo)) {
				d.pulls = []pullRef{only.or(refs[0])}
			}
		}
		if len(d.pulls) == 0 {
			d.fault = fmt.Errorf("%s does not say which pull request it is of. Name it after that one's file, as 7-threads.json after 7.json. %s",
				store.DisplayName(d.Path), numberAdvice)
		}
	}
}

func (p pullRef) hasRepo() bool { return p.repo != "" }
