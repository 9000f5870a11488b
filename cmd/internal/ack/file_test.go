package ack

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const savedYAML = `- id: 01234567
  as: false-positive
  reason: "Café: see #12 😀"
- id: 12e45678
  as: fixed
  commit: 0012345
`

func TestAFileGivesTheSameDecisionsHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(savedYAML)
	for name, file := range map[string]string{
		"plain": savedYAML, "PowerShell": utf16,
		"Notepad":         "\ufeff" + strings.ReplaceAll(savedYAML, "\n", "\r\n"),
		"two documents":   "---\n" + strings.Replace(savedYAML, "- id: 12e", "---\n- id: 12e", 1) + "---\n",
		"as it is listed": strings.Replace(savedYAML, "false-positive", "False_positive", 1),
		"JSON in ASCII": "[\n\t" + `{"id": "01234567", "as": "false-positive", "reason": "Caf\u00e9: see #12 \ud83d\ude00", "of": null},` +
			`{"id": "12e45678", "as": "fixed", "commit": "0012345"}]`,
		"a comma too many": `[{"id": "01234567", "as": "false-positive", "reason": "Café: see #12 😀"}, {"id": "12e45678", "as": "fixed", "commit": "0012345"},]`,
	} {
		requests, err := Read("f", []byte(file))
		got := ""
		for _, r := range requests {
			got += fmt.Sprintln(r.IDs, r.As, r.Reason+r.Commit+r.Of)
		}
		if err != nil || got != "[01234567] false-positive Café: see #12 😀\n[12e45678] fixed 0012345\n" {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestAMistakeIsNamedWithItsEntryAndLine(t *testing.T) {
	const good, goodJSON = "- id: a\n  as: fixed\n", "[\n{\"id\": \"a\",\n \"as\": \"fixed\"},\n"
	for file, want := range map[string]string{
		good + "- {id: b, as: fixd}":                     `f: line 3, entry 2: "as" must be one of`,
		good + "- {id: b}":                               `f: line 3, entry 2: "as" is missing`,
		good + "- {as: fixed}":                           `f: line 3, entry 2: "id" is missing`,
		good + "- {id: b, as: wontfix}":                  `f: line 3, entry 2: "as: wontfix" needs "reason"`,
		good + "- {id: b, as: fixed, why: c}":            `f: line 3, entry 2: "why" is no key`,
		good + "- {id: [b, c], as: fixed}":               "f: line 3, entry 2: an entry holds",
		good + "  as: wontfix":                           "f: line 1, entry 1: an entry holds",
		good + "  reason: See #12 for why":               `f: line 1, entry 1: YAML takes "#12 for why" for a comment`,
		good + "  reason: See: this":                     "f: not valid JSON or YAML: line 3",
		"- b\n- c":                                       "\nf: line 2, entry 2",
		"id: a":                                          "f: line 1: the file must hold a list",
		`{"id": "a"}`:                                    "f: the file must hold a list",
		goodJSON + `{"id": 12345678, "as": "fixed"}]`:    "f: line 4, entry 2: an entry holds",
		goodJSON + `{"id":"b", "as":"fixed", "of":"a"}]`: `f: line 4, entry 2: "of" goes only with "as: duplicate"`,
	} {
		if _, err := Read("f", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", file, err, want)
		}
	}
}
