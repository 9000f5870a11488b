package schema

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

const everyForm = "{\r\n\t" + `"a": [0, 10, true, false, null, {}, []], "": "é 😀 is long enough\n\r\t\b\f\"\\\/ \u00e9\ud83d\ude00\u0000x", "b": {"a": "\\"}}` + "\n"

// expectAgreement fails where the quick reader takes a text that the library refuses, or reads otherwise.
func expectAgreement(t *testing.T, text string) {
	t.Helper()
	got, ok := readQuickly([]byte(text))
	if !ok || !utf8.ValidString(text) {
		return
	}
	if want, rest, err := readCarefully([]byte(text)); err != nil || len(rest) > 0 || !reflect.DeepEqual(got, want) {
		t.Fatalf("%q\ngot  %#v\nwant %#v, with the rest %q and the error %v", text, got, want, rest, err)
	}
}

func TestTheQuickReaderTakesWhatProgramsWrite(t *testing.T) {
	for _, text := range []string{everyForm, smallSnapshot, repetitive} {
		if _, ok := readQuickly([]byte(text)); !ok {
			t.Errorf("it gave up on %s", text)
		}
		expectAgreement(t, text)
	}
}

func TestTheQuickReaderAgreesWithTheLibraryAfterAnyChangeOfOneByte(t *testing.T) {
	for i := range len(everyForm) {
		before, after := everyForm[:i], everyForm[i:]
		expectAgreement(t, before)
		expectAgreement(t, before+after[1:])
		for b := range rune(utf8.RuneSelf) {
			expectAgreement(t, before+string(b)+after)
			expectAgreement(t, before+string(b)+after[1:])
		}
	}
}

func FuzzQuickReaderAgreesWithTheLibrary(f *testing.F) {
	for _, text := range []string{
		everyForm, `{"a": 1, "\u0061": 2}`, `["\ud83d", "\ude00\ud83d"]`, `["\u"", ""]`, `[1.5, -1, 1e3, 12345678901234567890]`,
		strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1),
	} {
		f.Add(text)
	}
	f.Fuzz(expectAgreement)
}
