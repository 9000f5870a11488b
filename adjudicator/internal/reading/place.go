package reading

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"strings"

	"adjudicate/adjudicator/internal/timeline"
)

// Place is a line of a file.
type Place struct {
	Path string
	Line int
}

// SplitPlace reads "path:12" or "path:12-15".
func SplitPlace(text string) (file string, line int) {
	text = strings.ReplaceAll(strings.Trim(text, "` "), "\u200b", "") // a long path may be allowed to break after each slash
	i := strings.LastIndexByte(text, ':')
	if i < 0 {
		return text, 0
	}
	if line, ok := LeadingNumber(strings.TrimPrefix(text[i+1:], "L")); ok {
		return text[:i], line
	}
	return text, 0
}

// PlaceIn finds the first place that a line gives as inline code.
func PlaceIn(text string) (file string, line int) {
	pieces := strings.SplitN(text, "`", 40)
	for i := 1; i < len(pieces); i += 2 {
		file, line = SplitPlace(pieces[i])
		if line > 0 && (path.Ext(file) != "" || !strings.Contains(file, " ")) {
			return file, line
		}
	}
	return "", 0
}

// BodyPlace names the place of a finding that stands in no titled section.
func BodyPlace(post *timeline.Post) string {
	if post.Kind == timeline.Review {
		return "review body"
	}
	return "comment"
}

// DiffAnchor is how a link to the changed files names a file.
func DiffAnchor(path string) string {
	if path == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(path))
	return hex.EncodeToString(sum[:])
}

var diffLink = regexp.MustCompile(`#diff-([0-9a-f]+)(?:[RL](\d+)(?:-[RL]?(\d+))?)?`)

// LinkedLines reads a link to some lines of the changed files.
func LinkedLines(text string) (anchor string, from, to int) {
	match := diffLink.FindStringSubmatch(text)
	if match == nil {
		return "", 0, 0
	}
	from, _ = LeadingNumber(match[2])
	to, _ = LeadingNumber(match[3])
	return match[1], from, cmp.Or(to, from)
}
