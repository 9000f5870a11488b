package wording

import (
	"cmp"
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
	case "people":
		return english.Plural(f.Count, "person", "people")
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

// unread says why some surfaces were not read completely, and names together those with one reason.
func (w writer) unread(surfaces []schema.Surface) string {
	var whys []string
	names := map[string][]string{}
	for _, surface := range surfaces {
		why := strings.ReplaceAll(string(w.then.Snapshot.ReadOf(surface)), "_", " ")
		if said := w.then.Snapshot.ReadErrors[surface]; said != "" {
			why += " (" + said + ")"
		}
		if names[why] == nil {
			whys = append(whys, why)
		}
		names[why] = append(names[why], string(surface))
	}
	for i, why := range whys {
		whys[i] = strings.Join(names[why], ", ") + ": " + why
	}
	return strings.Join(whys, "; ")
}
