package prose

import (
	"strings"
	"testing"

	"adjudicate/adjudicator/internal/markup"
)

func read(body string) Reply { return Read(markup.Parse(body)) }

func sorts(t *testing.T, holds func(string) bool, yes, no []string) {
	t.Helper()
	for _, body := range yes {
		if !holds(body) {
			t.Errorf("it should hold for %q", body)
		}
	}
	for _, body := range no {
		if holds(body) {
			t.Errorf("it should not hold for %q", body)
		}
	}
}

func TestAClaimOfAFixNamesItsCommit(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).ClaimedFix() == "abc1234" }, []string{
		"Fixed in abc1234", "Done in `abc1234`.", "@dev-b good catch, handled by abc1234", "Addressed in commit ABC1234: it closes the file.",
		"Removed via [this commit](https://github.com/acme/shop/pull/7/commits/abc1234).", "Updated with https://github.com/acme/shop/commit/abc1234",
		"> It leaks.\n\nFixed in abc1234", "Not sure how I missed that. Fixed the nil check in abc1234", "This should be fixed in abc1234",
		"Good catch!\nApplied as suggested in abc1234", "✅ **Fixed** in abc1234. Anything else?",
	}, []string{
		"Not fixed in abc1234", "This isn't fixed in abc1234", "It will be fixed in abc1234", "I'll have it fixed in abc1234", "Partially fixed in abc1234",
		"Fixed in abc1234, at least partly", "Was this addressed in abc1234?", "Maybe fixed in abc1234", "Fixed the other one in abc1234",
		"Added a reminder in abc1234", "See abc1234", "I looked.\n\nFixed in abc1234", "> Fixed in abc1234\n\nNo.", "```\nFixed in abc1234\n```",
		"<details><summary>Log</summary>\n\nFixed in abc1234\n\n</details>",
	})
}

func TestAgreementHoldsNoButRequestOrQuestion(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).Agrees() }, []string{
		"Agreed.", "OK", "Ah, makes sense, thanks 👍", "👍", "+1", "@dev-a fair enough", "Thanks for explaining, that makes sense.", "Agreed, not worth it.", "Fine by me", "OK 👍",
	}, []string{
		"Thanks", "Agreed, but it needs a test", "OK?", "OK, please add a test", "OK, add a test then", "Okay, I disagree", "Not OK", "OK if you add a test",
		"OK, it is not fixed.", "> Agreed.\n\nI am not.", "Fine-grained locks are the way", "OK this leaks", "Agreed. " + strings.Repeat("There is more to say. ", 10),
	})
}

func TestAReplyThatOpensKindlyIsNoObjection(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).IsContent() },
		[]string{"Thanks, that covers it.", "Great!", "LGTM", "Thank you. The invoice code could use this too."},
		[]string{"That leaves the refund path as it was.", "Thanks, but the refund path is as it was."})
}

func TestADenialSaysThatTheFindingStands(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).DeniesFix() }, []string{
		"Not fixed: try two coupons.", "This still fails for me.", "I’m retaining the finding.", "That doesn't address it.", "It has not been fully resolved.",
		"The issue remains.", "I'll keep this open.", "So I'm not withdrawing this comment.", "Only partially addressed.",
	}, []string{"It still works.", "Thanks, fixed.", "No issue remains.", "> Not fixed\n\nIt is now.", "I'll keep this in mind."})
}

func TestAReplyThatOpensWithNo(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).OpensWithNo() },
		[]string{"No, the caller does not.", "Nope."}, []string{"No worries.", "Note the lock.", "I said no."})
}

func TestAWithdrawalAsksForNothing(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).Withdraws() }, []string{
		"`@dev-a`, it does. I'm withdrawing this comment.", "Never mind.", "You're right, please disregard this comment.", "This was a false positive.", "I'll withdraw it.",
	}, []string{
		"I'm not withdrawing this.", "I'd withdraw it if you add a test.", "I withdraw this. Please add a test, though.", "Withdrawn. Why is it so?",
		"I don't think this is a false positive.", "I withdraw the first part, but the rest stays.", "It ignores this flag.", "Withdrawn. It still leaks.",
		"Withdrawn. " + strings.Repeat("word ", 100) + "Please add a test.",
	})
}

func TestPraiseSaysNothingElse(t *testing.T) {
	sorts(t, IsPraise, []string{"Nice, TIL!", "Thanks for cleaning this up!", "Good catch 👍", "🎉", "Much cleaner.", "I like this approach"}, []string{
		"", "...", "Nice, this leaks.", "Nice?", "Nice to have a test here", "Thanks for nothing but bugs", "Thanks for the wrong index", "Good, now add a test",
		"Thanks for " + strings.Repeat("x", 80),
	})
}
