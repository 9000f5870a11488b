// Package importer makes snapshots from saved output of gh and of GitHub's APIs.
//
// People save whatever they needed at the time, so objects are told by their shape, wherever they
// stand. The finder collects them and notes whether each list may go on; the builder joins the
// copies of each object, and calls a surface complete only where the files prove it.
package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/schema"
)

// File is the content of a saved file, with its name for messages.
type File struct {
	Name    string
	Content []byte
}

// Options supply what the files lack. All but Now are optional.
type Options struct {
	Repo      github.Repo
	Number    int
	Head      string // 40 hex digits
	Author    string
	FetchedAt time.Time
	// Complete lists the surfaces that the user vouches for.
	Complete []schema.Surface
	// Now is the time of the snapshot where neither FetchedAt nor the files give one.
	Now time.Time
}

func (o Options) validate() error {
	switch {
	case o.Number < 0:
		return fmt.Errorf("--pr: expected the number of a pull request, found %d", o.Number)
	case o.Head != "" && !fullSHA.MatchString(o.Head):
		return fmt.Errorf("--head: expected a full commit SHA of 40 hex digits, found %q; git rev-parse gives it", shortQuote(o.Head))
	}
	for _, surface := range o.Complete {
		if !slices.Contains(schema.Surfaces(), surface) {
			return fmt.Errorf("--complete: %q is no surface; the surfaces are %s", shortName(string(surface)), strings.Trim(fmt.Sprint(schema.Surfaces()), "[]"))
		}
	}
	return nil
}

// Import makes the snapshot. Every error is a fault of the files or of the options.
func Import(files []File, options Options) (*schema.Snapshot, Report, error) {
	if err := options.validate(); err != nil {
		return nil, Report{}, err
	}
	f := &finder{notes: &notes{}}
	if err := f.read(files); err != nil {
		return nil, Report{}, err
	}
	return f.snapshot(options)
}

// snapshot makes the snapshot of the one pull request that the files and the options name.
func (f *finder) snapshot(options Options) (*schema.Snapshot, Report, error) {
	pull, err := f.choosePull(options)
	if err != nil {
		return nil, Report{}, err
	}
	f.keepPull(pull)
	if len(f.items)+len(f.lists) == 0 && len(options.Complete) == 0 {
		return nil, Report{}, errors.New(strings.Join(append([]string{"the files hold nothing of a pull request"}, f.notes.lines()...), "\n  ") + "\n" + saveAdvice(pull))
	}
	head, err := f.chooseHead(pull, strings.ToLower(options.Head))
	err = errors.Join(pull.requireNamed(), err)
	if err != nil {
		return nil, Report{}, err
	}
	f.keepHead(head)
	if name := options.Repo.Name; name != "" && !strings.EqualFold(name, pull.repo) {
		f.notes.note("the files are of %s, which is taken to be another name of %s", pull.repo, name)
		pull.repo = name
	}
	snapshot := newBuilder(f, pull, head).snapshot(options)
	dropFolders(snapshot.ReadErrors, f.sources)
	return snapshot, Report{f.sources, f.notes, snapshot}, nil
}

// dropFolders keeps the user's paths out of the snapshot, whose reasons end up in notes that others read.
func dropFolders(reasons map[schema.Surface]string, sources []*source) {
	var pairs []string
	for _, file := range sources {
		pairs = append(pairs, file.name, file.base())
	}
	replacer := strings.NewReplacer(pairs...)
	for surface, why := range reasons {
		reasons[surface] = replacer.Replace(why)
	}
}

func (f *finder) read(files []File) error {
	for _, file := range files {
		values, err := decode(file.Content)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		if values[0].has("schema_version") && values[0].has("pull_request.head_sha") {
			return fmt.Errorf("%s is a snapshot already. Run:\n  adjudicate %[1]s", file.Name)
		}
		f.sources = append(f.sources, newSource(file.Name))
		f.file(f.sources[len(f.sources)-1], values)
		if f.rejection != nil {
			return f.rejection
		}
	}
	return nil
}

// builder turns what the finder found of one pull request and one head into a snapshot.
type builder struct {
	pull   pullRef
	head   string
	merged bool
	items  map[kind][]*item
	lists  map[kind][]*savedList
	notes  *notes

	reactions       map[int64][]node // by the numeric id of their comment
	reviewSet       *recordSet
	known           knownCommits
	permissions     permissions
	headCommittedAt time.Time

	found     map[kind]int // distinct objects
	gaps      map[schema.Surface]*gap
	cutThread *gap // counts only where no list of inline comments fills the gap
	newest    time.Time
}

func newBuilder(f *finder, pull pullRef, head string) *builder {
	b := &builder{
		pull: pull, head: head, notes: f.notes, items: map[kind][]*item{}, lists: map[kind][]*savedList{},
		found: map[kind]int{}, gaps: map[schema.Surface]*gap{},
	}
	for _, l := range f.lists {
		b.lists[l.kind] = append(b.lists[l.kind], l)
		if !l.countOnly {
			l.at.file.gave[l.kind] += 0 // the report names an empty list too
		}
	}
	for _, it := range f.items {
		b.items[it.kind] = append(b.items[it.kind], it)
		it.list.at.file.gave[it.kind]++
	}
	return b
}

func (b *builder) snapshot(options Options) *schema.Snapshot {
	b.assignCheckLines()
	b.reactions = b.assignReactions()
	s := &schema.Snapshot{SchemaVersion: schema.SnapshotVersion, PullRequest: b.pullRequest(options.Author)}
	b.known, b.permissions = newKnownCommits(b.head, b.items[kindCommit]), newPermissions(b.items[kindPermission])
	s.Commits, s.Files = b.commits(), b.files() // before the reviews, which are dated against the head
	s.Reviews = b.reviews()                     // before the threads and events, which refer to them
	s.Comments, s.Threads, s.Events = b.comments(), b.threads(), b.events()
	s.CheckRuns, s.Statuses, s.WorkflowRuns = b.checkRuns(), b.statuses(s.PullRequest.MergedAt), b.workflowRuns()
	s.RequiredChecks, s.ReviewRequests = b.requiredChecks(s.PullRequest.BaseRef), b.reviewRequests()
	b.addPushes(s)
	b.setTimes(s, options)
	b.setReads(s, options.Complete)
	s.Reviews, s.Comments = present(s, schema.SurfaceReviews, s.Reviews), present(s, schema.SurfaceComments, s.Comments)
	s.Threads, s.Events = present(s, schema.SurfaceThreads, s.Threads), present(s, schema.SurfaceEvents, s.Events)
	s.CheckRuns, s.Statuses = present(s, schema.SurfaceCheckRuns, s.CheckRuns), present(s, schema.SurfaceStatuses, s.Statuses)
	s.WorkflowRuns, s.BaseChecks = present(s, schema.SurfaceWorkflowRuns, s.WorkflowRuns), present(s, schema.SurfaceBaseChecks, s.BaseChecks)
	s.RequiredChecks = present(s, schema.SurfaceRequiredChecks, s.RequiredChecks)
	s.ReviewRequests = present(s, schema.SurfaceReviewRequests, s.ReviewRequests)
	s.Commits, s.Files = present(s, schema.SurfaceCommits, s.Commits), present(s, schema.SurfaceFiles, s.Files)
	return s
}

// present makes a complete surface that has nothing an empty list, so that it stands in the file.
func present[T any](s *schema.Snapshot, surface schema.Surface, list []T) []T {
	if list == nil && s.ReadOf(surface) == schema.ReadComplete {
		return []T{}
	}
	return list
}
