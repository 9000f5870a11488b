// Package report writes results for people: as terminal text, Markdown and HTML.
//
// Text from a pull request is untrusted, and stays text in every format.
package report

import "embed"

//go:embed templates
var templates embed.FS
