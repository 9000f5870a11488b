package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/pull"
	"adjudicate/schema"
)

// commitName gives the commit at the paths: in full, or else as the abbreviatedOid beside a missing oid.
func (n node) commitName(paths ...string) string {
	name := n.sha(paths...)
	for _, path := range paths {
		if object, isOID := strings.CutSuffix(path, "oid"); name == "" && isOID {
			name = strings.ToLower(n.textWhere(pull.IsCommit, object+"abbreviated_oid"))
		}
	}
	return name
}

// knownCommits holds the head and the listed commits, by their first digits.
type knownCommits map[string][]string

func newKnownCommits(head string, listed []*item) knownCommits {
	known := knownCommits{head[:pull.ShortestCommit]: {head}}
	for _, it := range listed {
		if sha := it.sha(commitPaths...); sha != "" && !slices.Contains(known[sha[:pull.ShortestCommit]], sha) {
			known[sha[:pull.ShortestCommit]] = append(known[sha[:pull.ShortestCommit]], sha)
		}
	}
	return known
}

// at gives the commit at the paths in full. An abbreviation must fit exactly one known commit.
func (k knownCommits) at(n node, paths ...string) string {
	name := n.commitName(paths...)
	if name == "" || fullSHA.MatchString(name) {
		return name
	}
	fitting := slices.DeleteFunc(slices.Clone(k[name[:pull.ShortestCommit]]), func(sha string) bool { return !strings.HasPrefix(sha, name) })
	if len(fitting) != 1 {
		return ""
	}
	return fitting[0]
}

var committedPaths = []string{"committed_date", "commit.committed_date", "commit.committer.date", "committer.date"}

func (b *builder) commits() []schema.Commit {
	// The longest list comes first, so that a lone head from another file does not upset its order.
	slices.SortStableFunc(b.items[kindCommit], func(a, b *item) int { return b.list.size - a.list.size })
	var commits []schema.Commit
	for _, r := range b.distinct(kindCommit, func(n node) string { return b.known.at(n, commitPaths...) }) {
		commit := schema.Commit{SHA: r.id.node, CommittedAt: r.time(committedPaths...), Author: actorAt(r.node, "author", "author.user", "commit.author.user")}
		if authors := r.get(allAuthorsPaths...).items(); commit.Author == nil && len(authors) > 0 {
			commit.Author = accountOf(authors[0])
		}
		commit.Parents, commit.CoAuthors = b.parentsOf(r.node), coAuthorsOf(r.node, commit.Author)
		if commit.SHA == b.head {
			b.headCommittedAt = commit.CommittedAt
		}
		if commit.SHA == b.head && commit.CommittedAt.IsZero() {
			b.addGap(schema.SurfaceCommits, "%s lacks the date of the head, which shows an approval to be older than it", r.where())
		}
		commits = append(commits, commit)
	}
	if len(commits) == 0 || commits[len(commits)-1].SHA != b.head {
		b.addGap(schema.SurfaceCommits, "the commits in the files do not end with the head")
	}
	return commits
}

// mayBeOfHead reports whether a text of this time could be taken for one about the head, if it names no commit.
func (b *builder) mayBeOfHead(at time.Time) bool { return !at.Before(b.headCommittedAt) }

// parentsOf takes only a whole list, since a merge commit with one parent missing looks like its author's own work.
func (b *builder) parentsOf(commit node) *[]string {
	var longest []string
	most := 0
	for _, list := range commit.all("parents", "commit.parents") {
		var parents []string
		for _, parent := range list.items() {
			parents = append(parents, cmp.Or(b.known.at(parent, "sha", "oid"), parent.sha()))
		}
		p := pagingOf(list)
		most = max(most, len(parents), p.total)
		if list.isTrue("page_info.has_next_page") || list.isTrue("page_info.has_previous_page") {
			most = max(most, len(parents)+1)
		}
		if len(parents) > len(longest) && !slices.Contains(parents, "") {
			longest = parents
		}
	}
	if len(longest) == 0 || len(longest) < most {
		return nil
	}
	return &longest
}

// allAuthorsPaths lead to the author and then the co-authors.
var allAuthorsPaths = []string{"authors", "commit.authors"}

// accountOf gives the account of a commit's author: GraphQL nests it, and gh does not.
func accountOf(author node) *schema.Actor { return cmp.Or(actorAt(author, "user"), actorAt(author)) }

// coAuthorTrailer is all that REST has. Only GitHub's own addresses name an account.
var coAuthorTrailer = regexp.MustCompile(`(?im)^co-authored-by:[^<\n]*<(?:(\d+)\+)?([\w-]+(?:\[bot\])?)@users\.noreply\.[\w.-]+>`)

func coAuthorsOf(commit node, author *schema.Actor) *[]*schema.Actor {
	var coAuthors []*schema.Actor
	seen := map[string]bool{"": true, bareLogin(author): true}
	add := func(actor *schema.Actor) {
		if login := bareLogin(actor); !seen[login] {
			seen[login], coAuthors = true, append(coAuthors, actor)
		}
	}
	for _, list := range commit.all(allAuthorsPaths...) {
		for _, listed := range list.items() {
			add(accountOf(listed))
		}
	}
	for _, match := range coAuthorTrailer.FindAllStringSubmatch(commit.text("commit.message", "message"), -1) {
		add(github.Actor(match[2], "", node{match[1]}.number()))
	}
	if len(coAuthors) == 0 {
		return nil
	}
	return &coAuthors
}
