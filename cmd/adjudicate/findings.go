package main

import "errors"

type findingsCommand struct{}

func (*findingsCommand) Run(*environment) error { return errors.ErrUnsupported }
