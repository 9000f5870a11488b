package reading

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readRabbitSummaryFindings reads the findings that stand in the summary alone.
func readRabbitSummaryFindings(r *Reading, post *timeline.Post, own markup.Parts, commit string) {
	for _, section := range rabbitSections(own) {
		if section.known {
			section.read(r, post, commit)
		}
	}
	readRabbitPreMerge(r, post, commit)
	readRabbitConcerns(r, post, commit)
}

var (
	rabbitFailedTitle  = regexp.MustCompile(`^failed checks?(?:$|(?: \(|: )\d)`)
	rabbitFailedChecks = regexp.MustCompile(`(\d+) (?:error|warning)`)
	rabbitFailedTally  = regexp.MustCompile(`❌ ?(\d+)`)
)

func isFailedChecksTitle(part markup.Part) bool {
	return part.Opens("failed check") && rabbitFailedTitle.MatchString(part.Words())
}

func readRabbitPreMerge(r *Reading, post *timeline.Post, commit string) {
	const what = "failed pre-merge checks"
	tables := post.Parts().Entries(isFailedChecksTitle)
	if len(tables) == 0 {
		if banner, ok := post.Parts().Find("pre-merge checks"); ok && isTitle(banner) {
			declared := sumIn(rabbitFailedTally, banner.Words())
			if banner.Opens("pre-merge checks failed") {
				declared = 1
			}
			r.check(count{post: post, what: what, quote: markup.Quote(banner), declared: declared})
		}
		return
	}
	failed := count{post: post, what: what}
	for _, table := range tables {
		if n := sumIn(rabbitFailedChecks, table[0].Words()); n > failed.declared {
			failed.declared, failed.quote = n, markup.Quote(table[0])
		}
		for _, row := range table.Until(func(part markup.Part) bool {
			return part.Opens("passed checks") || part.Kind == markup.Hidden && strings.HasSuffix(part.Text, "walkthrough_end")
		}) {
			if name, severity := failedPreMergeCheck(row.Cells()); severity != "" {
				failed.found++
				r.add(&Finding{Post: post, Severity: severity, Title: name, Place: "Pre-merge checks", Text: row.Text, Commit: commit})
			}
		}
	}
	r.check(failed)
}

// failedPreMergeCheck reads a row whose status, in words or as a picture, stands before or after its name.
func failedPreMergeCheck(cells []string) (name string, severity schema.Severity) {
	for i := 1; i >= 0 && len(cells) >= 2; i-- {
		switch cmp.Or(markup.Words(cells[i]), strings.ToLower(strings.Join(markup.Alts(cells[i]), ""))) {
		case "error", "failed":
			return markup.Plain(cells[1-i]), schema.SeverityMajor
		case "warning":
			return markup.Plain(cells[1-i]), schema.SeverityMinor
		}
	}
	return "", ""
}

func readRabbitConcerns(r *Reading, post *timeline.Post, commit string) {
	isConcernsTitle := func(part markup.Part) bool { return isTitle(part) && part.Opens("retained concerns") }
	for _, list := range post.Parts().Entries(isConcernsTitle) {
		for _, item := range list[1:].Until(func(part markup.Part) bool { return part.Indent == 0 && isTitle(part) }).Items() {
			text, _ := item[0].Item()
			title, severity := markup.Plain(text), label(text)
			if _, concern, ok := strings.Cut(title, ": "); ok && severity != "" {
				title = concern
			}
			if strings.TrimSuffix(title, ".") != "None" {
				r.add(&Finding{Post: post, Severity: severity, Title: title, Place: "Retained concerns", Text: item.Source(), Commit: commit})
			}
		}
	}
}
