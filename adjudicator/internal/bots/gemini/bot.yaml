name: gemini
title: Gemini
evidence: Seen for its review and its quota notice. Its other notices are unconfirmed.
config_files: [.gemini/config.yaml, .gemini/styleguide.md]
logins: [gemini-code-assist]
user_id: 176961590
finishes: A review headed `Code Review`.
ask: "/gemini review"
commands: [/gemini]

# A callout about the shutdown can stand above the heading.
messages:
  - {in: [review], at: below_callouts, as: [heading], is: &heading code review, means: finished}
  - {at: below_callouts, as: [heading], is: *heading, means: nothing}
  - {says: &limits [you have reached your daily quota limit, has been sunset], with: [&summary {at: below_callouts, opens: summary of changes}], means: refused}
  - {says: &files due to the file types involved, with: [*summary], means: skipped}
  - {<<: *summary, means: summary}
  - {within: 2, says: *limits, means: refused}
  - {within: 2, says: *files, means: skipped}
  - {says: is being sunset, without: [{at: below_callouts}], means: nothing}

threads:
  - {at: above_text, from: badge}

advice:
  - cause: refused
    when: sunset
    set_up: Move to the enterprise version of Gemini Code Assist, or remove the app and its place in the policy.
    next_step: This version is shut down. Have another reviewer read the head, and ignore this one in the policy.
  - cause: refused
    set_up: "Pair it with a second reviewer under any_of in the policy: its quota is daily."
    next_step: Wait for the next day's quota, then ask it to review again.
    ask_again: true
  - cause: skipped
    when: file types
    set_up: List such files under exempt.paths in the policy, or give the reviewer paths.
    next_step: Asking again will not help. Have a person review it, and exempt such files in the policy.
  - cause: skipped
    set_up: "Set code_review.pull_request_opened.code_review: true in .gemini/config.yaml."
    next_step: Its review follows the summary by a few minutes. If none comes, ask for one.
    ask_again: true
  - cause: stale
    set_up: "Gemini reviews only when a pull request opens: ask after the last push, and make adjudicate a required check."
