package main

import "errors"

type checkCommand struct{}

func (*checkCommand) Run(*environment) error { return errors.ErrUnsupported }
