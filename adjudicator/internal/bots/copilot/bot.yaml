name: copilot
title: Copilot
evidence: Seen for each layout. Several sections and notices are reported.
config_files: [.github/copilot-instructions.md, .github/instructions/**]
logins: [copilot-pull-request-reviewer]
alias: copilot
user_id: 175728472
app_id: 946600
advisory: true
check: copilot-pull-request-reviewer
runs_in_actions: true
finishes: A review with its overview, its count of files reviewed or a known verdict heading; or an approval.
ask: gh pr edit {number} -R {repo} --add-reviewer @copilot

pieces:
  # The first line of a review, below its callouts and the headings of its layout.
  first line:
    - opens: &unable [copilot was unable, copilot wasn't able, copilot was not able, copilot couldn't, copilot could not, copilot encountered]
      says: [quota, rate limit, bill, exceeds the maximum]
      means: refused
    - {opens: *unable, says: review any files, means: skipped}
    - {opens: copilot can't review bot-authored, means: skipped}
    - {opens: *unable, says: [encountered an error, to review this pull request], means: errored}
  # These callouts also say "was unable to", above a review that did take place.
  degraded:
    - {at: anywhere, opens: "copilot ", says: [full agentic, selected tier], means: caveat}
  # The whole heading is taken: "Not ready to approve" contains "ready to approve".
  verdict:
    - at: first_visible
      matches: ['^changes recommended[^a-z]*$', '^not ready to approve[^a-z]*$']
      means: finished
      also: [{quote: 2, means: negative_verdict}]
    - at: first_visible
      matches: ['^needs a closer look[^a-z]*$', '^human review recommended[^a-z]*$']
      means: finished
      also: [{quote: 2, means: inconclusive}]
    - at: first_visible
      matches: ['^approval recommended[^a-z]*$', '^approved[^a-z]*$', '^ready to approve[^a-z]*$']
      means: finished

advice:
  - cause: refused
    when: exceeds the maximum
    set_up: Keep pull requests within its size limit.
    next_step: Split the pull request, so that each part is within its limit.
  - cause: refused
    set_up: Set up billing for Copilot reviews, so that they do not depend on one person's quota.
    next_step: Have someone with Copilot quota request the review.
    ask_again: true
  - cause: skipped
    when: bot-authored
    set_up: List the author under exempt.authors in the policy, or have a person request each review.
    next_step: Have a person with Copilot access request the review.
    ask_again: true
  - cause: skipped
    set_up: Check Copilot's content exclusion. List such files under exempt.paths in the policy, or give the reviewer paths.
    next_step: Asking again will not help. Have a person review it, and exempt such files in the policy.
  - cause: partial
    set_up: Check Copilot's content exclusion, or set accept_partial for it in the policy.
    next_step: Asking again will not help. Read the files that it left out, and accept partial reviews in the policy.
  - cause: stale
    set_up: Turn on review_on_push in the ruleset's copilot_code_review rule.
  - cause: silent
    set_up: Add the copilot_code_review rule to the branch's ruleset, with review_on_push and drafts.
