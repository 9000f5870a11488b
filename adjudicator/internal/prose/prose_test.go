package prose

import (
	"slices"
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
		"Added a nil check in abc1234", "Removed the call to `feed.Close()` in abc1234.", "Fixed by returning early if it is nil in abc1234",
		"No problem — fixed in abc1234", "Didn't see that - done in abc1234", "Fixed in abc1234, can you take another look?", "Done (abc1234)", "Fixed: abc1234", "Not fixed in 1234567 but fixed in abc1234", "Done—abc1234",
		"It is no longer used and was removed in abc1234", "Added some tests in abc1234", "Fixed this and the other call in abc1234",
		"Fixed in the latest commit (abc1234)", "Resolved as of acme/shop@abc1234", "Fixed in abc1234: partial writes are rolled back", "Fixed in abc1234 only for you",
		"Fixed in abc1234: `user?.name` is guarded", strings.Repeat("The total was off. ", 30) + "Fixed in abc1234", "@dev-b\n\nFixed in abc1234",
	}, []string{
		"Not fixed in abc1234", "This isn't fixed in abc1234", "It will be fixed in abc1234", "I'll have it fixed in abc1234", "Partially fixed in abc1234",
		"Fixed in abc1234, at least partly", "Was this addressed in abc1234?", "Maybe fixed in abc1234", "Fixed the other one in abc1234",
		"Added a failing test in abc1234", "Added a TODO in abc1234", "Fixed locally, not in abc1234", "Fixed in main and not in abc1234", "Partially — fixed in abc1234",
		"Fixed in abc1234, right?", "Was it fixed in abc1234, can you tell?", "The check added in abc1234 is too late", "I thought it was fixed in abc1234",
		"Fixed in abc1234, then reverted", "Fixed in abc1234, but refunds still fail", "Changed nothing in abc1234",
		"Fixed in abc1234 (partial)", "Fixed in abc1234; the rest will follow", "I tried to get it fixed in abc1234", "Fixed some of them in abc1234",
		"It must be fixed in abc1234", "@dev-b\n\nI looked.\n\nFixed in abc1234",
		"Added a reminder in abc1234", "See abc1234", "I looked.\n\nFixed in abc1234", "> Fixed in abc1234\n\nNo.", "```\nFixed in abc1234\n```",
		"<details><summary>Log</summary>\n\nFixed in abc1234\n\n</details>",
	})
}

func TestAgreementHoldsNoButRequestOrQuestion(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).AgreesWith("dev-a") }, []string{
		"Agreed.", "OK", "Ah, makes sense, thanks 👍", "👍", "+1", "@dev-a fair enough", "Thanks for explaining, that makes sense.", "Agreed, not worth it.", "Fine by me", "OK 👍",
		":+1:", "Agreed, no need to change it.", "OK, let's leave it as is.", "You're right, I was wrong.", "Agreed, not a bug.", "Sounds reasonable to me", "Ah, I see. Thanks!",
		"I agree with @dev-a", "I agree with you here", "That works", "I'm fine with that", "Confirmed, it works now", "Verified.", "Yep", "Gotcha, should be fine then",
		"`@dev-a`, thanks for the context — you're absolutely right. `cart.update()` holds the lock.",
	}, []string{
		"Thanks", "Agreed, but it needs a test", "OK?", "OK, please add a test", "OK, add a test then", "Okay, I disagree", "Not OK", "OK if you add a test",
		"OK, it is not fixed.", "> Agreed.\n\nI am not.", "Fine-grained locks are the way", "OK this leaks", "Agreed. " + strings.Repeat("There is more to say. ", 20),
		"I agree with the bot.", "Agreed with @acme-review", "@acme-review agreed", "+1 to the finding", "Confirmed, the total goes negative.", "OK, I'll have a look.",
		"Understood. This is a real problem.", "Yes, the total goes negative.", "OK, it has to change.", "Ok, no.", "Fair. It would be good to log it.",
	})
}

func TestAReplyThatOpensKindlyIsNoObjection(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).IsContent() },
		[]string{"Thanks, that covers it.", "Great!", "LGTM", "Thank you. The invoice code could use this too.", "🎉", "Much better", "Fixed, thanks", "Yep, that works"},
		[]string{"That leaves the refund path as it was.", "Thanks, but the refund path is as it was.", "I see no change here.", "Yes it does go negative."})
}

func TestADenialSaysThatTheFindingStands(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).DeniesFix() }, []string{
		"Not fixed: try two coupons.", "This still fails for me.", "I’m retaining the finding.", "That doesn't address it.", "It has not been fully resolved.",
		"The issue remains.", "I'll keep this open.", "So I'm not withdrawing this comment.", "Only partially addressed.",
		"The concern still holds.", "I am keeping this finding.", "This still returns nil.", "I don't think this fixes it.", "That didn't help.", "I can still reproduce it.",
		"I don't see the change.", "Reopening.", "Even if it is checked it still fails.", "Even if so it still fails.", "It still doesn't close the file.", "Why is it not fixed?",
		"The finding remains valid.", "I cannot withdraw it.", "Not quite.", "Same problem as before.", "The total can still go negative.",
		"The fix doesn't cover refunds.", strings.Repeat("I read the callers again. ", 30) + "I'm retaining the finding.",
	}, []string{"It still works.", "Thanks, fixed.", "No issue remains.", "> Not fixed\n\nIt is now.", "I'll keep this in mind.",
		"Reopen if it still fails.", "Is this still an issue?", "The buffer is not fixed-size.", "The finding remains withdrawn.", "I don't see any problem."})
}

func TestAReplyThatOpensWithNo(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).OpensWithNo() },
		[]string{"No, the caller does not.", "Nope."}, []string{"No worries.", "No need, thanks.", "Note the lock.", "I said no."})
}

func TestAWithdrawalAsksForNothing(t *testing.T) {
	sorts(t, func(body string) bool { return read(body).Withdraws() }, []string{
		"`@dev-a`, it does. I'm withdrawing this comment.", "Never mind.", "You're right, please disregard this comment.", "This was a false positive.", "I'll withdraw it.",
		"After reading the caller, I withdraw my concern.", "I will withdraw this finding. No need to change anything.", "You're right—my finding was incorrect.",
		"It uses a lock instead of a queue, so this finding should be withdrawn.", "Ah, ignore me.", "False alarm, sorry.", "nvm I misread", "Withdrawn.", "Please disregard.",
		"You are right, no change is needed here.", "Consider this resolved.",
		"I should have seen `a?.b` there. Withdrawing.", strings.Repeat("I read the callers again. ", 30) + "I'm withdrawing this comment.",
	}, []string{
		"I'm not withdrawing this.", "I'd withdraw it if you add a test.", "I withdraw this. Please add a test, though.", "Withdrawn. Why is it so?",
		"I don't think this is a false positive.", "I withdraw the first part, but the rest stays.", "It ignores this flag.", "Withdrawn. It still leaks.",
		"Withdrawn. " + strings.Repeat("word ", 100) + "Please add a test.", "Withdrawn. " + strings.Repeat("word ", 1000), "Withdrawn.\n" + strings.Repeat("word\n", 1000),
		"A user can withdraw the balance twice.", "The amount is withdrawn twice.", "I withdraw my approval.", "Nvm the name, the leak matters.", "Don't ignore this comment.",
		"I'll withdraw this comment when the test is in.", "You say this is a false positive.", "My comment was wrong about the line.", "The callers ignore this.",
		"If a test is added, I withdraw this.", "Withdrawn. I recommend a test.", "I withdraw the race concern, the leak is real.", "No change needed here, only in the caller.",
	})
}

func TestPraiseSaysNothingElse(t *testing.T) {
	sorts(t, IsPraise, []string{"Nice, TIL!", "Thanks for cleaning this up!", "Good catch 👍", "🎉", "Much cleaner.", "I like this approach",
		"Nice catch on the time zone!", "Great test coverage here", "Nice use of generics 🔥", "Thank you for fixing this old bug!", "I love how simple this is",
		"This is so much easier to read — thanks!", "Glad to see this go", "Love the new name"}, []string{
		"", "...", "Nice, this leaks.", "Nice?", "Nice to have a test here", "Thanks for nothing but bugs", "Thanks for the wrong index", "Good, now add a test",
		"Thanks for " + strings.Repeat("x", 100), "Better name", "Good place for a test", "Good idea to add a test", "Nice work on everything except this",
		"Good use of a map would help", "Nice job with what needs a test", "Thanks for the bug", "—",
	})
}

func TestEveryPhraseCompiles(t *testing.T) {
	for _, p := range slices.Concat(denials, withdrawals, []phrase{stillDoes, disagreement}) {
		if p.pattern().MatchString("") {
			t.Errorf("%s matches an empty reply", p.pattern())
		}
	}
}
