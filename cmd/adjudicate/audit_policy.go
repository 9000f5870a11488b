package main

import (
	"errors"

	"adjudicate/cmd/internal/judge"
)

func (c *auditCommand) judgeOfMerges(env *environment) (judge.Judge, error) {
	j, err := c.newJudge(env)
	switch {
	case err != nil, c.DefaultPolicy == "":
		return j, err
	case j.Policy != nil:
		return j, errors.New("--policy is for every merge, which leaves none for --default-policy; give one of them")
	}
	return j.WithDefaultPolicy(env.files(), c.DefaultPolicy)
}
