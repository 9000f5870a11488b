# From the results of the pull requests that share a commit to "STATE DESCRIPTION". Each result
# also has may_merge, which is true where "adjudicate check --accept-override" exited with 0.
# The description holds only fixed words and a login, never the text of a pull request.

def stopping: .reviewers[] | select((.excused | not) and (.verdict == "BLOCKED" or .required));
def causes: "DO_NOT_MERGE: " + ([.[] | .holds[], (stopping | .reasons[:1][]) | .cause] | unique | join(", "));
def only_waits: all(.[] | .holds[], (stopping | .reasons[]); .action == "wait" or .action == "request_review");
def deciders: map(.override.by | gsub("[^A-Za-z0-9_-]"; "")) | unique | join(", ");

map(select(.verdict != "MERGE_OK")) as $refused
| map(select(.may_merge | not)) as $stopped
| if length == 0 then "error Nothing was judged"
  elif $refused == [] then "success MERGE_OK"
  elif $stopped == [] then "success Overridden by \($refused | deciders). \($refused | causes)"
  elif $warn_only == "true" then "success Warning only. \($stopped | causes)"
  # A merge queue asks only once, so there nothing is left pending.
  elif $queue == "" and ($stopped | only_waits) then "pending \($stopped | causes)"
  else "failure \($stopped | causes)"
  end
| .[:140]
