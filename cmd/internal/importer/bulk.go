package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// Bulk saves a snapshot in dir for each pull request in the files and folders at paths. It warns of each
// file and pull request that it cannot use, and goes on.
//
// A file of one pull request is read twice, to learn whose it is and to import it, so that a backup
// need not fit in memory.
func Bulk(files store.Reader, paths []string, dir string, options Options) (*Summary, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	found := store.Find(paths)
	if len(found.Files)+len(found.Faults) == 0 {
		return nil, fmt.Errorf("no file in %s: a folder is searched for files that end in .json", strings.Join(paths, ", "))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, ioError(fmt.Errorf("--dir: %w", err))
	}
	b := bulkImport{files, found.Files, dir, options}
	summary := newSummary(dir, len(found.Files)+len(found.Faults), files.Warn)
	for _, fault := range found.Faults {
		summary.addFile(&dump{fault: fault, notes: &notes{}})
	}
	dumps := b.readDumps()
	for _, d := range dumps {
		summary.addFile(d)
	}
	for _, done := range store.Map(files, "Saving snapshots", groupByPull(dumps), b.importOne) {
		summary.addPull(done)
	}
	return summary, nil
}

type bulkImport struct {
	files   store.Reader
	inputs  []store.Entry
	dir     string
	options Options
}

func (b bulkImport) readDumps() []*dump {
	dumps := store.Map(b.files, "Reading files", b.inputs, func(entry store.Entry) *dump {
		return readDump(b.files, entry, pullRef{host: b.options.Repo.Host, repo: b.options.Repo.Name})
	})
	placeByName(dumps)
	return dumps
}

// group is a pull request with the files that hold something of it, in their order.
type group struct {
	pull    pullRef
	members []groupMember
}

type groupMember struct {
	*dump
	as pullRef // how that file names the pull request
}

// groupByPull gives a number with no repository to the only repository in which the files show that number.
func groupByPull(dumps []*dump) []*group {
	byNumber := map[int][]pullRef{}
	for _, d := range dumps {
		for _, ref := range d.pulls {
			byNumber[ref.number] = append(byNumber[ref.number], ref)
		}
	}
	repos := map[int]pullRef{}
	for number, refs := range byNumber {
		repos[number] = onlyRepo(refs)
	}
	groups := map[pullRef]*group{}
	for _, d := range dumps {
		for _, as := range d.pulls {
			ref := as.or(repos[as.number])
			g := cmp.Or(groups[ref.name()], &group{})
			g.pull, g.members = g.pull.or(ref), append(g.members, groupMember{d, as})
			groups[ref.name()] = g
		}
	}
	return slices.SortedFunc(maps.Values(groups), func(a, b *group) int { return a.key().Compare(b.key()) })
}

func (g *group) key() pull.Key { return pull.NewKey(g.pull.host, g.pull.repo, g.pull.number) }

// Bytes is the pull request's share of its files.
func (g *group) Bytes() (size int64) {
	for _, member := range g.members {
		size += member.Size / int64(len(member.pulls))
	}
	return size
}

// outcome is what became of one pull request. It keeps nothing of the files alive.
type outcome struct {
	pull    pullRef
	err     error
	kept    string // what was set aside to make room, in words
	reads   map[schema.Surface]schema.Read
	reasons map[schema.Surface]string
	notes   []note
}

func (b bulkImport) importOne(g *group) outcome {
	snapshot, report, err := b.snapshotOf(g)
	if err != nil {
		// The advice below the first line would stand once for each pull request.
		problem, _, _ := strings.Cut(err.Error(), "\n")
		if errors.Is(err, errNoHead) {
			problem = "the files do not name the head commit; with gh pr list, add headRefOid to the fields"
		}
		return outcome{pull: g.pull, err: fmt.Errorf("%s (in %s)", problem, g.fileNames())}
	}
	done := outcome{pull: g.pull, reads: snapshot.Reads, reasons: snapshot.ReadErrors, notes: report.notes.all}
	path := filepath.Join(b.dir, store.SnapshotName(pull.OfSnapshot(snapshot)))
	done.kept, done.err = Save(snapshot, path, func() error {
		if slices.ContainsFunc(b.inputs, func(input store.Entry) bool { return b.files.Overwrites(path, input.Path) }) {
			return fmt.Errorf("its snapshot would overwrite the input %s; choose another --dir", path)
		}
		return nil
	})
	return done
}

func (b bulkImport) snapshotOf(g *group) (*schema.Snapshot, Report, error) {
	f := &finder{notes: &notes{}}
	for _, member := range g.members {
		part, err := member.about(b.files, member.as)
		if err != nil {
			return nil, Report{}, err
		}
		f.include(part)
	}
	options := b.options
	options.Repo, options.Number = github.Repo{Host: g.pull.host, Name: g.pull.repo}, g.pull.number
	return f.snapshot(options)
}

func (g *group) fileNames() string {
	var names []string
	for _, member := range g.members {
		names = append(names, store.DisplayName(member.Path))
	}
	return listOf(names)
}
