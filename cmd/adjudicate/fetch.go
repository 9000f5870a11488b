package main

import "errors"

type fetchCommand struct{}

func (*fetchCommand) Run(*environment) error { return errors.ErrUnsupported }
