package dialect

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

const autopraxisMarker = "autopraxis-pr-review "

var autopraxis = &Bot{
	Name: "autopraxis", Title: "Autopraxis",
	Advisory: true,
	Claims:   func(post *Post) bool { return post.Kind != Thread && post.Parts().Hides(autopraxisMarker) },
	Finishes: "A review with its hidden marker for this pull request and head, and a known status under `Verdict`.",
	Remedies: []Remedy{
		{schema.CauseNoAccess, "", "Run pr-review under a bot or another account, and give that login in the policy.", "Have someone with write access who is not the author run pr-review on the pull request's URL."},
		{schema.CauseInconclusive, "", "Link the context that it asks for in the description.", "Supply what the review asks for and run pr-review again, or have a person approve the head."},
		{schema.CauseSilent, "", "Give pr-review the pull request's URL and an account with write access, and leave out report-only.", "Have someone who is not the author run pr-review on the pull request's URL."},
	},
	read: readAutopraxis,
}

func readAutopraxis(r *Reading, e *Evidence) {
	messages := e.Messages()
	slices.SortStableFunc(messages, func(a, b *Post) int { return a.PostedAt.Compare(b.PostedAt) })
	earlier := map[place][]*Finding{}
	for _, post := range messages {
		for _, at := range autopraxisSettled(post) {
			for _, f := range earlier[at] {
				f.settle(schema.FindingFixed, post)
			}
			delete(earlier, at)
		}
		readAutopraxisFindings(r, post)
		for _, f := range r.findingsOf(post) {
			earlier[place{f.Path, f.Line}] = append(earlier[place{f.Path, f.Line}], f)
		}
		if post.Kind == Review {
			readAutopraxisVerdict(r, e, post)
		}
	}
}

func autopraxisSection(parts markup.Parts, heading string) markup.Parts {
	i := slices.IndexFunc(parts, func(part markup.Part) bool { return part.IsHeading() && part.Opens(heading) })
	if i < 0 {
		return nil
	}
	return parts[i+1:].Until(func(part markup.Part) bool { return strings.HasPrefix(part.Text, "## ") })
}

// field reads a "key: value" line. A model fills in the template, so its emphasis and case vary.
func field(part markup.Part) (key, value string) {
	text, isItem := part.Item()
	if !isItem {
		text = part.Text
	}
	key, value, _ = strings.Cut(markup.Plain(text), ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
}

func isField(name string) func(markup.Part) bool {
	return func(part markup.Part) bool {
		key, _ := field(part)
		return part.Kind == markup.Prose && key == name
	}
}

func fieldIn(parts markup.Parts, name string) string {
	if i := slices.IndexFunc(parts, isField(name)); i >= 0 {
		_, value := field(parts[i])
		return value
	}
	return ""
}

func readAutopraxisVerdict(r *Reading, e *Evidence, review *Post) {
	marker, _ := review.Parts().Hidden(autopraxisMarker)
	about := map[string]string{}
	for attribute := range strings.FieldsSeq(marker) {
		key, value, _ := strings.Cut(attribute, "=")
		about[key] = value
	}
	status := strings.TrimRight(strings.ToLower(fieldIn(autopraxisSection(review.Parts(), "verdict"), "status")), ".")
	words, head := "Verdict status: "+markup.Clip(status, 80), cmp.Or(about["head"], unreadableCommit)
	if !strings.EqualFold(about["repo"], e.Repo) || about["pr"] != strconv.Itoa(e.Number) {
		r.addMarker(Marker{Post: review, Quote: words, Stale: "its marker names another repository or pull request"})
		return
	}
	switch status {
	case "request-changes", "block":
		r.qualm(schema.CauseNegativeVerdict, review, words, head)
	case "needs-info":
		r.qualm(schema.CauseInconclusive, review, words, head)
	case "approve", "approve-with-nits":
	default:
		r.notice(schema.CauseUnrecognized, review, words)
		return
	}
	r.addMarker(Marker{Post: review, Quote: words, Proof: marker, Commit: head})
}

func readAutopraxisFindings(r *Reading, post *Post) {
	threads := map[place]*Finding{}
	for _, thread := range post.Threads {
		severity := cmp.Or(openingLabel(thread), severityOf(strings.ToLower(fieldIn(thread.Parts(), "severity"))))
		threads[place{thread.Thread.Path, thread.Thread.Line}] = r.addThread(thread, severity, "")
	}
	for _, item := range autopraxisSection(post.Parts(), "findings").Entries(isField("severity")) {
		word := strings.ToLower(fieldIn(item, "severity"))
		if word == "none" || word == "n/a" || strings.Contains(word, "|") && fieldIn(item, "claim") == "" {
			continue // an empty list, or the template left as it is
		}
		word, _, _ = strings.Cut(word, " ")
		f := &Finding{Post: post, Severity: severityOf(word), Title: fieldIn(item, "claim"), Place: "Findings", Text: item.Source()}
		f.Path, f.Line = splitPlace(fieldIn(item, "file/line"))
		if strings.HasPrefix(strings.ToLower(fieldIn(item, "blocks merge")), "yes") {
			f.Severity = graver(f.Severity, schema.SeverityMajor)
		}
		if thread := threads[place{f.Path, f.Line}]; thread != nil {
			thread.Severity, thread.Title = cmp.Or(f.Severity, thread.Severity), cmp.Or(markup.Clip(f.Title, longestTitle), thread.Title)
			delete(threads, place{f.Path, f.Line})
		} else {
			r.add(f)
		}
	}
}

// autopraxisSettled lists the places that a later round names under "settled".
func autopraxisSettled(post *Post) []place {
	state := autopraxisSection(post.Parts(), "delta re-review state")
	i := slices.IndexFunc(state, isField("settled"))
	if i < 0 || post.Kind != Review || post.Doubt != Sound {
		return nil
	}
	var places []place
	listed := state[i+1:].Until(func(part markup.Part) bool { return part.Indent <= state[i].Indent })
	for word := range strings.FieldsSeq(state[i : i+1+len(listed)].Source()) {
		if path, line := splitPlace(strings.Trim(word, "`*,;.()")); line > 0 {
			places = append(places, place{path, line})
		}
	}
	return places
}
