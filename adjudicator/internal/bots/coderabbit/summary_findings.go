package coderabbit

import (
	"cmp"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

// readSummaryFindings reads the findings that stand in the summary alone.
func readSummaryFindings(r *reader, post *timeline.Post, own markup.Parts, commit string) {
	for _, section := range findSections(own) {
		if section.known {
			section.read(r, post, commit)
		}
	}
	readPreMerge(r, post, commit)
	readConcerns(r, post, commit)
}

var (
	failedTitle  = regexp.MustCompile(`^failed checks?(?:$|(?: \(|: )\d)`)
	failedChecks = regexp.MustCompile(`(\d+) (?:error|warning)`)
	failedTally  = regexp.MustCompile(`❌ ?(\d+)`)
)

func isFailedChecksTitle(part markup.Part) bool {
	return part.Opens("failed check") && failedTitle.MatchString(part.Words())
}

func readPreMerge(r *reader, post *timeline.Post, commit string) {
	const what = "failed pre-merge checks"
	tables := post.Parts().Entries(isFailedChecksTitle)
	if len(tables) == 0 {
		if banner, ok := post.Parts().Find("pre-merge checks"); ok && banner.IsTitle() {
			declared := reading.SumIn(failedTally, banner.Words())
			if banner.Opens("pre-merge checks failed") {
				declared = 1
			}
			r.Declare(reading.Count{Post: post, Name: what, Quote: markup.Quote(banner), Declared: declared})
		}
		return
	}
	failed := reading.Count{Post: post, Name: what}
	for _, table := range tables {
		if n := reading.SumIn(failedChecks, table[0].Words()); n > failed.Declared {
			failed.Declared, failed.Quote = n, markup.Quote(table[0])
		}
		for _, row := range table.Until(func(part markup.Part) bool {
			return part.Opens("passed checks") || part.Kind == markup.Hidden && strings.HasSuffix(part.Text, "walkthrough_end")
		}) {
			if name, severity := failedPreMergeCheck(row.Cells()); severity != "" {
				failed.Found++
				r.Add(&reading.Finding{Post: post, Severity: severity, Title: name, Place: "Pre-merge checks", Text: row.Text, Commit: commit})
			}
		}
	}
	r.Declare(failed)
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

func readConcerns(r *reader, post *timeline.Post, commit string) {
	isConcernsTitle := func(part markup.Part) bool { return part.IsTitle() && part.Opens("retained concerns") }
	for _, list := range post.Parts().Entries(isConcernsTitle) {
		for _, item := range list[1:].Until(func(part markup.Part) bool { return part.Indent == 0 && part.IsTitle() }).Items() {
			text, _ := item[0].Item()
			title, severity := markup.Plain(text), reading.Label(text)
			if _, concern, ok := strings.Cut(title, ": "); ok && severity != "" {
				title = concern
			}
			if strings.TrimSuffix(title, ".") != "None" {
				r.Add(&reading.Finding{Post: post, Severity: severity, Title: title, Place: "Retained concerns", Text: item.Source(), Commit: commit})
			}
		}
	}
}
