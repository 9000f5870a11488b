package importer

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// codePages are those with which PowerShell reads the UTF-8 that gh prints, and so garbles it.
var codePages = []*charmap.Charmap{charmap.Windows1252, charmap.CodePage437, charmap.CodePage850}

var beyondASCII = regexp.MustCompile(`[^\x00-\x7f]+`)

// ungarble repairs the strings of a file in place, and names the code page that had garbled them.
//
// Garbling strikes all that one command printed. So a stray "Ã©" that a reviewer quotes in a sound
// file stays, and a string is repaired only where most of the file is garbled or the string itself
// is beyond doubt.
func ungarble(values []node) (codePage string) {
	const mostRounds = 3 // a file can pass through the shell more than once
	texts := foreignTexts(values, nil)
	for range mostRounds {
		page, mostly := likeliestCodePage(texts)
		changed := false
		for _, text := range texts {
			garbled := text.text()
			if repaired := repairText(garbled, page, mostly); repaired != garbled {
				text.raw, changed, codePage = repaired, true, page.String()
			}
		}
		if !changed {
			break
		}
	}
	return codePage
}

func foreignTexts(values []node, texts []*node) []*node {
	var visit func(value *node)
	visit = func(value *node) {
		if text, ok := value.raw.(string); ok && utf8.RuneCountInString(text) < len(text) {
			texts = append(texts, value)
		}
		for i := range value.elements() {
			visit(&value.elements()[i])
		}
		for i := range value.members() {
			visit(&value.members()[i].value)
		}
	}
	visit(&node{values})
	return texts
}

// likeliestCodePage gives the page that explains most runs of characters beyond ASCII, and whether
// those are more than half of them.
func likeliestCodePage(texts []*node) (page *charmap.Charmap, mostly bool) {
	explained, total := make([]int, len(codePages)), 0
	for _, text := range texts {
		for _, run := range beyondASCII.FindAllString(text.text(), -1) {
			total++
			for i, candidate := range codePages {
				if _, ok := roundTrip(run, candidate); ok {
					explained[i]++
				}
			}
		}
	}
	best := 0
	for i := range explained {
		if explained[i] > explained[best] {
			best = i
		}
	}
	return codePages[best], 2*explained[best] > total
}

func repairText(text string, page *charmap.Charmap, fileIsGarbled bool) string {
	if fileIsGarbled {
		return beyondASCII.ReplaceAllStringFunc(text, func(run string) string {
			repaired, _ := roundTrip(run, page)
			return repaired
		})
	}
	// Three or four characters do not form an emoji or a dash by chance.
	const firstOfThreeBytes = 0x800
	if repaired, ok := roundTrip(text, page); ok && strings.ContainsFunc(repaired, func(r rune) bool { return r >= firstOfThreeBytes }) {
		return repaired
	}
	return text
}

// roundTrip gives the bytes that a code page shows as text, provided that they are UTF-8.
func roundTrip(text string, page *charmap.Charmap) (string, bool) {
	var original []byte
	for _, r := range text {
		b, ok := page.EncodeRune(r)
		if !ok && page == charmap.Windows1252 && r >= 0x80 && r < 0xA0 {
			b, ok = byte(r), true // Windows shows the page's five unassigned bytes as control characters
		}
		if !ok {
			return text, false
		}
		original = append(original, b)
	}
	if !utf8.Valid(original) {
		return text, false
	}
	return string(original), true
}
