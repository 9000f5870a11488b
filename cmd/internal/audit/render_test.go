package audit

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/net/html"

	"adjudicate/cmd/internal/render"
	"adjudicate/cmd/internal/render/rendertest"
	"adjudicate/cmd/internal/store"
	"adjudicate/schema"
)

var auditedAt = time.Date(2026, 9, 22, 10, 0, 0, 0, time.UTC)

// auditWith has a text in every place that a pull request, a listing or a file's name can fill.
func auditWith(text, address string) Audit {
	finding := schema.Finding{Reviewer: text, Title: text, Path: text, URL: address, Severity: schema.SeverityMajor, Blocking: true}
	merge := mergeOf(schema.Result{
		Repo: "acme/shop", Number: 17, State: schema.StateMerged, AsOf: auditedAt, Verdict: schema.DoNotMerge,
		Title: text, URL: address, Author: text, MergedBy: text, ApprovedBy: []string{text}, LateFindings: []schema.Finding{finding},
		Reviewers: []schema.ReviewerResult{{
			Name: text, Verdict: schema.Blocked, BlockingOpen: 1, Findings: []schema.Finding{finding},
			Reasons: []schema.Reason{{Cause: schema.CauseOpenFindings, SetUp: text, Detail: text, Quote: text, URL: address}, {Cause: schema.CauseUnrecognized, Quote: text}},
			Marker:  &schema.Marker{Quote: text, URL: address, Commit: text},
		}},
		BaseRef: text, Override: &schema.Override{By: text, Reason: text, URL: address},
		Holds:  []schema.Hold{{Cause: schema.CauseCheckFailed, Subject: text}},
		Policy: schema.PolicyUsed{Source: schema.PolicyFromFile, Path: text}, Snapshot: &schema.FileRef{Path: text},
	})
	return New(Input{
		Snapshots: []*Merge{merge},
		Listings: []store.ListingFile{{FileRef: schema.FileRef{Path: text}, Listing: store.Listing{
			Windows: []store.Window{{Repo: text, Base: text, Since: auditedAt, Until: auditedAt, UnreadPushes: []store.Unread{{Since: auditedAt, Until: auditedAt, Why: text}}}},
			Merges:  []store.Merge{{Repo: text, Number: 18, URL: address, MergedAt: auditedAt, BaseRef: text, Failure: text}},
			Pushes:  []store.Push{{Repo: "acme/shop", Ref: text, Before: "a", After: "b", At: auditedAt, Actor: schema.Actor{Login: text}}},
		}}},
		Unreadable: []store.Fault{{Path: text, Err: errors.New(text)}},
	}, Options{Strict: true})
}

// auditOutputs is an audit in every format.
type auditOutputs struct{ text, markdown, json, csv, html []byte }

func outputsOf(t *testing.T, a Audit) auditOutputs {
	t.Helper()
	in := func(format render.Format) []byte {
		var output []byte
		err := a.Print(func(lines []byte) error {
			output = append(output, lines...)
			return nil
		}, format, false)
		if err != nil {
			t.Fatal(err)
		}
		return output
	}
	return auditOutputs{in(render.FormatText), in(render.FormatMarkdown), in(render.FormatJSON), in(render.FormatCSV), in(render.FormatHTML)}
}

// markupOf lists a page's elements and the names of their attributes.
func markupOf(page []byte) (names []string) {
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type != html.TextToken {
			names = append(names, token.Data)
			for _, attribute := range token.Attr {
				names = append(names, attribute.Key)
			}
		}
	}
	return names
}

func TestHostileTitlesStayTextInEveryFormatOfTheAudit(t *testing.T) {
	const address = "https://github.com/acme/shop/pull/17"
	harmless := outputsOf(t, auditWith("plain", address))
	wantElements, _ := rendertest.RenderedMarkdown(t, string(harmless.markdown))
	for _, piece := range append([]string{`<script>alert(1)</script>`, `"><a onclick="x">`, `=HYPERLINK("x")`, "+1,=2", "{{.}}"}, rendertest.HostilePieces...) {
		title := piece + " x " + piece
		got := outputsOf(t, auditWith(title, address))
		for _, output := range [][]byte{got.text, got.markdown, got.json, got.csv, got.html} {
			if rendertest.ObeyedByTerminals.Match(output) {
				t.Errorf("%q reaches the terminal:\n%s", title, output)
			}
		}
		if elements, _ := rendertest.RenderedMarkdown(t, string(got.markdown)); !slices.Equal(elements, wantElements) || rendertest.ObeyedByBots.Match(got.markdown) {
			t.Errorf("%q is live in Markdown:\n%s", title, got.markdown)
		}
		if !slices.Equal(markupOf(got.html), markupOf(harmless.html)) {
			t.Errorf("%q changes the markup of the page", title)
		}
		var decoded Audit
		if err := json.Unmarshal(got.json, &decoded); err != nil || decoded.Merges[0].Title != title {
			t.Errorf("%q does not survive JSON: %v", title, err)
		}
		rows, err := csv.NewReader(bytes.NewReader(got.csv)).ReadAll()
		if err != nil || len(rows) != 4 || slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.IndexAny(cell, "=+-@") == 0 }) {
			t.Errorf("%q breaks the CSV or starts a formula (%v):\n%s", title, err, got.csv)
		}
	}
}

func TestTheAuditLinksOnlyToTheWeb(t *testing.T) {
	got := outputsOf(t, auditWith("plain", "javascript:alert(1)"))
	if bytes.Contains(got.html, []byte("javascript")) || bytes.Contains(got.markdown, []byte("javascript")) {
		t.Errorf("a script became a link:\n%s", got.markdown)
	}
}

func TestAnAuditOfNothingSaysSoAndShowsNoShare(t *testing.T) {
	got := outputsOf(t, New(Input{}, Options{}))
	for _, output := range [][]byte{got.text, got.markdown, got.html} {
		if !bytes.Contains(output, []byte("No merge was audited")) || bytes.Contains(output, []byte("arned")) {
			t.Errorf("got:\n%s", output)
		}
	}
	if !bytes.HasPrefix(got.csv, []byte("repo,pr,")) || !bytes.Contains(got.json, []byte(`"pull_requests": []`)) {
		t.Errorf("got:\n%s\n%s", got.csv, got.json)
	}
}

func TestOnlyAllIs100PercentAndOnlyNoneIs0(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "1%", 0.5: "50%", 0.999: "99%", 1: "100%"} {
		if got := percent(&share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

func TestTheAuditsChartKeepsEmptyWeeksAndIsBounded(t *testing.T) {
	for weeksApart, want := range map[int]int{3: 4, 5000: maxChartWeeks} {
		a := view{Audit: Audit{Weeks: []Week{{Start: auditedAt.AddDate(0, 0, -7*weeksApart)}, {Start: auditedAt}}}}
		if got := len(a.chart().Weeks); got != want {
			t.Errorf("merges %d weeks apart give %d bars, want %d", weeksApart, got, want)
		}
	}
}
