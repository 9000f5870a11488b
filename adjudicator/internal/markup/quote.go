package markup

import "strings"

// LongestQuote is the length to which a quote is clipped.
const LongestQuote = 240

// Quote gives parts as a reader sees them, and a hidden comment as it is written.
func Quote(parts ...Part) string {
	texts := make([]string, 0, len(parts))
	for i, part := range parts {
		text := part.Plain()
		if part.Kind == Hidden {
			text = "<!-- " + strings.Join(strings.Fields(Clip(part.Text, LongestQuote)), " ") + " -->"
		}
		if part.IsHeading() && i+1 < len(parts) && !strings.ContainsAny(text[max(len(text)-1, 0):], ".:!?") {
			text += ":"
		}
		texts = append(texts, text)
	}
	return Clip(strings.Join(texts, " "), LongestQuote)
}
