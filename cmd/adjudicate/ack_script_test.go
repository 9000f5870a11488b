package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// fakeGH keeps each account's comments in a file, gives back those of the account that --jq selects,
// and prints the arguments of every call that writes.
const fakeGH = `gh() {
  case "$*" in
  *viewer*) echo "$LOGIN" ;;
  *--paginate*) [ -z "$READS_FAIL" ] && cat "$POSTED/$(echo "$*" | sed 's/.*user.login == "\(.*\)".*/\1/')" ;;
  *) printf '%s\037' "$@" | tee -a "$POSTED/$LOGIN"; printf '\036' ;;
  esac
}
touch "$POSTED/$LOGIN"
`

// runScript runs a script as an account, and gives the arguments of each call of gh that writes.
func runScript(t *testing.T, script, folder, login string, env ...string) ([][]string, error) {
	t.Helper()
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("needs a POSIX shell")
	}
	command := exec.CommandContext(t.Context(), shell, "-c", fakeGH+script)
	command.Env = append(command.Environ(), append(env, "POSTED="+filepath.ToSlash(folder), "LOGIN="+login)...)
	printed, err := command.Output()
	var calls [][]string
	for call := range strings.FieldsFuncSeq(string(printed), func(r rune) bool { return r == '\036' }) {
		calls = append(calls, strings.Split(strings.TrimSuffix(call, "\037"), "\037"))
	}
	return calls, err
}

func ghCalls(t *testing.T, script string) [][]string {
	t.Helper()
	calls, err := runScript(t, script, t.TempDir(), "maintainer")
	if err != nil {
		t.Fatalf("%v\n%s", err, script)
	}
	return calls
}

func TestTheScriptPostsOnceForEachAccountAndNotAtAllWhereItCannotLook(t *testing.T) {
	p, folder := newUnderReview(t), t.TempDir()
	p.openThread()
	script := p.run("ack", "--all", "--as", "wontfix", "--reason", "It's a [prototype]*.", "--format", "gh").stdout
	if calls, err := runScript(t, script, folder, "dev-a", "READS_FAIL=1"); err == nil || len(calls) > 0 {
		t.Errorf("with no way to look it made the calls %q: %v", calls, err)
	}
	for _, run := range []struct {
		login string
		posts int
	}{{"dev-a", 2}, {"dev-a", 0}, {"maintainer", 2}} {
		if calls, err := runScript(t, script, folder, run.login); err != nil || len(calls) != run.posts {
			t.Errorf("as %s it made the calls %q, want %d: %v", run.login, calls, run.posts, err)
		}
	}
}

func TestNoThumbGoesOnWhatWillNotBeFixedOrOnATextThatIsPartlyRight(t *testing.T) {
	p := newUnderReview(t)
	p.raise(major, major)
	p.openThread()
	p.pushFix()
	found := p.findings()
	file := "- {as: fixed, id: " + found["Fault 0"].ID + "}\n- {as: false-positive, reason: No., id: " + found["Fault 1"].ID + "}\n" +
		"- {as: wontfix, reason: Later., id: " + found[inThread].ID + "}"
	script := p.run("ack", "--from", tempFile(t, "decisions.yaml", file), "--format", "gh").stdout
	if len(ghCalls(t, script)) != 3 || strings.Contains(strings.ToLower(script), "reaction") {
		t.Error(script)
	}
}

func TestTheGHCommandsPostEachAckInItsPlace(t *testing.T) {
	const reason = `It's "$(echo safe)" ` + "`echo too`"
	p := newUnderReview(t)
	p.openThread()
	calls := ghCalls(t, p.ack(threadless, p.findings()[inThread].ID, "--as", "false-positive", "--reason", reason, "--format", "gh").stdout)
	wants := [][]string{
		{"api", "repos/acme/shop/pulls/7/comments/200/replies"},
		{"pr", "comment", "7", "acme/shop"},
		{"graphql", "id=PRR_kwDOAAAAAc4AAAAB"},
		{"repos/acme/shop/pulls/comments/200/reactions", "content=-1"},
	}
	if len(calls) != len(wants) {
		t.Fatalf("%q", calls)
	}
	for i, want := range wants {
		if slices.ContainsFunc(want, func(arg string) bool { return !slices.Contains(calls[i], arg) }) {
			t.Errorf("call %d is %q, want %q in it", i, calls[i], want)
		}
	}
	reply, comment := strings.TrimPrefix(calls[0][len(calls[0])-1], "body="), calls[1][len(calls[1])-1]
	if !strings.HasPrefix(comment, "/false-positive "+reason+"\n") {
		t.Errorf("the shell changed the comment to %s", comment)
	}
	p.reply("maintainer", reply)
	p.comment("maintainer", comment)
	p.run("check").expect(t, statusOK)
}

func TestTheGHCommandsUseWhicheverIDsTheSnapshotHas(t *testing.T) {
	p := newUnderReview(t)
	p.openThread()
	p.pushFix()
	p.PullRequest.Host, p.Threads[0].Comments[0].URL = "git.example", ""
	p.ack(inThread, "--as", "fixed", "--format", "gh").expect(t, statusOK,
		"--hostname git.example graphql", "-f thread=PRRT_kwDOAAAAAc4AAAAC", "THUMBS_UP", "-f id=PRRC_kwDOAAAAAc4AAAAD")
	p.Threads[0].ID, p.Threads[0].Comments[0].ID = "t1", "c1"
	if calls := ghCalls(t, p.ack(inThread, "--as", "fixed", "--format", "gh").stdout); len(calls) != 1 || !slices.Contains(calls[0], "git.example/acme/shop") {
		t.Errorf("%q", calls)
	}
}
