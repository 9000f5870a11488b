package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/ledger"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
)

type bulkFlags struct {
	MergedSince string `placeholder:"DATE" help:"Every pull request merged since this date (2026-09-01) or age (90d)."`
	MergedUntil string `placeholder:"DATE" help:"Only those merged up to this date, which is included."`
	Open        bool   `help:"Every open pull request."`
	Base        string `placeholder:"BRANCH" help:"Only those into this branch."`
	Dir         string `placeholder:"DIR" help:"The folder for the snapshots. A second run fetches only the merges that it lacks."`
}

func (f bulkFlags) wanted() bool { return f.Open || f.MergedSince != "" }

func (f bulkFlags) period(now time.Time) (ledger.Period, error) {
	period, err := ledger.ParsePeriod(f.MergedSince, f.MergedUntil, now)
	if err != nil {
		return period, errors.New(strings.NewReplacer("--since", "--merged-since", "--until", "--merged-until").Replace(err.Error()))
	}
	return period, nil
}

// bulkItem is one pull request of a bulk fetch.
type bulkItem struct {
	github.Listed
	client       *github.Client
	noLongerOpen bool
	lastFetched  time.Time

	saved   bool
	failure string
}

func (i *bulkItem) merge() store.Merge {
	repo := i.Ref.Repo
	return store.Merge{Host: repo.Host, Repo: repo.Name, Number: i.Ref.Number, URL: i.URL, MergedAt: i.MergedAt, Failure: i.failure}
}

// bulkFetch fills a folder.
type bulkFetch struct {
	bulkFlags
	env      *environment
	force    bool
	items    []*bulkItem
	unlisted int // repositories
}

func (b *bulkFetch) path(item *bulkItem) string {
	return filepath.Join(b.Dir, item.merge().SnapshotName())
}

func (c *fetchCommand) fetchMany(ctx context.Context, hosts *connector) error {
	b := &bulkFetch{bulkFlags: c.Bulk, env: hosts.env, force: c.Force}
	period, err := b.period(b.env.now())
	if err != nil {
		return err
	}
	locations, err := c.repositories(ctx, b.env)
	if err != nil {
		return err
	}
	if err := b.listAll(ctx, hosts, locations, period); err != nil {
		return err
	}
	if err := os.MkdirAll(b.Dir, 0o777); err != nil {
		return ioFailure(err)
	}
	if err := b.record(); err != nil { // before the first snapshot, so that even a killed run leaves no merge unseen
		return err
	}
	stopped := b.fetchMissing(ctx)
	if stopped != nil {
		stopped = ioFailure(fmt.Errorf("%w\nRun the same command again to fetch what is missing", stopped))
	}
	if err := errors.Join(stopped, b.record(), b.env.print([]byte(render.Terminal(b.summary())))); err != nil {
		return err
	}
	if b.unlisted > 0 || slices.ContainsFunc(b.items, func(item *bulkItem) bool { return !item.saved }) {
		return exitWith(statusIO)
	}
	return nil
}

func (b *bulkFetch) record() error {
	if b.Open {
		return nil
	}
	var found, attempted []store.Merge
	for _, item := range b.items {
		if item.saved || item.failure != "" {
			attempted = append(attempted, item.merge())
		} else {
			found = append(found, item.merge())
		}
	}
	if err := store.RecordMerges(b.Dir, found, attempted); err != nil {
		return ioFailure(err)
	}
	return nil
}

// fetchMissing returns an error only where the run cannot go on.
func (b *bulkFetch) fetchMissing(ctx context.Context) error {
	missing := b.missing()
	progress := progressbar.NewOptions(max(len(missing), 1),
		progressbar.OptionSetVisibility(isTerminal(b.env.stderr) && b.env.getenv("TERM") != "dumb"), progressbar.OptionSetWriter(b.env.stderr),
		progressbar.OptionSetDescription("Fetching"), progressbar.OptionShowCount(), progressbar.OptionSetWidth(20), progressbar.OptionSetRenderBlankState(true))
	defer progress.Clear() //nolint:errcheck // a bar that cannot be drawn is no reason to stop
	for _, item := range missing {
		if err := b.fetchItem(ctx, item); err != nil {
			return err
		}
		_ = progress.Add(1)
	}
	return nil
}

// missing lists what to fetch. An open pull request keeps changing, so it is always due: the one
// fetched longest ago goes first, and a run that was stopped goes on where it was.
func (b *bulkFetch) missing() []*bulkItem {
	var missing []*bulkItem
	for _, item := range b.items {
		old, _ := savedSnapshot(b.path(item)) // saving meets the same error, and reports it
		if item.saved = old.merged() && old.complete() && !b.force; item.saved {
			continue
		}
		if old != nil {
			item.lastFetched = old.snapshot.FetchedAt
		}
		missing = append(missing, item)
	}
	slices.SortStableFunc(missing, func(a, b *bulkItem) int { return a.lastFetched.Compare(b.lastFetched) })
	return missing
}

func (b *bulkFetch) fetchItem(ctx context.Context, item *bulkItem) error {
	file, err := remotePull{item.client, item.Ref}.fetch(ctx)
	if github.StopsRun(err) || errors.Is(err, errInterrupted) {
		return err
	}
	if err == nil {
		if err = b.save(file, b.path(item)); err != nil && !errors.Is(err, errKept) {
			return err // a full disk would fail every other too
		}
	}
	switch {
	case err != nil:
		item.failure = err.Error()
	case !file.complete():
		item.failure = "saved incomplete: " + strings.Join(gapsOf(file.snapshot), "; ")
	default:
		item.saved = true
	}
	return nil
}

// save also keeps a file that has the snapshot's name and is something else, such as a damaged one.
func (b *bulkFetch) save(file *fetchedFile, path string) error {
	if old, _ := savedSnapshot(path); old == nil || snapshotName(old.snapshot) != snapshotName(file.snapshot) {
		if content, err := store.ReadFile(path); err == nil {
			if err := keepCopy(path, content); err != nil {
				return err
			}
		}
	}
	return file.save(path, b.force)
}

func (b *bulkFetch) summary() string {
	var saved, gone int
	var failures []string
	for _, item := range b.items {
		if item.noLongerOpen {
			gone++
		}
		if item.saved {
			saved++
		} else if item.failure != "" {
			failures = append(failures, fmt.Sprintf("  %s: %s\n", item.Ref, item.failure))
		}
	}
	sprintf := message.NewPrinter(language.English).Sprintf
	line := sprintf("%d merged", len(b.items))
	if b.Open {
		line = sprintf("%d open", len(b.items)-gone)
	}
	if gone > 0 {
		line += sprintf(" and %d no longer open", gone)
	}
	line += sprintf(", %d saved", saved)
	if left := len(b.items) - saved - len(failures); left > 0 {
		line += sprintf(", %d not fetched yet", left)
	}
	switch len(failures) {
	case 0:
		return line + ", 0 failed\n"
	case 1:
		return line + ", this 1 failed:\n" + failures[0]
	}
	return line + sprintf(", these %d failed:\n", len(failures)) + strings.Join(failures, "")
}
