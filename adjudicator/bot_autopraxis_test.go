package adjudicator_test

import (
	"testing"

	"adjudicate/schema"
)

const autopraxisMarker = "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} digest=00 -->\n"

func autopraxisBody(status, findings string) string {
	return "# PR Review\n\n## Context\n- reviewed head SHA: {head}\n\n## Verdict\n- status: " + status + "\n- confidence: low\n\n## Findings\n" + findings +
		"\n## Delivery\n- status: blocked\n\n## Delta Re-Review State\n- unresolved: cart/tax.go:7\n"
}

func autopraxisReview(status, findings string) string {
	return autopraxisMarker + autopraxisBody(status, findings)
}

func autopraxisItem(severity, at, blocks string) string {
	return "- severity: " + severity + "\n  file/line: " + at + "\n  claim: It is rounded twice\n  blocks merge: " + blocks + "\n"
}

func TestAutopraxisVerdicts(t *testing.T) {
	status := func(status, want string) example {
		return remarking(status, want, maintainer, autopraxisReview(status, "None.\n"))
	}
	body := autopraxisBody("approve", "")
	testBotInAnyLineEnding(t, "autopraxis", []example{
		status("approve", "EARNED_PASS"),
		status("´Approve-With-Nits´", "EARNED_PASS"),
		status("**block**", "BLOCKED negative_verdict [major/open]"),
		status("REQUEST_CHANGES (see below)", "BLOCKED negative_verdict [major/open]"),
		status("needs-info", "UNEARNED inconclusive"),
		status("approve (once it is tested)", "UNEARNED unrecognized"),
		status("approve | approve-with-nits | request-changes | block | needs-info", "UNEARNED unrecognized"),
		remarking("bold keys and headings", "EARNED_PASS", maintainer, autopraxisMarker+"**VERDICT**\n* **Status:** approve\n**Delivery**\n* **Status:** posted"),
		remarking("a status only under Delivery", "UNEARNED unrecognized", maintainer, autopraxisMarker+"### Verdict\n\n### Delivery\n- status: approve"),
		remarking("the marker at the end of a line", "EARNED_PASS", maintainer, body+"- telemetry path: none "+autopraxisMarker),
		remarking("no marker", "absent", maintainer, body),
		remarking("a quoted marker", "absent", maintainer, "> "+autopraxisMarker+"\n"+body),
		remarking("a marker in code", "absent", maintainer, "It writes ´<!-- autopraxis-pr-review repo=acme/shop pr=7 head={head} -->´.\n"+body),
		remarking("another head", "UNEARNED stale", maintainer, "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={first} -->\n"+body),
		remarking("another repository", "UNEARNED stale", maintainer, "<!-- autopraxis-pr-review repo=acme/docs pr=7 head={head} -->\n"+body),
		remarking("run by a bot", "EARNED_PASS", actionsAccount, autopraxisMarker+body),
		remarking("run by the author", "UNEARNED no_access", author, autopraxisMarker+body),
		remarking("run by the author, and objecting", "BLOCKED negative_verdict no_access [major/open]", author, autopraxisReview("block", "")),
		remarking("run by an outsider", "absent", outsider, autopraxisReview("block", "")),
		saying("as a comment", "absent", maintainer, autopraxisReview("block", "")),
	})
}

func TestAutopraxisFindings(t *testing.T) {
	listing := func(name, want, findings string, threads ...string) example {
		return remarking(name, want, maintainer, autopraxisReview("approve", findings), threads...)
	}
	later := func(name, want string, by *schema.Actor, body string) example {
		return example{name, want, func(s *scene) {
			s.remarksOn(first, maintainer, "<!-- autopraxis-pr-review repo=acme/shop pr=7 head={first} -->\n"+
				autopraxisBody("approve", autopraxisItem("major", "cart/tax.go:7-9", "no")))
			s.remarks(by, body)
		}}
	}
	approval := autopraxisReview("approve", "")
	testBotInAnyLineEnding(t, "autopraxis", []example{
		listing("by severity", "BLOCKED open_findings [blocker/open nit/open major/open]",
			autopraxisItem("Blocker", "a.go:1", "no")+autopraxisItem("´nit´", "a.go:2", "no")+autopraxisItem("minor", "a.go:3", "**Yes**")),
		listing("the template's own item", "EARNED_PASS", "- severity: blocker | major | minor | nit\n  claim:\n  blocks merge: yes | no\n"),
		listing("an item and its thread", "EARNED_PASS [nit/open]", autopraxisItem("nit", "´cart/total.go:40-42´", "no"), "Round once."),
		listing("an item and a thread that moved", "EARNED_PASS [nit/open]", autopraxisItem("nit", "cart/total.go line 30", "no"), "**nit:** It is rounded twice."),
		listing("threads with no item", "BLOCKED open_findings [minor/open major/open]", "", "**severity:** minor\nclaim: A", "B"),
		{"a review and the same text as a comment", "EARNED_PASS [nit/open]", func(s *scene) {
			body := autopraxisReview("approve", autopraxisItem("nit", "cart/total.go:42", "no"))
			s.comment(maintainer, 64, body)
			s.remarks(maintainer, body, "Round once.")
		}},
		later("a later approval settles nothing", "BLOCKED open_findings [major/open]", maintainer, approval+"- settled: cart/tax.go:70"),
		later("settled", "EARNED_PASS [major/fixed]", maintainer, approval+"- **settled:** ´cart/tax.go:7´ (now rounded once)"),
		later("settled in a list", "EARNED_PASS [major/fixed]", maintainer, approval+"- settled:\n  - a.go:1\n  - cart/tax.go#L7-L9\n- telemetry path: none"),
		later("settled by the author's own run", "BLOCKED open_findings no_access stale [major/open]", author, approval+"- settled: cart/tax.go:7"),
		later("settled for another pull request", "BLOCKED open_findings stale [major/open]", maintainer,
			"<!-- autopraxis-pr-review repo=acme/shop pr=8 head={head} -->\n"+autopraxisBody("approve", "")+"- settled: cart/tax.go:7"),
	})
}
