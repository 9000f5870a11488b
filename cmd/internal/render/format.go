// Package render writes untrusted text so that it stays text: on a terminal, and in Markdown, HTML,
// CSV and JSON. It has the tables, the page frame and the charts that the jobs share, and knows no job.
package render

// Format is a value of --format. Each command says which ones it takes, and its job writes them all
// in one method: Render(format Format, colour bool) ([]byte, error).
type Format string

// The values of [Format].
const (
	FormatText     Format = "text"
	FormatMarkdown Format = "markdown"
	FormatJSON     Format = "json"
	FormatCSV      Format = "csv"
	FormatHTML     Format = "html"
	FormatGH       Format = "gh" // a shell script of gh commands
)
