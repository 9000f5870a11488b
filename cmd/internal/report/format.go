package report

// Format is a value of --format. Each command says which ones it takes.
type Format string

// The values of [Format].
const (
	FormatText     Format = "text"
	FormatMarkdown Format = "markdown"
	FormatJSON     Format = "json"
	FormatCSV      Format = "csv"
	FormatHTML     Format = "html"
)
