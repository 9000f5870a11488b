name: bugbot
title: Bugbot
evidence: Seen for its review. Its notices are reported, and the lines of its check are unconfirmed.
config_files: ["**/.cursor/BUGBOT.md"]
logins: [cursor]
app_id: 1210556
shared_login: true
check: Cursor Bugbot
finishes: A check that says `Bugbot completed review`, or a review in its own form. Other text from `cursor` is not Bugbot's.
ask: bugbot run
commands: [bugbot run, bugbot review, cursor run, cursor review]

messages:
  - in: [check]
    at: anywhere
    opens: "final result: bugbot completed review"
    quoted: true
    means: finished
    counts:
      - {name: potential issues, number: &found 'and found (\d+)', among: head}
      # It counts the threads that were open at the time, so settled findings are found too.
      - &total {name: unresolved issues, number: '(\d+) total unresolved issue', within: 20, among: pull_request}
  - in: [check]
    within: 20
    says: &limits [usage limit reached, needs on-demand usage enabled, too large for bugbot to review]
    means: refused
  - {in: [check], within: 20, says: &failures [bugbot failed to run, bugbot run cancelled], means: errored}

  # An older review is a list of bugs.
  - &finished
    in: [review]
    as: [heading, summary]
    matches: &bug "^bug:"
    without: [{hidden: BUGBOT_REVIEW_STALE}]
    means: finished
    commit:
      - {at: last, opens: reviewed by cursor bugbot for commit, matches: 'for commit[: ]*(?P<sha>[0-9a-f]*)'}
    counts:
      - {name: potential issues, number: *found, among: review}
      - *total
  - {<<: *finished, as: [], within: 2, matches: &reviewed '^(?:cursor )?bugbot (?:has )?reviewed your changes'}
  # Under its hidden comment, a word on the plan may come first.
  - {<<: *finished, as: [], within: 12, matches: *reviewed, with: [&hidden {at: anywhere, as: [hidden], raw: &name ^BUGBOT_REVIEW$, quoted: false}]}
  - {<<: *finished, as: [summary], within: 2}
  - {<<: *finished, as: [summary], within: 12, with: [*hidden]}
  - {in: [review, comment], within: 2, says: *limits, means: refused}
  - {in: [review, comment], within: 2, says: *failures, means: errored}
  - {<<: *finished, matches: [], at: anywhere, as: [hidden], raw: *name}

# In older threads the severity is a hidden comment.
threads:
  - {at: start, within: 5, raw: '(?i)^[^a-z0-9]*(?:<(?:b|strong)>)?(?P<severity>critical|high|medium|low) severity(?:\W|</b>|</strong>)*$'}

plain_sections: [{opens: additional locations}]

thread_id: "BUGBOT_BUG_ID:"

advice:
  - cause: refused
    when: too large
    set_up: Keep pull requests within its size limit.
    next_step: Split the pull request, so that each part is within its limit.
  - cause: refused
    set_up: Enable on-demand usage for Bugbot, or raise its limit.
  - cause: stale
    set_up: Turn off the Bugbot setting that reviews each pull request only once.
