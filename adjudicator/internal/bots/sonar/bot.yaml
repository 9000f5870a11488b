name: sonar
title: SonarQube Cloud
logins: [sonarqubecloud, sonarcloud]
app_id: 12526
advisory: true
only_if_listed: true
added_later: true
config_files: ["**/sonar-project.properties", .sonarcloud.properties]
check: SonarCloud Code Analysis
finishes: Its check or its comment, headed `Quality Gate passed` or `Quality Gate failed`.
evidence: "Seen, from one project. The failed analysis is reported, and the title of its passing check is unconfirmed."

# Its issues stay on its site, and the team's gate decides. So a count under a passed gate is only a caveat.
messages:
  - in: [check, comment]
    opens: quality gate passed
    means: finished
    also:
      - {at: anywhere, matches: ['^[1-9]\d* new issue', '^[1-9]\d* security hotspot'], every_line: true, means: caveat}
  - in: [check, comment]
    opens: &failed quality gate failed
    means: finished
    also:
      - {opens: *failed, quote_next: 2, means: negative_verdict}
  - {within: 2, opens: [sonarqube cloud analysis failed, the last analysis has failed], means: errored}

advice:
  - cause: errored
    set_up: Check the plan's limit of lines, which gives the same words as a crash.
    next_step: Run the job that sends the code to SonarQube Cloud again.
