package autopraxis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/adjudicator/internal/reading"
	"adjudicate/schema"
)

// field reads a "key: value" line. A model fills in the template, so its emphasis and case vary.
func field(part markup.Part) (key, value string) {
	if part.Kind != markup.Prose || part.Quoted {
		return "", ""
	}
	key, value, _ = strings.Cut(markup.Plain(part.WithoutBullet()), ":")
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), " / ", "/"), strings.TrimSpace(value)
}

func isField(name string) func(markup.Part) bool {
	return func(part markup.Part) bool {
		key, _ := field(part)
		return key == name
	}
}

// fieldsOf gives the first value of each key.
func fieldsOf(parts markup.Parts) map[string]string {
	fields := map[string]string{}
	for _, part := range slices.Backward(parts) {
		key, value := field(part)
		fields[key] = value
	}
	return fields
}

func severityField(fields map[string]string) schema.Severity {
	word, _, _ := strings.Cut(markup.Words(fields["severity"]), " ")
	return reading.SeverityOf(strings.TrimRight(word, ".,;:)]"))
}

var fileAndLine = regexp.MustCompile("([^\\s:,;`*]+)[`*]*(?:: ?L?|#L|,? \\(?[Ll]ines? )(\\d+)(?:[-–]L?(\\d+))?")

// placesIn lists each file and line that a text gives. A range gives both its ends.
func placesIn(text string) []reading.Place {
	var places []reading.Place
	for _, match := range fileAndLine.FindAllStringSubmatch(text, -1) {
		for _, number := range match[2:] {
			if line, ok := reading.LeadingNumber(number); ok {
				places = append(places, reading.Place{Path: strings.TrimLeft(match[1], "("), Line: line})
			}
		}
	}
	return places
}

func (report *runReport) readFindings(r *reading.Reader) {
	for _, thread := range report.Threads {
		fields, at := fieldsOf(thread.Parts()), reading.Place{Path: thread.Thread.Path, Line: thread.Thread.Line}
		title := cmp.Or(fields["claim"], thread.Parts().First().Plain())
		f := r.AddThread(thread, cmp.Or(reading.OpeningLabel(thread.Parts()), severityField(fields)), title, reading.NameOf(report.ID, reading.PlaceName(at.Path, at.Line)))
		// Its line moves with later pushes, and its claim may follow a label.
		_, afterLabel, _ := strings.Cut(title, ":")
		r.File(f, reading.NameOf(report.ID, at.Path, reading.Gist(title)), reading.NameOf(report.ID, at.Path, reading.Gist(afterLabel)))
		report.stated[at] = append(report.stated[at], f)
	}
	r.StartList()
	for _, item := range report.sections["findings"].Entries(isField("severity")) {
		fields := fieldsOf(item)
		word := strings.ToLower(fields["severity"])
		// An empty list, or the template left as it is, holds no finding.
		if word != "none" && word != "n/a" && (fields["claim"] != "" || word != "" && !strings.Contains(word, "|")) {
			report.readItem(r, item, fields)
		}
	}
}

func (report *runReport) readItem(r *reading.Reader, item markup.Parts, fields map[string]string) {
	entry := &reading.Finding{Post: report.Post, Severity: severityField(fields), Title: fields["claim"], Place: "Findings", Text: item.EntrySource()}
	if strings.HasPrefix(markup.Words(fields["blocks merge"]), "yes") {
		entry.Severity = reading.Graver(entry.Severity, schema.SeverityMajor)
	}
	places := placesIn(fields["file/line"])
	if len(places) == 0 {
		places = []reading.Place{{Path: fields["file/line"]}}
	}
	entry.Path, entry.Line = places[0].Path, places[0].Line
	var names []string
	for _, at := range places {
		names = append(names, reading.NameOf(report.ID, reading.PlaceName(at.Path, at.Line)))
	}
	f := r.AddEntry(entry, append(names, reading.NameOf(report.ID, entry.Path, reading.Gist(entry.Title)), reading.TitleKey(entry.Path, entry.Title))...)
	if f.Post.Review == report.Post && !report.Foreign {
		f.Severity, f.Title = cmp.Or(entry.Severity, f.Severity), cmp.Or(markup.Clip(entry.Title, reading.LongestTitle), f.Title)
	}
	for _, at := range places {
		report.stated[at] = append(report.stated[at], f)
	}
}

// settle marks the earlier findings whose place the report lists under "settled".
func (report *runReport) settle(earlier map[reading.Place][]*reading.Finding) {
	state := report.sections["delta re-review state"]
	i := slices.IndexFunc(state, isField("settled"))
	if i < 0 {
		return
	}
	listed := state[i+1:].Until(func(part markup.Part) bool {
		key, _ := field(part)
		return part.Indent <= state[i].Indent || key == "unresolved"
	})
	text := state[i : i+1+len(listed)].Source()
	places := placesIn(text)
	for word := range strings.FieldsSeq(text) { // a finding about a whole file has no line
		if path := strings.TrimRight(strings.Trim(word, "`*,;()"), "."); strings.ContainsAny(path, "./") {
			places = append(places, reading.Place{Path: path})
		}
	}
	for _, at := range places {
		for _, f := range earlier[at] {
			f.Settle(schema.FindingFixed, report.Post)
		}
		delete(earlier, at)
	}
}
