package importer

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const wideText = "⚠️ Potential issue — café “quoted” 🟠 日本語"

func commentSaying(body string) string { return `[{"user":null,"body":"` + body + `"}]` }

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := commentSaying(wideText)
	utf16 := func(order unicode.Endianness, text string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	for name, content := range map[string]string{
		"byte-order marks":      "\ufeff" + clean + "\r\n\ufeff[]",
		"UTF-16, big-endian":    utf16(unicode.BigEndian, clean),
		"colour":                "\x1b[1;38m[\x1b[m" + strings.Replace(clean[1:], `"body"`, "\x1b[1;34m\"body\"\x1b[m", 1),
		"UTF-16, little-endian": utf16(unicode.LittleEndian, clean),
	} {
		if got := importOf(t, content).Comments[0].Body; got != wideText {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestTextThatLooksGarbledIsKeptAsItIs(t *testing.T) {
	for _, body := range []string{wideText, "├── cmd │ └─ main.go ┌─┐", "Größe, não, déjà", "it prints Ã© — not é", "cut ΓÇ", `the page shows 'cafÃ©'`, "â€” and ðŸŸ¢"} {
		if got := importOf(t, commentSaying(body)).Comments[0].Body; got != body {
			t.Errorf("%q became %q", body, got)
		}
	}
}

func TestBadInputIsRefusedWithItsFileAndPlace(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                   "a.json: the file is empty",
		"[]\n[{\"body\":\"a":    "a.json: line 2, column 12: the file is cut off",
		"[]\n[1,]":              "a.json: line 2, column 3: not valid JSON",
		`{"a":1,"a":2}`:         "line 1, column 8: this member stands twice",
		"[\"caf\xe9\"]":         "line 1, column 6: byte 0xE9 is not UTF-8",
		"title:\tFix\n":         `expected JSON, found "title:\tFix"`,
		strings.Repeat("[", 65): "limit of 64 levels",
		`[` + many(1, 1, restComment) + `,{"message":"Server Error"}]`:  `a.json at [1]: GitHub sent an error in place of the data: "Server Error"`,
		`{"data":{"repository":null},"errors":[{"message":"No such"}]}`: `GitHub sent an error in place of the data: "No such"`,
		`{"schema_version":1,"pull_request":{"head_sha":"HEAD"}}`:       "a.json is a snapshot already",
	} {
		expectRefusal(t, pull7, []string{content}, want)
	}
}

func TestTheValuesOfAllPagesCountTowardsOneLimit(t *testing.T) {
	page := "[" + strings.Repeat("null,", maxValues/2) + "null]"
	expectRefusal(t, Options{}, []string{page + page}, "limit of 5,000,000 values")
}
