package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"golang.org/x/net/html"
)

const reviewedLedger = `occurred_at,repo,pr,subject,cause,detail,outcome,override_by,override_reason,url
2026-09-15T10:00:00Z,acme/shop,1,dev-b,stale,approved 5c78cf4,merged,,,https://github.com/acme/shop/pull/1
2026-09-22T10:00:00Z,acme/shop,2,dev-b,stale,approved 91a03be,merged,,,https://github.com/acme/shop/pull/2
2026-09-23T10:00:00Z,acme/shop,3,dev-b,stale,approved 77d0c21,stopped,,,https://github.com/acme/shop/pull/3
2026-09-24T10:00:00Z,acme/shop,4,new-bot,novel,,override,maintainer,checkout is down,https://github.com/acme/shop/pull/4
`

func reviewLedger(t *testing.T, content string, flags ...string) outcome {
	t.Helper()
	return invocation{args: append([]string{"ledger", "-"}, flags...), stdin: content}.run(t)
}

func TestEachFormatOfTheReviewHasTheCountsTheSetUpChangeAndTheOverride(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html"} {
		reviewLedger(t, reviewedLedger, "--format", format).expect(t, statusOK,
			"2026-09-21 09:00 to 2026-09-28 09:00 UTC", "2 of 3 logged pull requests, after 1 of 1 in the 7 days before", "1 merged, 1 stopped",
			"Dismiss stale approvals", "approved 77d0c21", "does not know that cause", "maintainer", "checkout is down")
	}
}

func TestTheReviewInJSONHasEmptyListsAndAVersion(t *testing.T) {
	run := reviewLedger(t, reviewedLedger, "--format", "json", "--since", "2026-09-22", "--until", "2026-09-23")
	run.expect(t, statusOK, `"schema_version": 1`, `"overrides": []`, `"damaged": []`, `"until": "2026-09-23T23:59:59Z"`)
	var review struct {
		Current struct{ Merged, Stopped, Override int }
	}
	if err := json.Unmarshal([]byte(run.stdout), &review); err != nil || review.Current.Merged != 1 || review.Current.Stopped != 1 || review.Current.Override != 0 {
		t.Errorf("got %+v, %v", review, err)
	}
}

func TestAnEmptyPeriodNamesTheFlagThatShowsTheRows(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html"} {
		reviewLedger(t, reviewedLedger, "--format", format, "--until", "2027-06-01").expect(t, statusOK, "4 earlier rows", "--until 2026-09-24")
	}
	reviewLedger(t, reviewedLedger, "--until", "2026-01-01").expect(t, statusOK, "4 later rows", "--until 2026-09-24")
}

func TestADamagedRowIsNamedAndTheRestIsReviewed(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html"} {
		reviewLedger(t, reviewedLedger+"2026-09-25T10:00:00Z,acme/sh", "--format", format).expect(t, statusBadInput,
			"standard input: line 6: the row is cut off", "leave out 1 damaged row", "2 of 3 logged pull requests")
	}
}

func TestAmbiguousDatesNeedTheFlag(t *testing.T) {
	content := "occurred_at,repo,pr,subject,cause,outcome\n09/10/2026,acme/shop,1,codex,stale,merged\n"
	reviewLedger(t, content).expect(t, statusBadInput, "line 2", "--date-order day-first")
	reviewLedger(t, content, "--date-order", "month-first", "--since", "30d").expect(t, statusOK, "1 of 1 logged pull request,")
	reviewLedger(t, content, "--date-order", "day-first", "--since", "30d").expect(t, statusOK, "1 later row")
}

func TestWhatIsNoLedgerOrNoPeriodIsStatus2(t *testing.T) {
	adjudicate(t, "ledger", "absent.csv").expect(t, statusBadInput, "absent.csv", "--ledger")
	adjudicate(t, "ledger", t.TempDir()).expect(t, statusBadInput, "it is a folder")
	adjudicate(t, "ledger", tempFile(t, "s.json", "{}")).expect(t, statusBadInput, "s.json: not a ledger")
	reviewLedger(t, "").expect(t, statusBadInput, "the file is empty")
	reviewLedger(t, reviewedLedger, "--since", "last week").expect(t, statusBadInput, "--since", "90d")
	reviewLedger(t, reviewedLedger, "--since", "2027-01-01").expect(t, statusBadInput, "in the future")
}

func TestEachFormatListsWhatIsDealtWith(t *testing.T) {
	content := strings.NewReplacer(",url\n", ",url,Resolution\n", "pull/4\n", "pull/4,<b>bot removed\n").Replace(reviewedLedger)
	for _, format := range []string{"text", "markdown", "html", "json"} {
		run := reviewLedger(t, content, "--format", format)
		run.expect(t, statusOK, "bot removed")
		if strings.Contains(run.stdout, "does not know that cause") || format == "html" && strings.Contains(run.stdout, "<b>bot") {
			t.Errorf("the row is still ranked, or its text is live:\n%s", run.stdout)
		}
	}
}

func reviewExamples(t *testing.T, merges string) outcome {
	t.Helper()
	return adjudicate(t, "ledger", "../../examples/ledger.csv", "--until", "2026-09-27", "--merges", merges)
}

// mergesFolder has a listing of pull requests of acme/shop, merged on the 22nd.
func mergesFolder(t *testing.T, numbers ...string) string {
	t.Helper()
	var merges []string
	for _, number := range numbers {
		merges = append(merges, `{"repo":"Acme/Shop","number":`+number+`,"merged_at":"2026-09-22T10:00:00Z"}`)
	}
	return filepath.Dir(tempFile(t, "adjudicate-listing.json", `{"schema_version":1,"merges":[`+strings.Join(merges, ",")+`]}`))
}

func TestMergesGiveTheDenominatorInEachFormat(t *testing.T) {
	dir := mergesFolder(t, "2", "3", "4", "7", "8")
	for _, format := range []string{"text", "markdown", "html"} {
		reviewLedger(t, reviewedLedger, "--format", format, "--merges", dir).expect(t, statusOK, "2 of 5 merges (40%), the folder has no merge from", "All merges")
	}
	reviewLedger(t, reviewedLedger, "--format", "json", "--merges", dir).expect(t, statusOK, `"merges": 5`, `"logged_merges": 2`)
	if plain := reviewLedger(t, reviewedLedger, "--format", "json"); strings.Contains(plain.stdout, "merges") {
		t.Errorf("with no folder:\n%s", plain.stdout)
	}
}

func TestAMergeCountsOnceHoweverManyFilesShowIt(t *testing.T) {
	dir := mergesFolder(t, "503", "600")
	for _, name := range []string{"acme.shop.503.json", "acme.shop.503.open.json", "acme.shop.500.open.json", "acme.api.17.json", "acme.shop.494.json"} {
		content, err := os.ReadFile("../../examples/merges/" + name)
		if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	reviewExamples(t, dir).expect(t, statusOK, "2 of 3 merges (67%), after 1 of 1 in the 7 days before", "leaves out 1 logged pull request")
}

func TestAFolderOfMergesThatCannotServeIsNamed(t *testing.T) {
	reviewExamples(t, t.TempDir()).expect(t, statusBadInput, "--merges: no snapshot")
	reviewExamples(t, "").expect(t, statusBadInput, "--merges")
	reviewExamples(t, tempFile(t, "cut.json", "{")).expect(t, statusBadInput, "cut.json", "has no merge in this period", "3 of 4 logged pull requests")
}

const hostileCell = "</title></style><script>alert(1)</script><img src=x onerror=alert(1)>' onclick='x|@coderabbitai review\x1b[2J\u202e"

func hostileLedger() string {
	content := "occurred_at,repo,pr,subject,cause,detail,override_by,override_reason,author,merged_by,outcome,url\n"
	for i, address := range []string{"javascript:alert(1)", "//other.example/x", `"https://github.com/""><script>"`} {
		content += "2026-09-22," + hostileCell + "," + "123"[i:] + "," + strings.Repeat(hostileCell+",", 7) + "override," + address + "\n"
	}
	return content + strings.Repeat(hostileCell+",", 11) + "\n"
}

func TestHostileLedgerTextStaysTextInThePage(t *testing.T) {
	run := reviewLedger(t, hostileLedger(), "--format", "html")
	page, err := html.Parse(strings.NewReader(run.stdout))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for node := range page.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		} else if slices.Contains([]string{"script", "img", "link", "iframe"}, node.Data) {
			t.Errorf("the page has a %s element", node.Data)
		}
		for _, attribute := range node.Attr {
			if strings.HasPrefix(attribute.Key, "on") || attribute.Key == "src" ||
				attribute.Key == "href" && attribute.Val != "https://github.com/%22%3E%3Cscript%3E" {
				t.Errorf("the page has %s=%q", attribute.Key, attribute.Val)
			}
		}
	}
	if !strings.Contains(text.String(), "<script>alert(1)</script>") || strings.ContainsAny(run.stdout, "\x1b\u202e") {
		t.Errorf("the text is lost, or control characters got through:\n%s", run.stdout)
	}
}

func TestHostileLedgerTextStaysTextOnATerminalAndInMarkdown(t *testing.T) {
	run := reviewLedger(t, hostileLedger())
	run.expect(t, statusBadInput, "<script>")
	for line := range strings.Lines(run.stdout) {
		if uniseg.StringWidth(line) > 100 || strings.ContainsAny(line+run.stderr, "\x1b\u202e") {
			t.Errorf("too wide, or not safe: %q", line)
		}
	}
	markdown := reviewLedger(t, hostileLedger(), "--format", "markdown").stdout
	for _, live := range []string{"<script", "@coderabbitai", "javascript:", "x|"} {
		if strings.Contains(markdown, live) || !strings.Contains(markdown, "&lt;script") {
			t.Errorf("%q is live in:\n%s", live, markdown)
		}
	}
}
