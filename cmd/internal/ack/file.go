package ack

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"adjudicate/schema"
)

// entry is one item of a file of decisions, or what is wrong with it.
type entry struct {
	line   int
	values map[string]string
	fault  error
}

var (
	entryKeys  = []string{"id", "as", "reason", "commit", "of"}
	errNoList  = errors.New("the file must hold a list of decisions, each with id, as and perhaps reason, commit or of")
	errNoEntry = errors.New("an entry holds the keys id, as, reason, commit and of, each at most once and with one text as its value")
)

// mostFaults keeps the message on a file of another kind short.
const mostFaults = 20

// Read gives a valid request for each entry of a JSON or YAML list. Its error names each entry at fault, and its line.
func Read(name string, file []byte) ([]Request, error) {
	entries, err := entriesIn(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var requests []Request
	var faults []error
	for i, e := range entries {
		request, err := e.request(fmt.Sprintf("%s: line %d, entry %d", name, e.line, i+1))
		if err != nil && len(faults) < mostFaults {
			faults = append(faults, request.located(err))
		}
		requests = append(requests, request)
	}
	return requests, errors.Join(faults...)
}

func (e entry) request(place string) (Request, error) {
	value := func(key string) string { return strings.TrimSpace(e.values[key]) }
	// The output spells the status false_positive, and a comment /false-positive.
	as := strings.NewReplacer("_", "-", " ", "-", "/", "").Replace(strings.ToLower(value("as")))
	r := Request{IDs: []string{value("id")}, As: Disposition(as), Reason: value("reason"), Commit: value("commit"), Of: value("of"), place: place}
	if e.fault != nil {
		return r, e.fault
	}
	for _, key := range slices.Sorted(maps.Keys(e.values)) {
		if !slices.Contains(entryKeys, key) {
			return r, fmt.Errorf("%.60q is no key; the keys are %s", key, strings.Join(entryKeys, ", "))
		}
	}
	if value("id") == "" {
		return r, errors.New(`"id" is missing; adjudicate findings lists the ids`)
	}
	return r, r.Validate()
}

// entriesIn gives JSON to the JSON library, since the YAML one refuses the escapes that JSON has for an emoji.
func entriesIn(file []byte) ([]entry, error) {
	text, err := schema.DecodeText(file)
	switch {
	case err != nil:
		return nil, err
	case jsontext.Value(text).IsValid():
		return jsonEntries(text)
	}
	return yamlEntries(text)
}

func jsonEntries(text []byte) ([]entry, error) {
	decoder := jsontext.NewDecoder(bytes.NewReader(text))
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '[' {
		return nil, errNoList
	}
	var entries []entry
	line, counted := 1, 0
	for decoder.PeekKind() != ']' {
		value, err := decoder.ReadValue()
		if err != nil {
			return nil, err
		}
		start := int(decoder.InputOffset()) - len(value)
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		e := entry{line: line}
		if json.Unmarshal(value, &e.values) != nil {
			e.fault = fmt.Errorf("%w; put quotes around a number", errNoEntry)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

var issueNumber = regexp.MustCompile(`^#\d`)

func yamlEntries(text []byte) ([]entry, error) {
	var entries []entry
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		if err != nil {
			return nil, fmt.Errorf("not valid JSON or YAML: %s.\nIndent with plain spaces, put quotes around a text that holds a colon or a # "+
				"or opens with a sign, and remove any code fence, // comment or no-break space",
				strings.TrimPrefix(err.Error(), "yaml: "))
		}
		list := document.Content[0]
		if list.Kind != yaml.SequenceNode && list.ShortTag() != "!!null" {
			return nil, fmt.Errorf("line %d: %w", list.Line, errNoList)
		}
		for _, item := range list.Content {
			entries = append(entries, yamlEntry(item))
		}
	}
}

// yamlEntry takes each value as it is spelt, so that an id such as 01234567 or 12e45678 is no number.
func yamlEntry(item *yaml.Node) entry {
	e := entry{line: item.Line}
	if item.Decode(&e.values) != nil {
		e.fault = errNoEntry
	}
	for _, node := range item.Content {
		if node.Style == 0 && issueNumber.MatchString(node.LineComment) {
			e.fault = fmt.Errorf("YAML takes %.60q for a comment, and would drop it; put quotes around the whole text", node.LineComment)
		}
	}
	return e
}
