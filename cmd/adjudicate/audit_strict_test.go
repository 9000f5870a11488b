package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"adjudicate/cmd/internal/audit"
	"adjudicate/cmd/internal/github/githubtest"
	"adjudicate/cmd/internal/store"
)

// cleanDays are days of the example merges on which everything is earned and accounted for.
var cleanDays = []string{"--since", "2026-09-01", "--until", "2026-09-02"}

func copyOfMerges(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(exampleMerges)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func editListing(dir string, edit func(*store.Listing)) error {
	path := filepath.Join(dir, store.ListingName)
	listing, err := store.ReadListing(path)
	if err != nil {
		return err
	}
	edit(&listing)
	content, err := json.Marshal(listing)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}

func TestOnlyStrictFailsOnWhatIsNotAccountedFor(t *testing.T) {
	const snapshot = "acme.shop.471.json"
	for want, damage := range map[string]func(dir string) error{
		"1 missing snapshot": func(dir string) error { return os.Remove(filepath.Join(dir, snapshot)) },
		"1 unknown merge, 1 altered snapshot": func(dir string) error {
			return os.WriteFile(filepath.Join(dir, snapshot), []byte(contentOf(t, filepath.Join(dir, snapshot))+"\n"), 0o600)
		},
		"1 direct push": func(dir string) error {
			return editListing(dir, func(l *store.Listing) { l.Pushes[0].At = l.Pushes[0].At.AddDate(0, 0, -14) })
		},
		"1 gap": func(dir string) error { return editListing(dir, func(l *store.Listing) { l.Windows = l.Windows[1:] }) },
		"the whole period": func(dir string) error {
			return editListing(dir, func(l *store.Listing) { *l = store.Listing{SchemaVersion: 1, Merges: l.Merges} })
		},
		"the whole period, since no listing": func(dir string) error { return os.Remove(filepath.Join(dir, store.ListingName)) },
	} {
		dir := copyOfMerges(t)
		args := append([]string{"audit", dir}, cleanDays...)
		adjudicate(t, append(args, "--strict")...).expect(t, statusOK)
		if err := damage(dir); err != nil {
			t.Fatal(err)
		}
		adjudicate(t, args...).expect(t, statusOK)
		adjudicate(t, append(args, "--strict")...).expect(t, statusRefused, "not accounted for: "+want)
	}
}

func TestTheExampleListingHasTheHashOfEverySnapshotAndADirectPush(t *testing.T) {
	got := adjudicate(t, "audit", exampleMerges)
	got.expect(t, statusRefused, "1 direct push had no pull request. No snapshot for 1 merge that fetch listed.\n")
	if strings.Contains(got.stdout, "no hash") {
		t.Error(got.stdout)
	}
}

func TestOnlyAStrictCSVHasARowForADirectPush(t *testing.T) {
	plain := csvRows(t, adjudicate(t, "audit", exampleMerges, "--format", "csv").stdout)
	strict := csvRows(t, adjudicate(t, "audit", exampleMerges, "--format", "csv", "--strict").stdout)
	if want := []string{"policy_sha256", "base_ref", "approved", "override_by", "override_reason"}; !slices.Equal(plain[0][15:], want) {
		t.Errorf("the header is %q", plain[0])
	}
	i := slices.IndexFunc(strict, func(row []string) bool { return slices.Contains(row, "direct_push") })
	if i < 0 || !slices.Contains(strict[i], "dev-b") || !slices.EqualFunc(slices.Delete(strict, i, i+1), plain, slices.Equal) {
		t.Errorf("the rows are %q", strict)
	}
}

func TestEveryFormatIsNarrowedAndSaysSo(t *testing.T) {
	for _, format := range []string{"text", "markdown", "csv", "html"} {
		got := adjudicate(t, "audit", exampleMerges, "--format", format, "--reviewer", "@coderabbitai", "--cause", "refused", "--class", "unreviewed")
		got.expect(t, statusRefused, "93 seconds", "Narrowed by --class unreviewed --reviewer coderabbitai --cause refused, which leaves out 20")
		if strings.Contains(got.stdout, "pull/503") || format == "csv" && len(csvRows(t, got.stdout)) != 2 {
			t.Errorf("%s has more:\n%s", format, got.stdout)
		}
	}
	a := auditAsJSON(t, statusOK, exampleMerges, "--class", "earned,exempt", "--base", "main")
	if a.Totals.Merged != 11 || a.Narrowed.Base != "main" {
		t.Errorf("%d merges, narrowed by %v", a.Totals.Merged, a.Narrowed)
	}
	adjudicate(t, "audit", exampleMerges, "--reviewer", "codescene").expect(t, statusOK, "No merge was audited", "Narrowed by")
	adjudicate(t, "audit", exampleMerges, "--reviewer", "coderabbit,codrabbit").expect(t, statusBadInput, `"codrabbit" is no built-in bot`)
	adjudicate(t, "audit", exampleMerges, "--class", "block").expect(t, statusBadInput, `"block" is none of blocked, `)
	adjudicate(t, "audit", exampleMerges, "--cause", "refuse").expect(t, statusBadInput, `"refuse" is no cause`)
}

func TestAnOverrideInTheLedgerStandsBesideTheMergeOfThatHeadAndLeavesItsClass(t *testing.T) {
	const snapshot, head = exampleMerges + "/acme.shop.503.json", "163a9a51e3308ad68b777bd40e42249a41a6989d"
	rows := contentOf(t, "../../examples/ledger.csv")
	m := auditAsJSON(t, statusRefused, snapshot, "--ledger", tempFile(t, "l.csv", rows)).Merges[0]
	if o := m.Override; m.Class != audit.PartlyReviewed || o == nil || o.By != "maintainer" || o.Reason != "Checkout is down for large carts" || o.Late {
		t.Errorf("%s, with the override %+v", m.Class, o)
	}
	otherHead := tempFile(t, "l.csv", strings.ReplaceAll(rows, head, "a"+head[1:]))
	for range 2 { // the second run finds the rows of the first, which are no overrides
		if o := auditAsJSON(t, statusRefused, snapshot, "--ledger", otherHead).Merges[0].Override; o != nil {
			t.Errorf("another head's override is shown: %+v", o)
		}
	}
	adjudicate(t, "check", snapshot, "--ledger", otherHead, "--override-by", "maintainer", "--override-reason", "Agreed later").expect(t, statusRefused)
	adjudicate(t, "audit", snapshot, "--ledger", otherHead).expect(t, statusRefused, "Overridden by maintainer, after the merge: “Agreed later”")
	adjudicate(t, "audit", snapshot, "--ledger", otherHead, "--format", "csv").expect(t, statusRefused, ",main,head,maintainer,Agreed later")
}

func TestAnAuditAccountsForWhatABulkFetchSaw(t *testing.T) {
	g, dir := serveGitHub(t, githubtest.Merge(1), githubtest.Merge(2), githubtest.Merge(3)), t.TempDir()
	fetch := func() { g.fetch("-R", "acme/shop", "--merged-since", "2026-09-20", "--dir", dir).expect(t, statusOK) }
	fetch()
	adjudicate(t, "audit", dir, "--strict").expect(t, statusOK, "100% earned: 3 of 3 merges, and 0 unearned.\n")
	adjudicate(t, "audit", dir, "--strict", "--since", "2026-09-19").expect(t, statusRefused, "from 2026-09-19 00:00:00 to 2026-09-19 23:59:59")

	g.Updates = []githubtest.Update{
		{Type: "push", After: githubtest.Commit("d"), At: githubtest.Minute(100), Actor: githubtest.Author},
		{Type: "force_push", After: githubtest.Commit("e"), At: githubtest.Minute(200), Actor: githubtest.Maintainer},
	}
	fetch()
	edited := filepath.Join(dir, "acme.shop.1.json")
	err := os.WriteFile(edited, []byte(strings.Replace(contentOf(t, edited), "Round totals", "Edited", 1)), 0o600)
	if err := errors.Join(err, os.Remove(filepath.Join(dir, "acme.shop.2.json"))); err != nil {
		t.Fatal(err)
	}
	adjudicate(t, "audit", dir, "--strict").expect(t, statusRefused, "The share leaves out 1 unknown and 1 missing.", "ddddddd pushed to main",
		"main force-pushed from ddddddd to eeeeeee", "not accounted for: 2 direct pushes, 1 unknown merge, 1 missing snapshot, 1 altered snapshot\n")
}
