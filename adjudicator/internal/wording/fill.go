package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// sentence words some facts in a row. Each one after the first brings its own comma.
func (w writer) sentence(facts ...fact.Fact) string {
	var out strings.Builder
	for _, f := range facts {
		for rest := sentences[f.Kind]; rest != ""; {
			var plain, blank string
			plain, rest, _ = strings.Cut(rest, "{")
			blank, rest, _ = strings.Cut(rest, "}")
			out.WriteString(plain)
			out.WriteString(w.fill(blank, f))
		}
	}
	return out.String()
}

func (w writer) sentences(facts []fact.Fact) []string {
	return each(facts, func(f fact.Fact) string { return w.sentence(f) })
}

func (w writer) fill(blank string, f fact.Fact) string {
	switch blank {
	case "name":
		return cmp.Or(f.Name, "a deleted account")
	case "names":
		return strings.Join(f.Names, ", ")
	case "commit":
		return timeline.Short(f.Commit)
	case "commits":
		const most = 5
		shown := each(f.Names[:min(len(f.Names), most)], timeline.Short)
		if len(f.Names) > most {
			shown = append(shown, strconv.Itoa(len(f.Names)-most)+" more")
		}
		return english.PluralWord(len(f.Names), "commit", "") + " " + english.WordSeries(shown, "and")
	case "observations":
		return english.Plural(f.Count, "observation that is no finding", "observations that are no findings")
	case "other":
		return timeline.Short(f.Other)
	case "words":
		return f.Words
	case "ended":
		return howItEnded(f.Conclusion)
	case "findings are":
		return english.Plural(f.Count, "blocking finding is", "blocking findings are")
	case "blocking threads":
		return english.Plural(f.Count, "blocking thread is", "blocking threads are")
	case "approvals":
		return english.Plural(f.Count, "approval that counts", "approvals that count")
	case "needed":
		return strconv.Itoa(f.Needed)
	case "base":
		return cmp.Or(w.then.PullRequest.BaseRef, "the base branch")
	case "unread":
		return w.unread(f.Surfaces)
	}
	return blank
}

// howItEnded words a check's conclusion, to follow "it".
func howItEnded(conclusion schema.Conclusion) string {
	switch conclusion {
	case "":
		return "ended with no conclusion"
	case schema.ConclusionSuccess:
		return "passed"
	case schema.ConclusionFailure:
		return "failed"
	case schema.ConclusionTimedOut:
		return "timed out"
	case schema.ConclusionCancelled, schema.ConclusionSkipped:
		return "was " + string(conclusion)
	default:
		return "ended as " + string(conclusion)
	}
}

// unread says what the snapshot lacks and why, and names together the surfaces with one reason.
func (w writer) unread(surfaces []schema.Surface) string {
	type gap struct {
		partly bool
		why    string
	}
	var gaps []gap
	names := map[gap][]string{}
	for _, surface := range surfaces {
		g := gap{w.then.Snapshot.ReadOf(surface) == schema.ReadTruncated, w.whyUnread(surface)}
		if names[g] == nil {
			gaps = append(gaps, g)
		}
		names[g] = append(names[g], strings.ReplaceAll(string(surface), "_", " "))
	}
	parts := each(gaps, func(g gap) string {
		if g.partly {
			return "only part of the " + english.WordSeries(names[g], "and") + g.why
		}
		return "none of the " + english.WordSeries(names[g], "or") + g.why
	})
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	return "the snapshot has " + strings.Join(parts, ", ")
}

func (w writer) whyUnread(surface schema.Surface) string {
	var whys []string
	switch w.then.Snapshot.ReadOf(surface) {
	case schema.ReadFailed:
		whys = append(whys, "reading failed")
	case schema.ReadForbidden:
		whys = append(whys, "reading was forbidden")
	default:
	}
	if said := w.then.Snapshot.ReadErrors[surface]; said != "" && !slices.Contains(w.saidElsewhere, said) {
		whys = append(whys, said)
	}
	if len(whys) == 0 {
		return ""
	}
	return " (" + strings.Join(whys, ": ") + ")"
}

// besideHolds leaves out why a read failed where the hold for the incomplete snapshot says it, so that it is said once.
func (w writer) besideHolds() writer {
	for _, hold := range w.decision.Holds {
		for _, surface := range hold.Facts[0].Surfaces {
			w.saidElsewhere = append(w.saidElsewhere, w.then.Snapshot.ReadErrors[surface])
		}
	}
	return w
}
