package reading

import (
	"regexp"
	"strings"
)

// sectionTitle is what the title of a section says of its content.
type sectionTitle struct {
	name     string // without its count
	declared int    // findings
	// repeats is true for what is settled, or stands elsewhere too. holdsOtherThings is true for files, commits and context.
	repeats, holdsOtherThings bool
}

// subject is what a word in a title says that the section is about.
type subject int

const (
	ofFindings subject = iota + 1
	ofOtherThings
	ofSettled
	ofNegation
	ofCircumstance
)

var subjects = func() map[string]subject {
	subjects := map[string]subject{}
	for s, words := range map[subject]string{
		ofFindings: "finding issue comment bug problem concern suggestion violation defect vulnerability vulnerabilitie error warning alert nit nitpick " +
			"remark observation blocker recommendation",
		ofOtherThings: "file commit context change changed changelog line learning tool rule guideline instruction source reference repo repositorie test check gate " +
			"step task ticket pr related linked reviewer label diagram score effort importance confidence review round batch part feature dependencies",
		ofSettled:      "resolved fixed addressed outdated dismissed withdrawn passed",
		ofNegation:     "not no partially partly yet be open unresolved remaining remain still new",
		ofCircumstance: "since outside in from during due",
	} {
		for word := range strings.FieldsSeq(words) {
			subjects[word], subjects[word+"s"] = s, s
		}
	}
	return subjects
}()

// A count stands before what it counts, as in "2 overlooked issues", or at the end, as in "Held back (2)".
// "Step 2 errors" and "404 errors" hold none.
var (
	numberAndWords = regexp.MustCompile(`(?:^|\(|[^a-z0-9] |\b(?:found|has|and|with|plus|all|view|show|see) )([1-3]?\d?\d)((?: [a-z][a-z-]*){1,3})`)
	numberAtEnd    = regexp.MustCompile(`(?: ?\((\d{1,3})(?: [a-z]+)?\)| \[(\d{1,3})\]|(?::| [-–—·]) (\d{1,3}))[^a-z0-9/%]*$`)
)

// CountsFindings reports whether a count in a title can be one of open findings.
func CountsFindings(words string) bool { return readTitle(words, true).declared > 0 }

// IsOfSettled reports whether a title heads what is settled already.
func IsOfSettled(words string) bool { return readTitle(words, true).repeats }

// readTitle takes a count that names no subject, as in "Held back (2)", for one of findings. A heading
// is often a model's own, so there such a count must stand in brackets.
func readTitle(words string, folded bool) sectionTitle {
	t := sectionTitle{name: words}
	about, settled := subjectOf(words)
	if strings.HasPrefix(words, "bug fix") { // an account of the change
		about = ofOtherThings
	}
	t.repeats, t.holdsOtherThings = settled || strings.HasPrefix(words, "prompt ") || strings.Contains(words, "no longer "), about == ofOtherThings
	if t.repeats || !strings.ContainsAny(words, "123456789") {
		return t
	}
	for _, match := range numbersWithWords(words) {
		counted, _ := subjectOf(match[2])
		if counted == ofFindings || folded && about == 0 && strings.HasPrefix(words, match[0]) {
			n, _ := LeadingNumber(match[1])
			t.declared += n
		}
	}
	if t.declared > 0 {
		t.name, t.holdsOtherThings = strings.TrimLeft(words, "0123456789 "), false
		return t
	}
	if t.holdsOtherThings {
		return t
	}
	// Only the end can fit, and the pattern is slow on a long title.
	match := numberAtEnd.FindStringSubmatch(words[max(len(words)-40, 0):])
	if match != nil && (about == ofFindings || folded || match[1] != "") {
		if counted, _ := subjectOf(match[0]); counted != ofOtherThings {
			t.name = strings.TrimSuffix(words, match[0])
			t.declared, _ = LeadingNumber(match[1] + match[2] + match[3])
		}
	}
	return t
}

// numbersWithWords rules most titles out by their digits, which is far cheaper than the pattern.
func numbersWithWords(words string) [][]string {
	for i := 1; i < len(words); i++ {
		if words[i] == ' ' && '0' <= words[i-1] && words[i-1] <= '9' {
			return numberAndWords.FindAllStringSubmatch(words, -1)
		}
	}
	return nil
}

// subjectOf goes by the first noun that it knows, or of several in a row the last: "review comments" are comments, and "files with comments" files.
// A noun that says where or when is no subject: "New since the last review" is not about reviews.
func subjectOf(words string) (about subject, settled bool) {
	negated, inNouns, inCircumstance := false, true, false
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r < 'a' || r > 'z' }) {
		s := subjects[word]
		settled, negated = settled || s == ofSettled, negated || s == ofNegation
		inCircumstance = inCircumstance || s == ofCircumstance
		switch {
		case s != ofFindings && (s != ofOtherThings || inCircumstance):
			inNouns = about == 0
		case inNouns && about != ofFindings:
			about = s
		}
		inNouns = inNouns && word != "related" && word != "linked"
	}
	return about, settled && !negated
}
