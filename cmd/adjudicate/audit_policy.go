package main

import (
	"errors"

	"adjudicate/cmd/internal/judge"
)

func (c *auditCommand) judgeOfMerges(env *environment) (judge.Judge, error) {
	j, err := c.newJudge(env)
	switch {
	case err != nil, c.DefaultPolicy == nil:
		return j, err
	case *c.DefaultPolicy == "":
		return j, errors.New("--default-policy needs the name of a file")
	case j.Policy != nil:
		return j, errors.New("--policy is for every merge, which leaves none for --default-policy; give one of them")
	}
	return j.WithDefaultPolicy(env.files(), *c.DefaultPolicy)
}
