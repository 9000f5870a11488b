name: kilo
title: Kilo Code
logins: [kilo-code-bot, kiloconnect, kiloconnect-lite]
user_id: 240665456
other_user_ids: [257753004]
added_later: true
config_files: [REVIEW.md, REVIEWS.md]
check: Kilo Code Review
finishes: Its check, titled `Kilo Code Review completed` or `found issues`; or the status line of its summary comment.
evidence: "Documented in the vendor's source. Only the clean summary and a failed check are seen, and a model writes the summary."

messages:
  - {in: [check], opens: [kilo code review completed, kilo code review found issues], means: finished}
  # The recommendation beside the status is the same for a single suggestion, and says nothing.
  - in: [comment]
    at: anywhere
    opens: ["status:", "verdict:"]
    matches: '^[a-z]+:[^a-z0-9]*(?P<count>no|\d+) (?:[a-z]+ ){0,2}issues? (?:found|remain)'
    with: [{at: anywhere, as: [hidden], raw: '^kilo-review$', quoted: false}]
    means: finished
  # A notice may replace the summary, under the same hidden comment.
  - {within: 3, says: [insufficient credits, rate limited], means: refused}
  - {within: 2, opens: [kilo code review failed, kilo code review cancelled, kilo code review superseded], means: errored}

pieces:
  history:
    - {as: [hidden], raw: '^kilo-review-history', means: nothing}
  title:
    - {opens: issue details, means: nothing, form: issues}
    - {opens: other observations, means: nothing, form: observations}
    - {opens: files reviewed, means: nothing, form: files}
    - {matches: '^(?:previous(?:ly)? )?(?:issues )?(?:now )?(?:resolved|fixed)(?: issues?| since.*| in .*)?(?: \(\d+\))?:?$', means: nothing, form: settled}

# Its scale is "blocks merge", "should fix" and "nice to have". The headings of its tables are read by these rows too.
threads:
  - {matches: '^critical(?: issues?)?(?:$|[:\]]| [^a-z])', severity: blocker}
  - {matches: '^warnings?(?: issues?)?(?:$|[:\]]| [^a-z])', severity: major}
  - {at: anywhere, quoted: false, opens: &rated "severity:", matches: '^severity:[^a-z]*critical', severity: blocker}
  - {at: anywhere, quoted: false, opens: *rated, matches: '^severity:[^a-z]*warning', severity: major}
  - {matches: '^suggestions?(?: issues?)?(?:$|[:\]]| [^a-z])', severity: nit}
  - {at: anywhere, quoted: false, opens: *rated, matches: '^severity:[^a-z]*(?:suggestion|nitpick)', severity: nit}
  - {from: label}
badges: [{raw: '^\*\*(?:CRITICAL|WARNING):\*\* \S+ \S+ '}]

advice:
  - cause: refused
    when: credits
    set_up: Add Kilo credits.
    next_step: Add credits, then push or retry the review on Kilo's site.
  - cause: errored
    set_up: Make its check a required check, so that a failed review stops the merge.
    next_step: Push, or retry the review on Kilo's site.
