package main

import "errors"

type ackCommand struct{}

func (*ackCommand) Run(*environment) error { return errors.ErrUnsupported }
