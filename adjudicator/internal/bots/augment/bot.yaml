name: augment
title: Augment
logins: [augmentcode]
user_id: 185243770
app_id: 1027498
added_later: true
config_files: [.augment/**]
finishes: A review that says `Review completed` and counts its suggestions. Each commit that it names must be the head.
evidence: "Seen, in both layouts. No words for progress, quota or an error are known."
ask: augment review
commands: [augment review, auggie review]

messages:
  - in: [review]
    within: 3
    matches: '^review completed(?:\.| with) (?P<count>no|\d+) suggestion'
    means: finished
    commit:
      - {at: last, quoted: false, opens: reviewed commit, matches: '^reviewed commit[: ]*(?P<sha>[0-9a-f]*)'}
      # This JSON can lack its closing brace.
      - {at: last, quoted: false, hidden: cosmos-review-status, raw: '"head"\s*:\s*"(?P<sha>[^"]*)"'}
  - {in: [comment, review], within: 2, opens: this pull request is abnormally large, means: refused}
  - {in: [comment, review], hidden: augment-large-pr-opt-in, quoted: false, means: refused}

# The severity stands below the prose.
threads:
  - {at: anywhere, quoted: false, opens: "severity:", matches: '^severity:[^a-z]*(?P<severity>[a-z]+)'}
  - {from: label}
no_title: '^deep code review agent'

advice:
  - cause: refused
    set_up: Keep pull requests within the size that it reviews unasked.
    next_step: Ask it to review anyway, or split the pull request.
    ask_again: true
  - cause: stale
    set_up: A push starts no review by Augment, so ask for one after the last push.
