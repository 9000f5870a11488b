name: seer
title: Sentry Seer
logins: [sentry, seer-by-sentry]
user_id: 39604003
other_user_ids: [157164994]
app_id: 12637
shared_login: true
advisory: true
only_if_listed: true
added_later: true
check: Seer Code Review
finishes: Its check, where it ended `success`, or `neutral` with a thread on the head. Other text from `sentry` is not Seer's.
evidence: "Documented. A thread is seen, but no output of its check, and its ids are unconfirmed."
ask: "@sentry review"

# The login is that of Sentry's whole integration.
own_forms:
  - {in: [thread], hidden: BUG_PREDICTION, quoted: false}
  - {in: [thread], at: anywhere, raw: '<!-- BUG_PREDICTION -->$', quoted: false}

# Findings never make its check red. Neutral means findings, or that the service failed.
messages:
  - {in: [check], conclusion: [success], means: finished}
  - {in: [check], conclusion: [neutral], opens_threads: true, means: finished}
  - {in: [check], conclusion: [failure, cancelled, timed_out], means: errored}

threads:
  - {at: anywhere, quoted: false, opens: &rated "severity:", matches: '^severity:[^a-z]*(?P<severity>[a-z]+)'}
  - {from: label}
badges: [{opens: *rated}]
no_title: '^resolved in [0-9a-f]+$'

advice:
  - cause: silent
    set_up: Accept the Sentry app's pending permission for checks. Seer also skips drafts.
