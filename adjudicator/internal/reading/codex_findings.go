package reading

import (
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

var codexLocation = regexp.MustCompile(`^https://\S+?/blob/[^/\s]+/([^\s#?]+)[^\s#]*(?:#L(\d+)\S*)?$`)

// pathEscapes undoes what a link does to the characters that are common in the names of files.
var pathEscapes = strings.NewReplacer("%20", " ", "%24", "$", "%28", "(", "%29", ")", "%2B", "+", "%40", "@", "%5B", "[", "%5D", "]")

func isCodexBadge(part markup.Part) bool {
	return part.Visible() && !part.Quoted && strings.Contains(part.Text, " Badge") && label(part.Text) != ""
}

func isCodexLocation(part markup.Part) bool {
	return strings.HasPrefix(part.Text, "https://") && codexLocation.MatchString(part.Text)
}

// readCodexBadges reads the findings that stand in a body, each under a link to its lines.
func readCodexBadges(r *Reading, post *timeline.Post) {
	parts := post.Parts()
	var names namesakes
	for i, part := range parts {
		if !isCodexBadge(part) {
			continue
		}
		rest := parts[i+1:].Until(func(next markup.Part) bool {
			return isCodexBadge(next) || next.Opens("about codex") || isCodexLocation(next)
		})
		f := &Finding{Post: post, Severity: label(part.Text), Title: part.Plain(), Place: bodyPlace(post), Text: parts[i : i+1+len(rest)].Source()}
		if match := codexLocation.FindStringSubmatch(parts[max(i-1, 0)].Text); match != nil {
			f.Path = pathEscapes.Replace(match[1])
			f.Line, _ = leadingNumber(match[2])
		}
		f.Key = names.key(f)
		r.add(f)
	}
}

// readCodexSecurityList reads the findings that the summary lists, and returns how many it declares.
func readCodexSecurityList(r *Reading, post *timeline.Post) count {
	listed, total := count{post: post, what: "security findings"}, 0
	for _, group := range post.Parts().Entries(isTitle) {
		name, declared, _ := splitCount(group[0].Words())
		if !strings.HasSuffix(name, " findings") {
			continue
		}
		if name == "security findings" { // the heading of the groups
			total = declared
		} else {
			listed.declared += declared
		}
		if declared > 0 {
			listed.quote = markup.Quote(group[0])
		}
		firstItem := slices.IndexFunc(group, func(part markup.Part) bool { _, ok := part.Item(); return ok })
		for _, item := range group[max(firstItem, 0):].Items() {
			readCodexSecurityEntry(r, post, item, name == "blocking findings")
		}
	}
	listed.declared = max(listed.declared, total)
	return listed
}

func readCodexSecurityEntry(r *Reading, post *timeline.Post, item markup.Parts, blocking bool) {
	text, _ := item[0].Item()
	// The title may hold anything, so the fields are looked for after its link.
	linkEnd := max(strings.LastIndex(text, "]("), 0)
	title, fields := text, ""
	if i := strings.IndexFunc(text[linkEnd:], isMiddleDot); i >= 0 {
		title, fields = text[:linkEnd+i], text[linkEnd+i:]
	}
	var severity schema.Severity
	resolved := false
	for field := range strings.FieldsFuncSeq(fields, isMiddleDot) {
		severity, resolved = graver(severity, severityOf(markup.Words(field))), resolved || markup.Words(field) == "resolved"
	}
	f := r.byKey[linkedThread(text)]
	if f == nil {
		f = r.add(&Finding{Key: linkedThread(text), Post: post, Severity: severity, Title: markup.Plain(title), Place: "Security findings", Text: strings.TrimSpace(title)})
	}
	if blocking {
		f.Severity = graver(f.Severity, schema.SeverityMajor)
	}
	if resolved {
		f.settle(schema.FindingResolved, post)
	}
}
