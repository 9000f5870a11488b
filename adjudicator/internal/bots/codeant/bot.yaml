name: codeant
title: CodeAnt AI
logins: [codeant-ai]
user_id: 151821869
app_id: 646884
added_later: true
config_files: [.codeant/**]
finishes: A finished entry of its status comment, for the commit of that entry; or the older `CodeAnt AI finished reviewing your PR`. Its approval is none.
evidence: "Seen. Its early approvals are reported, and the label `Info` is unconfirmed."
ask: "@codeant-ai review"

messages:
  # The table above the comment names a commit as soon as its run begins, so only the entries are read.
  - {in: [comment], at: last, hidden: "codeant-review-status:", quoted: false, means: present, form: status}
  - in: [comment]
    opens: [codeant ai finished reviewing your pr, codeant ai incremental review completed]
    means: finished
  - opens: [codeant ai is reviewing your pr, codeant ai is running incremental review, codeant ai is running the review]
    means: running
  - {at: anywhere, hidden: "codeant-nitpicks:pr_code_suggestions", quoted: false, means: present, form: nitpicks,
     counts: [{name: code suggestions, at: anywhere, number: '^(\d+) code suggestions?$'}]}
  - {opens: [codeant pr risk, thanks for using codeant, customized review instruction saved], means: nothing}
  - {within: 2, says: [skipping codeant ai review, does not have a pr review subscription], means: refused}

# The severity stands below the prose.
threads:
  - {at: anywhere, opens: &rated ["assessment:", "severity level:"], matches: '^[a-z ]+:[^a-z]*(?P<severity>[a-z]+)'}
  - {at: anywhere, opens: architect review, matches: '^architect review[^a-z]*(?P<severity>[a-z]+)'}
  - {at: anywhere, opens: *rated, matches: '^[a-z ]+:[^a-z]*info\b', severity: nit}
  - {from: label}
badges: [{opens: *rated}]
no_title: '^architect review[^a-z]*[a-z]+$'
fixed_replies:
  - {hidden: codeant-auto-resolve-reply, quoted: false}
  - {at: last, raw: '<!-- codeant-auto-resolve-reply -->$', quoted: false}

advice:
  - cause: refused
    when: subscription
    set_up: Add the author's e-mail address to the CodeAnt subscription.
  - cause: refused
    set_up: Keep pull requests within its limit of files.
    next_step: Split the pull request, or ask it to review anyway.
    ask_again: true
