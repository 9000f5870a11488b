package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"adjudicate/cmd/internal/pull"
	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

// list is a section of the report, in any format for people.
type list struct {
	Title, About string
	Total        int
	Entries      []entry
}

// entry is a name, which is a link where there is an address, and the rest of its sentence.
type entry struct {
	Name, URL, Text string
	Approved        string // only for a merge
	Override        string
}

// Count is "12", or "3 of 12" where the list is cut short.
func (l list) Count() string { return partOf(len(l.Entries), l.Total) }

func partOf(part, whole int) string {
	if part < whole {
		return fmt.Sprintf("%d of %d", part, whole)
	}
	return fmt.Sprint(whole)
}

// Heading names the list and explains it.
func (l list) Heading() string { return fmt.Sprintf("%s (%s): %s", l.Title, l.Count(), l.About) }

func listOf[T any](v view, title, about string, items []T, tell func(T) entry) list {
	l := list{Title: title, About: about, Total: len(items)}
	for _, item := range shown(v, items, v.most).Items {
		l.Entries = append(l.Entries, tell(item))
	}
	return l
}

// needingALook is the unearned merges, the worst first, and then the unknown ones.
func (v view) needingALook() []*Merge { return v.Merges[:v.Totals.Unearned+v.Totals.Unknown] }

// MoreMerges is how many that need a look are not among the worst.
func (v view) MoreMerges() int { return shown(v, v.needingALook(), worstMerges).More }

func classOf(m *Merge) Class { return m.Class }

// Worst has a list for each class among the worst merges.
func (v view) Worst() []list {
	var lists []list
	for _, merges := range render.GroupBy(shown(v, v.needingALook(), worstMerges).Items, classOf) {
		class := merges[0].Class
		l := list{Title: string(class), About: class.Meaning(), Total: v.Totals.Of(class)}
		for _, m := range merges {
			l.Entries = append(l.Entries, v.mergeEntry(m))
		}
		lists = append(lists, l)
	}
	return lists
}

func (v view) mergeEntry(m *Merge) entry {
	return entry{Name: v.name(m.PullRequest), URL: m.URL, Text: m.Sentence(), Approved: approvalWords[m.Approved], Override: overrideSentence(m.Override)}
}

func overrideSentence(override *schema.Override) string {
	if override == nil {
		return ""
	}
	when := ""
	if override.Late {
		when = ", after the merge"
	}
	return fmt.Sprintf("Overridden by %s%s: %s", override.By, when, render.Quoted(override.Reason))
}

// Lists are all but the merges: what else reached the branch, what cannot be seen, and what came late or was not understood.
func (v view) Lists() []list {
	gaps := v.Gaps
	if len(v.Listings) == 0 {
		gaps = nil // the notice says it all
	}
	return slices.DeleteFunc([]list{
		listOf(v, "Direct pushes", "no merged pull request explains them", v.DirectPushes, pushEntry),
		listOf(v, "Altered snapshots", "restore each from a copy; until then its merge is unknown", v.Altered, func(a Altered) entry {
			return entry{Name: v.name(a.PullRequest), Text: "in " + a.Path}
		}),
		listOf(v, "No snapshot", "run the same bulk fetch again, which saves only what is missing", v.Missing, func(m Missing) entry {
			return entry{Name: v.name(m.PullRequest), URL: m.URL, Text: "merged on " + m.MergedAt.Format(time.DateOnly) + render.Prefixed("; the fetch failed: ", m.Failure)}
		}),
		listOf(v, "Gaps", "run a bulk fetch of each period", gaps, gapEntry),
		listOf(v, "Unreadable", "they are in no figure", v.Unreadable, func(u Unreadable) entry { return entry{Name: u.Path + ":", Text: u.Error} }),
		listOf(v, "Late findings", "blocking, posted after the merge, and still open", v.LateFindings, v.lateEntry),
		listOf(v, "Not understood", "upgrade adjudicate, or give the wording in the policy", v.Unrecognized, func(u Unrecognized) entry {
			return entry{Name: displayName(u.Reviewer) + " wrote", URL: u.URL,
				Text: fmt.Sprintf("on %s since %s: %s", render.Count(u.Merges, "merge"), u.FirstSeen.Format(time.DateOnly), render.Quoted(u.Quote))}
		}),
	}, func(l list) bool { return l.Total == 0 })
}

func pushEntry(push store.Push) entry {
	return entry{Name: PullRequest{Host: push.Host, Repo: push.Repo}.Repository(), URL: pushURL(push), Text: pushSentence(push) + " at " + render.Minute(push.At)}
}

func pushSentence(push store.Push) string {
	by, before, after := cmp.Or(push.Actor.Login, "an unknown account"), render.ShortSHA(push.Before), render.ShortSHA(push.After)
	switch {
	case pull.IsNoCommit(push.After):
		return fmt.Sprintf("had %s deleted by %s", push.Ref, by)
	case push.Type == store.ForcePush:
		return fmt.Sprintf("had %s force-pushed from %s to %s by %s", push.Ref, before, after, by)
	}
	return fmt.Sprintf("had %s pushed to %s by %s", after, push.Ref, by)
}

func pushURL(push store.Push) string {
	repository := "https://" + cmp.Or(push.Host, pull.PublicHost) + "/" + push.Repo
	switch {
	case pull.IsNoCommit(push.After):
		return repository + "/activity"
	case pull.IsNoCommit(push.Before):
		return repository + "/commit/" + push.After
	}
	return fmt.Sprintf("%s/compare/%.12s...%.12s", repository, push.Before, push.After)
}

func gapEntry(gap Gap) entry {
	return entry{
		Name: PullRequest{Host: gap.Host, Repo: gap.Repo}.Repository(),
		Text: strings.TrimSpace(fmt.Sprintf("%s from %s to %s UTC: %s", render.Prefixed("on ", gap.BaseRef), gap.Since.Format(time.DateTime), gap.Until.Format(time.DateTime), gap.Why)),
	}
}

func (v view) lateEntry(f LateFinding) entry {
	when := "after the merge"
	if f.RaisedAt.After(f.MergedAt) {
		when = span(f.RaisedAt.Sub(f.MergedAt)) + " " + when
	}
	return entry{Name: v.name(f.PullRequest), URL: f.URL, Text: fmt.Sprintf("got a %s finding from %s %s: %s%s",
		f.Severity, displayName(f.Reviewer), when, render.Quoted(f.Title), render.Prefixed(" in ", render.Location(f.Path, f.Line)))}
}
