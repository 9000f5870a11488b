name: codex
title: Codex
evidence: Seen. Some notices and its newest receipt are reported.
config_files: ["**/AGENTS.md"]
logins: [chatgpt-codex-connector]
user_id: 199175422
app_id: 1144995
finishes: A completed code review in its summary comment; a review headed `Codex Review`; the comment `Didn't find any major issues`; or, with no summary, a thumbs-up. Its security review gives findings and no marker.
ask: "@codex review"

# The Go code reads its summary comment and its reactions.
messages:
  # The security review neither gives a marker nor withholds one.
  - {opens: [codex security review, security review], means: present}
  - opens: &limit [you have reached, you've reached, codex usage, the account paying]
    says: &usage usage limit
    matches: '^(?:[^.]|\.[^ ])*\bsecurity review'
    without: [{matches: '^(?:[^.]|\.[^ ])*\bcode review'}]
    means: present

  - {below: &heading '^codex review(?:$| ·)', opens: *limit, says: *usage, opens_threads: false, means: refused}
  - {below: *heading, opens: ["codex review: something went wrong", something went wrong], opens_threads: false, means: errored}
  - {below: *heading, opens: to use codex here, opens_threads: false, means: skipped}

  - in: [review, comment]
    matches: '^codex review: didn''t find any major issues(?:$|\.(?:$|[^.]))'
    means: finished
    commit: &commit
      - {at: anywhere, quoted: false, opens: &reviewed reviewed commit, matches: &sha 'reviewed commit[: ]*(?P<sha>[0-9a-f]*)'}
      - {says: *reviewed, matches: *sha}
  # It submits a review only with findings, so one with none has lost its threads.
  - {in: [review], matches: *heading, means: finished, commit: *commit, counts: [{name: suggestions, announced: true, among: review}]}

advice:
  - cause: refused
    set_up: Raise the Codex usage limit for code reviews, or add credits.
  - cause: skipped
    set_up: Create the Codex environment for the repository, or connect the author's account.
    next_step: Set Codex up as its notice says, then ask it to review.
    ask_again: true
  - cause: stale
    set_up: "Codex may not review later pushes unasked: ask after the last one, and make adjudicate a required check."
