// Package pull says when two names stand for the same pull request, account or reviewer, and what names a commit.
package pull

import (
	"cmp"
	"strconv"
	"strings"

	"adjudicate/schema"
)

// PublicHost is the host that snapshots and results leave unnamed.
const PublicHost = "github.com"

// Key is equal for every spelling of one pull request: GitHub ignores case, and no host means
// github.com. It is in lower case, so output takes its names from the snapshot.
type Key struct {
	host, repo string
	number     int
}

// NewKey makes the key of a pull request. The repository is given as owner/name.
func NewKey(host, repo string, number int) Key {
	host = strings.ToLower(host)
	if host == PublicHost {
		host = ""
	}
	return Key{host, strings.ToLower(repo), number}
}

// OfSnapshot is the key of a snapshot's pull request.
func OfSnapshot(s *schema.Snapshot) Key {
	return NewKey(s.PullRequest.Host, s.PullRequest.Repo, s.PullRequest.Number)
}

// OfResult is the key of a result's pull request.
func OfResult(r *schema.Result) Key { return NewKey(r.Host, r.Repo, r.Number) }

// Host is empty for github.com, as in a snapshot.
func (k Key) Host() string { return k.host }

// Repo is owner/name.
func (k Key) Repo() string { return k.repo }

// Repository is owner/name, after the host where that is not github.com.
func (k Key) Repository() string {
	if k.host == "" {
		return k.repo
	}
	return k.host + "/" + k.repo
}

// Number is the number of the pull request.
func (k Key) Number() int { return k.number }

// String is [HOST/]owner/name#N.
func (k Key) String() string { return k.Repository() + "#" + strconv.Itoa(k.number) }

// Compare orders by host, with github.com first, then by repository, then by number.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.host, other.host), cmp.Compare(k.repo, other.repo), cmp.Compare(k.number, other.number))
}
