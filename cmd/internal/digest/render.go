package digest

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"adjudicate/cmd/internal/render"
)

//go:embed templates
var templates embed.FS

// Render writes the page of open pull requests as text, Markdown or JSON.
func (d Digest) Render(format render.Format, colour bool) ([]byte, error) {
	d.Notices = slices.Clone(d.Notices)
	for i, notice := range d.Notices {
		body, err := render.Markdown(templates, "digest_notice.md.tmpl", funcs, notice)
		if err != nil {
			return nil, err
		}
		d.Notices[i].Body = string(body)
	}
	switch format {
	case render.FormatJSON:
		return render.JSON(d)
	case render.FormatMarkdown:
		return render.Markdown(templates, "digest.md.tmpl", funcs, view{d})
	default:
		return view{d}.text(colour), nil
	}
}

var funcs = template.FuncMap{"people": peopleName, "idle": idleTime, "pull": pullName}

// view has the words that the text and the Markdown share.
type view struct{ Digest }

// Headline counts the pull requests, and says when the page was true.
func (v view) Headline() string {
	if len(v.PullRequests) == 0 {
		return "No open pull request"
	}
	headline := render.Count(len(v.PullRequests), "open pull request")
	oldest, newest := render.Minute(v.OldestSnapshot), render.Minute(v.NewestSnapshot)
	if oldest == newest {
		return headline + ", as fetched at " + newest
	}
	return headline + ", as fetched from " + oldest + " to " + newest
}

// Omitted says which snapshots have no line.
func (v view) Omitted() string {
	var parts render.Counts
	parts.AddNoun(v.LeftOut.Merged, "merged pull request")
	parts.AddNoun(v.LeftOut.Closed, "closed pull request")
	parts.AddNoun(v.LeftOut.Superseded, "superseded snapshot")
	parts.AddNoun(v.LeftOut.Unreadable, "unreadable file")
	if len(parts) == 0 {
		return ""
	}
	return "Left out: " + strings.Join(parts, ", ") + "."
}

// HeldBack says how many notices the limit keeps off the page.
func (v view) HeldBack() string {
	if v.OverLimit == 0 {
		return ""
	}
	return fmt.Sprintf("%s held back by --limit %d.", render.Count(v.OverLimit, "idle notice"), len(v.Notices))
}

type group struct {
	State   State
	Entries []Entry
}

// Groups has the pull requests of each state.
func (v view) Groups() []group {
	var groups []group
	for _, entries := range render.GroupBy(v.PullRequests, func(e Entry) State { return e.State }) {
		groups = append(groups, group{entries[0].State, entries})
	}
	return groups
}

// shownOfList bounds the reasons and the logins of one pull request.
const shownOfList = 3

func briefly(items []string, separator string) string {
	var shown []string
	first := render.FirstOf(items, shownOfList)
	for _, item := range first.Items {
		shown = append(shown, render.Truncate(item, 120))
	}
	if first.More > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", first.More))
	}
	return strings.Join(shown, separator)
}

// Why gives the grounds of a state, and the age of a snapshot that lags behind the others.
func (v view) Why(entry Entry) string {
	why := briefly(entry.Why, "; ")
	if entry.State == Draft {
		why = "" // the state says it all
	}
	if lag := int(v.NewestSnapshot.Sub(entry.FetchedAt) / day); lag > 0 {
		why += " (its snapshot is " + render.Count(lag, "day") + " older than the newest)"
	}
	return strings.TrimSpace(why)
}

func pullName(ref Ref) string { return fmt.Sprintf("%s#%d", ref.Repo, ref.Number) }

func peopleName(people People) string {
	logins := briefly(people.Logins, ", ")
	switch {
	case logins == "":
		return "the " + string(people.Role)
	case people.Role == Reviewers:
		return logins + " (asked to review)"
	}
	return logins + " (" + string(people.Role) + ")"
}

func idleTime(idle *Idle) string {
	switch {
	case idle == nil:
		return "not known"
	case idle.Exempt:
		return render.Count(idle.Days, "day") + ", exempt"
	case idle.Posted != "":
		return render.Count(idle.Days, "day") + ", " + string(idle.Posted) + " posted"
	}
	return render.Count(idle.Days, "day")
}
