package reading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"adjudicate/adjudicator/internal/markup"
	"adjudicate/schema"
)

// field reads a "key: value" line. A model fills in the template, so its emphasis and case vary.
func field(part markup.Part) (key, value string) {
	if part.Kind != markup.Prose || part.Quoted {
		return "", ""
	}
	key, value, _ = strings.Cut(markup.Plain(withoutBullet(part)), ":")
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
	return severityOf(strings.TrimRight(word, ".,;:)]"))
}

var fileAndLine = regexp.MustCompile("([^\\s:,;`*]+)[`*]*(?:: ?L?|#L|,? \\(?[Ll]ines? )(\\d+)(?:[-–]L?(\\d+))?")

// placesIn lists each file and line that a text gives. A range gives both its ends.
func placesIn(text string) []place {
	var places []place
	for _, match := range fileAndLine.FindAllStringSubmatch(text, -1) {
		for _, number := range match[2:] {
			if line, ok := leadingNumber(number); ok {
				places = append(places, place{strings.TrimLeft(match[1], "("), line})
			}
		}
	}
	return places
}

func (report *autopraxisReport) readFindings(findings *register) {
	for _, thread := range report.Threads {
		fields, at := fieldsOf(thread.Parts()), place{thread.Thread.Path, thread.Thread.Line}
		title := cmp.Or(fields["claim"], thread.Parts().First().Plain())
		f := findings.addThread(thread, cmp.Or(openingLabel(thread), severityField(fields)), title, nameOf(report.ID, placeName(at.path, at.line)))
		// Its line moves with later pushes, and its claim may follow a label.
		_, afterLabel, _ := strings.Cut(title, ":")
		findings.file(f, nameOf(report.ID, at.path, gist(title)), nameOf(report.ID, at.path, gist(afterLabel)))
		report.stated[at] = append(report.stated[at], f)
	}
	findings.startList()
	for _, item := range report.sections["findings"].Entries(isField("severity")) {
		fields := fieldsOf(item)
		word := strings.ToLower(fields["severity"])
		// An empty list, or the template left as it is, holds no finding.
		if word != "none" && word != "n/a" && (fields["claim"] != "" || word != "" && !strings.Contains(word, "|")) {
			report.readItem(findings, item, fields)
		}
	}
}

func (report *autopraxisReport) readItem(findings *register, item markup.Parts, fields map[string]string) {
	entry := &Finding{Post: report.Post, Severity: severityField(fields), Title: fields["claim"], Place: "Findings", Text: entrySource(item)}
	if strings.HasPrefix(markup.Words(fields["blocks merge"]), "yes") {
		entry.Severity = graver(entry.Severity, schema.SeverityMajor)
	}
	places := placesIn(fields["file/line"])
	if len(places) == 0 {
		places = []place{{path: fields["file/line"]}}
	}
	entry.Path, entry.Line = places[0].path, places[0].line
	var names []string
	for _, at := range places {
		names = append(names, nameOf(report.ID, placeName(at.path, at.line)))
	}
	f := findings.addEntry(entry, append(names, nameOf(report.ID, entry.Path, gist(entry.Title)), titleKey(entry.Path, entry.Title))...)
	if f.Post.Review == report.Post && !report.Foreign {
		f.Severity, f.Title = cmp.Or(entry.Severity, f.Severity), cmp.Or(markup.Clip(entry.Title, longestTitle), f.Title)
	}
	for _, at := range places {
		report.stated[at] = append(report.stated[at], f)
	}
}

// settle marks the earlier findings whose place the report lists under "settled".
func (report *autopraxisReport) settle(earlier map[place][]*Finding) {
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
			places = append(places, place{path: path})
		}
	}
	for _, at := range places {
		for _, f := range earlier[at] {
			f.settle(schema.FindingFixed, report.Post)
		}
		delete(earlier, at)
	}
}
