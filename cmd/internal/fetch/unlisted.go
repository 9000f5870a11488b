package fetch

import (
	"errors"
	"os"
	"slices"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/store"
)

// repository is one that a bulk fetch is asked for, or all those of an owner.
type repository struct {
	github.Repo
	client *github.Client
	// asked stands in the listing until a window takes its place, so that no failure or stop hides the repository.
	asked   store.Unlisted
	askedAt time.Time
	// handedOn is true for an owner whose repositories are known. Each of them then has its period.
	handedOn bool
}

func (b *bulkFetch) newRepository(client *github.Client, repo github.Repo, since time.Time, earlier []store.Unlisted) *repository {
	now := b.fetcher.Clock.Now().UTC().Truncate(time.Second)
	asked := store.Unlisted{
		Host: pull.NewKey(client.Host(), repo.Name, 0).Host(), Repo: repo.Name, Base: b.Base, Since: since.UTC(), Until: now, Why: "the run ended before it was done",
	}
	if asked.Since.IsZero() { // in a listing that would be a missing start
		asked.Since = time.Unix(0, 0).UTC()
	}
	if !b.Until.IsZero() && b.Until.Before(now) {
		asked.Until = b.Until.UTC()
	}
	// With an age such as 90d the same command starts a little later each time, and would leave a part unlisted for ever.
	for _, old := range slices.Backward(earlier) {
		if old.Key() == asked.Key() && old.Base == asked.Base && old.Since.Before(asked.Since) && !old.Until.Before(asked.Since) {
			asked.Since = old.Since
		}
	}
	return &repository{Repo: repo, client: client, asked: asked, askedAt: now}
}

func (r *repository) hasPeriod() bool { return !r.asked.Since.After(r.asked.Until) }

func (b *bulkFetch) recordAsked(listing *store.Listing) {
	for _, repo := range b.repositories {
		switch {
		case repo.handedOn:
			listing.RemoveUnlisted(repo.asked)
		case repo.hasPeriod():
			listing.AddUnlisted(repo.asked)
		}
	}
}

// giveUp ends a run that saves nothing. It makes no folder, but tells one that exists what it lacks.
func (b *bulkFetch) giveUp(cause error) error {
	_, err := os.Stat(b.Dir)
	if err != nil || len(b.repositories) == 0 {
		return cause
	}
	return errors.Join(cause, b.updateListing(func(listing *store.Listing) error {
		b.recordAsked(listing)
		return nil
	}))
}
