package main

import "errors"

type initCommand struct{}

func (*initCommand) Run(*environment) error { return errors.ErrUnsupported }
