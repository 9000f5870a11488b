package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
)

// choosePull decides which pull request the snapshot is of.
func (f *finder) choosePull(options Options) (pullRef, error) {
	wanted := pullRef{options.Repo.Host, options.Repo.Name, options.Number}
	named := f.namedPulls()
	candidates := slices.DeleteFunc(slices.Clone(named), func(ref pullRef) bool { return wanted.number != 0 && ref.number != wanted.number })
	// A repository that was renamed has its old name in the files, so --repo only picks among several.
	if ofRepo := slices.DeleteFunc(slices.Clone(candidates), func(ref pullRef) bool { return !strings.EqualFold(ref.repo, wanted.repo) }); len(ofRepo) > 0 && wanted.repo != "" {
		candidates = ofRepo
	}
	switch {
	case len(candidates) > 1:
		return wanted, fmt.Errorf("the files hold several pull requests: %s. Pick one with --pr NUMBER, and --repo OWNER/NAME if the numbers are the same", listOf(candidates))
	case len(candidates) == 0 && len(named) > 0:
		return wanted, fmt.Errorf("the files hold nothing of pull request %d, only of %s", wanted.number, listOf(named))
	case len(candidates) == 1:
		return candidates[0].or(wanted), nil
	}
	for _, it := range f.items {
		wanted = wanted.or(pullRef{host: it.pull.host, repo: it.pull.repo})
		if pulls := it.get("pull_requests").elements(); len(pulls) == 1 {
			wanted.number = cmp.Or(wanted.number, int(pulls[0].number("number")))
		}
	}
	return wanted, nil
}

// namedPulls lists the pull requests that the files name, each once.
func (f *finder) namedPulls() []pullRef {
	byKey, hasRepo := map[pull.Key]pullRef{}, map[int]bool{}
	add := func(ref pullRef) {
		if ref.number > 0 {
			key := pull.NewKey("", ref.repo, ref.number) // many files do not name the host
			byKey[key], hasRepo[ref.number] = byKey[key].or(ref), hasRepo[ref.number] || ref.repo != ""
		}
	}
	for _, it := range f.items {
		add(it.pull)
	}
	for _, l := range f.lists {
		add(l.pull)
	}
	named := slices.DeleteFunc(slices.Collect(maps.Values(byKey)), func(ref pullRef) bool { return ref.repo == "" && hasRepo[ref.number] })
	slices.SortFunc(named, func(a, b pullRef) int { return cmp.Or(strings.Compare(a.repo, b.repo), a.number-b.number) })
	return named
}

func (p pullRef) requireNamed() error {
	var flags []string
	if p.repo == "" {
		flags = append(flags, "--repo OWNER/NAME")
	}
	if p.number == 0 {
		flags = append(flags, "--pr NUMBER")
	}
	if len(flags) == 0 {
		return nil
	}
	return fmt.Errorf("the files do not say which pull request they are of; add %s", strings.Join(flags, " and "))
}

// keep leaves out each object for which foreign gives a reason, with a note. A list that held any of it proves nothing.
func (f *finder) keep(foreign func(pull pullRef, commit string, k kind) string) {
	type omission struct {
		file *source
		why  string
	}
	counts, emptied := map[omission]int{}, map[*savedList]string{}
	var order []omission
	f.items = slices.DeleteFunc(f.items, func(it *item) bool {
		why := foreign(it.pull, it.commit, it.kind)
		if why != "" {
			o := omission{it.list.at.file, why}
			counts[o]++
			if counts[o] == 1 {
				order = append(order, o)
			}
			emptied[it.list] = why
		}
		return why != ""
	})
	for _, o := range order {
		f.notes.note("%s: left out %s %s", o.file.name, render.Count(counts[o], "object"), o.why)
	}
	inUse := map[*savedList]bool{}
	for _, it := range f.items {
		inUse[it.list] = true
	}
	f.lists = slices.DeleteFunc(f.lists, func(l *savedList) bool {
		if why := emptied[l]; why != "" {
			l.partial, l.total = "also holds objects "+why, 0
		}
		return !inUse[l] && (emptied[l] != "" || foreign(l.pull, l.at.commit, l.kind) != "")
	})
}

func (f *finder) keepPull(pull pullRef) {
	f.keep(func(other pullRef, _ string, _ kind) string {
		switch {
		case other.number == unnamedPull:
			return "of pull requests that have no number (add number to the fields of gh pr list)"
		case other.number == 0:
		case other.number != pull.number, other.repo != "" && pull.repo != "" && !strings.EqualFold(other.repo, pull.repo):
			return "of other pull requests"
		}
		return ""
	})
}

func (f *finder) keepHead(head string) {
	f.keep(func(_ pullRef, commit string, k kind) string {
		if k.isCheck() && !strings.HasPrefix(head, commit) {
			return "of other commits"
		}
		return ""
	})
}

var headPaths = []string{"head_ref_oid", "head.sha", "head_sha", "head_ref.target.oid"}

// chooseHead takes the head from the pull request itself. The commit of a review or a check is
// never taken for it: that would make each review current by definition.
func (f *finder) chooseHead(pull pullRef, given string) (string, error) {
	var heads []string
	for _, it := range f.items {
		if head := it.sha(headPaths...); it.kind == kindPull && head != "" {
			heads = append(heads, head)
		}
	}
	slices.Sort(heads)
	heads = slices.Compact(heads)
	switch {
	case given != "" && len(heads) > 0 && !slices.Contains(heads, given):
		return "", fmt.Errorf("--head is %s, but the files say that the head is %s. To test that the head has not moved, give --head to adjudicate check", given, listOf(heads))
	case given != "":
		return given, nil
	case len(heads) == 1:
		return heads[0], nil
	case len(heads) > 1:
		return "", fmt.Errorf("the files were saved at different heads: %s. Leave out the older files, or pick one with --head SHA", listOf(heads))
	}
	return "", fmt.Errorf("%w, and a verdict is for one commit. %s", errNoHead, f.headCandidates()+saveAdvice(pull))
}

var errNoHead = errors.New("the files do not name the head commit")

func (f *finder) headCandidates() string {
	type seenCommit struct {
		sha  string
		at   time.Time
		kind kind
	}
	latest := map[string]seenCommit{}
	for _, it := range f.items {
		copies := []node{it.node}
		if it.kind == kindThread {
			copies = commentsOf(it.node)
		}
		for _, n := range copies {
			sha := cmp.Or(node{it.commit}.sha(), n.sha(reviewCommitPaths...), n.sha(commitPaths...), n.sha("original_commit.oid"))
			at := cmp.Or(writtenAt(n), n.time("started_at"), n.time(committedPaths...))
			if seen, ok := latest[sha]; sha != "" && (!ok || at.After(seen.at)) {
				latest[sha] = seenCommit{sha, at, it.kind}
			}
		}
	}
	if len(latest) == 0 {
		return "Add --head SHA.\n"
	}
	commits := slices.SortedFunc(maps.Values(latest), func(a, b seenCommit) int { return cmp.Or(b.at.Compare(a.at), strings.Compare(a.sha, b.sha)) })
	text := "Add --head SHA.\nThey show these commits, newest first; the head may be later than all of them:\n"
	for _, seen := range commits[:min(len(commits), longestList)] {
		text += fmt.Sprintf("  %s  in %s", seen.sha, article(seen.kind))
		if !seen.at.IsZero() {
			text += " of " + seen.at.Format(time.RFC3339)
		}
		text += "\n"
	}
	return text
}

const viewFields = "url,state,isDraft,title,body,author,createdAt,headRefOid,baseRefName,mergeStateStatus,mergedAt,mergedBy," +
	"mergeCommit,autoMergeRequest,labels,reviews,comments,commits,files,reviewRequests,statusCheckRollup"

func saveAdvice(pull pullRef) string {
	number, repo := "NUMBER", cmp.Or(pull.repo, "OWNER/NAME")
	if pull.number > 0 {
		number = fmt.Sprint(pull.number)
	}
	if pull.ownHost() != "" {
		repo = pull.host + "/" + repo
	}
	return fmt.Sprintf("This saves the head, with all else that gh pr view has:\n  gh pr view %s -R %s --json %s\n"+
		"This saves the threads, the timeline and the output of checks too:\n  adjudicate fetch %s -R %s", number, repo, viewFields, number, repo)
}
