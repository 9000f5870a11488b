package codex

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var locationLink = regexp.MustCompile(`^https://\S+?/blob/[^/\s]+/([^\s#?]+)[^\s#]*(?:#L(\d+)\S*)?$`)

// pathEscapes undoes what a link does to the characters that are common in the names of files.
var pathEscapes = strings.NewReplacer("%20", " ", "%24", "$", "%28", "(", "%29", ")", "%2B", "+", "%40", "@", "%5B", "[", "%5D", "]")

func isBadge(part markup.Part) bool {
	return part.Visible() && !part.Quoted && strings.Contains(part.Text, " Badge") && reading.Label(part.Text) != ""
}

func isLocation(part markup.Part) bool {
	return strings.HasPrefix(part.Text, "https://") && locationLink.MatchString(part.Text)
}

// readBadges reads the findings that stand in a body, each under a link to its lines, and returns their number.
func readBadges(r *reading.Reader, post *timeline.Post) (found int) {
	parts := post.Parts()
	var names reading.EntryKeys
	for i, part := range parts {
		if !isBadge(part) {
			continue
		}
		rest := parts[i+1:].Until(func(next markup.Part) bool {
			return isBadge(next) || next.Opens("about codex") || isLocation(next)
		})
		f := &reading.Finding{Post: post, Severity: reading.Label(part.Text), Title: part.Plain(), Place: reading.BodyPlace(post), Text: parts[i : i+1+len(rest)].Source()}
		f.OwnText = parts[i : i+1+len(rest)].BeforeSection().Source()
		if match := locationLink.FindStringSubmatch(parts[max(i-1, 0)].Text); match != nil {
			f.Path = pathEscapes.Replace(match[1])
			f.Line, _ = reading.LeadingNumber(match[2])
		}
		f.Key = names.Key(f)
		r.Add(f)
		found++
	}
	return found
}

// readSecurityList reads the findings that the summary lists, and returns how many it declares.
func readSecurityList(r *reading.Reader, post *timeline.Post) reading.Count {
	listed, total := reading.Count{Post: post, Name: "security findings"}, 0
	for _, group := range post.Parts().Entries(markup.Part.IsTitle) {
		name, declared, _ := reading.SplitCount(group[0].Words())
		if !strings.HasSuffix(name, " findings") {
			continue
		}
		if name == "security findings" { // the heading of the groups
			total = declared
		} else {
			listed.Declared += declared
		}
		if declared > 0 {
			listed.Quote = markup.Quote(group[0])
		}
		firstItem := slices.IndexFunc(group, func(part markup.Part) bool { _, ok := part.Item(); return ok })
		for _, item := range group[max(firstItem, 0):].Items() {
			readSecurityEntry(r, post, item, name == "blocking findings")
		}
	}
	listed.Declared = max(listed.Declared, total)
	return listed
}

func readSecurityEntry(r *reading.Reader, post *timeline.Post, item markup.Parts, blocking bool) {
	text, _ := item[0].Item()
	r.States(post, text)
	// The title may hold anything, so the fields are looked for after its link.
	linkEnd := max(strings.LastIndex(text, "]("), 0)
	title, fields := text, ""
	if i := strings.IndexFunc(text[linkEnd:], markup.IsMiddleDot); i >= 0 {
		title, fields = text[:linkEnd+i], text[linkEnd+i:]
	}
	var severity schema.Severity
	resolved := false
	for field := range strings.FieldsFuncSeq(fields, markup.IsMiddleDot) {
		severity, resolved = reading.Graver(severity, reading.SeverityOf(markup.Words(field))), resolved || markup.Words(field) == "resolved"
	}
	f := r.Finding(reading.LinkedThread(text))
	if f == nil {
		f = r.Add(&reading.Finding{Key: reading.LinkedThread(text), Post: post, Severity: severity, Title: markup.Plain(title), Place: "Security findings", Text: strings.TrimSpace(title)})
	}
	if blocking {
		f.Severity = reading.Graver(f.Severity, schema.SeverityMajor)
	}
	if resolved {
		f.Settle(schema.FindingResolved, post)
	}
}
