package main

import (
	"testing"

	"github.com/sebdah/goldie/v2"

	"adjudicate/schema"
)

// To rewrite the expected output: go test ./cmd/adjudicate -run Golden -update
func assertGolden(t *testing.T, name string, got outcome) {
	t.Helper()
	goldie.New(t, goldie.WithFixtureDir("golden/output"), goldie.WithNameSuffix("")).Assert(t, name, []byte(got.stdout))
}

var extensionOfFormat = map[string]string{"text": ".txt", "markdown": ".md", "json": ".json"}

func TestGoldenVerdicts(t *testing.T) {
	t.Chdir("../..")
	for name, want := range map[string]status{"worked": statusOK, "blocked": statusRefused, "attested": statusOK} {
		for format, extension := range extensionOfFormat {
			got := adjudicate(t, "examples/"+name+"_snapshot.json", "--format", format)
			got.expect(t, want)
			assertGolden(t, "check_"+name+extension, got)
			if _, err := schema.DecodeResult([]byte(got.stdout)); format == "json" && err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	assertGolden(t, "check_blocked_policy.txt", adjudicate(t, "examples/blocked_snapshot.json", "--policy", "examples/policy.yaml"))
}

func TestGoldenMergedVerdict(t *testing.T) {
	t.Chdir("../..")
	p := newUnderReview(t)
	p.pushFix()
	p.merge()
	p.openThread()
	snapshot, err := schema.EncodeSnapshot(p.Snapshot)
	if err != nil {
		t.Fatal(err)
	}
	for format, extension := range extensionOfFormat {
		assertGolden(t, "check_merged"+extension, invocation{args: []string{"-", "--format", format}, stdin: string(snapshot)}.run(t))
	}
}

func TestGoldenFindingsAndAck(t *testing.T) {
	t.Chdir("../..")
	p := newUnderReview(t)
	older := p.save()
	p.openThread()
	p.reply("dev-a", "/wontfix It is closed on exit.")
	p.pushFix()
	for format, extension := range extensionOfFormat {
		assertGolden(t, "findings"+extension, adjudicate(t, "findings", "examples/blocked_snapshot.json", "--format", format))
		assertGolden(t, "findings_since"+extension, p.run("findings", "--all", "--since", older, "--format", format))
	}
	ack := []string{p.findings()[inThread].ID, "--as", "fixed", "--reason", "It's done in one transaction."}
	assertGolden(t, "ack.md", p.ack(threadless, ack...))
	assertGolden(t, "ack.sh", p.ack(threadless, append(ack, "--format", "gh")...))
}
